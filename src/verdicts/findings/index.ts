import type { Finding } from "../../model/report.js";
import { isVerified, type Judged } from "../verdict.js";
import { secrets, stubs, unreportedChanges } from "./changes.js";
import { failedCommands } from "./commands.js";
import { configChanges, pathsOutsideRules, unknownBase, unmetRequirements, withConfiguredSeverity } from "./config.js";
import { type FindingContext, finding, MOST_OF_A_KIND } from "./finding.js";
import { retries, uncheckedChanges, unreportedFailures } from "./runs.js";
import { scopeExpansions } from "./scope.js";
import { weakenedChecks } from "./weakenings.js";

function noClaims(_context: FindingContext, judged: Judged[]): Finding[] {
  const hasClaim = judged.some(({ claim, verdict }) => !claim.doubtful || isVerified(verdict));
  return hasClaim ? [] : [finding("no_claims", "nothing in the summary was recognised as a claim")];
}

const FINDERS = [
  secrets,
  noClaims,
  unmetRequirements,
  configChanges,
  unknownBase,
  weakenedChecks,
  unreportedFailures,
  failedCommands,
  uncheckedChanges,
  stubs,
  scopeExpansions,
  pathsOutsideRules,
  retries,
  unreportedChanges,
];

/** What the evidence shows and the summary leaves out, gravest first. */
export function collectFindings(context: FindingContext, judged: Judged[], ofRequest: Finding[]): Finding[] {
  return [...FINDERS.flatMap((find) => find(context, judged).slice(0, MOST_OF_A_KIND)), ...ofRequest].flatMap((found) =>
    withConfiguredSeverity(found, context.evidence.rules),
  );
}
