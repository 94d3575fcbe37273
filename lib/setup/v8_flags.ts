import manifest from "../../package.json" with { type: "json" };

/**
 * Deno's argument that tunes V8 for a short run. By default V8 would stop to collect garbage, and would profile and
 * optimise functions and patterns that a commit runs a handful of times. Long runs are no slower for it.
 *
 * Deno drops a file's compiled code whenever it is started with other flags, so every route must pass these same ones.
 * They stand in package.json, where the npm command can read them too.
 */
export const V8_FLAGS = `--v8-flags=${manifest.config.v8Flags.join()}`;
