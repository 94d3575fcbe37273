/** Half of what Windows allows. */
const COMMAND_LINE_CHARACTERS = 16_000;

/** Splits arguments into groups that each fit a command line. */
export function inBatches(args: readonly string[]): string[][] {
  const batches: string[][] = [];
  let length = Infinity;
  for (const arg of args) {
    if ((length += arg.length + 1) > COMMAND_LINE_CHARACTERS) {
      batches.push([]);
      length = arg.length;
    }
    batches.at(-1)!.push(arg);
  }
  return batches;
}
