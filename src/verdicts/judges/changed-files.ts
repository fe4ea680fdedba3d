import { actionsOf, is } from "../../evidence/actions/index.js";
import { filesCovering } from "../../evidence/file-index.js";
import type { Evidence } from "../../evidence/index.js";
import { slashed } from "../../evidence/paths.js";
import type { ChangedFile } from "../../model/changes.js";
import type { NextCheck } from "../../model/report.js";
import { remembered } from "../../text/remembered.js";
import { readOnly } from "../next-check.js";
import type { Verdict } from "../verdict.js";

/** The changed files that a written path means. Git outranks the log, except for files that git does not watch. */
export function changedAt(written: string, evidence: Evidence): ChangedFile[] {
  const found = filesCovering(written, evidence.changed);
  if (found.length > 0) return found;
  if (!evidence.diff?.whole)
    return [...filesCovering(written, evidence.edited), ...filesCovering(written, evidence.shownByGit)].slice(-50);
  const isUnwatched = evidence.lookups.files.get(written)?.some((file) => !file.inBase) ?? false;
  return filesCovering(written, evidence.edited).filter((file) => isUnwatched || file.path.startsWith("/"));
}

const texts = new WeakMap<ChangedFile, string>();

/** The changed lines of a file, and those around them. */
export function textOf(file: ChangedFile): string {
  const text =
    texts.get(file) ??
    file.hunks.map((hunk) => [hunk.heading, ...hunk.lines.map((line) => line.text)].join("\n")).join("\n");
  texts.set(file, text);
  return text;
}

/** The identifier to search for in a code span such as `Cart.total()` or `retries?: number`. */
export const identifierOf: (symbol: string) => string = remembered((symbol) => {
  const name = /^[\w$.:#]+/.exec(symbol.replace(/^\W+/, ""))?.[0] ?? symbol;
  return name.split(/[.:#]+/).findLast((part) => part.length > 1) ?? symbol;
});

export function holds(file: ChangedFile, symbol: string): boolean {
  return (
    textOf(file).includes(symbol) || (identifierOf(symbol).length > 2 && textOf(file).includes(identifierOf(symbol)))
  );
}

export function readDiff(evidence: Evidence, paths: string[] = []): NextCheck {
  const base = evidence.repository?.base.commit?.slice(0, 12) ?? "HEAD";
  return readOnly("See which files changed, then make the missing change or correct the summary", [
    "git",
    "diff",
    "--stat",
    base,
    ...(paths.length > 0 ? ["--", ...paths.slice(0, 5)] : []),
  ]);
}

/** It is in a home folder or elsewhere on the machine, where no diff of the repository would show it. */
export function isOutside(path: string, { root }: Evidence): boolean {
  return /^(?:[/~]|\.\.\/|\$\{?HOME|%\w+%|[A-Z]:\/)/.test(path) && !slashed(path).startsWith(root);
}

/** Why a whole log's edits may still leave something out. */
function doubtAboutEdits(evidence: Evidence): Pick<Verdict, "reason" | "explanation" | "evidence"> | undefined {
  const hidden = evidence.edits.find((edit) => edit.ok && edit.path.includes("REDACTED"));
  const gap = evidence.gaps.at(-1) ?? (hidden && { origin: hidden.origin, what: "one edit's path is redacted" });
  if (gap) return { reason: "log_gap", explanation: gap.what, evidence: [{ ...gap.origin, detail: gap.what }] };
  const mayHaveWritten =
    evidence.edits.some((edit) => edit.ok && edit.filesUnknown) ||
    actionsOf(evidence).some(
      (action) =>
        action.step && (is(action, "unknown", "merge", "rebase") || action.request.startsWith("git cherry-pick")),
    );
  return mayHaveWritten ? { reason: "opaque_command", explanation: "a command may have written it" } : undefined;
}

/** Why the change at hand may not be the whole of it; undefined where it is. */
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
    ? `since ${repository.base.description}, which is a guess`
    : "in a diff that leaves files out";
  return {
    reason: "base_guessed",
    explanation: `${what} is not in the change ${since}`,
    next: readOnly("Audit again with --base set to the commit that the work began from"),
  };
}
