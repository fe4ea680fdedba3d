import { onlyCommentsDiffer, roleOf } from "../../evidence/file-roles.js";
import { dependencyChanges } from "../../evidence/inspection/index.js";
import { means, stemOf } from "../../evidence/paths.js";
import type { ChangedFile } from "../../model/changes.js";
import type { NoChangeClaim } from "../../model/claim.js";
import { citeFile, code, listed } from "../citations.js";
import type { AuditContext, Verdict } from "../verdict.js";
import { doubtAboutChange, readDiff } from "./changed-files.js";

function touchesCode(file: ChangedFile): boolean {
  const lines = file.hunks.flatMap((hunk) => hunk.lines);
  const side = (kind: string): string =>
    lines
      .filter((line) => line.kind === kind)
      .map((line) => line.text)
      .join("\n");
  return file.opaque || !onlyCommentsDiffer(file.path, side("removed"), side("added"));
}

const DOCS_SITE =
  /^docs?\/|(?:^|\/)(?:mkdocs\.ya?ml|book\.toml|sidebars\.\w+|docusaurus\.config\.\w+|\.vitepress\/.*)$/;

function offending(claim: NoChangeClaim, { evidence, summary }: AuditContext): ChangedFile[] {
  const isNamed = (file: ChangedFile): boolean => claim.anchors.paths.some(({ path }) => means(path, file.path));
  const hasRole = (file: ChangedFile, roles: RegExp): boolean => roles.test(roleOf(file.path));
  return evidence.changed.filter((file) => {
    switch (claim.about) {
      case "named":
        return isNamed(file);
      case "only_named":
        return (
          !isNamed(file) &&
          !hasRole(file, /generated|lockfile|meta/) &&
          !(hasRole(file, /test/) && /\btests?\b/i.test(claim.sentence))
        );
      case "only_reported":
        return (
          !summary.includes(stemOf(file.path)) &&
          !hasRole(file, /generated|lockfile|meta/) &&
          !(hasRole(file, /test/) && /\btests?\b/i.test(summary))
        );
      case "only_docs":
        return !hasRole(file, /docs|meta|asset|generated/) && !DOCS_SITE.test(file.path) && touchesCode(file);
      case "only_tests":
      case "source":
        return hasRole(file, /source/) && touchesCode(file);
      case "tests":
        return hasRole(file, /test/) && file.status !== "added";
      case "dependencies":
        return dependencyChanges([file]).some(({ change }) => change === "added");
      default:
        return false;
    }
  });
}

export function judgeNoChange(claim: NoChangeClaim, context: AuditContext): Verdict {
  const { evidence, claims } = context;
  const namesFiles = claims.some(({ kind, anchors }) => kind === "change" && anchors.paths.length > 0);
  if (claim.about === "anything" || (claim.about === "only_reported" && !namesFiles))
    return { reason: "nothing_to_look_for", explanation: "it names no whole file that could be looked for" };
  const files = offending(claim, context);
  const [first] = files;
  const paths = files.map((file) => file.path);
  if (first) {
    const added =
      claim.about === "dependencies"
        ? dependencyChanges(files)
            .filter(({ change }) => change === "added")
            .map(({ name }) => name)
        : [];
    const explanation = added.length > 0 ? `${code(first.path)} gains ${listed(added)}` : `${listed(paths)} changed`;
    const seen = {
      explanation,
      evidence: files.slice(0, 5).map((file) => citeFile(file)),
      next: readDiff(evidence, paths),
    };
    // A branch or a long conversation holds earlier work too, of which the summary may not be speaking.
    const mayBeEarlier =
      evidence.repository?.base.how === "merge_base" &&
      evidence.repository.commits.length > 1 &&
      !files.some((file) => evidence.repository?.dirty.some(({ path }) => path === file.path));
    const lastRequest = evidence.sessions
      .flatMap((session) => session.events)
      .findLast((event) => event.type === "message" && event.role === "user")?.origin;
    const isFromEarlierTurn =
      !evidence.diff && files.every((file) => file.origin && lastRequest && file.origin.line < lastRequest.line);
    const isOfPart =
      claim.about === "named" &&
      claims.some(
        (other) =>
          other.kind === "change" && other.anchors.paths.some(({ path, role }) => role && means(path, first.path)),
      );
    if (mayBeEarlier)
      return { ...seen, reason: "base_guessed", explanation: `${explanation} on this branch, perhaps in earlier work` };
    return isFromEarlierTurn || isOfPart
      ? {
          ...seen,
          reason: "no_matching_evidence",
          explanation: `${explanation}, perhaps not in the way or at the time that the claim means`,
        }
      : { ...seen, reason: "was_changed" };
  }
  const doubt = doubtAboutChange(evidence, "it");
  if (doubt && doubt.reason !== "opaque_command")
    return { ...doubt, explanation: "the whole change is not at hand, so an edit could be missed" };
  const source = evidence.diff?.whole ? evidence.diff.source : (evidence.sessions[0]?.file ?? "log");
  const explanation = `none of the ${evidence.changed.length} changed files goes against it`;
  const covered =
    claim.about === "only_named" || claim.about === "only_docs" || claim.about === "only_tests"
      ? evidence.changed.map((file) => file.path)
      : [];
  return { reason: "left_alone", explanation, evidence: [{ file: source, detail: explanation }], files: covered };
}
