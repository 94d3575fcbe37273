// Hits that are still masked, but that real history shows to be seldom worth a warning.
import type { FileChange } from "../change/change.ts";
import { isKind } from "../change/kinds.ts";
import { isSensitive } from "../change/sendable.ts";
import { isDoubtfulValue, type ValueOnLine } from "./doubtful_values.ts";
import type { Hit } from "./hit.ts";
import { isImageLink, roleOfJwt } from "./jwt.ts";
import { OTHER_KINDS } from "./kinds.ts";
import { isExplanation, isImage, isInstalledPackage, isLocalSettings, isSample } from "./places.ts";
import { namesService } from "./telling_names.ts";
import { hasBothCases, isMachineMade, looksRandom } from "./values.ts";

/** Whether the hit should go unreported in this file. */
export function isFalseAlarm(hit: Hit, value: ValueOnLine, file: FileChange): boolean {
  const { path } = file;
  const isInTest = value.isInInlineTest || isKind(path, "test", "fixture");
  switch (hit.kind) {
    case "jwt":
      return isImageLink(value.text) || (isInTest && !isIssuedByService(value));
    case OTHER_KINDS.privateKey.id:
      return LIBRARY_TEST.test(path);
    case OTHER_KINDS.url.id:
      return isInventedLogin(hit, value, path) ||
        (isImage(path) && !(hit.blocks && URL_START.test(value.before)));
    case OTHER_KINDS.sentence.id:
      return true;
    case "google_api_key":
      return FIREBASE_SETTINGS.test(path);
    default:
      return !hit.blocks && isDoubtfulValue(hit, value, file);
  }
}

/** Firebase's settings for a mobile app, whose key ships in the app. */
const FIREBASE_SETTINGS =
  /(?:^|\/)(?:google-services\.json|GoogleService-Info\.plist|firebase_options\.dart)$/;

/** The keys in a library's own tests were published with it. Nothing tells that any other was made for a test. */
const LIBRARY_TEST =
  /(?:^|\/)(?:vendor|node_modules|third_party|site-packages)\/(?:.*\/)?(?:tests?|testdata|fixtures)\//;

/** Pixels spell `://` and `@` by chance, but seldom a scheme and a user. */
const URL_START = /[a-z]{3}:\/\/[\w.%-]*:?$/;

/** Any other JWT in a test was made for it. */
function isIssuedByService({ text, before }: ValueOnLine): boolean {
  return namesService(before) || roleOfJwt(text) === "service_role";
}

/** A password that nobody generated, in a test, a library, a translation, a manual's `wiki:wiki` or a local service's URL. */
function isInventedLogin({ blocks }: Hit, value: ValueOnLine, path: string): boolean {
  const { text, before, isInInlineTest } = value;
  const letters = text.replace(/%[\da-f]{2}|[\W_]/gi, "");
  if (isInInlineTest || isKind(path, "test", "fixture") || isInstalledPackage(path)) {
    return !blocks || letters.length < 10 || !looksRandom(letters);
  }
  if (!blocks) {
    return isLocalSettings(path) || isSample(path) || isExplanation(path, before) ||
      (text.length < 16 && !hasBothCases(text) && !isSensitive(path));
  }
  const hasSampleUser = before.endsWith(`/${text}:`) || before.endsWith("/username:");
  return !isMachineMade(text) &&
    (isKind(path, "translation") || (hasSampleUser && isKind(path, "prose", "docsFolder", "example")));
}
