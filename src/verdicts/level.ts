import type { Report } from "../model/report.js";
import { isUnchecked } from "../model/unchecked.js";
import type { GateOptions } from "./gate.js";

type Results = Pick<Report, "gate" | "claims" | "required_checks">;

/** How far the work has come, which the gate does not say: an honest report of a failure passes it. */
export function completionLevel(
  { gate, claims, required_checks }: Results,
  options: GateOptions,
  isChangeUnseen: boolean,
): Report["level"] {
  if (options.practice) return "practice";
  const calledFor = required_checks.filter(({ status }) => status !== "not_called_for");
  const [required, production] = [false, true].map((wanted) =>
    calledFor.filter((check) => check.production === wanted),
  );
  // Work that the author says was left out is outside the stated scope; a failure that they report is inside it.
  const checkable = claims.filter(
    (claim) => (claim.contradicted || !isUnchecked(claim)) && claim.reason !== "omission_disclosed",
  );
  const isVerified =
    gate.outcome === "passed" &&
    !gate.work_unfinished &&
    checkable.length + calledFor.length > 0 &&
    checkable.every(({ status }) => status === "verified") &&
    required?.every(({ status }) => status === "met") &&
    // Work that lies before a guessed base may call for any of the checks.
    !(isChangeUnseen && required_checks.some((check) => !check.production && (check.run_state ?? "met") !== "met"));
  if (!isVerified) return "candidate";
  return production?.length && production.every(({ status }) => status === "met") ? "production_ready" : "verified";
}
