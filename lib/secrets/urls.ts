import { type Hit, hitOf, type Level, matchAt } from "./hit.ts";
import { OTHER_KINDS } from "./kinds.ts";
import { isDefaultPassword, isPlaceholder, isReference, isStandIn, looksRandom } from "./values.ts";

const USER_AND_PASSWORD = /(:\/\/([^\s:/"'`<>?#]{0,128}):)([^\s/"'`]{1,512})@([\w.$%{<[:-]{1,128})/y;
const NOT_A_REAL_HOST =
  /^(?:[^.]*|127\.[\d.]+|0\.0\.0\.0|(?:.*\.)?(?:example\.\w+|example|localhost|local|test|invalid|docker\.internal|(?:foo|bar|baz|host|domain|test)\.(?:com|org|net|tld)))$/i;

/** The password of the URL whose `://` is at the offset. */
export function findUrlPassword(text: string, at: number): Hit | undefined {
  const match = matchAt(USER_AND_PASSWORD, text, at);
  if (!match) return undefined;
  const [, lead = "", user = "", password = "", host = ""] = match;
  // A port followed by a query, or a pattern that parses URLs.
  if (isReference(password) || /^\d+[?#,;]|\[\^|\(\?|\\[wdS]|\.[*+]/.test(password)) return undefined;
  const start = at + lead.length;
  const level = levelOf(user, password, host.replace(/:.*/, ""));
  return hitOf(OTHER_KINDS.url, level, start, start + password.length);
}

function levelOf(user: string, password: string, host: string): Level {
  const plain = password.replace(/%[\da-f]{2}/gi, "@");
  if (isStandIn(plain) || isPlaceholder(plain) || /^[A-Z]+(?:_[A-Z]+)+$/.test(plain)) return "quiet";
  if (!NOT_A_REAL_HOST.test(host)) return "block";
  if (isDefaultPassword(plain) || password === user || plain.length < 8) return "quiet";
  if (plain.length >= 12 && looksRandom(plain)) return "block";
  return /\d/.test(plain) ? "warn" : "quiet";
}
