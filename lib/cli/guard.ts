import { JevetError } from "../errors.ts";

export function run(): Promise<number> {
  throw new JevetError("guard is not built yet");
}
