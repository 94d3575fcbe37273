import { type Hit, hitOf, type Level, matchAt } from "./hit.ts";
import { OTHER_KINDS } from "./kinds.ts";
import {
  hasBothCases,
  isDefaultPassword,
  isPlaceholder,
  isReference,
  isStandIn,
  looksRandom,
} from "./values.ts";

const USER_AND_PASSWORD = /(:\/\/([^\s:/"'`<>?#]{0,128}):)([^\s/"'`]{1,512})@([\w.$%{<[:-]{1,128})/y;
const LOCAL_HOST = /^(?:[^.]*|127\.[\d.]+|0\.0\.0\.0|.*\.(?:localhost|local|docker\.internal))$/i;
const MADE_UP_HOST =
  /(?:^|\.)(?:example\.\w+|example|test|invalid|(?:foo|bar|baz|host|domain|test)\.\w{3})$/i;

/** The password of the URL whose `://` is at the offset. */
export function findUrlPassword(text: string, at: number): Hit | undefined {
  const match = matchAt(USER_AND_PASSWORD, text, at);
  if (!match) return undefined;
  const [, lead = "", user = "", password = "", host = ""] = match;
  // A port followed by a query, or a pattern that parses URLs.
  if (isReference(password) || /^\d+[?#,;]|^pserver:|\[\^|\(\?|\\[wdS]|\.[*+]/.test(password)) {
    return undefined;
  }
  const start = at + lead.length;
  const isWeb = text.endsWith("http", at) || text.endsWith("https", at);
  const level = levelOf({ user, password, host: host.replace(/:.*/, ""), isWeb });
  return hitOf(OTHER_KINDS.url, level, start, start + password.length);
}

function levelOf(url: { user: string; password: string; host: string; isWeb: boolean }): Level {
  const password = url.password.replace(/%[\da-f]{2}/gi, "@");
  if (isPlaceholder(password) || /^[A-Z]+(?:_[A-Z]+)+$/.test(password)) return "quiet";
  const isLocal = LOCAL_HOST.test(url.host);
  const isReal = !isLocal && !MADE_UP_HOST.test(url.host);
  const isElaborate = password.length >= 8 && /\d/.test(password);
  if (isStandIn(password)) return isReal && isElaborate ? "block" : "quiet";
  // Tests and docs of URL parsers put a short word after the user.
  if (isReal) return url.isWeb && /^[a-z@]{1,10}$/.test(password) ? "warn" : "block";
  if (isDefaultPassword(password) || url.password === url.user) return "quiet";
  if (password.length >= 10 && looksRandom(password) && (isElaborate || hasBothCases(password))) {
    return "block";
  }
  return !isElaborate ? "quiet" : isLocal ? "warn" : "block";
}
