import { JevetError } from "../errors.ts";

export function run(): Promise<number> {
  throw new JevetError("eval is not built yet");
}
