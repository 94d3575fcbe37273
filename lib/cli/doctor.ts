import { JevetError } from "../errors.ts";

export function run(): Promise<number> {
  throw new JevetError("doctor is not built yet");
}
