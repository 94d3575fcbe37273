import { baseName, extensionOf, isKind } from "../../change/kinds.ts";
import { languageOf } from "../languages.ts";
import type { ReferencePattern } from "./forms.ts";
import { PATTERNS } from "./patterns.ts";

const SETTINGS_NAME =
  /^(?:(?:package|composer|entrypoints|angular|app|tauri\.conf|devcontainer|vercel)\.json|(?:\w+\.)?(?:web)?manifest(?:\.json)?|Procfile|(?:GNU)?[Mm]akefile|[Jj]ustfile|meson\.build|CMakeLists\.txt|BUILD|MANIFEST\.in|setup\.cfg)$|\.(?:toml|ini|cmake|nix|pbxproj|pr[oi]|am|mk|gypi?|gni?|bazel|podspec|spec|tf)$/;
/** Other YAML files are mostly a program's data, whose paths are not the repository's. */
const YAML_SETTINGS = /(?:^|\/\.|compose|pubspec|mkdocs|Taskfile)[\w.-]*\.ya?ml$/;
const PAGE_TEMPLATE =
  /^(?:j2|jinja2?|njk|cshtml|razor|hbs|handlebars|mustache|liquid|pug|tmpl|gohtml|jsp|heex)$/;

/** The key of `PATTERNS` for this file, if it can refer to others. */
export function referenceFormatOf(path: string): string | undefined {
  const language = languageOf(path)?.name;
  if (language && language in PATTERNS) return language;
  // The strings of SQL are data.
  if (language === "sql") return undefined;
  if (language) return /\.(?:ps1|fish|bat|cmd)$/.test(path) ? "shell" : "quotedPaths";
  const [name, extension] = [baseName(path), extensionOf(path)];
  if (extension === "md" || extension === "mdx") return "markdown";
  if (PAGE_TEMPLATE.test(extension)) return "html";
  if (extension === "rst") return "restructuredText";
  if (/^(?:(?:cs|fs|vb|vcx)proj|slnx?)$/.test(extension)) return "msbuild";
  if (name === "gradlew") return "gradleWrapper";
  if (/^(?:qml|a?xaml|fxml|rc|gd)$/.test(extension)) return "quotedPaths";
  if (path.endsWith("patches/series")) return "patchSeries";
  if (extension === "xml" || extension === "qrc") {
    return /\/res\/|AndroidManifest/.test(path) ? "androidXml" : "xml";
  }
  if (/^(?:Docker|Container)file\b(?!.*ignore)|\.dockerfile$/i.test(name)) return "dockerfile";
  const isYamlSettings = /^ya?ml$/.test(extension) && (YAML_SETTINGS.test(path) || isKind(path, "ci"));
  const isSettings = isYamlSettings || SETTINGS_NAME.test(name);
  return isSettings && !isKind(path, "lockfile", "translation") ? "settings" : undefined;
}

const compiled = new Map<string, ReferencePattern[]>();

export function patternsOf(format: string): readonly ReferencePattern[] {
  return compiled.getOrInsertComputed(format, PATTERNS[format]!);
}
