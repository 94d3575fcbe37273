// The places where people write credentials that they made up.
import type { FileChange } from "../change/change.ts";
import { extensionOf, isGenerated, isKind } from "../change/kinds.ts";

/** What sets up a developer's machine or a test run. */
export function isLocalSettings(path: string): boolean {
  return isKind(path, "ci") ||
    /(?:^|[/._-])(?:ci|test(?:ing)?|e2e|dusk|phpunit|dev|develop(?:ment)?|compose)(?:[/._-]|$)/i.test(path);
}

/** A script that runs tests, seed data, a demo, a mock, a manual page, an API's description, or a client made from one. */
const INVENTED_DATA =
  /(?:^|[/_.-])(?:(?:vi|e2e)?tests?|e2e|demo|openapi|swagger)[_.-][^/]*$|\.gen\.\w+$|(?:^|\/)(?:seed(?:er)?s|_*mocks_*|cypress|man|api-docs)\//;

export function holdsInventedValues(file: FileChange): boolean {
  const { path } = file;
  return isKind(path, "test", "fixture", "translation") || INVENTED_DATA.test(path) || isGenerated(file) ||
    (isKind(path, "docsFolder") && !isKind(path, "prose"));
}

/** A published package, such as Yarn itself, that the project keeps a copy of. */
export function isInstalledPackage(path: string): boolean {
  return /(?:^|\/)(?:node_modules|site-packages|\.yarn\/(?:releases|plugins))\//.test(path);
}

/** A manual, a comment or a sample call to a local server. A plain text file is as often somebody's notes. */
export function isExplanation(path: string, before: string): boolean {
  return (isKind(path, "prose") && extensionOf(path) !== "txt") ||
    /^\s*(?:[#;*]|\/\/)|\bcurl .*\/\/localhost\b|\/\/localhost\S*$/.test(before);
}

/** Sample settings show what to type. */
export function isSample(path: string): boolean {
  return isKind(path, "example") || /(?:^|[/._-])(?:example|sample|template|dist)\b/.test(path);
}

export function isImage(path: string): boolean {
  return isKind(path, "imageOrFont") || path.endsWith(".svg");
}
