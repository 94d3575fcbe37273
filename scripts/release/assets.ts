import { gzipSync, zipSync } from "fflate";
import { createTar } from "nanotar";
import { ROOT } from "../build.ts";
import { formula } from "./formula.ts";
import { NOTICES } from "./notices.ts";
import { archiveName, binaryName, type Target } from "./targets.ts";

/** The files of a release, by name. */
export type Assets = Map<string, Uint8Array>;

/** Fixed, so that the same binary always gives the same archive. Zip stores local time, so this is local too. */
const ZIP_TIME = new Date(2000, 0, 1);

const encode = (text: string) => new TextEncoder().encode(text);

function archive(target: Target, binary: Uint8Array, notices: string): Uint8Array {
  const files = [
    { name: binaryName(target), data: binary, attrs: { mode: "755" } },
    { name: "LICENSE", data: Deno.readFileSync(`${ROOT}/LICENSE`) },
    { name: NOTICES, data: encode(notices) },
  ];
  if (target.os === "windows") {
    return zipSync(Object.fromEntries(files.map(({ name, data }) => [name, data])), { mtime: ZIP_TIME });
  }
  const attrs = { mode: "644", uid: 0, gid: 0, mtime: Date.UTC(2000, 0) };
  return gzipSync(createTar(files, { attrs }), { mtime: 0 });
}

/** An archive for each binary, with their checksums, the notices and the Homebrew formula. */
export async function assemble(binaries: ReadonlyMap<Target, Uint8Array>, notices: string): Promise<Assets> {
  const assets: Assets = new Map([[NOTICES, encode(notices)]]);
  const checksums = new Map<Target, string>();
  for (const [target, binary] of binaries) {
    const bytes = archive(target, binary, notices);
    assets.set(archiveName(target), bytes);
    checksums.set(
      target,
      new Uint8Array(await crypto.subtle.digest("SHA-256", bytes as BufferSource)).toHex(),
    );
  }
  assets.set(
    "checksums.txt",
    encode([...checksums].map(([target, sum]) => `${sum}  ${archiveName(target)}\n`).join("")),
  );
  const ruby = formula(checksums);
  if (ruby) assets.set("jevet.rb", encode(ruby));
  return assets;
}
