import { JevetError } from "../errors.ts";

export function run(): Promise<number> {
  throw new JevetError("logout is not built yet");
}
