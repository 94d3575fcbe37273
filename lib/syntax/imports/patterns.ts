// How each kind of file names other files. Every repetition is bounded, so a search takes linear time.
import type { ReferenceForm, ReferencePattern } from "./forms.ts";

function row(form: ReferenceForm, source: string, startsIn?: ReferencePattern["startsIn"]): ReferencePattern {
  return { form, pattern: new RegExp(source, "gm"), startsIn };
}

const { raw } = String;
const QUOTED = raw`["'\x60](?<target>[^"'\x60\n]{1,300})["'\x60]`;
const INDENT = raw`(?<=^\ufeff?[ \t]{0,99})`;
const MEDIA = "(?i:png|jpe?g|gif|svg|webp|avif|ico|woff2?|ttf|otf|mp[34]|wav|ogg|webm)";
const PATH = raw`[\w@~.-]{0,99}(?:/[\w@.-]{1,99}){0,20}(?<=\w)\.(?:[a-z][a-z\d]{0,6}|PNG|JPE?G)`;
const DOCKERFILE = raw`(?<=(?:-f|file[:=]?) ?"?)[\w./-]{0,200}[Dd]ockerfile[\w.-]{0,40}`;
/** As in `host + "/favicon.ico"`, where what comes before decides the folder. */
const END_OF_ADDRESS = raw`(?<=[+.] ?.)/[\w.-]{1,99}\.(?:${MEDIA})\b`;

/** A string that is a file's path, and not an import. */
const quotedPath = () =>
  row(
    "unrooted",
    raw`["'\x60](?<!(?:from|import|require|include)[ (]{0,2}.)(?!${END_OF_ADDRESS})(?<target>${PATH})(?:["'\x60](?!:)|\?)`,
    "string",
  );
/** As in `${base}/images/logo.png`. */
const assetAfterPrefix = () =>
  row(
    "unrooted",
    raw`(?<=\}|[?%]>)(?<target>/?[\w@.-]{1,99}(?:/[\w@.-]{1,99}){1,20}\.(?:${MEDIA}|css|js))\b`,
    "string",
  );
const className = () =>
  row("className", raw`(?<![\w.:$\\])(?<target>[A-Z]\w{2,99}(?:::[A-Z][a-z]\w{1,99}){0,9})`);
/** A path among the words of a command or a setting, which may follow a variable that holds a folder. */
const unquotedPath = () =>
  row(
    "unrooted",
    raw`(?<=[\s"'=(]|\$\{?\w{1,40}\}?"?(?=/)|\)"?(?=/))(?<target>${PATH}|${DOCKERFILE})(?=[\s;)]|["'](?!:)|:/|$)`,
    "string",
  );

const staticImport = () => row("javascript", raw`(?<![.\w$@])(?:from|import)\s{0,9}${QUOTED}`);
const javascript = () => [
  staticImport(),
  row(
    "javascript",
    raw`(?<![.\w$])(?:import|require)\(\s{0,99}(?:/\*[^*]{0,200}\*/\s{0,99})?${QUOTED}\s{0,99}[,)]`,
  ),
  row(
    "relative",
    raw`new URL\(\s{0,99}["'](?![@~#])(?<target>[^"'\n]{1,300}\.\w+)["'],\s{0,99}import\.meta\.url`,
  ),
  row("relative", raw`\b(?:templateUrl(?=: ?.\.)|styleUrls?): ?\[?\s{0,99}["'](?<target>[^"'\n]{1,300})["']`),
  quotedPath(),
  assetAfterPrefix(),
];

const css = () => [
  row("stylesheet", raw`@(?:import|use|forward) (?:url\()?${QUOTED}`),
  row("unrooted", raw`\burl\(["']?(?<target>[^"'()\s]{1,300}\.(?:${MEDIA}))\b`, "string"),
];

const html = () => [
  row(
    "unrooted",
    raw`(?<=\s(?:src|href|poster)=["'])(?<target>[^"'\s]{1,300}\.(?:${MEDIA}|s?css|m?[jt]sx?))["'?#]`,
    "string",
  ),
  row("unrooted", raw`\{%-? (?:include|extends|import|from|static) ${QUOTED}`, "string"),
  assetAfterPrefix(),
];

const c = () => [
  row("include", raw`#[ \t]{0,9}(?:include|import) ?"(?<target>[^"\n]{1,300})"`),
  row("include", raw`#[ \t]{0,9}include ?<(?<target>[\w.-]{1,99}/[^>\n]{1,300})>`),
];

const ANDROID_KINDS = "layout|drawable|mipmap|menu|anim|xml|raw|font|navigation";
const jvm = () => [
  row("jvmClass", raw`${INDENT}import (?:static )?(?<target>(?:[a-z]\w{0,99}\.){2,20}[A-Z]\w{0,99})`),
  row("androidResource", raw`(?<![\w.])R\.(?<target>(?:${ANDROID_KINDS})\.\w{1,99})`),
  className(),
  quotedPath(),
];

const blade = () =>
  row(
    "bladeView",
    raw`(?:(?<![\w>:$])view|@include|@extends)\(["'](?<target>[\w./-]{1,200})["'][,)]`,
    "string",
  );

