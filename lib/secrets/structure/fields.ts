// The fields of YAML and JSON, with their offsets. A library's parser would refuse a template or a lone hunk.
import { matchAt } from "../hit.ts";
import { unquoted } from "../../words.ts";

/** A name with its value. The value is empty if the field holds a mapping or a list. */
export interface Field {
  name: string;
  value: string;
  /** The offset of the value. */
  start: number;
  /** The field that holds this one's mapping, directly or in a list. */
  parent: Field | undefined;
  /** The fields of the same mapping, by their names in lower case. */
  siblings: Map<string, Field>;
}

interface Mapping {
  parent: Field | undefined;
  siblings: Map<string, Field>;
  /** The latest field, which whatever is nested next belongs to. */
  last?: Field;
}

function openMapping(parent: Field | undefined): Mapping {
  return { parent, siblings: new Map() };
}

function addField(fields: Field[], mapping: Mapping, name: string, start: number): Field {
  const field = {
    name: unquoted(name),
    value: "",
    start,
    parent: mapping.parent,
    siblings: mapping.siblings,
  };
  mapping.siblings.set(field.name.toLowerCase(), field);
  fields.push(field);
  return mapping.last = field;
}

function setValue(field: Field, scalar: string, start: number): void {
  field.value = unquoted(scalar);
  field.start = start + Number(field.value !== scalar);
}

const FLOW_TOKEN = /[{}[\],:]|".*?(?:(?<!\\)(?:\\\\)*"|$)|'[^'\n]*'?|[^\s{}[\],:]+/gm;

/** The fields of JSON, or of any stretch of it. */
export function readJsonFields(text: string): Field[] {
  const fields: Field[] = [];
  for (let at = 0; at < text.length;) at = readFlow(text, at, undefined, fields);
  return fields;
}

/** Reads JSON, or YAML in brackets, up to the bracket that closes it. Gives the offset after that. */
function readFlow(text: string, from: number, parent: Field | undefined, fields: Field[]): number {
  const open = [openMapping(parent)];
  let previous = "";
  FLOW_TOKEN.lastIndex = from;
  for (let match; (match = FLOW_TOKEN.exec(text)); previous = match[0]) {
    const [token] = match;
    const mapping = open.at(-1)!;
    if (token === "{" || token === "[") {
      open.push(openMapping(previous === ":" ? mapping.last : mapping.parent));
    } else if (token === "}" || token === "]") {
      open.pop();
      if (open.length <= 1) return FLOW_TOKEN.lastIndex;
    } else if (token === ":") addField(fields, mapping, previous, match.index);
    else if (previous === ":" && token !== ",") setValue(mapping.last!, token, match.index);
  }
  return text.length;
}

/** The indentation, the dashes of a list, a name, and an anchor or a built-in tag. */
const LINE_START =
  /([ \t]*)((?:- +){0,9})(?:("[^"\n]*"|'[^'\n]*'|[^\s"'#{[][^\n:]{0,200}?) ?:(?=\s|$)[ \t]*)?(?:(?:&|!!)[\w-]+ +)?/y;
const SCALAR = /".*?(?:(?<!\\)(?:\\\\)*"|$)|'.*?(?:(?<!')(?:'')*'(?!')|$)|.*?(?=[ \t]#|$)/my;
const BLOCK_MARK = /^[|>][+\d-]{0,2}$/;

/** The fields of YAML, or of any stretch of it. Lines that only a template engine reads are passed over. */
export function readYamlFields(text: string): Field[] {
  const fields: Field[] = [];
  const open: (Mapping & { column: number; inBlock?: boolean })[] = [];
  for (let at = 0, end; at < text.length; at = end + 1) {
    end = endOfLine(text, at);
    const [lead = "", indent = "", dashes, name] = matchAt(LINE_START, text, at)!;
    const content = text.slice(at + indent.length, end).trimEnd();
    if (content === "") continue;
    const above = open.at(-1);
    const isComment = content.startsWith("#");
    const isPlainText = name === undefined && !dashes && !isComment && !/^[{[]/.test(content);
    if (above?.last && indent.length > above.column && (above.inBlock || isPlainText)) {
      continueValue(above.last, text, at + indent.length, content);
      continue;
    }
    if (isComment || content.startsWith("{{") || content.startsWith("{%")) continue;
    if (text.startsWith("---", at)) open.length = 0;
    while (open.length > 0 && open.at(-1)!.column > indent.length) open.pop();
    const column = indent.length + dashes!.length;
    if (open.at(-1)?.column !== column) open.push({ ...openMapping(open.at(-1)?.last), column });
    const mapping = open.at(-1)!;
    const start = at + lead.length;
    const field = name === undefined ? undefined : addField(fields, mapping, name, start);
    const scalar = matchAt(SCALAR, text, start)![0].trimEnd();
    mapping.inBlock = BLOCK_MARK.test(scalar);
    if (/^(?:\[|\{(?![{%]))/.test(scalar)) {
      end = endOfLine(text, readFlow(text, start, field ?? mapping.parent, fields));
    } else if (field && !mapping.inBlock && !scalar.startsWith("#")) setValue(field, scalar, start);
  }
  return fields;
}

/** Adds a line to a value that runs over several, or that starts below its name. */
function continueValue(field: Field, text: string, start: number, line: string): void {
  if (field.value === "") setValue(field, line, start);
  else field.value = text.slice(field.start, start + line.length);
}

function endOfLine(text: string, at: number): number {
  const end = text.indexOf("\n", at);
  return end < 0 ? text.length : end;
}
