import { sha256Hex } from "../hash.ts";
import { editFile, inWorkTree } from "./edit_file.ts";
import { readText } from "./files.ts";
import type { Installation } from "./installation.ts";
import type { Step } from "./step.ts";

/** The SHA-256 of each file that version 0.1.0 generated. */
const EARLIER_VERSIONS = [
  "2b018978d2932e4d92871bdcabd1035137bd1f211fb8864cf4549e122f010538", // The OpenCode plugin
  "fc76018e7a1b4c185222b1632d8f51091a22e1eae3603a1ffd0cc1f7b34aabe8", // The starter policy
  "200a3af441034ff6bc0efcce4995927f23cf2b17fefbc2059d8128ce047f6757", // The workflow
];

/** Writes, upgrades or removes a file that is all jevet's. Once the user has changed it, it is left alone. */
export function generatedFileSteps(
  install: Installation,
  name: string,
  text: string,
  purpose: string,
): Step[] {
  const path = inWorkTree(install, name);
  const present = readText(path)?.replaceAll("\r\n", "\n");
  if (present === undefined || present === text || EARLIER_VERSIONS.includes(sha256Hex(present))) {
    const add = (old = "") => present === text ? old : text;
    return editFile(install, path, { purpose, add, remove: () => undefined });
  }
  return [{ outcome: "skipped", text: `left ${name} as it is: it is not as jevet writes it` }];
}
