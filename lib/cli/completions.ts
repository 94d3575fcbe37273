import { JevetError } from "../errors.ts";

export function run(): Promise<number> {
  throw new JevetError("completions is not built yet");
}
