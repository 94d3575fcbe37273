import { withCrc32 } from "./checksum.ts";

/**
 * A kind of credential. Shapes are regular expressions made of literals, classes, counts and `(?:a|b)` groups
 * only, so that samples can be drawn from them.
 */
export interface Kind {
  id: string;
  /** The kind in words, with its article. */
  name: string;
  shape: string;
}

/** A kind that its own characters give away: one of the literal prefixes, then the shape. */
export interface PrefixedKind extends Kind {
  prefixes: string[];
  /** The shape of what comes first, where the literal sits inside the value. */
  lead?: string;
  /** Gives what follows the prefix with its checksum put right. */
  checksum?: (body: string) => string;
}

/** A kind with a plain shape, known by the name that it is assigned to. */
export interface NamedKind extends Kind {
  /** Words of which the name, in snake case, holds one. */
  names: string[];
}

function prefixed(id: string, name: string, prefixes: string, shape: string, more?: Partial<PrefixedKind>) {
  return { id, name, prefixes: prefixes.split(" "), shape, ...more };
}

function named(id: string, name: string, names: string, shape: string) {
  return { id, name, names: names.split(" "), shape };
}

const A62 = "[A-Za-z0-9]";
const B64 = "[A-Za-z0-9+/]";
const URL64 = "[A-Za-z0-9_-]";

// deno-fmt-ignore
export const PREFIXED_KINDS: readonly PrefixedKind[] = [
  prefixed("aws_access_key", "an AWS access key", "AKIA ASIA ABIA ACCA", "[A-Z0-9]{16}"),
  prefixed("google_api_key", "a Google API key", "AIza", `${URL64}{35}`),
  prefixed("github_token", "a GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", `${A62}{36,}`, { checksum: withCrc32 }),
  prefixed("github_pat", "a fine-grained GitHub token", "github_pat_", "[A-Za-z0-9_]{82}"),
  prefixed("gitlab_token", "a GitLab token", "glpat-", `${URL64}{20,}`),
  prefixed("npm_token", "an npm token", "npm_", `${A62}{36}`, { checksum: withCrc32 }),
  prefixed("anthropic_key", "an Anthropic key", "sk-ant-", `(?:api03|admin01)-${URL64}{80,}`),
  prefixed("openai_key", "an OpenAI key", "sk-proj-", `${URL64}{40,}`),
  prefixed("slack_token", "a Slack token", "xoxb- xoxp-", `[0-9]{8,14}-[A-Za-z0-9-]{20,}`),
  prefixed("sendgrid_key", "a SendGrid key", "SG.", `${URL64}{22}\\.${URL64}{43}`),
  prefixed("jwt", "a signed JSON web token", "eyJ", `${URL64}{12,}\\.eyJ${URL64}{7,}\\.${URL64}{20,}`),
];

// deno-fmt-ignore
export const NAMED_KINDS: readonly NamedKind[] = [
  named("aws_secret_key", "an AWS secret access key", "aws secret_access_key", `${B64}{40}`),
];

/** The kinds that code finds, since no single shape describes them. */
export const OTHER_KINDS = {
  privateKey: { id: "private_key", name: "a private key" },
  keyBody: { id: "key_body", name: "what may be part of a private key" },
  url: { id: "url_credentials", name: "a URL with a password" },
  assigned: { id: "config_credential", name: "a value assigned to a credential's name" },
  random: { id: "high_entropy_string", name: "a random-looking string" },
  literal: { id: "jev_api_key", name: "the Jev API key" },
} as const;
