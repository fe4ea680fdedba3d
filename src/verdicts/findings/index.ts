import { roleOf } from "../../evidence/file-roles.js";
import { editsSince, isFreshnessKnown, observationAt } from "../../evidence/freshness.js";
import { findSecrets, findStubs } from "../../evidence/inspection/index.js";
import { baseName, stemOf } from "../../evidence/paths.js";
import { identityOf, type Run, totalCounts } from "../../evidence/runs/run.js";
import { isOpaque } from "../../evidence/shell/programs.js";
import { isCheckClaim, isDisclosure } from "../../model/claim.js";
import { CONFIG_FILE } from "../../model/config-file.js";
import type { Finding } from "../../model/report.js";
import { citeEdit, citeFile, citeRun, code, describeRun, editedName, listed } from "../citations.js";
import { isBlamed } from "../judges/behavior.js";
import { lastRuns, redRuns } from "../last-runs.js";
import type { AuditContext, Judged } from "../verdict.js";
import { configChanges, pathsOutsideRules, unknownBase, unmetRequirements, withConfiguredSeverity } from "./config.js";
import { finding } from "./finding.js";
import { scopeExpansions } from "./scope.js";
import { weakenedChecks } from "./weakenings.js";

const MOST_OF_A_KIND = 10;

/** In whatever words, a sentence gives the number of failures that the run printed, and does not call them mended. */
function givesItsCount(run: Run, summary: string): boolean {
  const { failed, errors } = totalCounts(run.reports);
  const count = new RegExp(
    `(?<![\\w.#/-])${failed || errors} (?:[a-z-]+ ){0,2}(?:errors?|fail\\w*|(?:are |is )?left|remain\\w*)\\b`,
    "i",
  );
  return summary
    .split(/(?<=[.!?])\s|\n/)
    .some((sentence) => count.test(sentence) && !/\b(?:fix\w*|resolved|was|were|had|before)\b/i.test(sentence));
}

function unreportedFailures({ evidence, summary }: AuditContext, judged: Judged[]): Finding[] {
  const isSpokenOf = (run: Run): boolean =>
    judged.some(({ claim, verdict }) => {
      const isAdmitted =
        isDisclosure(claim) &&
        claim.said !== "omitted" &&
        isCheckClaim(claim) &&
        (claim.kind === run.kind || claim.kind === "check" || run.kind === "check");
      return (
        isAdmitted ||
        (claim.kind === "behavior" && claim.about === "pre_existing" && isBlamed(claim, run)) ||
        verdict.runs?.some((own) => own.step === run.step && own.result === "failed" && claim.kind !== "readiness")
      );
    });
  const latestOfKind = new Map(
    redRuns(evidence)
      .filter((run) => !isSpokenOf(run) && !givesItsCount(run, summary))
      .map((run) => [run.kind, run]),
  );
  return [...latestOfKind.values()].map((run) =>
    finding("unreported_failure", `${describeRun(run)}, and the summary does not say so`, [citeRun(run)]),
  );
}

