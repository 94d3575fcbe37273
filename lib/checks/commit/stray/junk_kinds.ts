import type { FileChange } from "../../../change/change.ts";

/** A row of the table of junk. */
export interface JunkKind {
  what: string;
  /** Names that are looked up, in the forms that `namesOf` gives. One that ends in `/` is a whole folder of junk. */
  names?: string;
  /** For what no name can say. It is not tried on a plainly named source file, since patterns are slow to compile. */
  pattern?: RegExp;
  /** What else must hold of the file. */
  when?: (file: FileChange) => boolean;
  /** Tests keep odd files as data, so it is junk among them only where this says so. `fixture` includes `test`. */
  evenIn?: "test" | "fixture";
  /** Some teams track this, so a subject that names it shows that it is meant. */
  isSometimesMeant?: boolean;
  /** Other words by which a subject shows that. */
  meantBy?: RegExp;
}

const ABOUT_EDITORS =
  /\b(?:idea?|intellij|jetbrains|vs ?code|editor|\w+storm|pycharm|rider|studio|devcontainer|workspace|lint\w*|formatt\w+)\b/i;
export const ABOUT_NOTES = /\b(?:doc\w*|plan\w*|reports?|summary|analysis|notes|todos?|guide\w*|readme)\b/i;

/** Colour codes, the help of `less`, which its `s` key saves under whatever is typed next, or git's own output. */
const COMMAND_OUTPUT =
  // deno-lint-ignore no-control-regex
  /^\+(?:[^\n]{0,4}\x1b\[\d*(?:;\d+)*m|diff --git |git bisect start|commit [\da-f]{40}|On branch )|S\x08SU\x08UM\x08M|SUMMARY OF LESS COMMANDS/;

export const JUNK_KINDS: readonly JunkKind[] = [
  {
    what: "installed packages",
    names:
      `node_modules/ bower_components/ .pnpm-store/ .yalc/ venv/ .venv/ .tox/ .nox/ .terraform/ .direnv/ .devenv/
      site-packages/ Carthage/Build/ Carthage/Checkouts/ pyvenv.cfg`,
  },
  // A test may keep packages of its own making, but only a real install writes these.
  { what: "installed packages", names: "node_modules/.bin/ node_modules/.package-lock.json", evenIn: "test" },
  {
    what: "a tool's cache",
    names:
      `__pycache__/ .pytest_cache/ .mypy_cache/ .ruff_cache/ .ipynb_checkpoints/ .sass-cache/ .parcel-cache/
      .jekyll-cache/ *.pyc *.pyo`,
    evenIn: "fixture",
  },
  {
    what: "a tool's cache",
    names:
      `.gradle/ .kotlin/ .cxx/ .next/ .nuxt/ .svelte-kit/ .angular/ .turbo/ .vite/ .docusaurus/ .expo/ .dart_tool/
      .wrangler/ .netlify/ .vercel/ .firebase/ .serverless/ .cache/ .hypothesis/ .pio/ .history/ .metals/ .bloop/ .nx/
      .zig-cache/ .git-rewrite/ *.bfg-report/ *.bun-build celerybeat-schedule
      .eslintcache .stylelintcache .yarn/install-state.gz .tsbuildinfo *.tsbuildinfo`,
    pattern: /(?:^|\/)\.(?!yarn\/)[^/]+[./](?:cache|logs|te?mp)(?:\.v\d+)?(?:\/(?!\.git\w+$)|$)/,
  },
  {
    what: "left by the operating system",
    names:
      `__MACOSX/ $RECYCLE.BIN/ .Trashes/ @eaDir/ .DS_Store Thumbs.db thumbs.db desktop.ini Desktop.ini .directory`,
    pattern: /(?:^|\/)(?:\._[^/]+|\.(?:nfs|fuse_hidden)[\da-f]{8,})$|Zone\.Identifier$/,
    evenIn: "fixture",
  },
  {
    what: "an editor's swap or lock file",
    names: "*.swp *.swo *.swn *.kate-swp *.crswap .netrwhist",
    pattern: /(?:^|\/)(?:#[^/]+#|(?:\.#|~\$|\.~lock\.)[^/]+)$|[^/]~$/,
    evenIn: "fixture",
  },
  {
    what: "an editor's state",
    names: ".vs/ xcuserdata/ .metadata/",
    pattern:
      /(?:^|\/)\.idea\/(?!icon|runConfigurations|codeStyles|copyright|dictionaries|inspectionProfiles)/,
    meantBy: ABOUT_EDITORS,
  },
  { what: "a tool's state", pattern: /^\.[^/]+\/(?:.*[-_./])?state\.json$/, isSometimesMeant: true },
  {
    what: "one person's settings",
    names: `.idea/workspace.xml .idea/tasks.xml .idea/dataSources.local.xml .idea/shelf/ .idea/caches/
      .idea/discord.xml .idea/dbnavigator.xml .idea/webServers.xml .idea/deploymentTargetSelector.xml .idea/deploymentTargetDropDown.xml
      .claude/settings.local.json .claude/worktrees/ CLAUDE.local.md local.properties .env.local .aider.chat.history.md
      .aider.input.history .bash_history .zsh_history .python_history .byebug_history .Rhistory *.suo
      *.sublime-workspace *.iws`,
    pattern: /\.(?:\w+proj|DotSettings|pro)\.user$|\.env\.\w+\.local$|\.claude\/[^/]+\.lock$/,
  },
  { what: "an editor's settings", names: "*.iml *.code-workspace", meantBy: ABOUT_EDITORS },
  {
    what: "an editor's settings",
    names: ".vscode/settings.json",
    // Teams share this file, but not one person's colours or Python environment.
    when: (file) => /color|theme|font|python-envs|InterpreterPath|pythonPath|^\+\{\s*\}/i.test(startOf(file)),
    meantBy: ABOUT_EDITORS,
  },
  {
    what: "left by a merge or a patch",
    names: "*.orig *.rej",
    pattern:
      /[._](?:BACKUP|BASE|LOCAL|REMOTE)[._]\d+(?:\.\w+)?$|~(?:HEAD|Updated upstream|Stashed changes)\w*$/,
    evenIn: "test",
  },
  {
    what: "a backup copy",
    pattern: /\._?(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|cs|php)(?:\.(?:bak|backup|old)\d*|_)$/,
    evenIn: "test",
  },
  {
    what: "a backup copy",
    names: "*.bak *.BAK *.bkp *.bkup *.bk *.backup *.old *.save *.old.* *.bak.* *.orig.*",
    pattern:
      /\.\w+\.(?:new|broken)$|\.\w+[_-](?:bak|backup|old|orig|e)$|(?:^|\/)(?:backup|dump)[-_ ]\d{4}-?\d\d-?\d\d[^/]*$|\.(?:bak|backup)[._-][\d._T-]+$|(?: - Copy| copy(?: \d+)?|conflicted copy[^/]*|\[conflicted\]|\.sync-conflict-[\w-]+)\.(?!svg|png)\w+$/i,
  },
  {
    what: "a log or a crash dump",
    names:
      `*.pid *.stackdump *.dmp *.hprof *.heapsnapshot *.cpuprofile *.pprof nohup.out cpu.prof mem.prof trace.out
      .attach_pid .java_pid error_log UpgradeLog.* perf.data`,
    pattern: /(?<!change|CHANGE)\.log(?:\.\d+)?$|(?:^|\/)core\.\d+$/,
  },
  {
    what: "left by a test run",
    names:
      `htmlcov/ .nyc_output/ lcov-report/ playwright-report/ .playwright-mcp/ allure-results/ .coverage cover.out
      coverage.out coverage.xml lcov.info coverage-final.json clover.xml /coverage.txt /coverage.html /coverage.json
      /junit.xml *.snap.new *.pending-snap *.gcda *.gcno *.profraw *.received.*`,
    pattern: /(?:^|\/)(?:te?mp[-_]test|test[-_]te?mp)[^/]*\/|^(?:[^/]+\/){0,2}(?:test-results|TestResults)\//,
    evenIn: "test",
  },
  {
    what: "build output",
    names: `obj/Debug/ obj/Release/ bin/Debug/ bin/Release/ target/debug/ target/release/ target/classes/
      build/intermediates/ build/classes/ build/tmp/ build/outputs/ flutter/ephemeral/ Flutter/ephemeral/ CMakeFiles/ cmake-build-debug/
      cmake-build-release/ DerivedData/ *.egg-info/ *.dSYM/ *.xcarchive/ *.o *.class *.ilk *.gch *.ino.cpp a.out
      __debug_bin __debug_bin.exe CMakeCache.txt compile_commands.json project.assets.json R.java`,
    pattern: /\.app\/(?=Contents\/)|\.config\.(?:\w+\.timestamp-|\d{13}\.)[^/]+$/,
  },
  {
    what: "build output",
    names:
      `/dist/ /out/ /_site/ /*.apk /*.aab /*.ipa /*.whl /*.tgz /*.gem /*.nupkg /*.vsix /*.dll /*.exe /*.dmg /*.deb
      /*.rpm /*.msi /*.AppImage /*.zip /*.tar /*.tar.* /*.7z /*.rar build/esm/ build/cjs/`,
    pattern: /\/(?:dist|build)\/(?=(?:assets|static\/\w+)\/[^/]+[.-](?=\w*[\dA-Z])[\w-]{8,}\.\w+$)/,
    isSometimesMeant: true,
  },
  // Some projects write files of these names by hand.
  {
    what: "build output",
    names: "_version.py BuildConfig.java",
    when: (file) => /don't track|Automatically generated/.test(startOf(file)),
  },
  // Further down, a program may be one that the project ships. The search for loose files weighs that.
  {
    what: "a compiled program",
    pattern: /^(?:build\/)?[^./]+(?:\.test)?$/,
    when: isProgram,
    isSometimesMeant: true,
  },
  {
    what: "a database's working file",
    names: "*.db-journal *.db-wal *.db-shm *.sqlite-journal *.sqlite-wal *.sqlite-shm *.rdb *.tfstate",
  },
  {
    what: "a local database",
    pattern: /^(?:[^/]+\/)?[^/]+\.(?:(?:bolt|duck|test)?db|sqlite3?)$/,
    isSometimesMeant: true,
  },
  {
    what: "left by a mistyped command",
    names: "~/ $HOME/ C:/ nul NUL $null ~ /w /q /q! /wq /wq! /y /null /undefined /true /false /EOF",
    pattern:
      /(?:^|\/)(?:\$\{\w+\}|%\w+%|undefined)\/|(?:^|\/)(?:-{1,2}[\w-]*|(?:[=<>&|;:'"`\\]|[A-Z]:\\|\[object Object\])[^/]*)$|^(?:\d|[\])}{,]+|[^/]*[<>|"][^/]*|[\w.-]+@(?:[\w-]+|[\d.]+)|[a-z]+(?: [a-z-]+)+)$/,
  },
  {
    what: "a command's saved output",
    pattern: /^(?![^/]*\.(?:patch|diff|ans)$)[^/]+$/,
    when: (file) => COMMAND_OUTPUT.test(startOf(file)),
  },
  {
    what: "an empty file that a command left",
    pattern: /^(?![A-Z_]+$)[^./]+$|^\d[\d.]+$/,
    when: ({ hunks, kind, status, unread }) =>
      hunks.length === 0 && kind === "text" && status === "added" && !unread,
    isSometimesMeant: true,
  },
  {
    what: "a scratch file",
    names:
      `*.tmp *.temp tmp temp tmp.txt temp.txt tmp.json temp.json temp.png temp.jpg Untitled Untitled.* untitled
      untitled.* asdf asdf.* deleteme.* delete_me.* /test.yml /test.yaml /test.py /test.php /test.go /test.md /test.ipynb /tmp.*
      /temp.* /scratch.* /playground.py /foo.* /blah.* /junk.* /tmp-* /temp-* /scratch-* /cookies.txt /files.txt /image.png`,
    pattern:
      /^(?:\.?te?mp|scratch)\/(?!(?:\w+\/)?\.(?:git\w+|keep)$)|(?:^|\/)(?:untitled folder|New folder)[^/]*\/|New Text Document|\.te?mp[-._]?\d{4,}[\w-]*$|^(?:(?:test|out|output|logs?|debug|diff|errors?|results?|response|dump|backup)\d*\.(?:txt|json|out|html|csv|sql|png|jpe?g|pdf|xml)|[^/]*[-_](?:output|logs?|errors|results|debug|dump)\.(?:txt|json)|(?:[a-z]|\d+)\.txt|(?:debug|repro)[-_][^/]+\.(?:py|[cm]?[jt]s|sh)|(?:commit|pr)[-_](?:msg|message|body|description)\.\w+|Screen ?[Ss]hot[ _-](?:from )?\d[^/]*)$/,
    isSometimesMeant: true,
  },
  {
    what: "working notes",
    names: ".claude/plans/ .cursor/plans/ /plan/ /plans/ /PLANS/",
    pattern:
      /^(?:(?!docs?\/|\.)[^/]+\/){0,2}(?:[A-Z\d_-]+[_-](?:SUMMARY|REPORT|ANALYSIS|COMPLETED?|FIX|FIXES|PLAN|STATUS|TODO|IMPLEMENTATION(?:_NOTES)?|PROGRESS|RESULTS|FINDINGS|REVIEW_NOTES|DRAFT|TASK|INVESTIGATION)|PR_?\d+\w*|HANDOFF|PLAN|(?:PLAN|TODO|DEBUG)[_-][\w-]+)\.md$/,
    meantBy: ABOUT_NOTES,
  },
  {
    what: "a saved diff",
    names: "/*.patch /*.diff",
    pattern: /^\.github\/workflows\/[^/]+\.patch$/,
    isSometimesMeant: true,
  },
];

function startOf({ hunks }: FileChange): string {
  return hunks[0]?.body.slice(0, 300) ?? "";
}

/** An ELF, Mach-O or Windows program, whose bytes that are not UTF-8 read as U+FFFD, or another executable binary. */
export function isProgram(file: FileChange): boolean {
  if (file.kind !== "binary") return false;
  // deno-lint-ignore no-control-regex
  if (/^\+(?:\x7fELF|\ufffd{4}[\x00\x07\x0c]\0|MZ[^]\0)/.test(startOf(file))) return true;
  return file.newMode === "100755" && (file.added === 0 || file.hunks[0]!.body.includes("\0"));
}
