import type { AnyReport } from "./remarks.ts";
import { jsonLine } from "./terminal.ts";

/** The formats besides text. Each is loaded when it is used. */
export const REPORT_FORMATS: Readonly<Record<string, (report: AnyReport) => string | Promise<string>>> = {
  json: jsonLine,
  markdown: async (report) => (await import("./markdown.ts")).renderMarkdown(report),
  sarif: async (report) => (await import("./sarif.ts")).renderSarif(report),
  junit: async (report) => (await import("./junit.ts")).renderJunit(report),
  gitlab: async (report) => (await import("./code_quality.ts")).renderCodeQuality(report),
  github: async (report) => (await import("./annotations.ts")).renderAnnotations(report),
};
