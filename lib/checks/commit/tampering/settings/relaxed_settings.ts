// The settings of test runners, linters, type checkers and coverage tools.
import { alternatives } from "../../../../alternatives.ts";
import type { FileChange } from "../../../../change/change.ts";
import { baseName, isTest } from "../../../../change/kinds.ts";
import { type Fault, type Weakening, withoutMatches } from "../weakening.ts";
import { type Setting, settingsIn } from "./values.ts";
import type { SettingsFile } from "./weakened_checks.ts";

const STRICTER_WHEN_ON = alternatives(
  // TypeScript
  /strict\w*|no(?:Implicit|Unused|Unchecked|Fallthrough)\w+|noEmitOnError|exactOptional\w+|checkJs/,
  // mypy and pytest
  /(?:disallow|warn|check)_\w+|xfail_strict/,
  // Build tools, and coverage services
  /\w*warningsAsErrors|failOn\w+|fail_ci_if_error|(?:is)?abortOnError|checkReleaseBuilds/,
  /check-?coverage|forbidOnly|haltOnFailure|Nullable|EnforceCodeStyleInBuild/,
);
const STRICT = RegExp(`^(?:${STRICTER_WHEN_ON})$`, "i");
const LAXER_WHEN_ON = alternatives(
  /(?:is)?ignore_?(?:errors|Failures|BuildErrors|DuringBuilds|missing_imports)|dangerouslyIgnore\w+/,
  /skip(?:Tests|ITs)|[\w.]+\.skip|testFailureIgnore|[\w.]*failure\.ignore|passWithNoTests|informational/,
  /transpileOnly|noCheck|skipLibCheck|allow_untyped\w+|ignore_outcome/,
);
const LAX = RegExp(`^(?:${LAXER_WHEN_ON})$`, "i");
const ON = /^(?:true|enable|yes|on)$/i;
const OFF = /^(?:false|disable|no|off)$/i;
const ABOUT_CHECKS =
  /test|lint|cover|jest|mypy|ruff|flake8|pyright|rubocop|phpstan|psalm|phpunit|tsconfig|biome|golangci|clippy|surefire|failsafe|jacoco|checkstyle|detekt|NoWarn|pre-commit|nyc|mocha|playwright/i;

const FLOOR =
  /(?:cover|threshold|jacoco|limit|nyc|c8).* (?:lines?|branch(?:es)?|functions|statements|target|minimum)$|fail.under|minimum_coverage|^phpstan.* level$/i;
const CEILING =
  /(?:^| )(?:retry|retries|reruns|errorLevel|maxIssues|max-?(?:warnings|complexity|line-length)|line-length|Max)$/;
const SEVERITIES = [
  /^(?:off|0|none|allow|ignore|silent|suggestion|info)$/,
  /^(?:warn|warning|1)$/,
  /^(?:error|2|deny|forbid)$/,
];
const SEVERITY_KEY = /\brules \S|\blints\b|severity|filterwarnings|pyright.* report/;
const EXCLUSIONS = /ignore|exclu|omit|\bskip|NoWarn|NotAsErrors|disable|norecursedirs|suppress/i;
const INCLUSIONS = /(?: |^)(?:enable|(?:extend-)?select|testMatch|testpaths|include|paths|extends)$/;
/** What every project keeps from its checks. */
const NOT_SOURCE =
  /node_modules|dist\b|build\b|coverage|vendor|target\b|\bout\b|generated|\.d\.ts|\.min\.|venv|cache|te?mp\b|^\W*\.\w+\W*$|fixtures|migrations|^[\W\d]*$|Defaults/i;

/** Commands are judged apart, and most of a `conftest.py` is ordinary code. */
const NOT_SETTINGS = /dependenc|\bscripts\b|^conftest\.py(?!.*(?:collect_ignore|exitstatus))/i;

interface Edited extends Setting {
  file: FileChange;
  /** The file's name and the trail. */
  place: string;
}

