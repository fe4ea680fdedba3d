import type { Evidence } from "../evidence/index.js";
import { showsFigure, showsMode, showsName } from "../evidence/printed/named.js";
import { type Run, totalCounts } from "../evidence/runs/run.js";
import { type Claim, isCheckClaim, isDisclosure } from "../model/claim.js";
import type { Mode } from "../model/particulars.js";
import { code } from "../text/quoting.js";
import { printsClaimedCount } from "./checks/numbers.js";
import { but, isVerified, type Verdict } from "./verdict.js";

const MODE_NAMES: Record<Mode, string> = {
  draft: "that it is a draft",
  squash: "a squash",
  strict: "strict mode",
  release: "a release build",
  all_features: "a run with all features",
};

/** The count of a named part of one run's tests must still have been printed somewhere. */
function countOf(claim: Claim, [run, ...others]: Run[]): string[] {
  if (!isCheckClaim(claim) || claim.kind !== "test" || claim.ownWork || claim.particulars.ofTheRest) return [];
  if (claim.anchors.paths.length + claim.anchors.symbols.length === 0) return [];
  const { passed, approximate } = claim.counts;
  const isPart = run && others.length === 0 && (passed ?? Infinity) < (totalCounts(run.reports).passed ?? 0);
  return isPart && !approximate && !printsClaimedCount(claim, run) ? [String(passed)] : [];
}

function unshown(claim: Claim, { runs = [] }: Verdict, evidence: Evidence): string | undefined {
  const { spelt = [], places = [], figures = [], modes = [] } = claim.particulars;
  // A run that is told nothing takes in every test and folder without naming it, and a script sets its own options.
  const takesAll =
    isCheckClaim(claim) &&
    runs.some(({ step }) => !step?.argv.slice(2).some((word) => /^[a-z.]\S*[a-z]/i.test(word) && word !== "./..."));
  const isDirect = runs.every(({ script, step }) => script === undefined && !/[$*{]/.test(step?.event.command ?? ""));
  const name = [...(takesAll || !isDirect ? [] : spelt), ...places].find((own) => !showsName(own, evidence));
  const figure = [...figures, ...countOf(claim, runs)].find((own) => !showsFigure(own, evidence));
  const mode = isDirect ? modes.find((own) => !showsMode(own, evidence)) : undefined;
  return (name && code(name)) ?? (figure && `the figure ${figure}`) ?? (mode && MODE_NAMES[mode]);
}

/** Whatever backs a claim does not back a name, figure or mode that is nowhere in the evidence. */
export function withAllNamed(verdict: Verdict, claim: Claim, evidence: Evidence): Verdict {
  const canTell = evidence.hasWholeLog && evidence.gaps.length === 0 && !/^(?:source|measurement)$/.test(claim.kind);
  const missing = canTell && isVerified(verdict) && !isDisclosure(claim) && unshown(claim, verdict, evidence);
  return missing ? but(verdict, "particular_missing", `nothing in the evidence shows ${missing}`) : verdict;
}
