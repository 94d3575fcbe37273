import type { Repo } from "./repo.ts";

export const SLUG = "acme/shop";

/** Serves a repository over git's own HTTP protocol, as a host does, to those who give the login. */
export async function serveGit(repo: Repo, login: string, request: Request): Promise<Response> {
  if (request.headers.get("authorization") !== `Basic ${btoa(login)}`) {
    return new Response(null, { status: 401, headers: { "www-authenticate": "Basic" } });
  }
  const url = new URL(request.url);
  const child = new Deno.Command("git", {
    args: ["http-backend"],
    clearEnv: true,
    env: {
      ...repo.env,
      GIT_PROJECT_ROOT: repo.dir,
      GIT_HTTP_EXPORT_ALL: "1",
      PATH_INFO: url.pathname.replace(`/${SLUG}`, "/"),
      QUERY_STRING: url.search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers.get("content-type") ?? "",
      HTTP_CONTENT_ENCODING: request.headers.get("content-encoding") ?? "",
      GIT_PROTOCOL: request.headers.get("git-protocol") ?? "",
    },
    stdin: "piped",
    stdout: "piped",
    stderr: "null",
  }).spawn();
  const [{ stdout }] = await Promise.all([
    child.output(),
    (await request.blob()).stream().pipeTo(child.stdin),
  ]);
  const [head] = new TextDecoder().decode(stdout.subarray(0, 1000)).split("\r\n\r\n");
  const headers = new Headers(head.split("\r\n").map((line) => line.split(": ")));
  return new Response(stdout.subarray(head.length + 4), { headers });
}

/** A clone of one commit, as CI makes them. Gives its folder. */
export function cloneOf(repo: Repo, commit: string, flags = ["--depth=1"]): string {
  const dir = Deno.makeTempDirSync({ dir: repo.scratch, prefix: "checkout-" });
  repo.git("init", "-q", dir);
  repo.git("-C", dir, "remote", "add", "origin", `file://${repo.dir}`);
  repo.git("-C", dir, "fetch", "-q", ...flags, "origin", `${commit}:refs/remotes/ci/tested`);
  repo.git("-C", dir, "checkout", "-q", commit);
  return dir;
}

/** Adds empty commits to a branch, in one process. */
export async function advance(repo: Repo, branch: string, count: number): Promise<void> {
  const commits = Array.from({ length: count }, (_, index) =>
    [
      `commit refs/heads/${branch}`,
      `committer Test <test@example.com> ${Math.floor(Date.now() / 1000)} +0000`,
      `data <<END\nTake step ${index} on ${branch}\nEND`,
      ...index === 0 ? [`from refs/heads/${branch}^0`] : [],
      "",
    ].join("\n"));
  await repo.run(["git", "fast-import", "--quiet"], { stdin: commits.join("\n") });
}
