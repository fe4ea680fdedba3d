import { filesCovering } from "../../evidence/file-index.js";
import type { Evidence } from "../../evidence/index.js";
import { isOpaque } from "../../evidence/shell/programs.js";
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
  return readOnly("Read which files changed", [
    "git",
    "diff",
    "--stat",
    base,
    ...(paths.length > 0 ? ["--", ...paths.slice(0, 5)] : []),
  ]);
}

/** Why the change at hand may not be the whole of it; undefined where it is. */
export function doubtAboutChange(evidence: Evidence, what: string): Verdict | undefined {
  if (evidence.diff?.whole) return undefined;
  const next = readDiff(evidence);
  if (
    evidence.hasWholeLog &&
    (evidence.edits.length > 0 ||
      (!evidence.diff && evidence.sessions.some((session) => session.kind === "transcript")))
  ) {
    const gap = evidence.gaps.at(-1);
    if (gap)
      return {
        reason: "log_gap",
        explanation: `${what} is not among the recorded edits, but ${gap.what}`,
        evidence: [{ ...gap.origin, detail: gap.what }],
        next,
      };
    const hidden = evidence.edits.find((edit) => edit.ok && /REDACTED/.test(edit.path));
    if (hidden)
      return {
        reason: "log_gap",
        explanation: `${what} is not among the recorded edits, but one edit's path is redacted`,
        evidence: [{ ...hidden.origin, detail: "the path is redacted" }],
        next,
      };
    const writer =
      evidence.edits.findLast((edit) => edit.ok && edit.filesUnknown)?.command ??
      evidence.steps.findLast(
        (step) =>
          (isOpaque(step) || /^git (?:merge|cherry-pick|rebase|pull)/.test(step.argv.join(" "))) &&
          !evidence.runs.some((run) => run.step === step),
      )?.text;
    return writer === undefined
      ? undefined
      : {
          reason: "opaque_command",
          explanation: `${what} is not among the recorded edits, but a command may have written it`,
          next,
        };
  }
  if (evidence.diff) {
    const since = evidence.repository
      ? `since ${evidence.repository.base.description}, which is a guess`
      : "in a diff that leaves files out";
    return {
      reason: "base_guessed",
      explanation: `${what} is not in the change ${since}`,
      next: readOnly("Audit again with --base set to the commit that the work began from"),
    };
  }
  return {
    reason: "no_diff",
    explanation: "no diff, repository or record of edits was given",
    next: readOnly("Audit again inside the repository, or with --diff"),
  };
}