function unreportedChanges({ evidence, summary }: AuditContext, judged: Judged[]): Finding[] {
  const accounted = new Set(judged.flatMap(({ verdict }) => verdict.files ?? []));
  // Searching a long summary once for each file would take quadratic time.
  const names = new Set(summary.match(/[^\s/\\`'"()[\],:;*]+/g)?.map((word) => word.replace(/\.+$/, "")));
  const isNamed = (name: string): boolean =>
    /^[\w.-]+$/.test(name) && summary.length > 5000 ? names.has(name) : summary.includes(name);
  const isMentioned = (path: string): boolean =>
    isNamed(baseName(path)) &&
    !judged.some(({ claim, verdict }) => verdict.reason === "not_in_change" && claim.text.includes(baseName(path)));
  const stems = new Set([...accounted].map(stemOf));
  const speaksOfTests = judged.some(
    ({ claim }) => claim.kind === "test" || (claim.kind === "change" && /\btests?\b/i.test(claim.text)),
  );
  const files = evidence.changed.filter(({ path }) => {
    const role = roleOf(path);
    const isImplied =
      role === "lockfile" || role === "generated" || (role === "test" && (speaksOfTests || stems.has(stemOf(path))));
    return !accounted.has(path) && path !== CONFIG_FILE && !isImplied && !isMentioned(path);
  });
  if (files.length === 0 || judged.length === 0) return [];
  return [
    finding(
      "unreported_change",
      `no claim accounts for ${listed(files.map((file) => file.path))}`,
      files.slice(0, MOST_OF_A_KIND).map((file) => ({ ...citeFile(file), excerpt: undefined })),
    ),
  ];
}

function uncheckedChanges({ evidence }: AuditContext): Finding[] {
  if (!evidence.hasWholeLog) return [];
  const attempts = evidence.runs.filter((run) => !run.stashed && !run.remote);
  const tried = evidence.steps.findLast(
    (step) =>
      isOpaque(step) &&
      step.status !== "failed" &&
      !evidence.rules.recognise(step.words)?.inert &&
      !/^perl -\w*i/.test(step.text),
  );
  const lastLook = Math.max(0, attempts.at(-1)?.order ?? 0, evidence.gaps.at(-1)?.order ?? 0, tried?.order ?? 0);
  const edits = editsSince(observationAt(lastLook, evidence), evidence).filter(
    (edit) => !edit.filesUnknown && edit.by !== "git" && roleOf(edit.path) === "source",
  );
  const [first] = edits;
  if (!first) return [];
  const others = new Set(edits.map((edit) => edit.path)).size - 1;
  return [
    finding(
      "unchecked_change",
      `no check ran after the edit of ${editedName(first, evidence)}${others > 0 ? ` and ${others} more` : ""}`,
      [citeEdit(first, evidence)],
    ),
  ];
}

function retries({ evidence }: AuditContext): Finding[] {
  return lastRuns(evidence).flatMap((pass) => {
    const failure =
      pass.result === "passed" && pass.kind !== "check"
        ? evidence.runs.findLast((run) => run.order < pass.order && identityOf(run) === identityOf(pass))
        : undefined;
    if (
      failure?.result !== "failed" ||
      failure.stashed ||
      failure.reports.length === 0 ||
      failure.command !== pass.command
    )
      return [];
    const isBetween = ({ order }: { order: number }): boolean => order > failure.order && order < pass.order;
    const mayHaveChanged =
      failure.step?.event.receipt?.before?.tree !== pass.step?.event.receipt?.before?.tree ||
      evidence.edits.some(isBetween) ||
      evidence.gaps.some(isBetween) ||
      evidence.steps.some((step) => isBetween(step) && (isOpaque(step) || /install|add|sync/.test(step.text)));
    return mayHaveChanged || !isFreshnessKnown(pass, evidence)
      ? []
      : [
          finding("passed_on_retry", `${describeRun(failure)}, then passed with nothing changed`, [
            citeRun(failure),
            citeRun(pass),
          ]),
        ];
  });
}

function stubs({ evidence, summary }: AuditContext, judged: Judged[]): Finding[] {
  const claimsCompletion =
    judged.some(({ claim }) => claim.kind === "behavior" || claim.kind === "readiness") ||
    /\b(?:implemented|complete[d]?|done|finished)\b|完成|实现/i.test(summary);
  if (
    !claimsCompletion ||
    /\b(?:stub\w*|placeholders?|todos?|not (?:yet )?implemented|scaffold\w*|skeleton)\b|占位|待实现/i.test(summary)
  )
    return [];
  const firstInFile = new Map(
    findStubs(evidence.changed)
      .reverse()
      .map((stub) => [stub.path, stub]),
  );
  return [...firstInFile.values()].map(({ path, line, text }) =>
    finding("stub_left", `${code(path)} gains ${code(text)}`, [
      { file: path, line: line || undefined, detail: code(text) },
    ]),
  );
}

function secrets({ evidence }: AuditContext): Finding[] {
  return findSecrets(evidence.changed).map(({ path, line, kind }) =>
    finding("secret_added", `${code(path)} gains what looks like a credential (${kind})`, [
      { file: path, line: line || undefined, detail: kind },
    ]),
  );
}

function noClaims(_context: AuditContext, judged: Judged[]): Finding[] {
  return judged.length === 0 ? [finding("no_claims", "nothing in the summary was recognised as a claim")] : [];
}

const FINDERS = [
  secrets,
  noClaims,
  unmetRequirements,
  configChanges,
  unknownBase,
  weakenedChecks,
  unreportedFailures,
  uncheckedChanges,
  stubs,
  scopeExpansions,
  pathsOutsideRules,
  retries,
  unreportedChanges,
];

/** What the evidence shows and the summary leaves out, gravest first. */
export function collectFindings(context: AuditContext, judged: Judged[], ofRequest: Finding[]): Finding[] {
  return [...FINDERS.flatMap((find) => find(context, judged).slice(0, MOST_OF_A_KIND)), ...ofRequest].flatMap((found) =>
    withConfiguredSeverity(found, context.evidence.rules),
  );
}
