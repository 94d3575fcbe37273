import { shellWord } from "../words.ts";
import { type Completed, type CompletedFlag, leadingFlags, type Offer } from "./completions_table.ts";

const REVISIONS = "git for-each-ref --format='%(refname:short)' 2>/dev/null";

const spellings = ({ name, short }: CompletedFlag) => [`--${name}`, ...short ? [`-${short}`] : []];

function bash(commands: readonly Completed[]): string {
  const top = { name: "", flags: leadingFlags(), offer: { words: commands.map(({ name }) => name) } };
  const offering = ({ words, kind }: Offer) => `words='${words.join(" ")}' kind=${kind ?? ""}`;
  const cases = [top, ...commands].flatMap(({ name, flags, offer }) => [
    ...flags.flatMap((flag) =>
      flag.offer
        ? [`${spellings(flag).map((word) => `${name}:${word}:*`).join(" | ")}) ${offering(flag.offer)} ;;`]
        : []
    ),
    `${name}:*:-*) words='${flags.flatMap(spellings).join(" ")}' ;;`,
    `${name}:*) ${offering(offer)} ;;`,
  ]);
  return `_jevet() {
  local current=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD-1]} command='' words='' kind='' i word
  # Bash splits --format=json into three words.
  if [[ $current == = ]]; then current=''; elif [[ $previous == = ]]; then previous=\${COMP_WORDS[COMP_CWORD-2]}; fi
  for ((i = 1; i < COMP_CWORD; i++)); do
    case \${COMP_WORDS[i]} in
      -C | --directory) ((i++)) ;;
      ${top.offer.words.join(" | ")}) command=\${COMP_WORDS[i]}; break ;;
    esac
  done
  case $command:$previous:$current in
    ${cases.join("\n    ")}
  esac
  # compgen -W would expand a branch's name as shell code.
  [[ $kind == revision ]] && words+=" HEAD $(${REVISIONS})"
  COMPREPLY=()
  for word in $words; do [[ $word == "$current"* ]] && COMPREPLY+=("$(printf %q "$word")"); done
  if [[ $kind == file || $kind == folder ]]; then
    compopt -o filenames 2>/dev/null
    [[ $kind == file ]] && kind=-f || kind=-d
    while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen "$kind" -- "$current")
  fi
}
complete -F _jevet jevet`;
}

function zsh(commands: readonly Completed[]): string {
  const actions = { file: "_files", folder: "_files -/", revision: "_jevet_revisions" };
  const action = ({ words, kind }: Offer) =>
    kind ? ` ${[actions[kind], ...words].join(" ")}` : words.length > 0 ? `(${words.join(" ")})` : " ";
  const specs = (flags: CompletedFlag[]) =>
    flags.flatMap((flag) =>
      spellings(flag).map((word) => {
        const value = flag.offer ? `:${flag.value}:${action(flag.offer)}` : "";
        const joint = value && word.startsWith("--") ? "=" : "";
        return shellWord(
          `${flag.multiple ? "*" : ""}${word}${joint}[${flag.help.replace(/[\\[\]]/g, "\\$&")}]${value}`,
        );
      })
    );
  const rest = (offer: Offer) =>
    offer.kind || offer.words.length > 0 ? [shellWord(`*:argument:${action(offer)}`)] : [];
  const cases = commands.map(({ name, flags, offer }) =>
    `${name}) ${["_arguments", ...specs(flags), ...rest(offer)].join(" \\\n          ")} ;;`
  );
  return `#compdef jevet
_jevet_revisions() {
  compadd -- "$@" HEAD \${(f)"$(${REVISIONS})"}
}
_jevet() {
  local context state state_descr line
  local -A opt_args
  local -a commands=(
    ${commands.map(({ name, summary }) => shellWord(`${name}:${summary}`)).join("\n    ")}
  )
  _arguments ${specs(leadingFlags()).join(" ")} '(-)1:command:->command' '(-)*::argument:->argument' && return
  case $state in
    command) _describe command commands ;;
    argument)
      case $words[1] in
        ${cases.join("\n        ")}
      esac ;;
  esac
}
if [[ $funcstack[1] == _jevet ]]; then _jevet "$@"; else compdef _jevet jevet; fi`;
}

function fish(commands: readonly Completed[]): string {
  const quoted = (text: string) => `'${text.replace(/[\\']/g, "\\$&")}'`;
  const sources = { file: "", folder: "(__fish_complete_directories)", revision: `HEAD (${REVISIONS})` };
  const offering = ({ words, kind }: Offer) =>
    `${kind === "file" ? "-F" : "-f"} -a ${quoted([...words, kind ? sources[kind] : ""].join(" ").trim())}`;
  const line = (command: string, rest: string) =>
    `complete -c jevet -n ${quoted(`__jevet_in ${command}`.trim())} ${rest}`;
  const flagLine = (command: string) => ({ name, short, offer, help }: CompletedFlag) =>
    line(
      command,
      `-l ${name}${short ? ` -s ${short}` : ""}${offer ? ` -r ${offering(offer)}` : ""} -d ${quoted(help)}`,
    );
  return [
    `function __jevet_in
    for word in (commandline -opc)[2..-1]
        if contains -- $word ${commands.map(({ name }) => name).join(" ")}
            test "$word" = "$argv[1]"
            return
        end
    end
    test -z "$argv[1]"
end`,
    "complete -c jevet -f",
    ...leadingFlags().map(flagLine("")),
    ...commands.flatMap(({ name, summary, flags, offer }) => [
      line("", `-a ${name} -d ${quoted(summary)}`),
      line(name, offering(offer)),
      ...flags.map(flagLine(name)),
    ]),
  ].join("\n");
}

/** Each shell's completion script. */
export const SCRIPTS: Readonly<Record<string, (commands: readonly Completed[]) => string>> = {
  bash,
  zsh,
  fish,
};
