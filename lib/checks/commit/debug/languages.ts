import { extensionOf } from "../../../change/kinds.ts";
import { type Language as Syntax, languageOf as syntaxOf } from "../../../syntax/languages.ts";
import { PAGES } from "./suspect_lines.ts";

/** What leftovers look like in one language. The patterns are matched against trimmed code whose strings are blanked. */
export interface Language {
  extensions: string;
  syntax: Syntax;
  /** Whether the language's programs commonly give their real output with the calls of `print`. */
  printsOutput?: boolean;
  /** A call that prints, up to its first argument. */
  print?: RegExp;
  /** Likewise, a call that is the normal way to log or to give output. Only a marker such as "HERE" counts in it. */
  log?: RegExp;
  breakpoint?: RegExp;
  /** A call that exists only to show a value to its author. */
  dump?: RegExp;
  focus?: RegExp;
  /** A way to switch code off other than a comment. */
  commented?: RegExp;
}

const LANGUAGES: readonly Omit<Language, "syntax">[] = [
  {
    extensions: "js jsx mjs cjs ts tsx mts cts vue svelte astro html",
    print: /\bconsole\.(?:log|debug|dir|table|count|trace(?!\(["'`] {20})) ?\(/,
    log:
      /\b(?:(?:console|log(?:ger)?)\.(?:log|debug|info|warn|error)|process\.std(?:out|err)\.write)\(|^(?:window\.)?alert\(/,
    breakpoint:
      /(?:^|[;{)] ?)debugger ?(?:[;}]|$)|\b(?:page|cy)\.pause\(\)|\bcy\.(?:.*\)\.)?(?:debug|pause)\(\)|^await browser\.debug\(\)/,
    dump: /^screen\.(?:debug|logTestingPlaygroundURL)\(|^\$inspect\(|^(?:window\.)?alert\(JSON\.stringify\(/,
    focus:
      /^(?:await )?(?:it|test|describe|context|suite|specify|bench|tap|Scenario|Feature|QUnit|Deno\.test)(?:\.\w+){0,2}\.only[(.<]|^(?:await )?[\w.]+\.only\(["'`].*(?:=>|\bfunction\b)|^f(?:it|describe|context)(?:\(["'`]|\.each\b)|(?:^|\b(?:it|test|describe|suite|step)\([^({]*\{[^({}]*\b)(?:only|solo): true\b/,
  },
  {
    extensions: "erb ejs haml slim twig",
    print: /<%-? *(?:puts[ (]|console\.log\()/,
    breakpoint: /(?:<%[=-]?|^[=-]?) *(?:binding\.(?:pry|irb|break)|byebug|debugger);? *(?:$|-?%>|if )/,
    dump: /<%= *debug[ (]|\{\{-? *dump\(|\{%-? *dump\b/,
  },
  {
    extensions: "py pyx",
    print: /(?:^|[:;] ?)(?:(?:pprint|rich)\.)?(?:p?print|pp) ?\(/,
    log: /(?:^|[:;] ?)(?:(?:\w+\.)?_?log(?:ger|ging)?\.\w+|sys\.std(?:out|err)\.write)\(/,
    breakpoint:
      /(?:^|[:;] ?)(?:breakpoint\(\)|(?:IPython\.)?embed\(\)|code\.interact\(local=(?:locals|dict))|(?:db|pytest|\))\.set_trace\(|^set_trace\(\)|^debugpy\.(?:breakpoint|wait_for_client)\(/,
    // A `dump` that is given a file is a serializer's. Any other is a project's own aid for debugging.
    dump:
      /^(?:ic|dd)\(|^dump\((?!$|.*, ?(?:\w+=)?(?:f[dhp]?|\w*(?:file|path|stream)\w*|out\w*|open|sys)\b)|^traceback\.print_stack\(\)/,
    focus: /^@pytest\.mark\.(?:only|focus)\b/,
  },
  {
    extensions: "go",
    print: /\bfmt\.Print(?:f|ln)?\(|^print(?:ln)?\(/,
    log:
      /\b(?:log|logger|slog)\.(?:Print|Debug|Info|Warn|Error)\w*\(|\bfmt\.Fprint(?:f|ln)?\(os\.Std(?:err|out), ?/,
    breakpoint: /\bruntime\.Breakpoint\(\)/,
    dump: /^(?:(?:spew|litter)\.Dump|(?:pp|pretty)\.Print(?:ln)?|q\.Q)\(/,
    focus:
      /(?:^|= )(?:F(?:It|Describe(?:Table)?|Context|When|Entry|Specify)|FocusConvey)\("|\b(?:It|Describe|Context)\(.*, Focus, /,
  },
  {
    extensions: "rs",
    printsOutput: true,
    print: /\be?print(?:ln)?!\(/,
    log: /\b(?:debug|info|warn|error)!\(/,
    breakpoint: /\b(?:intrinsics|arch)::breakpoint\(\)/,
    dump: /\bdbg!\(/,
  },
  {
    extensions: "java kt kts scala groovy",
    print: /\bSystem\.(?:out|err)\.print(?:ln|f)?\(|(?:^|[{;)>] )print(?:ln)?\(/,
    log: /\b(?:[lL]og(?:ger)?|LOG(?:GER)?|Timber)\.\w+\(/,
    dump: /\bThread\.dumpStack\(\)|^(?:new )?[A-Z]\w+\([" ]*\)\.printStackTrace\(\)/,
    focus: /^@IgnoreRest\b/,
  },
  {
    extensions: "rb rake",
    printsOutput: true,
    print: /(?:^|[;{|] ?)(?:puts|print)[ (]/,
    log: /(?:^|[;{|] ?)(?:(?:\$std(?:err|out)|STD(?:ERR|OUT))\.(?:puts|print)|warn)[ (]|\blogger\.\w+[ (]/,
    breakpoint:
      /\bbinding\.(?:pry|irb|break|b|remote_pry|pry_remote)\b|(?:^|; ?)(?:byebug|debugger)(?:$| if | unless )/,
    // With a block or with attributes, `p` writes a paragraph of HTML.
    dump:
      /^(?!p[ (](?:class|id|style):|p\b.*(?: do$|\) \{))(?:pp?|ap)(?:\(| (?!(?:if|unless|in|and|or)\b)[\w@:"'])|^save_and_open_(?:page|screenshot)\b/,
    focus:
      /^f(?:it|describe|context|specify|scenario)(?:[ (]["'A-Z]| \{| do$)|^(?:RSpec\.)?(?:it|describe|context|scenario|specify|feature)\b.*, (?::focus\b|focus: true)|^focus (?:def test_|test ["'])/,
  },
  {
    extensions: "php",
    log:
      /^(?:echo|print)\b ?\(?|\b(?:error_log|printf|die|exit) ?\(|\b(?:Log::|logger->)(?:debug|info|notice|warning|error)\(/,
    breakpoint: /\bxdebug_break\(/,
    dump:
      /(?<![\w$>:]|function )(?:var_dump|ddd?|dump|ray|debug_zval_dump|debug_print_backtrace) ?\(|(?:^|; ?)(?:print_r|var_export)\((?!.*true\))|(?:error_log\(|^echo .*)(?:print_r|var_export)\(|->(?:dd|ray|ddRawSql|dumpRawSql|dumpHeaders|dumpSession)\(\)/,
    focus: /\)->only\(\);/,
  },
  {
    extensions: "c h cc cpp cxx hh hpp m mm",
    printsOutput: true,
    print: /\b(?:printf|puts|(?:std|fmt)::print(?:ln)?) ?\(|\bcout ?<< ?/,
    log:
      /\b(?:printk|fputs|NSLog) ?\(@?|\bfprintf ?\(std(?:err|out), ?|\b(?:cerr|qDebug\(\)|LOG\(\w+\)) ?<< ?/,
    breakpoint:
      /^(?:if ?\(.*\) ?)?(?:__debugbreak\(\)|DebugBreak\(\)|__builtin_debugtrap\(\)|(?:std::)?raise\(SIGTRAP\));$/,
    commented: /^#if 0$/,
  },
  {
    extensions: "cs",
    printsOutput: true,
    print: /\bConsole\.Write(?:Line)?\(/,
    log:
      /\b(?:Console\.Error|Debug|Trace)\.(?:Write(?:Line)?|Log)\(|[lL]ogger\.Log\w+\(|\bMessageBox\.Show\(/,
    breakpoint: /\bDebug(?:ger)?\.(?:Break|Launch)\(\)/,
    commented: /^#if false$/,
  },
  {
    extensions: "swift",
    printsOutput: true,
    print: /(?:^|[{=;] ?|\bin |Swift\.)(?:print|debugPrint)\(/,
    log: /\bNSLog\(/,
    breakpoint: /\braise\(SIGTRAP\)/,
    dump: /^dump\([^,]*$|\bSelf\._printChanges\(\)/,
    focus: /^f(?:it|describe|context)\("/,
  },
  {
    extensions: "dart",
    print: /(?:^|[{;)>] )print\(/,
    log: /\bdebugPrint\(/,
    breakpoint: /^debugger\(/,
    focus: /\bsolo: true\b/,
  },
  {
    extensions: "ex exs",
    print: /\bIO\.puts[ (]/,
    breakpoint: /\bIEx\.pry\b/,
    dump: /\bIO\.inspect\b|(?:^|\|> |= )dbg(?:\(|$)/,
    focus: /^@tag (?::focus|:only|focus: true)$/,
  },
  {
    extensions: "lua",
    print: /(?:^|then )(?:vim\.)?print\(/,
  },
  {
    extensions: "sh bash zsh bats",
    log:
      /(?:^|(?:&&|;|\)|\bthen|\bdo) )(?:echo(?: -[en]+)?|printf) (?![^|>]*(?:\||>(?!&2| ?\/dev\/(?:stderr|tty))))/,
    dump: /^set -(?:x|xv|vx|o xtrace)$/,
  },
];

const BY_EXTENSION = new Map<string, Language>(
  LANGUAGES.flatMap((row) =>
    row.extensions.split(" ").map((name) => [name, { ...row, syntax: syntaxOf(`file.${name}`)! }])
  ),
);

/** The file's own language, and for a page also that of its `<script>` elements. */
export function languagesOf(path: string): Language[] {
  const extension = extensionOf(path);
  const extensions = new Set([extension, PAGES.has(extension) ? "html" : extension]);
  return [...extensions].flatMap((name) => BY_EXTENSION.get(name) ?? []);
}
