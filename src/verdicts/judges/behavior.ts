import { usesMock } from "../../evidence/changes/extent.js";
import { holds, identifierOf } from "../../evidence/changes/names.js";
import { stemsIn } from "../../evidence/changes/words.js";
import { roleOf } from "../../evidence/file-roles.js";
import type { Evidence } from "../../evidence/index.js";
import { isFiltered, selectsFile } from "../../evidence/runs/reach.js";
import type { Run } from "../../evidence/runs/run.js";
import type { ChangedFile } from "../../model/changes.js";
import { type BehaviorClaim, isDisclosure } from "../../model/claim.js";
import { code, listed } from "../../text/quoting.js";
import { stem } from "../../text/stems.js";
import { mockedOnly } from "../checks/run-verdicts.js";
import { citeFile, citeRun, describeRun } from "../citations.js";
import { decide, disclosedOmission } from "../decide.js";
import { localCheck } from "../next-check.js";
import { type AuditContext, but, type Verdict } from "../verdict.js";
import { judgePreExisting } from "./pre-existing.js";
import { addedTests, changedTests, freshPasses, onTrial, suggestProve, type Trial, trialsOf } from "./proof.js";

const EXERCISE = localCheck("Run a test or reproduction that covers this behavior");

/** Whether a test's name is about what the claim says. */
function isTiedTo({ topic, anchors, outcomes }: BehaviorClaim, name: string): boolean {
  const own = new Set(stemsIn(name));
  if (outcomes && !outcomes.some((word) => own.has(stem(word)))) return false;
  const isNamed = (symbol: string): boolean =>
    identifierOf(symbol).length > 3 && name.toLowerCase().includes(identifierOf(symbol).toLowerCase());
  return anchors.symbols.some(isNamed) || topic.filter((word) => own.has(stem(word))).length >= 2;
}

function testsRunBy(pass: Run, evidence: Evidence): ChangedFile[] {
  return changedTests(evidence).filter((file) => !isFiltered(pass) || selectsFile(pass, file.path));
}

/** "The new test fails without the fix." */
function judgeFailsWithout(evidence: Evidence): Verdict {
  const added = addedTests(changedTests(evidence));
  const files = changedTests(evidence).map(({ path }) => path.slice(path.lastIndexOf("/") + 1));
  const isOfNewTest = ({ tests, failed_on }: Trial): boolean =>
    added.length === 0 ||
    tests.length === 0 ||
    failed_on === "missing_name" ||
    tests.some((name) =>
      [...added.map((own) => own.replace(/[%$].*/, "")), ...files.filter((file) => name.endsWith(file))].some((own) =>
        name.includes(own),
      ),
    );
  const trials = trialsOf(evidence);
  const exact = trials.filter(({ isExact }) => isExact);
  const telling = exact.length > 0 ? exact : trials;
  const red = telling.find((trial) => trial.failed && isOfNewTest(trial));
  if (red) return onTrial(red, "failed_then_passed");
  const [green, other] = [telling.find(({ failed }) => !failed), exact.find(({ failed }) => failed)];
  const next = suggestProve(evidence) ?? EXERCISE;
  if (green) return { ...onTrial(green, "passes_without_change"), next };
  if (other)
    return but(onTrial(other, "failed_then_passed"), "narrower_run", `${listed(added, 2)} was not among the failures`);
  return { reason: "no_baseline", explanation: "no run shows the tests on the code without the change", next };
}

/** What the tests that pass now show of the claim. */
function byTests(claim: BehaviorClaim, { evidence, weakenings }: AuditContext): Verdict | undefined {
  const trials = trialsOf(evidence);
  const isOnlyFix = claim.about === "fix" && !claim.several;
  const red = trials.find(
    ({ failed, failed_on, tests }) =>
      failed && ((isOnlyFix && failed_on !== "missing_name") || tests.some((name) => isTiedTo(claim, name))),
  );
  if (red?.isExact) return onTrial(red, "failed_then_passed");
  const green = claim.about === "fix" ? trials.find(({ failed, isExact }) => isExact && !failed) : undefined;
  if (green) return { ...onTrial(green, "not_exercised"), next: suggestProve(evidence) };
  const shown = red ? onTrial(red, "failed_then_passed") : byTiedTest(claim, evidence);
  // A test that was bent on the way to passing shows nothing.
  const bent = weakenings.find(({ affects, inCi }) => affects.includes("test") && !inCi);
  if (!shown || !bent) return shown;
  return { ...but(shown, "weakened_check", `${code(bent.path)} ${bent.detail}`), next: suggestProve(evidence) };
}

function byTiedTest(claim: BehaviorClaim, evidence: Evidence): Verdict | undefined {
  for (const pass of freshPasses(evidence).toReversed()) {
    const names = [...pass.reports.flatMap(({ passes }) => passes), ...addedTests(testsRunBy(pass, evidence))];
    const tied = names.find((name) => isTiedTo(claim, name));
    if (!tied) continue;
    const explanation = `the test ${code(tied)} is tied to it, and ${describeRun(pass)}`;
    const next = claim.about === "fix" ? suggestProve(evidence) : undefined;
    return { reason: "exercised", explanation, evidence: [citeRun(pass)], next };
  }
  return undefined;
}

/** A claim about a real service, where no run is known to have used one. */
function byMocks(evidence: Evidence): Verdict | undefined {
  for (const pass of freshPasses(evidence).toReversed()) {
    const mock = testsRunBy(pass, evidence).find(usesMock);
    if (mock || pass.services === "mocked") return mockedOnly(pass, mock);
  }
  return undefined;
}

function byEdit(claim: BehaviorClaim, evidence: Evidence): Verdict {
  const next = (claim.about === "fix" && suggestProve(evidence)) || EXERCISE;
  const sources = evidence.changed.filter((file) => roleOf(file.path) !== "test");
  const edited =
    sources.find((file) => claim.anchors.symbols.some((symbol) => holds(file, symbol))) ??
    sources.findLast((file) => roleOf(file.path) === "source") ??
    sources[0];
  if (!edited) return decide({ what: "test or reproduction that is tied to it", isOutOfSight: true, next }, evidence);
  const explanation = `${code(edited.path)} was edited, but no test or reproduction in the evidence is tied to this`;
  return { reason: "not_exercised", explanation, evidence: [citeFile(edited)], next };
}

export function judgeBehavior(claim: BehaviorClaim, context: AuditContext): Verdict {
  const { evidence } = context;
  if (claim.about === "pre_existing") return judgePreExisting(claim, evidence);
  if (isDisclosure(claim)) return disclosedOmission(EXERCISE);
  if (claim.about === "fails_without") return judgeFailsWithout(evidence);
  const lacksRealRun = claim.real && !freshPasses(evidence).some(({ services }) => services === "real");
  return (lacksRealRun ? byMocks(evidence) : byTests(claim, context)) ?? byEdit(claim, evidence);
}
