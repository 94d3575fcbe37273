import { keyVariable } from "../jev/endpoint.ts";
import { loggedInUrls, removeKey } from "../jev/key_store.ts";
import { printStep } from "../report/setup.ts";

export async function run(): Promise<number> {
  const urls = loggedInUrls();
  if (urls.length === 0) printStep({ outcome: "skipped", text: "no key is stored" });
  for (const url of urls) {
    const key = `the key for ${URL.parse(url)?.host}`;
    printStep({ outcome: "pass", text: await removeKey(url) ? `removed ${key}` : `${key} was already gone` });
  }
  if (keyVariable()) {
    printStep({ outcome: "warn", text: `${keyVariable()} is still set, and jevet will use it` });
  }
  return 0;
}
