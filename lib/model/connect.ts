import { variable } from "../environment.ts";
import { describeFailure, JevetError } from "../errors.ts";
import { checkKey, chosenProvider, type Endpoint, noKey, requestUrl } from "./endpoint.ts";
import { loggedInUrls, readKey } from "./key_store.ts";
import { shownName } from "./names.ts";
import { JEV_PROFILE, type Profile, profileFor } from "./profiles.ts";
import { DEFAULT_MODEL, type Jev, JevError, type JevRequest, type Transport } from "./protocol.ts";
import { SYSTEM_ONE } from "./providers.ts";

export const NO_MODEL = "this JEVET_PROVIDER has no default model: set JEV_MODEL, or give --model";

/** How to reach the model. What is left out comes from the environment; the key may also come from `jevet login`. */
export interface Connection {
  model?: string;
  baseUrl?: string;
  key?: string;
  offline?: boolean;
  /** The git directory under which answers are cached; none are without it. */
  gitDir?: string;
  /** Collects the bodies of the requests, and sends none. */
  dryRun?: object[];
}

/** Never fails for a missing key or a bad setting: there is then no transport, and a reason. */
export async function connect({ baseUrl, offline, gitDir, dryRun, ...given }: Connection): Promise<Jev> {
  const jev: Jev = { model: given.model ?? DEFAULT_MODEL, key: given.key, profile: JEV_PROFILE };
  try {
    const provider = chosenProvider();
    const named = given.model ?? variable(...provider.modelVariables);
    jev.key ??= variable(...provider.keyVariables);
    jev.model = named ?? (provider === SYSTEM_ONE ? DEFAULT_MODEL : "the model");
    // This profile holds if the address turns out to be unusable.
    jev.profile = profileFor({ provider, url: provider.defaultBaseUrl }, jev.model);
    const name = shownName(provider.name, jev.model);
    if (offline) return { ...jev, whyNotAsked: `${name} was not asked (--offline)`, isAbsent: true };
    if (!named && provider !== SYSTEM_ONE) throw new JevetError(NO_MODEL);

    const url = requestUrl(provider, baseUrl);
    jev.profile = profileFor({ provider, url }, jev.model);
    jev.model = jev.profile.spell?.(jev.model) ?? jev.model;
    if (jev.key === undefined && loggedInUrls().includes(url)) {
      // A dry run needs the key only to mask it.
      [jev.key] = await Promise.all([
        dryRun ? readKey(url).catch(() => undefined) : readKey(url),
        import("./client.ts").then(({ loadHttp }) => loadHttp()),
      ]);
    }
    const transport = dryRun
      ? collectInto(dryRun, jev.profile, `${name} was not asked (--dry-run)`)
      : await openTransport({ provider, url, key: jev.key }, jev);
    if (!gitDir) return { ...jev, transport };
    const { withCache } = await import("./cache.ts");
    const cache = { folder: `${gitDir}/jevet/cache`, endpointUrl: url, name };
    return { ...jev, transport: withCache(transport, cache) };
  } catch (error) {
    const whyNotAsked = describeFailure(error);
    // Someone who has chosen another provider expects it to be asked, so its missing key is a fault.
    return { ...jev, whyNotAsked, isAbsent: offline || whyNotAsked === noKey(SYSTEM_ONE) };
  }
}

async function openTransport(endpoint: Endpoint, { model, profile }: Jev): Promise<Transport> {
  checkKey(endpoint);
  const { httpClient, systemOneTransport } = await import("./client.ts");
  const post = httpClient(endpoint, { model, mostInFlight: profile.mostInFlight });
  if (endpoint.provider === SYSTEM_ONE) return systemOneTransport(post);
  return (await import("./chat/transport.ts")).chatTransport(post, endpoint, profile);
}

/** What a request becomes on the wire, as far as that is known before the server has answered. */
export async function bodiesOf(request: JevRequest, { provider }: Profile): Promise<object[]> {
  if (provider === "systemone") return [request];
  return (await import("./chat/transport.ts")).chatBodies(request, provider);
}

function collectInto(bodies: object[], profile: Profile, reason: string): Transport {
  return async (request) => {
    bodies.push(...await bodiesOf(request, profile));
    throw new JevError("not sent", reason);
  };
}
