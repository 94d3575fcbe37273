import type { ScanReport } from "../checks/report.ts";
import type { ChangeSize } from "../change/change.ts";
import { labelOf, type Result } from "../checks/result.ts";
import { METHOD_NAMES } from "../model/protocol.ts";
import type { Usage } from "../model/tokens.ts";
import { count, grouped, listOf } from "../words.ts";

export function dollars(amount: number): string {
  return `$${amount >= 0.1 || amount === 0 ? amount.toFixed(2) : amount.toFixed(6)}`;
}

export function changeFigures({ files, added, removed }: ChangeSize): string {
  return `${count(files, "file")} +${grouped(added)} −${grouped(removed)}`;
}

/** What the model was asked and what that cost; nothing if it was not asked. */
export function usageFigures(usage: Usage): string[] {
  if (usage.requests + usage.cached === 0) return [];
  const requests = count(usage.requests, "request") +
    (usage.cached > 0 ? `, ${grouped(usage.cached)} cached` : "");
  const methods = usage.probabilities_from?.map((method) => METHOD_NAMES[method]) ?? [];
  const cost = usage.cost_usd === null ? [] : [dollars(usage.cost_usd)];
  return [count(usage.input_tokens, "token"), requests, usage.model, ...methods, ...cost];
}

export function duration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

/** How much has been scanned. */
export function scanFigures(
  { commits, files, bytes, excluded }: Omit<ScanReport["scan"], "accepted" | "skipped">,
): string {
  return [
    commits > 0 && count(commits, "commit"),
    count(files, commits > 0 ? "file version" : "file"),
    `${(bytes / 1e6).toFixed(1)} MB`,
    excluded > 0 && `${grouped(excluded)} excluded`,
  ].filter(Boolean).join(" · ");
}

export function packagesLine(packages: readonly string[]): string {
  return `${count(packages.length, "package")} to run: ${listOf(packages, 5)}`;
}

export function notJudgedLine(reason: string, results: readonly Result[]): string {
  return `not judged: ${listOf([...new Set(results.map(labelOf))], 5)} (${reason})`;
}
