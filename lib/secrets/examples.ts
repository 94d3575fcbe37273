import { sha256Hex } from "../hash.ts";

/** Keys that providers publish, by their length and the start of their SHA-256, so that no scanner trips here. */
const PUBLISHED: Record<number, string[]> = {
  // Stripe's documentation
  32: ["2cafc0970149", "f2d6ca165150"],
  // DeepL's key in the settings that i18n-tasks writes
  36: ["c953c8977a6b"],
  // The keys in YouTube's own players, which other clients copy
  39: ["31043aae8be2", "62ee25b62854", "9a02a6cb11d9", "fc5fe3f49674", "418af06cd1d9", "2bea43e3f40e"],
  // reCAPTCHA's key for tests
  40: ["f5e95c995463"],
  // Telegram's documentation
  41: ["731fa294d036"],
  44: ["0b5dd075ccdd"],
  // The SHA-256 of "password"
  64: ["113459eb7bb3"],
  // The Azurite and Cosmos DB emulators
  88: ["0011cc25eb43", "aa6547439583"],
};

export function isPublishedExample(value: string): boolean {
  return PUBLISHED[value.length]?.includes(sha256Hex(value).slice(0, 12)) ?? false;
}
