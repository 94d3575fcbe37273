import { JevetError } from "../errors.ts";

export function run(): Promise<number> {
  throw new JevetError("login is not built yet");
}
