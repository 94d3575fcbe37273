/** A `key: value` line, or a `###` section with its text. */
export interface RulePart {
  name: string;
  value: string;
  line: number;
}

/** One `##` block of a JevGuard rules file, as written. */
export interface RuleBlock {
  id: string;
  line: number;
  /** It is plainly a rule, but does not start with a `## ID` line. */
  lacksHeading?: boolean;
  fields: RulePart[];
  sections: RulePart[];
}

const SECTION = /^ {0,3}###\s+(?:rule|violation|allowed)\s*$/i;
const SEVERITY_FIRST = /^(?:\s*(?:scope|evidence):.*\n)*\s*severity:\W*(?:error|warning)\W*$/im;
/** How far below a heading its fields are looked for. */
const FIELD_LINES = 20;

/** Whether a rule starts here: at any heading above a severity, or at a rule's section that belongs to none. */
function startsRule(lines: readonly string[], index: number, isFirst: boolean): boolean {
  const line = lines[index]!;
  if (SECTION.test(line)) return isFirst;
  if (!/^\s*(?:#|\*\*)/.test(line)) return false;
  return lines.slice(index + 1, index + FIELD_LINES).join("\n").search(SEVERITY_FIRST) === 0;
}

/** Splits the file at its headings. A heading inside a code fence is text. */
export function readBlocks(markdown: string): RuleBlock[] {
  const blocks: RuleBlock[] = [];
  let fence: string | undefined;
  const lines = markdown.split(/\r\n?|\n/);
  lines.forEach((raw, index) => {
    const text = raw.trimEnd();
    const line = index + 1;
    const [opening, hashes] = (!fence && /^ {0,3}(###?)(?:\s+|$)/.exec(text)) || [];
    const name = text.slice(opening?.length);
    const marks = /^\s*(`{3,}(?!.*`)|~{3,})/.exec(text)?.[1];
    if (marks && (!fence || marks.startsWith(fence))) fence = fence ? undefined : marks;

    const block = blocks.at(-1);
    const section = block?.sections.at(-1);
    if (hashes === "##") blocks.push({ id: name, line, fields: [], sections: [] });
    else if (!fence && startsRule(lines, index, !block)) {
      const id = !SECTION.test(text) && /^\s*[#*]+\s*([\w.-]+)/.exec(text)?.[1] || "";
      blocks.push({ id, line, lacksHeading: true, fields: [], sections: [] });
    } else if (hashes) block?.sections.push({ name, value: "", line });
    else if (section) section.value += `${text}\n`;
    else if (text !== "") {
      const [key = "", ...rest] = text.split(":");
      const value = rest.join(":").trim().replace(/^(["'`])(.*)\1$/, "$2");
      block?.fields.push({ name: key.trim(), value, line });
    }
  });
  // An open fence would hide every rule after it, so it is reported as an unknown section.
  const last = blocks.at(-1);
  const name = `${fence} (a code fence that is never closed)`;
  if (fence) last?.sections.push({ name, value: "", line: last.line });
  return blocks;
}
