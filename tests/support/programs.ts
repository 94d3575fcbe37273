/** Test options that skip a test where one of the programs is not on the PATH. */
export function needs(...programs: string[]): { ignore: boolean } {
  const has = (name: string) =>
    new Deno.Command("sh", { args: ["-c", 'command -v "$0"', name] }).outputSync().success;
  return { ignore: Deno.build.os === "windows" || !programs.every(has) };
}
