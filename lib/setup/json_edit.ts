// The library's own editor lays the neighbouring lines out afresh. These edits only insert, and take out the same.
import { createScanner, findNodeAtLocation, type Node, type ParseError, parseTree } from "jsonc-parser";
import { JevetError } from "../errors.ts";

export type JsonPath = readonly (string | number)[];

/** The node at a path of JSON that may have comments. */
export function nodeAt(name: string, text: string, path: JsonPath): Node | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text.replace(/^\ufeff/, " "), errors, { allowTrailingComma: true });
  if (root && errors.length === 0) return findNodeAtLocation(root, [...path]);
  const line = text.slice(0, errors[0]?.offset).split("\n").length;
  throw new JevetError(
    `${name}:${line}: this is not valid JSON, so nothing was written; mend it and try again`,
  );
}

/** A node as it is written; empty if there is none. */
export const sourceIn = (text: string, node?: Node) => node ? text.slice(node.offset, endOf(node)) : "";

const endOf = ({ offset, length }: Node) => offset + length;

/** Appends a value to a list, or with `key` to an object, in the file's own indentation and line ending. */
export function append(text: string, parent: Node, value: unknown, key?: string): string {
  const ending = text.includes("\r\n") ? "\r\n" : "\n";
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const outer = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", parent.offset) + 1))![0];
  const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const item = `\n${label}${JSON.stringify(value, null, unit)}`.replaceAll("\n", ending + outer + unit);
  const last = parent.children?.at(-1);
  const close = endOf(parent) - 1;
  // After any comment, which then stays with what it speaks of.
  const at = text.slice(0, close).trimEnd().length;
  const gap = text.slice(at, close).includes("\n") || last ? "" : ending + outer;
  const cut = last ? endOf(last) : at;
  const comma = last && commaAfter(text, last) < 0 ? "," : "";
  return text.slice(0, cut) + comma + text.slice(cut, at) + item + gap + text.slice(at);
}

/** Takes an item or a property out, with its comma. */
export function remove(text: string, value: Node): string {
  const node = value.parent?.type === "property" ? value.parent : value;
  const siblings = node.parent!.children!;
  const previous = siblings[siblings.indexOf(node) - 1];
  const own = commaAfter(text, node);
  const comma = own < 0 && previous ? commaAfter(text, previous) : own;
  const before = text.slice(0, node.offset);
  // A line comment needs its line break.
  const start = /^[ \t,]*[\r\n]/.test(text.slice(endOf(node))) || !before.includes("//")
    ? before.trimEnd().length
    : node.offset;
  const cut = (from: string, at: number, end: number) => from.slice(0, at) + from.slice(end);
  if (comma < 0) return cut(text, start, endOf(node));
  // The later stretch goes first, so that the other's offsets still hold.
  if (comma < start) return cut(cut(text, start, endOf(node)), comma, comma + 1);
  return cut(cut(text, comma, comma + 1), start, endOf(node));
}

/** The offset of the comma that follows a node, or -1. */
function commaAfter(text: string, node: Node): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : -1;
}
