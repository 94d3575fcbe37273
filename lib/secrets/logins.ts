// Passwords that only their place in a command, a statement or a call gives away.
import { levelOfAssigned } from "./assigned_values.ts";
import { withoutCommand } from "./assignments.ts";
import { type Hit, hitOf, matchAt } from "./hit.ts";
import { OTHER_KINDS } from "./kinds.ts";
import { isConstantName, isReference } from "./values.ts";

export interface Login {
  literals: string[];
  /** From the end of a literal to the password, or to the quote that opens it. */
  lead: RegExp;
  /** What the command must hold before the literal. */
  command?: RegExp;
}

const USER = /[ =]?["']?[^\s:"']{0,80}:(?!\/\/)/y;
const FLAG_VALUE = /[ =]?/y;

// deno-fmt-ignore
export const LOGINS: readonly Login[] = [
  { literals: [" -u", " -U", " --user", " --proxy-user"], lead: USER, command: /\bcurl\b/ },
  { literals: ["curl "], lead: /[^\n]{0,200}?(?<= )-[A-Za-z]{1,6}u ?["']?[^\s:"']{0,80}:(?!\/\/)/y },
  // Some services take a key as the user, and no password.
  { literals: [" -u", " --user"], lead: /[ =]?["']?(?=[\w-]{12,200}:["'\s])/y, command: /\bcurl\b/ },
  { literals: [" -a ", " --auth"], lead: USER, command: /\b(?:https?|xh)(?: |$)/ },
  { literals: [" -U", " --user"], lead: /[ =]?["']?[^\s%"']{1,80}%/y, command: /\b(?:smb|rpc)client\b/ },
  { literals: [" -p"], lead: /(?![\d:]+\s)/y, command: /\b(?:(?:mysql|mariadb)[\w-]*|7za?|(?:un)?rar)(?:\.exe)?(?: |$)/ },
  {
    literals: [" -p"],
    lead: /(?![a-z]+ )[ =]?/y,
    command: /\bsshpass$|\b(?:psexec|PsExec|PSEXEC)|\b(?:(?:docker|podman|buildah|skopeo|registry|oc|az|cf) login|(?:mongo(?:sh|dump|restore|import|export)?|cqlsh|cypher-shell|rabbitmqadmin)(?= -))/,
  },
  { literals: ['"-p'], lead: /(?![\d:]+")/y, command: /"(?:mysql|mariadb)[\w-]*",/ },
  { literals: [" --body", " -b "], lead: FLAG_VALUE, command: /\bgh secret set\b/ },
  { literals: [" -P"], lead: FLAG_VALUE, command: /\b(?:sqlcmd|bcp|osql|(?:un)?zip|mosquitto_[ps]ub|ipmitool)\b/ },
  { literals: [" -a "], lead: FLAG_VALUE, command: /\b(?:redis|valkey)-cli\b/ },
  { literals: [" -w "], lead: FLAG_VALUE, command: /\bldap[a-z]+\b|\badd-generic-password\b/ },
  { literals: [" -k "], lead: FLAG_VALUE, command: /\bopenssl (?:enc|aes)/ },
  { literals: ["sonar.login"], lead: /["']? ?[=:,] ?(?=["']?\w{32})/y },
  { literals: [" pass:"], lead: /(?<=-pass\w{0,4} pass:)/y },
  { literals: ["htpasswd -"], lead: /[A-Za-z]{0,5}b[A-Za-z]{0,5} (?:\S{1,200} ){1,2}(?=\S+\s*(?:$|[|>&]))/my },
  { literals: ["net user ", "rabbitmqctl add_user ", "rabbitmqctl change_password "], lead: /\S{1,80} (?!\/)/y },
  { literals: ["echo "], lead: /(?:-n )?(?=\S{4,200} ?\|.{0,200}(?:--password-stdin|sudo -S))|["']?\w{1,40}:(?=\S{4,200} ?\| ?(?:sudo )?chpasswd)/y },
  // Bundler keeps a login under the name of its host.
  { literals: ["BUNDLE_"], lead: /(?!(?:BUILD|LOCAL|MIRROR|GEM)__)[A-Z\d]{1,60}__[A-Z\d_]{1,80}["']?(?:: |=)["']?(?=[\w.%@-]+:[^\s/])/y },
  { literals: ["bundle config "], lead: /(?:set |--\w+ ){0,2}[\w:/-]{1,60}\.\S{1,80} ["']?(?=[\w.%@-]+:[^\s/])/y },
  // The lines of .pgpass and .netrc, as a script writes them.
  { literals: [":5432:", ":*:"], lead: /(?<=(?:^|[\s"'])[\w.*-]{1,200}:(?:5432|\*):)[\w*-]{1,63}:[\w.@*-]{1,63}:/y },
  { literals: ["machine "], lead: /[\w.-]{1,200}(?:\s|\\n){1,20}login \S{1,80}?(?:\s|\\n){1,20}password /y },
  { literals: ["IDENTIFIED ", "identified "], lead: /(?:WITH \w{1,40} )?BY (?=["']|\w*\d)/iy },
  { literals: ["PASSWORD '", "password '"], lead: /(?<=\b(?:user|role) .{1,120})/iy },
  { literals: ["-SecureString "], lead: /(?:-String )?(?=["'])/y },
  {
    literals: ["auth=(", "auth = (", "Auth(", "login(", "Credential(", "Credentials("],
    lead: /\s{0,80}(?:"[^"\n]{0,80}"|'[^'\n]{0,80}'|[\w.]{1,40}),\s{0,80}(?=["'])/y,
  },
  { literals: ["getConnection("], lead: /(?:(?:"[^"\n]{0,200}"|[\w.]{1,40}),\s{0,80}){2}(?=")/y },
];

const PASSWORD = /"([^"\n]{4,200})"|'([^'\n]{4,200})'|(?!-)([^\s"'`\\]{4,200})/y;

/** The password of the login whose literal lies between the offsets. */
export function findLogin({ lead, command }: Login, text: string, at: number, end: number): Hit | undefined {
  const way = matchAt(lead, text, end)?.[0];
  const match = way !== undefined && matchAt(PASSWORD, text, end + way.length);
  if (!match || (command && !command.test(commandBefore(text, at)))) return undefined;
  // Inside the quotes of "user:password", a sign starts no other command.
  const isQuoted = /["']/.test(way) && /["']/.test(text[match.index + match[0].length] ?? "");
  const value = match[1] ?? match[2] ??
    (isQuoted ? match[3]! : withoutCommand(match[3]!)).replace(/[;,:]$/, "");
  const start = match.index + Number(match[3] === undefined);
  if (value.length < 4 || isReference(value) || isConstantName(value)) return undefined;
  const level = levelOfAssigned("password", value, { literal: true, loose: false }) ?? "quiet";
  return hitOf(OTHER_KINDS.login, level, start, start + value.length);
}

/** The command up to the offset, with the lines that it continues. */
function commandBefore(text: string, at: number): string {
  return text.slice(Math.max(0, at - 300), at).split(/(?<!\\\r?)\n|&&| \| |; /).at(-1)!;
}
