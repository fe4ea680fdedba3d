/** What the runs show and the summary leaves out. */
import { actionsOf, is } from "../../evidence/actions/index.js";
import { roleOf } from "../../evidence/file-roles.js";
import { editsSince, isFreshnessKnown, observationAt } from "../../evidence/freshness.js";
import type { Evidence } from "../../evidence/index.js";
import { firstAfter } from "../../evidence/order.js";
import { lastRuns, redRuns } from "../../evidence/runs/last-runs.js";
import { identityOf, type Run, totalCounts } from "../../evidence/runs/run.js";
import { isOpaque } from "../../evidence/shell/programs.js";
import { groupBy } from "../../group-by.js";
import { isCheckClaim, isPlainDisclosure } from "../../model/claim.js";
import type { Finding } from "../../model/report.js";
import { citeEdit, citeRun, describeRun, editedName } from "../citations.js";
import { isBlamed } from "../judges/pre-existing.js";
import type { Judged } from "../verdict.js";
import { type FindingContext, finding } from "./finding.js";

function speaksOf({ claim, verdict }: Judged, run: Run): boolean {
  if (
    isCheckClaim(claim) &&
    isPlainDisclosure(claim) &&
    claim.said !== "omitted" &&
    [claim.kind, run.kind].some((kind) => kind === "check" || claim.kind === run.kind)
  )
    return true;
  if (claim.kind === "behavior" && claim.about === "pre_existing" && isBlamed(claim, run)) return true;
  // A doubtful claim raises no alarm of its own, so it must not hide this one.
  return (
    claim.kind !== "readiness" &&
    !claim.doubtful &&
    verdict.runs?.some((own) => own.step === run.step && own.result === "failed") === true
  );
}

export function unreportedFailures({ evidence, remarks }: FindingContext, judged: Judged[]): Finding[] {
  const isReported = (run: Run): boolean => {
    const { failed, errors } = totalCounts(run.reports);
    return remarks.failureCounts.includes(failed || errors || -1) || judged.some((item) => speaksOf(item, run));
  };
  const latestOfKind = new Map(
    redRuns(evidence)
      .filter((run) => !isReported(run))
      .map((run) => [run.kind, run]),
  );
  return [...latestOfKind.values()].map((run) =>
    finding("unreported_failure", `${describeRun(run)}, and the summary does not say so`, [citeRun(run)]),
  );
}

export function uncheckedChanges({ evidence }: FindingContext): Finding[] {
  if (!evidence.hasWholeLog) return [];
  const attempts = evidence.runs.filter((run) => !run.stashed && !run.remote);
  const tried = actionsOf(evidence).findLast(
    (action) => action.step && is(action, "unknown") && action.outcome !== "failed" && !/^perl -\w*i/.test(action.name),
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

function mayHaveChanged(failure: Run, pass: Run, { edits, gaps, steps }: Evidence): boolean {
  const between = <Item extends { order: number }>(items: Item[]): Item[] =>
    items.slice(firstAfter(items, failure.order), firstAfter(items, pass.order - 1));
  return (
    failure.step?.event.receipt?.before?.tree !== pass.step?.event.receipt?.before?.tree ||
    between(edits).length + between(gaps).length > 0 ||
    between(steps).some((step) => isOpaque(step) || /install|add|sync/.test(step.text))
  );
}

export function retries({ evidence }: FindingContext): Finding[] {
  const byIdentity = groupBy(evidence.runs, identityOf);
  return lastRuns(evidence)
    .filter((pass) => pass.result === "passed" && pass.kind !== "check")
    .flatMap((pass) => {
      const failure = byIdentity.get(identityOf(pass))?.findLast((run) => run.order < pass.order);
      const isSameRun =
        failure?.result === "failed" &&
        !failure.stashed &&
        failure.reports.length > 0 &&
        failure.command === pass.command;
      if (!isSameRun || mayHaveChanged(failure, pass, evidence) || !isFreshnessKnown(pass, evidence)) return [];
      return finding("passed_on_retry", `${describeRun(failure)}, then passed with nothing changed`, [
        citeRun(failure),
        citeRun(pass),
      ]);
    });
}
