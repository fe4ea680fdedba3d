import { baseName } from "../../evidence/paths.js";
import { complaintsOf } from "../../evidence/runs/complaints.js";
import { type Run, totalCounts } from "../../evidence/runs/run.js";
import { type CheckClaim, type Claim, isCheckClaim, isPlainDisclosure } from "../../model/claim.js";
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

/** The claims in which the summary owns up to a failure of this kind of check. */
function admissionsBeside({ kind }: CheckClaim, { claims }: AuditContext): Claim[] {
  return claims.filter((other) =>
    isCheckClaim(other)
      ? isPlainDisclosure(other) &&
        other.said !== "omitted" &&
        (other.kind === kind || [other.kind, kind].includes("check"))
      : other.kind === "behavior" && other.about === "pre_existing",
  );
}

/** It speaks of this work's own files, in so many words or beside an admission that others fail. */
export function isOfOwnWork(claim: CheckClaim, context: AuditContext): boolean {
  return claim.ownWork || claim.particulars.ofSome === true || admissionsBeside(claim, context).length > 0;
}

function liesOutside(claim: CheckClaim, run: Run, context: AuditContext): boolean {
  const isShown = (name: string): boolean =>
    claim.kind === "test"
      ? mentions(run.output, name)
      : claim.anchors.paths.length > 0 || context.evidence.changed.some(({ path }) => mentions(path, name));
  const isOwn = claim.kind !== "test" && isOfOwnWork(claim, context);
  // A loop over `plugins/*` is all of the plugins, though no failure in it has that word.
  const looped = /\bfor \w+ in (\S+\*\S*)/.exec(run.step?.event.command ?? "")?.[1] ?? "";
  const given = namesOf(claim).filter((name) => name !== "unit" && !mentions(looped, name));
  const names =
    given.length > 0 || !isOwn ? given.filter(isShown) : context.evidence.changed.map(({ path }) => baseName(path));
  const complaints = complaintsOf(run);
  return (
    complaints.length > 0 && names.length > 0 && !complaints.some((own) => names.some((name) => mentions(own, name)))
  );
}

/** The failures are ones that the summary owns up to, or lie outside what the claim names. */
export function excuses(claim: CheckClaim, run: Run, context: AuditContext): boolean {
  const causes = claim.particulars.ofOneCause ? [...claim.anchors.symbols, ...claim.anchors.quotes] : [];
  if (causes.length > 0) return !causes.some((cause) => mentions(run.output, cause));
  const admissions = admissionsBeside(claim, context);
  const isNear = admissions.some((other) => Math.abs(other.sentenceIndex - claim.sentenceIndex) <= 1);
  if (claim.kind !== "test")
    return (
      claim.excepts ||
      liesOutside(claim, run, context) ||
      (isNear && !claim.ownWork && claim.anchors.paths.length === 0)
    );
  const hasPasses =
    (totalCounts(run.reports).passed ?? 0) > 0 ||
    run.reports.some((report) => report.parts.some((part) => part.passed));
  const { counts, particulars, ownWork } = claim;
  const isCounted = printsClaimedCount(claim, run);
  const isOfRest =
    admissions.length > 0 && (ownWork || isCounted || namesOf(claim).length + (particulars.platforms?.length ?? 0) > 0);
  // "40 of 42 pass" says that some do not, and "the 40 existing tests pass" leaves the new ones out.
  const isPlainCount = isCounted && (particulars.ofTheRest === true || (counts.total ?? 0) > (counts.passed ?? 0));
  // Where the summary gives the failures' number elsewhere, "the tests pass" misleads no one about them.
  const isOwnedUpTo =
    admissions.some((other) => other.said === "failed") &&
    claim.extent === "some" &&
    claim.anchors.commands.length === 0;
  return (
    hasPasses &&
    !understates(claim, run, context.summary) &&
    (claim.excepts || isNear || isOwnedUpTo || isOfRest || isPlainCount || liesOutside(claim, run, context))
  );
}
