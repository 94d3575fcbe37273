// References that are paths, in pages, style sheets, scripts and settings.
import { isKind } from "../../../../../change/kinds.ts";
import { folderOf, joinPath } from "../../../../../paths.ts";
import {
  NOT_A_PATH,
  type Resolver,
  rootsAround,
  SERVED_FOLDERS,
  sourcesOf,
  underRoots,
  withEndings,
} from "../lookup.ts";

export const relative: Resolver = ({ target }, from) => {
  if (NOT_A_PATH.test(target) || target.startsWith("/")) return undefined;
  return { paths: sourcesOf(joinPath(folderOf(from), target)) };
};

/** A link or an image in a document. A site's generator may take its path from another folder. */
export const link: Resolver = async (reference, from, tree) => {
  const target = reference.target.replaceAll("%20", " ");
  if (NOT_A_PATH.test(target) || isKind(from, "changelog")) return undefined;
  const isPage = /\.(?:mdx?|rst)$/.test(target);
  if (!isPage && !isKind(target, "imageOrFont") && !/\.(?:svg|mp4|pdf)$/.test(target)) return undefined;
  const roots = await rootsAround(tree, from, SERVED_FOLDERS);
  // Zola writes the site's root as `@/`, and Docusaurus as `@site/`.
  const lookup = await underRoots(tree, roots, sourcesOf(target.replace(/^(?:@|@site)?\//, "")));
  const isLocal = () => lookup.isLocal() || (isPage && !target.startsWith("/"));
  return { ...lookup, isLocal };
};

export const stylesheet: Resolver = async ({ target }, from, tree) => {
  if (NOT_A_PATH.test(target) || /^[~@/]/.test(target)) return undefined;
  const partial = target.replace(/[^/]*$/, "_$&");
  const endings = ".scss .css .less .sass .styl /_index.scss /index.scss";
  const names = /\.(?:s?css|less|sass)$/.test(target)
    ? [...sourcesOf(target), partial]
    : [...withEndings(target, endings), ...withEndings(partial, endings), target];
  if (target.startsWith("../")) return { paths: names.map((name) => joinPath(folderOf(from), name)) };
  // Sass also tries its load paths, even for `./`.
  return await underRoots(tree, [folderOf(from)], names);
};

export const ruby: Resolver = ({ target }, from) => {
  if (NOT_A_PATH.test(target) || target.startsWith("/")) return undefined;
  return { paths: [`${joinPath(folderOf(from), target).replace(/\.rb$/, "")}.rb`] };
};

export const railsPartial: Resolver = async ({ target }, from, tree) => {
  const views = /^.*?\bapp\/views\//.exec(from)?.[0];
  const endings =
    ".html.erb .erb .html.haml .html.slim .turbo_stream.erb .text.erb .js.erb .svg.erb .html .json.jbuilder";
  return views
    ? await underRoots(tree, [views], withEndings(target.replace(/[^/]*$/, "_$&"), endings))
    : undefined;
};

/** An item of a Visual Studio project. */
export const projectItem: Resolver = ({ target }, from) => {
  const path = target.replaceAll("\\", "/");
  // Binaries, keys and a developer's own settings are fetched or made on each machine.
  if (NOT_A_PATH.test(path) || /@\(|\.(?:dll|exe|pfx|snk|user|pubxml)$/i.test(path)) return undefined;
  return { paths: [joinPath(folderOf(from), path)] };
};

/** The build's context may be any folder, and a source without an extension is often a built program. */
export const dockerSource: Resolver = async ({ member = "" }, from, tree) => {
  const name = joinPath(member);
  if (NOT_A_PATH.test(member) || name === "") return undefined;
  const lookup = await underRoots(tree, await rootsAround(tree, from, "docker"), [name, `${name}/`]);
  return { ...lookup, isLocal: () => /\.(?:sh|py|conf|ini|txt|toml|ya?ml|json|lock)$/.test(name) };
};

/** A workflow may check the repository out into a folder, which the path then starts with. */
export const localAction: Resolver = ({ target }) => ({
  paths: /\.ya?ml$/.test(target)
    ? [target]
    : withEndings(joinPath(target), "/action.yml /action.yaml /Dockerfile"),
  isLocal: () => target.startsWith(".github/"),
});
