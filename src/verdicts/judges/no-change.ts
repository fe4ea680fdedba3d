import { actionsWith } from "../../evidence/actions/index.js";
import { isOfDocsSite, isSample, losesAssertion, touchesCode, wasUndone } from "../../evidence/changes/extent.js";
import { roleOf } from "../../evidence/file-roles.js";
import type { Evidence } from "../../evidence/index.js";
import { dependencyChanges } from "../../evidence/inspection/index.js";
import { means, stemOf } from "../../evidence/paths.js";
import type { ChangedFile } from "../../model/changes.js";
import type { NoChangeClaim } from "../../model/claim.js";
import { code, listed } from "../../text/quoting.js";
import { citeFile } from "../citations.js";
import { doubtAboutChange, readDiff } from "../partial-change.js";
import type { AuditContext, Verdict } from "../verdict.js";

const hasRole = (file: ChangedFile, ...roles: string[]): boolean => roles.includes(roleOf(file.path));

function dependenciesAgainst({ about }: NoChangeClaim, files: ChangedFile[]): string[] {
  return dependencyChanges(files).flatMap(({ change, name }) =>
    about === "versions" || change === "added" ? name : [],
  );
}

function goesAgainst(claim: NoChangeClaim, file: ChangedFile, summary: string): boolean {
  const isNamed = claim.anchors.paths.some(({ path }) => means(path, file.path));
  const isAllowed = hasRole(file, "generated", "lockfile", "meta") || (claim.allowsTests && hasRole(file, "test"));
  switch (claim.about) {
    case "named":
      return isNamed;
    case "only_named":
      return !isNamed && !isAllowed;
    case "only_reported":
      return !summary.includes(stemOf(file.path)) && !isAllowed;
    case "only_docs":
      return !hasRole(file, "docs", "meta", "asset", "generated") && !isOfDocsSite(file) && touchesCode(file);
    case "only_tests":
    case "source":
      return hasRole(file, "source") && touchesCode(file) && !(claim.about === "source" && isSample(file));
    case "tests":
      return hasRole(file, "test") && file.status !== "added";
    case "assertions":
      return losesAssertion(file);
    default:
      return dependenciesAgainst(claim, [file]).length > 0;
  }
}

/** A branch holds earlier commits too, of which the summary may not be speaking. */
function mayBeEarlierCommit(files: ChangedFile[], { repository }: Evidence): boolean {
  const isDirty = files.some((file) => repository?.dirty.some(({ path }) => path === file.path));
  return repository?.base.how === "merge_base" && repository.commits.length > 1 && !isDirty;
}

/**
 * Without a diff, only an edit that the agent made in this turn counts, since git's output may list anyone's changes.
 * And once it has committed and handed work to a delegate, the summary may be speaking of that work.
 */
function isFromEarlierWork(files: ChangedFile[], evidence: Evidence): boolean {
  const { sessions, diff, edits } = evidence;
  if (diff) return false;
  const request = sessions
    .flatMap((session) => session.events)
    .findLast((event) => event.type === "message" && event.role === "user")?.origin;
  const own = edits.filter(({ ok, by, origin }) => ok && by !== "output" && origin.line > (request?.line ?? 0));
  const last = own.findLast((edit) => files.some((file) => means(edit.path, file.path)));
  const commit = last && actionsWith("commit", evidence).find(({ order }) => order > last.order);
  return !last || (commit !== undefined && actionsWith("delegate", evidence).some(({ order }) => order > commit.order));
}

function contradiction(claim: NoChangeClaim, files: ChangedFile[], { evidence, claims }: AuditContext): Verdict {
  const paths = files.map((file) => file.path);
  const what = {
    dependencies: () => `${code(paths[0] ?? "")} gains ${listed(dependenciesAgainst(claim, files))}`,
    versions: () => `${code(paths[0] ?? "")} changes ${listed(dependenciesAgainst(claim, files))}`,
    assertions: () => `an assertion in ${listed(paths)} was changed or removed`,
  }[claim.about as string];
  const explanation = what?.() ?? `${listed(paths)} changed`;
  const seen = { evidence: files.slice(0, 5).map((file) => citeFile(file)), next: readDiff(evidence, paths) };
  if (mayBeEarlierCommit(files, evidence))
    return { ...seen, reason: "base_guessed", explanation: `${explanation} on this branch, perhaps in earlier work` };
  // A summary that itself reports these edits means that some part, or some step, changed nothing.
  const reported = claims.flatMap(({ kind, anchors }) => (kind === "change" ? anchors.paths : []));
  const isOfPart =
    !what &&
    paths.every((own) => reported.some(({ path, role }) => (role || claim.about !== "named") && means(path, own)));
  return isOfPart || isFromEarlierWork(files, evidence)
    ? {
        ...seen,
        reason: "no_matching_evidence",
        explanation: `${explanation}, but perhaps not in the way or at the time that the claim means`,
      }
    : { ...seen, reason: "was_changed", explanation };
}

export function judgeNoChange(claim: NoChangeClaim, context: AuditContext): Verdict {
  const { evidence, claims, summary } = context;
  const namesFiles = claims.some(({ kind, anchors }) => kind === "change" && anchors.paths.length > 0);
  if (claim.about === "anything" || (claim.about === "only_reported" && !namesFiles))
    return { reason: "nothing_to_look_for", explanation: "it names no whole file that could be looked for" };
  const rewritten = new Set(claim.about === "assertions" ? context.changedExpectations.map(({ path }) => path) : []);
  const files = evidence.changed.filter(
    (file) => (goesAgainst(claim, file, summary) || rewritten.has(file.path)) && !wasUndone(file, evidence),
  );
  if (files.length > 0) return contradiction(claim, files, context);
  const shown = evidence.shownByGit.find((file) => claim.about === "named" && goesAgainst(claim, file, summary));
  if (shown && !evidence.diff?.whole)
    return {
      reason: "no_matching_evidence",
      explanation: `git lists ${code(shown.path)} as changed, though perhaps by someone else`,
      next: readDiff(evidence, [shown.path]),
    };
  const doubt = doubtAboutChange(evidence, "it");
  if (doubt && doubt.reason !== "opaque_command")
    return { ...doubt, explanation: "only part of the change is available, so an edit could be missed" };
  const unread = evidence.changed.find((file) => claim.about === "assertions" && file.opaque && hasRole(file, "test"));
  if (unread)
    return {
      reason: "no_diff",
      explanation: `${code(unread.path)} changed, and the log does not show how`,
      next: readDiff(evidence),
    };
  const source = evidence.diff?.whole ? evidence.diff.source : (evidence.sessions[0]?.file ?? "log");
  const explanation = `none of the ${evidence.changed.length} changed files goes against it`;
  const covered = /^only_(?:named|docs|tests)$/.test(claim.about) ? evidence.changed.map((file) => file.path) : [];
  return { reason: "left_alone", explanation, evidence: [{ file: source, detail: explanation }], files: covered };
}
