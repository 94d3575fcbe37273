import { isKind, isTest } from "../../../change/kinds.ts";
import type { CodeFile } from "./code_lines.ts";

/** What a file is for, which decides who would read what it prints. `library` is all other code. */
export type Role = "test" | "userInterface" | "command" | "library";

const INTERFACE_PATH =
  /\.(?:[jt]sx|vue|svelte)$|(?:^|\/)lib\/.*\.dart$|(?:^|\/)(?:frontend|components|composables|public|static|assets|wwwroot)\/.*\.[jt]s$/i;
const INTERFACE_CODE =
  /\b(?:document|window|localStorage)\.(?:get|set|query|add|location|body|create)|\bfrom ["'](?:react|vue|pinia|svelte|lit|solid-js|@angular|@hotwired|@tanstack)\b|^import (?:androidx?\.|SwiftUI|UIKit)/;
const COMMAND_CODE =
  /^#!\/|\b(?:process|sys|os|Deno)\.(?:argv|[aA]rgs)\b|^(?:import|from|use) (?:argparse|click|typer|clap)\b|(?:from |require\()["'](?:commander|yargs|chalk|inquirer|@clack|@oclif)\b|\b(?:cobra|cli)\.Command\b|^package main$/;

export function roleOf({ file: { path }, language, lines }: CodeFile): Role {
  if (isTest(path)) return "test";
  if (language.syntax.name === "html") return "userInterface";
  // A demonstration at the foot of a Python module does not make the module a command.
  const has = (pattern: RegExp) =>
    lines.some(({ written, openers }) => pattern.test(written) && !openers.at(-1)?.includes("__main__"));
  if (has(COMMAND_CODE)) return "command";
  if (INTERFACE_PATH.test(path) || has(INTERFACE_CODE)) return "userInterface";
  // A tool's settings are run from a terminal, but have nothing to tell it.
  if (/\.config\.\w+$/.test(path)) return "library";
  return isKind(path, "command", "script", "migration") ? "command" : "library";
}
