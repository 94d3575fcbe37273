import { JevetError } from "../errors.ts";

export function run(): Promise<number> {
  throw new JevetError("init is not built yet");
}