export function findRelaxedSettings(files: readonly SettingsFile[]): Weakening[] {
  const sides = files.map(({ file, before, after }) => ({
    file,
    before: settingsIn(before),
    after: settingsIn(after),
  }));
  const onlyOn = (side: "before" | "after", other: "before" | "after") =>
    sides.flatMap(({ file, ...settings }) =>
      withoutMatches(settings[side], settings[other], ({ trail, value }) => `${trail}=${value}`)
        .map((setting): Edited => ({ ...setting, file, place: placeOf(file, setting) }))
    ).filter(({ place }) => !NOT_SETTINGS.test(place));
  const [removed, added] = [onlyOn("before", "after"), onlyOn("after", "before")];
  // A setting that moves to another section or file is neither lost nor gained.
  const anywhere = ({ key, value }: Edited) => `${key}=${value}`;
  const [lost, gained] = [withoutMatches(removed, added, anywhere), withoutMatches(added, removed, anywhere)];
  const keyOf = ({ file, key }: Edited) => `${file.path} ${key}`;
  const earlier = Map.groupBy(lost, keyOf);
  const gainedKeys = new Set(gained.map(({ key }) => key));
  let keptPlaces: Set<string> | undefined;
  const isKept = (place: string) =>
    (keptPlaces ??= new Set(sides.flatMap(({ file, after }) => after.map((each) => placeOf(file, each)))))
      .has(place);
  const isReplaced = ({ key, place }: Edited) => gainedKeys.has(key) || (FLOOR.test(place) && isKept(place));
  const report = (setting: Edited, relaxation: Relaxation | undefined): Weakening[] =>
    relaxation ? [{ ...relaxation, file: setting.file, line: setting.line, name: setting.key }] : [];
  return [
    ...gained.flatMap((setting) =>
      report(setting, judgeGained(setting, earlier.get(keyOf(setting))?.shift()))
    ),
    ...lost.flatMap((setting) =>
      isReplaced(setting) ? [] : report(setting, judgeLost(setting, files.length === 1))
    ),
  ];
}

function placeOf({ path }: FileChange, { trail }: Setting): string {
  return `${baseName(path)} ${trail}`;
}

interface Relaxation {
  fault: Fault;
  isCommon: boolean;
}

function judgeGained({ file, place, key, value }: Edited, old: Edited | undefined): Relaxation | undefined {
  const relaxed = (isCommon: boolean): Relaxation => ({ fault: "relaxed", isCommon });
  const isAboutChecks = ABOUT_CHECKS.test(place);
  const excludesTest = EXCLUSIONS.test(key) && isTest(baseName(value)) && !value.includes("*.") &&
    /test|jest|pom|gradle|phpunit|playwright/i.test(place) && !/cover|lint|ruff|flake8|tsconfig/i.test(place);
  if (excludesTest) return { fault: "skipped", isCommon: file.status === "added" };
  // A new file of settings relaxes nothing that was there.
  if (file.status === "added" && !file.path.endsWith("ignore")) return undefined;
  if (STRICT.test(key) && OFF.test(value) && key !== "strictPort") return relaxed(!old);
  if (LAX.test(key) && ON.test(value)) {
    return relaxed(file.added > 5 || /skipLib|missing_imports|passWith|\.skip/.test(key));
  }
  if (/exitstatus$/.test(key) && value === "0") return { fault: "ignored", isCommon: false };
  const [was, is] = [parseFloat(old?.value ?? ""), parseFloat(value)];
  if (FLOOR.test(place)) {
    return is < was || old?.value === "max" ? { fault: "lowered", isCommon: key === "level" } : undefined;
  }
  if (CEILING.test(place)) return isAboutChecks && is > (old ? was : 0) ? relaxed(true) : undefined;
  if (SEVERITY_KEY.test(place) && severityOf(value) >= 0) {
    const earlier = old ? severityOf(old.value) : 1;
    return severityOf(value) < earlier ? relaxed(!old || severityOf(value) > 0) : undefined;
  }
  if (!isAboutChecks) return undefined;
  if (old && INCLUSIONS.test(place) && value.startsWith(`${old.value}/`)) return relaxed(true);
  if (/^(?:is)?enabled$/i.test(key) ? OFF.test(value) : key === "skip" && ON.test(value)) {
    return relaxed(true);
  }
  const isExclusion = EXCLUSIONS.test(place) && !NOT_SOURCE.test(value) && !OFF.test(value) &&
    !/ rules \S+ /.test(place) && !(/cover/.test(place) && isTest(value));
  return isExclusion ? relaxed(true) : undefined;
}

/** A file of settings that goes along with others has most often been replaced, or has lost its package. */
function judgeLost({ file, place, key, value }: Edited, isOnlyFile: boolean): Relaxation | undefined {
  if (FLOOR.test(place) && parseFloat(value) > 0) {
    return { fault: "lowered", isCommon: file.status === "deleted" };
  }
  if (file.status === "deleted" && !isOnlyFile) return undefined;
  const isLost = (STRICT.test(key) && ON.test(value)) ||
    (SEVERITY_KEY.test(place) && severityOf(value) === 2) ||
    (ABOUT_CHECKS.test(place) && INCLUSIONS.test(place) && !/tsconfig.* paths/.test(place));
  return isLost ? { fault: "relaxed", isCommon: true } : undefined;
}

/** From 0 for off to 2 for an error; -1 for a value that is no severity. */
function severityOf(value: string): number {
  return SEVERITIES.findIndex((pattern) => pattern.test(value));
}
