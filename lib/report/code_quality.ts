import { sha256Hex } from "../hash.ts";
import { type AnyReport, gapsIn, NOWHERE, type Remark, remarksOf } from "./remarks.ts";
import { jsonLine } from "./terminal.ts";

/** GitLab's Code Quality report. */
export function renderCodeQuality(report: AnyReport): string {
  const gaps = gapsIn(report).map((message) => ({
    id: "unavailable",
    message,
    fingerprint: sha256Hex(message).slice(0, 32),
  }));
  return jsonLine([
    ...remarksOf(report).map((remark) => toIssue(remark, remark.blocks ? "critical" : "minor")),
    ...gaps.map((gap) => toIssue(gap, "info")),
  ]);
}

function toIssue({ id, message, fingerprint, location = NOWHERE }: Omit<Remark, "blocks">, severity: string) {
  return {
    description: message,
    check_name: id,
    fingerprint,
    severity,
    location: { path: location.path, lines: { begin: location.line || 1 } },
  };
}
