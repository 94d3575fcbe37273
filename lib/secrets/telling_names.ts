// What the text before a value says of whether the value is real.
import { isProviderName } from "./kinds.ts";
import { snakeCase } from "./names.ts";

const CONSTANT = /\b[A-Z][A-Z\d]*_[A-Z\d_]+\b|\b[A-Z]{3,} ?=|(?:KEY|TOKEN|SECRET|PRIVATE|ACCESS)\b/;
/** As in `acme_api_key`, for a provider that has no kind. */
const KEY_OF_SERVICE = /\w{3}_(?:api|access|secret|client)_?(?:key|token|secret)\W+$/i;
/** The last name before a value that holds a credential's word. */
const CREDENTIAL_NAME = /[\w.-]*(?:key|token|secret|access)[\w.-]*(?=(?: string)?\W*$)/i;
/** These do not say whose credential it is. */
const GENERIC_WORDS = (
  `key token secret access private api apikey accesskey secretkey accesstoken client auth oauth bearer jwt id refresh
  session user app x data config settings options params this self my your the new old first second other valid expected
  test sample reset invite verification confirmation url asset device push share signing encryption hmac raw
  server recovery sealed encrypt v1 v2 v3`
).replaceAll("\n", "").split(" ");

/** Whether the value is a service's key. Other random values in tests are invented, or copied from a sample reply. */
export function namesService(before: string): boolean {
  return KEY_OF_SERVICE.test(before) || /(?:API_?(?:KEY|TOKEN)|(?:MAIL|SMTP)_PASS\w*)\W+$/.test(before) ||
    namesProvider(before);
}

/** Whether the value is given to a constant, an environment variable or a service's key. */
export function isSetting(before: string): boolean {
  return CONSTANT.test(before.slice(-80)) || namesService(before);
}

/** Whether the value's name says whose it is, as `acmeToken` does and `accessToken` does not. */
export function namesOwner(before: string): boolean {
  const name = CREDENTIAL_NAME.exec(before.slice(-80))?.[0] ?? "";
  return snakeCase(name).split(/[^a-z\d]/).some((word) => word !== "" && !GENERIC_WORDS.includes(word));
}

export function namesProvider(before: string): boolean {
  return snakeCase(before.slice(-80)).split(/[^a-z\d]/).some(isProviderName);
}

/** The end of a name such as `FAKE_KEY`, `mockToken` or a captcha's key for the page, and the way to its value. */
export const NAMED_AS_HARMLESS =
  /(?:(?<![a-z])(?:fake|dummy|mock|bogus|invalid|example_|regex)\w{0,40}|captcha_?key|website_?token|sonar\.projectKey|arn:\S{1,100})\W{1,8}(?:r["'])?$/i;
/** What an application signs or encrypts its own data with. */
export const OWN_SECRET =
  /(?:secret_key_base|\bsecret_key|\bapp_(?:key|secret)|app_secret_token|(?:jwt|session|cookie|nextauth)_secret(?:_key)?|encryption_key|key_encryption)\W+$/i;

/** What a client sends to a service. */
export const NAMED_AS_LOGIN = /(?:api_?key|access_?token|client_?secret|password|authorization)[^,&]*$/i;
