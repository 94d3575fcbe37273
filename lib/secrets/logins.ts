// Passwords that only their place in a command, a statement or a call gives away.
import { levelOfAssigned } from "./assigned_values.ts";
import { withoutCommand } from "./assignments.ts";
import { type Hit, hitOf, matchAt } from "./hit.ts";
import { OTHER_KINDS } from "./kinds.ts";

export interface Login {
  literals: string[];
  /** From the end of a literal to the password, or to the quote that opens it. */
  lead: RegExp;
  /** What the command must hold before the literal. */
  command?: RegExp;
}

export const LOGINS: readonly Login[] = [
  {
    literals: [" -u", " -U", " --user", " --proxy-user"],
    lead: /[ =]?["']?[^\s:"']{1,80}:(?!\/\/)/y,
    command: /\bcurl\b/,
  },
  { literals: [" -p"], lead: /(?![\d:]+\s)/y, command: /\b(?:mysql|mariadb)[\w-]*(?:\.exe)? / },
  {
    literals: [" -p"],
    lead: /[ =]?/y,
    command:
      /\bsshpass$|\b(?:(?:docker|podman|buildah|skopeo|registry|oc|az|cf) login|mongo(?:sh|dump|restore)?(?= -))/,
  },
  { literals: ["sqlcmd "], lead: /[^\n]{0,200}?(?<= )-P ?/y },
  { literals: [" -a "], lead: /(?:)/y, command: /\bredis-cli\b/ },
  { literals: ["IDENTIFIED ", "identified "], lead: /(?:WITH \w{1,40} )?BY (?=["']|\w*\d)/iy },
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
  const value = match[1] ?? match[2] ?? withoutCommand(match[3]!).replace(/[;,]$/, "");
  const start = match.index + Number(match[3] === undefined);
  const level = value.length >= 4 && levelOfAssigned("password", value, { literal: true, loose: false });
  return level ? hitOf(OTHER_KINDS.login, level, start, start + value.length) : undefined;
}

/** The command up to the offset, with the lines that it continues. */
function commandBefore(text: string, at: number): string {
  return text.slice(Math.max(0, at - 300), at).split(/(?<!\\\r?)\n|&&| \| |; /).at(-1)!;
}
