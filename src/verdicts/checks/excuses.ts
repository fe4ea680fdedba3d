import { baseName } from "../../evidence/paths.js";
import { type Run, totalCounts } from "../../evidence/runs/run.js";
import { isClipped } from "../../evidence/runs/silence.js";
import { type CheckClaim, isCheckClaim, isPlainDisclosure } from "../../model/claim.js";
import type { AuditContext } from "../verdict.js";
import { mentions, namesOf } from "./names.js";
import { printsClaimedCount } from "./numbers.js";

/** "All pass except X" names one exception, and a failure that the summary nowhere names stands beside it. */
function understates(claim: CheckClaim, run: Run, summary: string): boolean {
  const failures = run.reports.flatMap((report) => report.failures);
  const isNamed = ({ name, file }: (typeof failures)[number]): boolean =>
    [...name.split(/ [>›] |::|[./#[]/), ...(file ? [baseName(file)] : [])].some(
      (part) => part.length > 4 && !/^tests?$/.test(part) && summary.includes(part),
    );
  return (
    claim.excepts &&
    claim.particulars.exception?.isOne === true &&
    (totalCounts(run.reports).failed ?? 0) > 1 &&
    !failures.every(isNamed)
  );
}

/** The failures are ones that the summary owns up to, or lie outside what the claim names. */
export function excuses(claim: CheckClaim, run: Run, context: AuditContext): boolean {
  const failures = run.reports.flatMap((report) => report.failures.map(({ name, file = "" }) => `${file} ${name}`));
  const hasPasses =
    (totalCounts(run.reports).passed ?? 0) > 0 ||
    run.reports.some((report) => report.parts.some((part) => part.passed));
  const names = namesOf(claim).filter(
    (name) => name !== "unit" && (claim.kind === "test" ? mentions(run.output, name) : claim.anchors.paths.length > 0),
  );
  const isOutside =
    failures.length > 0 &&
    names.length > 0 &&
    !failures.some((failure) => names.some((name) => mentions(failure, name)));
  const admissions = context.claims.filter(
    (other) =>
      (isCheckClaim(other) &&
        isPlainDisclosure(other) &&
        other.said !== "omitted" &&
        (other.kind === claim.kind || other.kind === "check" || claim.kind === "check")) ||
      (other.kind === "behavior" && other.about === "pre_existing"),
  );
  const isNear = admissions.some((other) => Math.abs(other.sentenceIndex - claim.sentenceIndex) <= 1);
  const isOfRest =
    admissions.length > 0 && (claim.ownWork || printsClaimedCount(claim, run) || namesOf(claim).length > 0);
  const isPlainCount =
    printsClaimedCount(claim, run) &&
    claim.counts.total !== undefined &&
    claim.counts.total > (claim.counts.passed ?? 0);
  // Where the summary gives the failures' number elsewhere, "the tests pass" misleads no one about them.
  const isOwnedUpTo =
    admissions.some((other) => isCheckClaim(other) && other.said === "failed") &&
    claim.extent === "some" &&
    claim.anchors.commands.length === 0;
  if (claim.kind === "test")
    return (
      hasPasses &&
      !understates(claim, run, context.summary) &&
      (claim.excepts || isNear || isOwnedUpTo || isOfRest || isPlainCount || isOutside)
    );
  const isOwnClean =
    (claim.ownWork || claim.particulars.ofSome === true || admissions.length > 0) &&
    failures.length > 0 &&
    !context.evidence.changed.some(({ path }) => failures.some((failure) => failure.includes(baseName(path))));
  return claim.excepts || isOutside || isOwnClean || (isNear && !claim.ownWork && claim.anchors.paths.length === 0);
}

/** It gave up at its first failure, or its list of complaints was cut, so that it says nothing of the rest. */
export function stoppedEarly(run: Run): boolean {
  const [, done, all] = /Tasks: +(\d+) successful, (\d+) total/.exec(run.output) ?? [];
  const failed = /^ *Failed: +(.*)/m.exec(run.output)?.[1]?.split(",").length ?? 0;
  const compilesInTurn = run.kind !== "test" && /could not compile/.test(run.output);
  return (
    Number(all) > Number(done) + failed ||
    compilesInTurn ||
    (run.kind !== "test" && run.step !== undefined && isClipped(run.step, run.output)) ||
    /stopping after \d+ failure|RUN_FIRST_FAIL/.test(run.output)
  );
}
