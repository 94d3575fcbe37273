import { variable } from "../environment.ts";
import { JevetError } from "../errors.ts";
import { connect, type Connection, NO_MODEL } from "../model/connect.ts";
import { startDeadline } from "../model/deadline.ts";
import { checkKey, chosenProvider, isDefaultUrl, keyVariable, requestUrl } from "../model/endpoint.ts";
import { loggedInUrls, readKey } from "../model/key_store.ts";
import { isJevModel } from "../model/names.ts";
import { JevError, METHOD_NAMES } from "../model/protocol.ts";
import type { Step } from "./step.ts";

/** A server on this machine may have to load its model first. */
const ANSWER_WAIT_MS = { jev: 8_000, other: 90_000 };

/** Says where the key comes from, and never shows any of it. */
export async function diagnoseKey(): Promise<Step[]> {
  const provider = chosenProvider();
  const url = requestUrl(provider);
  const { host } = new URL(url);
  const name = keyVariable();
  const stored = loggedInUrls();
  if (name || stored.includes(url)) {
    checkKey({ provider, url, key: name ? variable(name) : await readKey(url) });
    const overriding = name && stored.includes(url) ? ", which overrides the stored one" : "";
    const source = name ?? "the system's credential store";
    return [{ outcome: "pass", text: `from ${source}${overriding}, for ${host}` }];
  }
  const elsewhere = stored.length > 0 ? "; the stored key is for another address, and is not sent there" : "";
  if (!isDefaultUrl({ provider, url })) {
    return [{ outcome: "pass", text: `none, which ${host} may allow${elsewhere}` }];
  }
  return [{
    outcome: "warn",
    text: `none, so only the local checks run${elsewhere}`,
    cure: `run jevet login, or set ${provider.keyVariables[0]}`,
  }];
}

/** Asks one tiny question that holds nothing of the repository's, past the cache. */
export async function diagnoseJev(connection: Pick<Connection, "model" | "offline">): Promise<Step[]> {
  const jev = await connect(connection);
  const { model, profile, transport, whyNotAsked } = jev;
  if (whyNotAsked === NO_MODEL) throw new JevetError(whyNotAsked);
  if (!transport) {
    const text = connection.offline
      ? "not asked (--offline)"
      : "not asked, since there is no usable key or server";
    return [{ outcome: "skipped", text }];
  }
  const questions = { greeting: { type: "noul", instructions: "Is the text a greeting?" } } as const;
  const deadlineMs = ANSWER_WAIT_MS[isJevModel(profile.provider, model) ? "jev" : "other"];
  const start = performance.now();
  try {
    const request = { model, state: { text: "Hello." }, questions };
    const reply = await transport(request, startDeadline({ jev, deadlineMs }));
    if (!reply.answers.greeting) {
      const [urlVariable] = chosenProvider().baseUrlVariables;
      throw new JevetError(`the reply holds no usable answer; check JEV_MODEL and ${urlVariable}`);
    }
    const method = reply.method ? `, by ${METHOD_NAMES[reply.method]}` : "";
    const ms = Math.round(performance.now() - start);
    return [{ outcome: "pass", text: `${reply.model} answered in ${ms} ms${method}` }];
  } catch (error) {
    if (!(error instanceof JevError)) throw error;
    const cure = CURES[error.fault];
    throw new JevetError(cure ? `${error.message}; ${cure}` : error.message);
  }
}

/** For the faults whose own message gives no cure, or not all of it. */
const CURES: Partial<Record<JevError["fault"], string>> = {
  stopped: "check the network, and try again",
  blocked: "check your proxy",
};
