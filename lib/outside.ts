import manifest from "../package.json" with { type: "json" };

/**
 * Where to import a library that stays outside the bundle. From source, in a compiled binary and in the npm
 * package, its name resolves. A lone bundle has nothing beside it, so Deno fetches the version that the package pins.
 */
export function locate(name: keyof typeof manifest.dependencies): string {
  try {
    return import.meta.resolve(name);
  } catch {
    return `npm:${name}@${manifest.dependencies[name]}`;
  }
}
