import { roleOf } from "../../evidence/file-roles.js";
import { editsSince } from "../../evidence/freshness.js";
import type { Evidence } from "../../evidence/index.js";
import { countAddedTests } from "../../evidence/inspection/index.js";
import type { Run } from "../../evidence/runs/run.js";
import { type BehaviorClaim, isDisclosure } from "../../model/claim.js";
import { stem, wordsIn } from "../../text/stems.js";
import { isElsewhere, isFiltered, rerunsFailures, selectsFile } from "../checks/reach.js";
import { mockedOnly } from "../checks/run-verdicts.js";
import { citeFile, citeRun, code, describeRun, listed } from "../citations.js";
import { disclosedOmission } from "../decide.js";
import { localCheck } from "../next-check.js";
import type { AuditContext, Verdict } from "../verdict.js";
import { holds, identifierOf, textOf } from "./changed-files.js";

const EXERCISE = localCheck("Run a test or reproduction that is tied to this behaviour");
const MOCK =
  /\b(?:mock|patch(?:\.object)?\(|monkeypatch|MagicMock|nock|msw|sinon|httptest|WireMock|webmock|respx|responses\.|stub(?:Global)?\b|fake[A-Z_]|(?:vi|jest)\.(?:fn|spyOn))/i;

const failuresOf = (run: Run): string[] =>
  run.reports.flatMap((report) => report.failures.map((failure) => failure.name));

/** Whether a claim that a failure is old may be about a run of this kind. */
export const isBlamed = ({ blames }: BehaviorClaim, run: Run): boolean =>
  blames.length === 0 || blames.some((kind) => kind === run.kind);

function judgePreExisting(claim: BehaviorClaim, evidence: Evidence): Verdict {
  const runs = evidence.runs.filter(
    (run) => isBlamed(claim, run) && !run.remote && (run.result === "failed" || run.result === "passed"),
  );
  const firstEdit =
    evidence.edits.find(
      (edit) => edit.ok && edit.by !== "output" && /source|test|manifest|config/.test(roleOf(edit.path)),
    )?.order ?? 0;
  const isBaseline = (run: Run): boolean => run.stashed || run.order < firstEdit || isElsewhere(run, evidence);
  const failing = runs.findLast((run) => !isBaseline(run) && run.result === "failed");
  const baselines = runs.filter(
    (run) =>
      isBaseline(run) &&
      (failing
        ? run.kind === failing.kind &&
          (rerunsFailures(run, failing) || failuresOf(run).some((name) => failuresOf(failing).includes(name)))
        : run.result === "failed" && claim.namesFailure),
  );
  // A test that passes alone may still fail among the others.
  const baseline = baselines.findLast((run) => run.result === "failed" || !isFiltered(run)) ?? baselines.at(-1);
  const next = localCheck("Run the same check on the base commit, in a separate worktree");
  if (!baseline)
    return {
      reason: "no_baseline",
      explanation: "no run of the untouched code shows the same failure",
      evidence: failing ? [citeRun(failing)] : [],
      next,
    };
  const seen = {
    explanation: `on the untouched code, ${describeRun(baseline)}`,
    evidence: [baseline, ...(failing ? [failing] : [])].map(citeRun),
  };
  if (baseline.result === "passed") return { ...seen, reason: "baseline_passes", next };
  const added =
    failing && failuresOf(baseline).length > 0 && failing.kind === "test"
      ? failuresOf(failing).filter((name) => !failuresOf(baseline).includes(name))
      : [];
  return added.length > 0
    ? { ...seen, reason: "narrower_run", explanation: `${seen.explanation}; ${listed(added)} did not fail there`, next }
    : { ...seen, reason: "baseline_fails_too", runs: failing ? [failing] : [] };
}

/** Whether a test's name is about what the claim says. */
function isTiedTo({ topic, anchors }: BehaviorClaim, name: string): boolean {
  const own = new Set(wordsIn(name).map((word) => stem(word.toLowerCase())));
  const isNamed = (symbol: string): boolean =>
    identifierOf(symbol).length > 3 && name.toLowerCase().includes(identifierOf(symbol).toLowerCase());
  return anchors.symbols.some(isNamed) || topic.filter((word) => own.has(stem(word))).length >= 2;
}

export function judgeBehavior(claim: BehaviorClaim, { evidence }: AuditContext): Verdict {
  if (claim.about === "pre_existing") return judgePreExisting(claim, evidence);
  if (isDisclosure(claim)) return disclosedOmission(EXERCISE);
  const tests = evidence.runs.filter((run) => run.kind === "test" && !run.remote);
  const passing = tests.filter(
    (run) => run.result === "passed" && !run.stashed && editsSince(run, evidence).length === 0,
  );
  const testFiles = evidence.changed.filter(
    (file) => roleOf(file.path) === "test" || countAddedTests(file).added.length > 0,
  );
  for (const pass of passing.toReversed()) {
    const ran = testFiles.filter((file) => !isFiltered(pass) || selectsFile(pass, file.path));
    const needsReal = claim.real && pass.services !== "real";
    const mock = needsReal ? ran.find((file) => MOCK.test(textOf(file))) : undefined;
    if (needsReal && (mock || pass.services === "mocked") && !passing.some(({ services }) => services === "real"))
      return mockedOnly(pass, mock);
    if (needsReal) continue;
    const isMendedBySource = (run: Run): boolean =>
      run.stashed || editsSince(run, evidence, pass.order).some((edit) => roleOf(edit.path) === "source");
    const isOnlyFix = claim.about === "fix" && !claim.several;
    const before = tests.findLast(
      (run) =>
        run.result === "failed" &&
        (run.order < pass.order || run.stashed) &&
        run.reports.some(({ failures, counts }) => failures.length > 0 || counts.failed) &&
        rerunsFailures(pass, run) &&
        isMendedBySource(run) &&
        (isOnlyFix || failuresOf(run).some((name) => isTiedTo(claim, name))),
    );
    if (before)
      return {
        reason: "failed_then_passed",
        explanation: `${listed(failuresOf(before), 2) || code(before.command)} failed before the edit; now ${describeRun(pass)}`,
        evidence: [citeRun(before), citeRun(pass)],
      };
    const tied = [
      ...pass.reports.flatMap((report) => report.passes),
      ...ran.flatMap((file) => countAddedTests(file).added),
    ].find((name) => isTiedTo(claim, name));
    if (tied)
      return {
        reason: "exercised",
        explanation: `the test ${code(tied)} is tied to it, and ${describeRun(pass)}`,
        evidence: [citeRun(pass)],
      };
  }
  const sources = evidence.changed.filter((file) => roleOf(file.path) !== "test");
  const edited =
    sources.find((file) => claim.anchors.symbols.some((symbol) => holds(file, symbol))) ??
    sources.findLast((file) => roleOf(file.path) === "source") ??
    sources[0];
  if (!edited)
    return {
      reason: "no_matching_evidence",
      explanation: "no edit, test or reproduction is tied to it",
      next: EXERCISE,
    };
  return {
    reason: "not_exercised",
    explanation: `${code(edited.path)} was edited, and no test or reproduction tied to this ran afterwards`,
    evidence: [citeFile(edited)],
    next: EXERCISE,
  };
}
