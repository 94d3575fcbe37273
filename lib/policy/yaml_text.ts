// For the lines of a policy that jevet drafts or suggests.

/** Words that YAML would read as a boolean, a null or a number. */
const NOT_TEXT = /^(?:true|false|null|\.inf|\.nan|\.?\d[\da-fox._-]*)$/i;

/** Quoted unless it is plainly text, with whatever a terminal would act on escaped. */
export function yamlText(text: string): string {
  if (/^[\w.][\w./*-]*$/.test(text) && !NOT_TEXT.test(text)) return text;
  const escaped = (sign: string) => `\\U${sign.codePointAt(0)!.toString(16).padStart(8, "0")}`;
  return JSON.stringify(text).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, escaped);
}

export function yamlList(items: readonly string[]): string {
  return `[${items.map(yamlText).join(", ")}]`;
}
