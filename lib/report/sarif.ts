import { commitCheckNamed } from "../checks/commit/table.ts";
import { VERSION } from "../version.ts";
import { excerpt } from "../words.ts";
import { type AnyReport, gapsIn, NOWHERE, type Remark, remarksOf } from "./remarks.ts";
import { jsonLine } from "./terminal.ts";

/** GitHub shows no more, and would drop the rest without a word. Failing findings come first. */
const MOST_RESULTS = 5_000;

/** SARIF 2.1.0, with every field that GitHub code scanning requires. */
export function renderSarif(report: AnyReport): string {
  const remarks = remarksOf(report);
  const listed = remarks.slice(0, MOST_RESULTS);
  const leftOut = remarks.length - listed.length;
  const gaps = [...gapsIn(report), ...leftOut > 0 ? [`findings left out: ${leftOut}`] : []];
  const notices = (level: string, texts: string[]) =>
    texts.map((text) => ({ level, message: toMessage(text) }));
  const rules = [...new Map(listed.map((remark) => [ruleIdOf(remark), remark])).values()].map(toDescriptor);
  return jsonLine({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{
      tool: { driver: { name: "jevet", semanticVersion: VERSION, rules } },
      invocations: [{
        executionSuccessful: true,
        toolExecutionNotifications: [...notices("warning", gaps), ...notices("note", report.notes)],
      }],
      results: listed.map(toResult),
    }],
  });
}

/** Each kind of credential is a rule, so that alerts can be filtered and counted by kind. */
function ruleIdOf({ id, kind }: Remark): string {
  return kind ? `${id}/${kind}` : id;
}

function toDescriptor(remark: Remark) {
  const { id, kind, revoke } = remark;
  const check = commitCheckNamed(id);
  const meaning = check?.fault ?? `The rule ${excerpt(id)} is broken`;
  const title = kind ? `${meaning}: ${kind}` : meaning;
  return {
    id: ruleIdOf(remark),
    shortDescription: toMessage(title),
    fullDescription: toMessage(`${title}.`),
    help: toMessage(check?.cure ?? "See the rule in the repository's policy."),
    helpUri: revoke,
  };
}

function toResult(remark: Remark) {
  const { blocks, message, location = NOWHERE, fingerprint } = remark;
  const line = location.line || 1;
  const uri = location.path.toWellFormed().split("/").map(encodeURIComponent).join("/");
  return {
    ruleId: ruleIdOf(remark),
    level: blocks ? "error" : "warning",
    message: toMessage(message),
    locations: [{
      physicalLocation: { artifactLocation: { uri }, region: { startLine: line, endLine: line } },
    }],
    // upload-sarif adds `primaryLocationLineHash` itself, and warns of any value that is not its own.
    partialFingerprints: { "jevet/v1": fingerprint },
  };
}

/** Even in SARIF's plain text, `{0}` is a placeholder and `[text](target)` a link. */
function toMessage(text: string): { text: string } {
  return { text: text.replace(/[{}]/g, "$&$&").replaceAll("](", "] (") };
}
