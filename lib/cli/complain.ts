import { JevetError, messageOf } from "../errors.ts";
import { tell } from "../report/terminal.ts";
import { Scanner } from "../secrets/scanner.ts";

/** An error as one masked line, since it may quote a path, an argument or a policy. */
export function describeError(error: unknown): string {
  return new Scanner().maskCredentials(
    error instanceof JevetError ? error.message : `unexpected error: ${messageOf(error)}`,
  );
}

export function complain(error: unknown): void {
  tell(describeError(error));
}
