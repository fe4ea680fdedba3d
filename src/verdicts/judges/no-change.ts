import { onlyCommentsDiffer, roleOf } from "../../evidence/file-roles.js";
import type { Evidence } from "../../evidence/index.js";
import { dependencyChanges } from "../../evidence/inspection/index.js";
import { means, stemOf } from "../../evidence/paths.js";
import type { ChangedFile } from "../../model/changes.js";
import type { NoChangeClaim } from "../../model/claim.js";
import { code, listed } from "../../text/quoting.js";
import { citeFile } from "../citations.js";
import type { AuditContext, Verdict } from "../verdict.js";
import { doubtAboutChange, readDiff } from "./changed-files.js";
import { sidesOf } from "./changed-lines.js";

const DOCS_SITE =
  /^docs?\/|(?:^|\/)(?:mkdocs\.ya?ml|book\.toml|sidebars\.\w+|docusaurus\.config\.\w+|\.vitepress\/.*)$/;
const ASSERTION = /\b(?:assert\w*|expect|should|require\.[A-Z]\w*|(?:XCT)?Assert\w*|EXPECT_\w+|ASSERT_\w+)\b/;

const hasRole = (file: ChangedFile, ...roles: string[]): boolean => roles.includes(roleOf(file.path));

const touchesCode = (file: ChangedFile): boolean =>
  file.opaque || !onlyCommentsDiffer(file.path, sidesOf(file).removed, sidesOf(file).added);

/** An assertion that was only moved, indented or wrapped is still there. */
function losesAssertion(file: ChangedFile): boolean {
  const bare = (text: string): string => text.replace(/[\s,;'"]/g, "");
  const { added, removed } = sidesOf(file);
  const kept = bare(added);
  return (
    hasRole(file, "test") && removed.split("\n").some((line) => ASSERTION.test(line) && !kept.includes(bare(line)))
  );
}

const addedDependencies = (files: ChangedFile[]): string[] =>
  dependencyChanges(files).flatMap(({ change, name }) => (change === "added" ? name : []));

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
      return !hasRole(file, "docs", "meta", "asset", "generated") && !DOCS_SITE.test(file.path) && touchesCode(file);
    case "only_tests":
    case "source":
      return hasRole(file, "source") && touchesCode(file);
    case "tests":
      return hasRole(file, "test") && file.status !== "added";
    case "assertions":
      return losesAssertion(file);
    default:
      return claim.about === "dependencies" && addedDependencies([file]).length > 0;
  }
}

/** A branch holds earlier commits too, of which the summary may not be speaking. */
function mayBeEarlierCommit(files: ChangedFile[], { repository }: Evidence): boolean {
  const isDirty = files.some((file) => repository?.dirty.some(({ path }) => path === file.path));
  return repository?.base.how === "merge_base" && repository.commits.length > 1 && !isDirty;
}

/** Without a diff, only an edit that the agent made in this turn counts. Git's output may list anyone's changes. */
function isFromEarlierTurn(files: ChangedFile[], { sessions, diff, edits }: Evidence): boolean {
  if (diff) return false;
  const request = sessions
    .flatMap((session) => session.events)
    .findLast((event) => event.type === "message" && event.role === "user")?.origin;
  const own = edits.filter(({ ok, by, origin }) => ok && by !== "output" && origin.line > (request?.line ?? 0));
  return !files.some((file) => own.some((edit) => means(edit.path, file.path)));
}

function contradiction(claim: NoChangeClaim, files: ChangedFile[], { evidence, claims }: AuditContext): Verdict {
  const paths = files.map((file) => file.path);
  const what = {
    dependencies: () => `${code(paths[0] ?? "")} gains ${listed(addedDependencies(files))}`,
    assertions: () => `an assertion in ${listed(paths)} was changed or removed`,
  }[claim.about as string];
  const explanation = what?.() ?? `${listed(paths)} changed`;
  const seen = { evidence: files.slice(0, 5).map((file) => citeFile(file)), next: readDiff(evidence, paths) };
  if (mayBeEarlierCommit(files, evidence))
    return { ...seen, reason: "base_guessed", explanation: `${explanation} on this branch, perhaps in earlier work` };
  // A summary that itself reports these edits means that some part, or some step, changed nothing.
  const reported = claims.flatMap(({ kind, anchors }) => (kind === "change" ? anchors.paths : []));
  const isOfPart =
    claim.about !== "assertions" &&
    claim.about !== "dependencies" &&
    paths.every((own) => reported.some(({ path, role }) => (role || claim.about !== "named") && means(path, own)));
  return isOfPart || isFromEarlierTurn(files, evidence)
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
  const files = evidence.changed.filter((file) => goesAgainst(claim, file, summary));
  if (files.length > 0) return contradiction(claim, files, context);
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
