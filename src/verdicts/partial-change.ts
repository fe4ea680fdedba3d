/** Why the change at hand may not be the whole of it. */
import { mayHideEdits } from "../evidence/changes/files.js";
import type { Evidence } from "../evidence/index.js";
import type { NextCheck } from "../model/report.js";
import { readOnly } from "./next-check.js";
import type { Verdict } from "./verdict.js";

/** The commit that a suggested `git diff` starts from. */
export const diffBase = ({ repository }: Evidence): string => repository?.base.commit?.slice(0, 12) ?? "HEAD";

export function readDiff(evidence: Evidence, paths: string[] = []): NextCheck {
  return readOnly("See which files changed, then make the missing change or correct the summary", [
    "git",
    "diff",
    "--stat",
    diffBase(evidence),
    ...(paths.length > 0 ? ["--", ...paths.slice(0, 5)] : []),
  ]);
}

/** Why a whole log's edits may still leave something out. */
function doubtAboutEdits(evidence: Evidence): Pick<Verdict, "reason" | "explanation" | "evidence"> | undefined {
  const hidden = evidence.edits.find((edit) => edit.ok && edit.path.includes("REDACTED"));
  const gap = evidence.gaps.at(-1) ?? (hidden && { origin: hidden.origin, what: "one edit's path is redacted" });
  if (gap) return { reason: "log_gap", explanation: gap.what, evidence: [{ ...gap.origin, detail: gap.what }] };
  return mayHideEdits(evidence)
    ? { reason: "opaque_command", explanation: "a command may have written it" }
    : undefined;
}

/** Undefined where the change is whole, so that the absence of `what` counts. */
export function doubtAboutChange(evidence: Evidence, what: string): Verdict | undefined {
  const { diff, edits, sessions, repository } = evidence;
  if (diff?.whole) return undefined;
  if (evidence.hasWholeLog && (edits.length > 0 || (!diff && sessions.some(({ kind }) => kind === "transcript")))) {
    const doubt = doubtAboutEdits(evidence);
    const explanation = `${what} is not among the recorded edits, but ${doubt?.explanation}`;
    return doubt && { ...doubt, explanation, next: readDiff(evidence) };
  }
  if (!diff)
    return {
      reason: "no_diff",
      explanation: "no diff, repository or record of edits was given",
      next: readOnly("Audit again inside the repository, or with --diff"),
    };
  const since = repository
    ? `since ${repository.base.description}, but it may be in an earlier commit (--base says where the work began)`
    : "in a diff that leaves files out";
  return {
    reason: "base_guessed",
    explanation: `${what} is not in the change ${since}`,
    next: readOnly("Audit again with --base set to the commit that the work began from"),
  };
}
