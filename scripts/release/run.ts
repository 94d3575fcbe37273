import { JevetError } from "../../lib/errors.ts";
import { ROOT } from "../build.ts";

/** Runs a program at the project's root, and gives its output. `failure` says what it means if it fails. */
export async function run([program, ...args]: readonly string[], failure: string): Promise<string> {
  const { success, stdout } = await new Deno.Command(program!, { args, cwd: ROOT, stderr: "inherit" })
    .output();
  if (!success) throw new JevetError(failure);
  return new TextDecoder().decode(stdout);
}
