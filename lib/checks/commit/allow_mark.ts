/** Whether a line asks the commit checks to leave it alone. */
export function hasAllowMark(line: string): boolean {
  return /\b(?:jevet|jev-commit):[ \t]*allow\b/i.test(line);
}
