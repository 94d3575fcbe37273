import { type FileChange, pathsOf } from "../../../change/change.ts";
import { isGenerated, isKind } from "../../../change/kinds.ts";
import type { Tree, View } from "../../../change/view.ts";
import { JevetError } from "../../../errors.ts";
import { LIMITS, sizeLabel } from "../../../limits.ts";
import { PROOF_KINDS, type ProofKind } from "../../../policy/policy.ts";
import { languageOf } from "../../../syntax/languages.ts";
import type { Subject } from "../../subject.ts";
import { proveDocument } from "./documents.ts";
import { proveNewTests } from "./new_tests.ts";
import { isDataOrTemplate, isDocument } from "./paths.ts";
import { type Claim, type FileProof, NoProof, type Unproved } from "./proof.ts";
import { findReaders } from "./readers.ts";
import { compareSources } from "./same_code.ts";
import { readSource } from "./source.ts";

/** A change has a proof for every file, or for none. */
export type Proved = { proofs: FileProof[] } | { unproved: Unproved[] };

/** One file without a proof decides, so the rest are read only to give a few more reasons. */
const MOST_UNPROVED = 5;

const WORDING: Record<ProofKind, string> = {
  docs: "a document in which only prose changed, and that no code seems to read",
  comments: "only comments changed, and none is shaped like a tool's switch",
  formatting: "the tokens are the same, and no white space with meaning changed",
  new_tests: "whole test cases were added, and the code that was there is the same",
};

/** Proves that a change is made only of the allowed kinds. Any doubt is no proof. */
export async function prove(subject: Subject, allowed: readonly ProofKind[]): Promise<Proved> {
  const { change, view, isFromFork } = subject;
  const claims = new Map<FileChange, Claim>();
  const unproved: Unproved[] = [];
  for (const file of change) {
    try {
      if (!view) throw new NoProof("a proof needs the repository, and a patch file has none");
      const claim = await claimFor(file, view);
      const barred = claim.kinds.find((kind) => !allowed.includes(kind));
      if (barred) throw new NoProof(`gate.allow does not list ${barred}`);
      if (isFromFork && claim.kinds.includes("new_tests")) {
        throw new NoProof("new tests from a fork are code that CI will run");
      }
      claims.set(file, claim);
    } catch (error) {
      if (!(error instanceof NoProof || error instanceof JevetError)) throw error;
      if (unproved.push({ path: file.path, reason: error.message }) === MOST_UNPROVED) break;
    }
  }
  if (unproved.length > 0) return { unproved };

  const read = await findReaders(claims, view!.after);
  if (read.length > 0) return { unproved: read.slice(0, MOST_UNPROVED) };
  const proofs = Array.from(claims, ([{ path }, claim]) => {
    const kinds = PROOF_KINDS.filter((kind) => claim.kinds.includes(kind));
    return { path, kinds, proof: kinds.map((kind) => WORDING[kind]).join("; ") };
  });
  return { proofs };
}

async function claimFor(file: FileChange, view: View): Promise<Claim> {
  const { path, oldPath, status } = file;
  const paths = pathsOf(file);
  const modes = new Set([file.oldMode, file.newMode].filter(Boolean));
  if (file.kind !== "text") throw new NoProof("it is not a text file");
  if (modes.size !== 1 || !/^100/.test([...modes][0]!)) {
    throw new NoProof("it is a link, or its mode changed");
  }
  if (paths.some(isDataOrTemplate) || isGenerated(file)) {
    throw new NoProof("it may be a fixture, a template, a prompt or a tool's output");
  }
  // Reading a file drops its byte order mark, which breaks a `#!` line and which PHP prints.
  if (/^[-+]\ufeff/m.test(file.hunks[0]?.body ?? "")) {
    throw new NoProof("its byte order mark may have changed");
  }
  const readBoth = async () =>
    [
      status === "added" ? "" : await readWhole(view.before, oldPath),
      status === "deleted" ? "" : await readWhole(view.after, path),
    ] as const;

  if (paths.every(isDocument)) {
    if (!modes.has("100644")) throw new NoProof("it is executable");
    const isGone = status === "deleted" || oldPath !== path;
    if (isGone && oldPath.includes("/") && !isKind(oldPath, "docsFolder")) {
      throw new NoProof("it may be what keeps its folder in the repository");
    }
    return proveDocument(file, ...await readBoth());
  }
  const language = languageOf(path);
  if (!language?.isExact) {
    throw new NoProof("it is neither a document nor in a language that jevet can prove");
  }
  if (status !== "modified" && status !== "added") throw new NoProof(`a source file was ${status}`);
  const [oldText, newText] = await readBoth();
  const [before, after] = [readSource(oldText, path, language), readSource(newText, path, language)];
  const claim = await proveNewTests(before, after, { isNewFile: status === "added", tree: view.after });
  if (claim) return claim;
  if (status === "added") throw new NoProof("it is a new source file");
  const same = compareSources(before, after);
  if (same.kinds.length === 0) throw new NoProof("it differs in a way that its text does not show");
  return same;
}

async function readWhole(tree: Tree, path: string): Promise<string> {
  const text = await tree.read(path);
  if (text !== undefined && text.length <= LIMITS.sourceBytes) return text;
  throw new NoProof(`it is over ${sizeLabel(LIMITS.sourceBytes)}, or this clone lacks it`);
}
