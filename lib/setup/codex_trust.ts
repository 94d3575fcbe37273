// Codex keeps a hash of each hook that the user has trusted, under the hook's place in its file.
import { parse as parseJson } from "jsonc-parser";

import { type Table, tableAt } from "../manifests/manifest.ts";
import { folderOf } from "../paths.ts";
import { CODEX } from "../guard/hosts/codex.ts";
import { sha256Hex } from "../hash.ts";
import { textIfAny } from "../store.ts";
import type { Installation } from "./installation.ts";

interface Hook {
  command?: string;
  timeout?: number;
}

/** The events whose hook for the guard Codex will skip. `settings` is the user's config.toml. */
export function untrustedEvents({ root, commonDir }: Installation, settings: Table): string[] {
  const trust = tableAt(settings, "hooks", "state");
  const events: Record<string, { hooks?: Hook[] }[]> =
    parseJson(textIfAny(`${root}/${CODEX.setup.path}`).trim())?.hooks ?? {};

  function isTrusted(hook: Hook, event: string, place: string): boolean {
    const hash = hashOf(hook, event);
    return [root, folderOf(commonDir)].some((folder) => {
      const { trusted_hash, enabled } = tableAt(trust, `${folder}/${CODEX.setup.path}:${event}:${place}`);
      return trusted_hash && (!hash || trusted_hash === hash) && enabled !== false;
    });
  }

  return Object.keys(events).filter((name) => {
    const event = name.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();
    return events[name]!.some(({ hooks = [] }, group) =>
      hooks.some((hook, at) =>
        hook.command?.includes("guard codex") && !isTrusted(hook, event, `${group}:${at}`)
      )
    );
  });
}

/** Known only for a hook in the form that init writes. */
function hashOf(hook: Hook, event: string): string | undefined {
  const { command, timeout } = hook;
  if (timeout === undefined || Object.keys(hook).length > 3) return undefined;
  const identity = { event_name: event, hooks: [{ async: false, command, timeout, type: "command" }] };
  return `sha256:${sha256Hex(JSON.stringify(identity))}`;
}
