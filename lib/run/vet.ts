import { type Change, pathsOf } from "../change/change.ts";
import type { Judgements } from "../checks/check.ts";
import { summarise } from "../checks/local.ts";
import type { Report } from "../checks/report.ts";
import type { Finding, Location, Result } from "../checks/result.ts";
import { type Subject, whyNotWhole } from "../checks/subject.ts";
import { judge, type Session } from "../engine/judge.ts";
import { isJevModel } from "../model/names.ts";
import { isCheckOn, needSecrets, type Policy } from "../policy/policy.ts";
import type { Scanner } from "../secrets/scanner.ts";
import type { Jobs } from "./jobs.ts";
import { quoteMasker } from "./quotes.ts";
import { reportOf } from "./reports.ts";
import { learnSubject, scannerFor } from "./scanner.ts";
import { whyNotTrusted } from "./trust.ts";

/** Requests leave only while no code is running, so other work holds back for this long. */
const TIME_TO_SEND_MS = 50;

/** Runs the jobs on one change, with all their questions in one plan. Only lib/run calls this. */
export async function vet(
  given: Subject,
  { policy, ...jobs }: Jobs & { policy: Policy },
  session: Session,
  scanner = scannerFor(policy, session.jev),
): Promise<Report> {
  const change = withholdExcluded(given.change, policy);
  const unpacked = await unpackFor(jobs, given, { policy, session });
  await learnSubject(scanner, { ...given, change, unpacked });
  const subject = withFailedPatterns({ ...given, change, unpacked }, scanner);
  const tools = { policy, scanner };
  const hasNoModel = session.jev.isAbsent && !session.jev.transport;
  // Each job's code loads only if it runs, which keeps the hook's start short.
  const gate = jobs.gate &&
    await (await import("../checks/gate/gate.ts")).gateCheck(subject, {
      ...jobs.gate,
      ...tools,
      localOnly: jobs.gate.localOnly || hasNoModel,
    });
  const select = jobs.select && (await import("../checks/select/select.ts")).selectCheck(change, {
    ...jobs.select,
    ...tools,
    // What a single commit holds does not change which tasks the sum needs.
    bypass: jobs.select.bypass ?? whyNotWhole({ ...subject, unreadCommits: undefined }),
  });
  const rules = jobs.rules?.length
    ? (await import("../checks/rules/rules.ts")).rulesCheck(subject, { rules: jobs.rules, ...tools })
    : undefined;
  const isBlocked = jobs.stopsAtFailingRule && rules?.hasFailedInCode;
  const commit = jobs.commit && await (await import("../checks/commit/commit.ts")).commitCheck(subject, {
    ...jobs.commit,
    ...tools,
    localOnly: jobs.commit.localOnly || hasNoModel || isBlocked,
  });

  const asks = [gate, select, commit, rules].flatMap((check) => check?.asks ?? []);
  const willSend = asks.length > 0 && session.jev.transport;
  const enclosing = willSend && subject.view
    ? await (await import("../checks/enclosing.ts")).enclosingOfShown(asks, subject.view)
    : undefined;
  const localWork = Promise.withResolvers<void>();
  const judging = judge(asks, session, { scanner, enclosing, localWork: localWork.promise });
  if (willSend) await Promise.race([judging, pause(TIME_TO_SEND_MS)]);
  localWork.resolve(commit?.meanwhile?.());
  const [{ judged: answersTo, usage, answeredBy = [] }] = await Promise.all([judging, localWork.promise]);
  const models = answeredBy.length > 0 ? answeredBy : [session.jev.model];
  const isJev = models.every((model) => isJevModel(session.jev.profile.provider, model));
  const untrusted = whyNotTrusted(answeredBy, session, policy);
  const judged: Judgements = (ask) => ({ ...answersTo(ask), isOtherModel: !isJev, untrusted });

  const verdicts = [commit, rules].flatMap((check) => check?.decide(judged) ?? []);
  const quoteOf = quoteMasker(change, scanner);
  const checks = verdicts.flatMap(({ results }) => results).map((result) =>
    maskResult(isJev ? result : fromOtherModel(result), scanner, quoteOf)
  );
  // A file that cannot be opened is everyday life in a work tree, and is left to the results to name.
  const unread = whyNotWhole(withFailedPatterns({ ...given, leftOut: [] }, scanner));
  return {
    ...reportOf(checks, change),
    gate: gate?.decide(judged),
    ...select?.decide(judged),
    unread: unread && scanner.maskCredentials(unread),
    notes: verdicts.flatMap(({ notes }) => notes).map((note) => scanner.maskCredentials(note)),
    usage,
  };
}

/** Opens the change's archives, if a job looks for credentials. */
async function unpackFor(
  { commit, rules }: Jobs,
  { change, fresh = change, view }: Subject,
  { policy, session }: { policy: Policy; session: Session },
): Promise<Change | undefined> {
  const binaries = fresh.filter(({ kind, added }) => kind === "binary" && added > 0);
  const isWanted = (commit && isCheckOn("secret", policy, commit.only)) || needSecrets(rules);
  if (!view || binaries.length === 0 || !isWanted) return;
  const { readArchives } = await import("./archives.ts");
  return await readArchives(binaries, {
    view,
    isExcluded: (path) => [policy.commit.exclude, commit?.exclude].some((globs) => globs?.has(path)),
    newScanner: () => scannerFor(policy, session.jev),
  });
}

/** Unlike `setTimeout`, this neither loads the Node layer nor keeps the process alive. */
function pause(milliseconds: number): Promise<unknown> {
  return new Promise((resolve) => AbortSignal.timeout(milliseconds).onabort = resolve);
}

/** People read `exclude` as "private", so no job sends those files. Code still reads them. */
function withholdExcluded(change: Change, { exclude }: Policy): Change {
  if (!exclude) return change;
  return change.map((file) => pathsOf(file).some(exclude.has) ? { ...file, withheld: "excluded" } : file);
}

/** A change that one of the team's patterns could not scan counts as not wholly read, so no job passes it. */
function withFailedPatterns(subject: Subject, { failedPatterns }: Scanner): Subject {
  if (failedPatterns.length === 0) return subject;
  const unread = [subject.unread ?? [], failedPatterns].flat().join("; ");
  // Each single commit would only repeat the cause.
  return { ...subject, unread, unreadCommits: undefined };
}

function fromOtherModel(result: Result): Result {
  return result.source === "jev" ? { ...result, source: "model" } : result;
}

function maskResult(
  result: Result,
  scanner: Scanner,
  quoteOf: (finding: Finding) => string | undefined,
): Result {
  if (result.outcome === "pass") return result;
  const place = (location: Location) => ({ ...location, path: scanner.maskCredentials(location.path) });
  const findings = result.findings?.map((finding): Finding => ({
    ...finding,
    reason: scanner.mask(finding.reason),
    cure: finding.cure && scanner.maskCredentials(finding.cure),
    location: finding.location && place(finding.location),
    quote: quoteOf(finding),
  }));
  const reason = findings ? summarise(findings) : scanner.maskCredentials(result.reason);
  return { ...result, reason, locations: result.locations.map(place), findings };
}
