import type { FileChange } from "../../../change/change.ts";
import { baseName, extensionOf, isKind, wordSet } from "../../../change/kinds.ts";
import { ABOUT_NOTES, isProgram } from "./junk_kinds.ts";

/** A kind of file that is out of place unless something explains it. */
export interface LooseKind {
  what: string;
  fits(path: string, file?: FileChange): boolean;
  /** Words by which a subject shows that such a file is meant. */
  meantBy?: RegExp;
  /** How many of its like in its folder show that the repository keeps such files there. */
  habit: number;
  /** Set where its name tells its topic, so that a subject on that topic explains it. */
  isMeantByTopic?: boolean;
}

/** Languages in which a file runs on its own. In the others, a package uses its files without naming them. */
export const SCRIPTS = wordSet("py rb php js mjs cjs ts mts jsx tsx");
const OUTPUTS = wordSet("png jpg jpeg gif html csv tsv jsonl sql out cast har ipynb http");
const ARCHIVES_AND_DUMPS = wordSet(
  "zip 7z rar tar tgz bin pkl pickle db sqlite sqlite3 dump jar apk exe har pdf",
);

/** What tools, hosts and readers look for in the root by name. */
const KNOWN_DOCUMENT =
  /^read.?me|change|history|release|licen[cs]e|copy|notice|third|contrib|conduct|security|upgrad|migrat|install|terms|policy|privacy|code.?style|template\.|^(?:index|meson_options|llms|robots|runtime|version|apt|packages)\b/i;
const KNOWN_WITHOUT_ENDING =
  /file|^(?:kbuild|kconfig|readme|licen[cs]e|change|browserslist|version$|artisan$|crontab$)/i;

const SCRATCH_NAME =
  /^(?:te?mp|scratch|debug)[-_]|^(?:test|te?mp|scratch)\d*\.(?!jsonl|csv)\w+$|[-_](?:old|orig|bak)\.(?!png|svg|jpg|ic[no])\w+$|[-_](?:output|results|log)\.txt$|^(?:blah?|bruh|junk|(?:asd|qwe|sdf)[asdfqwe]+)\d*(?:\.\w+)?$/;

/** A folder for what a running program keeps, or a name with the time in it. */
const WRITTEN_BY_PROGRAM =
  /^(?!.*src\/)(?:[^/]+\/)?(?:cache|te?mp|logs?|storage|uploads|sessions)\/|(?<!\d)(?:1\d{9}|1\d{12}|20\d\d-\d\d-\d\d[ T_-]\d\d[-_.:]?\d\d)(?!\d)[^/]*$/;

/** Folders whose files a program ships and loads by names that it builds. */
const SHIPPED = /assets|resources|static|public|\bres\//i;

const isInRoot = (path: string) => !path.includes("/") && !path.startsWith(".");

/** The first row that fits decides. */
export const LOOSE_KINDS: readonly LooseKind[] = [
  {
    what: "a one-off script",
    fits: (path) =>
      isInRoot(path) && (SCRIPTS.has(extensionOf(path)) || /\.(?:sh|html)$/.test(path)) &&
      /^(?:test|verify|try|quick|demo|example|fix|check|bench|benchmark|analyze|inspect|reproduce)[-_.\d]|[-_]test\./
        .test(path) &&
      !/setup|util|helper|runner|config|env|shim|global|preload|all\b/.test(path),
    meantBy: /\bscripts?\b/i,
    habit: 2,
  },
  {
    what: "a scratch file",
    fits: (path) =>
      SCRATCH_NAME.test(baseName(path)) && !SHIPPED.test(path) && !isKind(path, "script") &&
      (SCRIPTS.has(extensionOf(path)) || !isKind(path, "code")),
    habit: 1,
  },
  {
    what: "notes in the root",
    fits: (path) =>
      !path.includes("/") && /\.(?:md|txt)$/.test(path) && isKind(path, "prose") && !isKind(path, "agents") &&
      !/^[A-Z]+\./.test(path) && !KNOWN_DOCUMENT.test(path),
    meantBy: ABOUT_NOTES,
    habit: 4,
  },
  {
    what: "a file in the root",
    fits: (path, file) =>
      isInRoot(path) && !/^(?:index|404|favicon|logo|icon|banner|schema)|\.lockb$/i.test(path) &&
      (OUTPUTS.has(extensionOf(path)) || file?.kind === "binary" || isUnknownWithoutEnding(path, file)),
    habit: 3,
    isMeantByTopic: true,
  },
  {
    what: "an archive, a dump or a program",
    fits: (path, file) =>
      !SHIPPED.test(path) && !/\blibs?\/|wrapper|^\.yarn\//i.test(path) &&
      (ARCHIVES_AND_DUMPS.has(extensionOf(path)) ||
        (!baseName(path).includes(".") && !!file && isProgram(file))),
    habit: 1,
    isMeantByTopic: true,
  },
  {
    what: "a file that a program wrote",
    fits: (path) =>
      WRITTEN_BY_PROGRAM.test(path) &&
      !baseName(path).startsWith(".") && !isKind(path, "code", "prose", "migration", "checkSettings"),
    habit: 1,
    isMeantByTopic: true,
  },
];

function isUnknownWithoutEnding(path: string, file?: FileChange): boolean {
  const isCommand = file?.hunks[0]?.body.startsWith("+#!");
  return /^[^.]*[a-z][^.]*$/.test(path) && !KNOWN_WITHOUT_ENDING.test(path) && !isCommand;
}