/** By format: a language's name, or one of those that `referenceFormatOf` adds. Each is compiled on first use. */
export const PATTERNS: Record<string, () => ReferencePattern[]> = {
  javascript,
  typescript: javascript,
  component: () => [...javascript(), ...css(), ...html()],
  css,
  html: () => [...html(), staticImport(), quotedPath()],
  csharp: () => [className(), quotedPath()],
  swift: () => [className(), quotedPath()],
  quotedPaths: () => [quotedPath()],
  python: () => [
    row("python", raw`${INDENT}(?:from|import) (?<target>[\w.]{1,300})(?= import\b| as |[ \t]*(?:#|$))`),
    row(
      "python",
      raw`${INDENT}from (?<target>[\w.]{1,300}) import (?<members>\([^()]{1,5000}|[\w, ]{1,500})`,
    ),
    quotedPath(),
  ],
  rust: () => [
    row("rustModule", raw`\bmod (?:r#)?(?<target>\w{1,99});`),
    row("relative", raw`(?:\binclude(?:_str|_bytes)?!\(\s{0,99}|#\[path ?= ?)"(?<target>[^"\n]{1,300})"`),
    quotedPath(),
  ],
  go: () => [
    row(
      "goPackage",
      raw`(?<=^(?:import)?[ \t(]{0,9}(?:[\w.]{1,99} )?)"(?<target>[\w./~-]{1,300})"`,
      "string",
    ),
    row("goEmbed", raw`${INDENT}//go:embed (?<members>[^\n]{1,500})`, "comment"),
    quotedPath(),
  ],
  c,
  cpp: c,
  "objective-c": c,
  java: jvm,
  kotlin: jvm,
  androidXml: () => [row("androidResource", raw`(?<=[">])@(?<target>(?:${ANDROID_KINDS})/\w{1,99})`)],
  dart: () => [
    row("dartRelative", raw`${INDENT}(?:import|export|part) ["'](?<target>[\w./]{1,300}\.dart)["']`),
    row("dartPackage", raw`${INDENT}(?:import|export) ["']package:(?<target>[\w./]{1,300}\.dart)["']`),
    quotedPath(),
  ],
  ruby: () => [row("ruby", raw`\brequire_relative[ (]${QUOTED}(?! ?\+)`), className(), quotedPath()],
  template: () => [
    row("railsPartial", raw`\brender[ (](?:partial: )?["'](?<target>\w{1,99}/[\w/]{1,200})["']`, "string"),
    ...html(),
    quotedPath(),
  ],
  php: () => [
    row("phpClass", raw`^use \\?(?<target>\w{1,99}(?:\\\w{1,99}){1,20})(?:;| as )`),
    row(
      "relative",
      raw`\b(?:require|include)(?:_once)?[ (]{1,3}__DIR__ ?\. ?["']/(?<target>[^"'\n]{1,300})["'] ?[;)]`,
    ),
    row("unrooted", raw`\b(?:require|include)(?:_once)?[ (]{1,3}${QUOTED} ?[;)]`),
    blade(),
    className(),
    quotedPath(),
    assetAfterPrefix(),
  ],
  xml: () => [
    row("unrooted", raw`(?:\b(?:file|resource|location|path)="|<file[^<>\n]{0,200}>)(?<target>${PATH})["<]`),
    row("relative", raw`<file[^<>\n]{0,200}>(?<target>\.\./[^<\n]{1,300})<`),
  ],
  patchSeries: () => [row("relative", raw`^(?<target>\w[\w./+-]{0,300})`)],
  gradleWrapper: () => [row("relative", raw`(?<=APP_HOME/)(?<target>gradle/wrapper/[\w-]{1,99}\.jar)`)],
  shell: () => [unquotedPath()],
  msbuild: () => [
    row(
      "projectItem",
      raw`<(?:Compile|ClCompile|ClInclude|EmbeddedResource|Resource|Content|None|Page|ProjectReference) ` +
        raw`Include="(?<target>[^"\n;]{1,300})"`,
    ),
    row("projectItem", raw`(?:^Project\(.{0,300}, |<Project Path=)"(?<target>[^"\n]{1,300}proj)"`),
  ],
  markdown: () => [
    row("link", raw`(?:\]\(|\ssrc=")(?<target>[^\s()"#?<>]{1,300}\.\w{1,5})[\s)"#?]`),
    row("unrooted", raw`--8<-- "(?<target>[^"\n:]{1,300})"`, "string"),
  ],
  restructuredText: () => [
    row("link", raw`\.\. (?:image|figure|include|literalinclude):: (?<target>\S{1,300})`),
    row("link", raw`^ {2,8}(?<target>[\w./-]{1,300}\.rst)$`),
  ],
  dockerfile: () => [
    row(
      "dockerSource",
      raw`^(?:COPY|ADD) (?:--ch\w{3}=\S{1,99} ){0,2}(?<members>(?:[\w./][^\s<]{0,300} ){1,20})`,
    ),
    row("unrooted", raw`(?<=^(?:RUN|CMD|ENTRYPOINT) .{0,200}[ "])(?<target>\./[\w./-]{1,200}\.sh)\b`),
  ],
  settings: () => [row("localAction", raw`\buses: ["']?\./(?<target>[\w./-]{1,300})`), unquotedPath()],
};
