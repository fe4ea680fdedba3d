/** What shows that tests fail without a change and pass with it: a receipt of `prove`, or two runs in a log. */
import { roleOf } from "../../evidence/file-roles.js";
import { editsSince, isFresh, observationAt } from "../../evidence/freshness.js";
import type { Evidence } from "../../evidence/index.js";
import { countAddedTests } from "../../evidence/inspection/index.js";
import { rerunsFailures } from "../../evidence/runs/reach.js";
import { type Run, totalCounts } from "../../evidence/runs/run.js";
import { safeCommandOf } from "../../evidence/safe-command.js";
import { REASONS } from "../../model/catalogue.js";
import type { ChangedFile } from "../../model/changes.js";
import type { ChangeClaim } from "../../model/claim.js";
import type { Proof } from "../../model/proof.js";
import type { Citation, NextCheck } from "../../model/report.js";
import { code, listed } from "../../text/quoting.js";
import { rememberedFor } from "../../text/remembered.js";
import { citeRun, citeStep, describeRun, namedDirectory } from "../citations.js";
import { localCheck } from "../next-check.js";
import type { AuditContext, Verdict } from "../verdict.js";

/** One time that the tests ran on the code without the change. */
export interface Trial extends Pick<Proof, "failed_on"> {
  failed: boolean;
  /** The tests that failed, where the runner names them. */
  tests: string[];
  /** It was made by `prove`, which ran the very tests that pass now. */
  isExact: boolean;
  explanation: string;
  evidence: Citation[];
}

export const failuresOf = (run: Run): string[] =>
  run.reports.flatMap(({ failures }) => failures.map(({ name }) => name));

export function changedTests({ changed }: Evidence): ChangedFile[] {
  return changed.filter((file) => roleOf(file.path) === "test" || countAddedTests(file).added.length > 0);
}

export function addedTests(files: ChangedFile[]): string[] {
  return files.flatMap((file) => countAddedTests(file).added).filter((name) => name !== "");
}

export function freshPasses(evidence: Evidence): Run[] {
  return evidence.runs.filter(
    (run) => run.kind === "test" && run.result === "passed" && !run.remote && !run.stashed && isFresh(run, evidence),
  );
}

/** The latest fresh receipt of `prove` for each command. */
function ofReceipts(evidence: Evidence): Trial[] {
  const latest = new Map(
    evidence.steps.filter(({ event }) => event.receipt?.proof).map((step) => [step.event.command, step]),
  );
  return [...latest.values()].flatMap((step): Trial[] => {
    const { result, base = "", tests = [], failed_on } = step.event.receipt?.proof ?? {};
    const failed = result === "proved";
    // Against a later base, the old code may already have held the fix.
    const passed = result === "passes_without_change" && base === (evidence.repository?.base.commit ?? base);
    if (!(failed || passed) || !isFresh({ ...observationAt(step.order, evidence), kind: "test", step }, evidence))
      return [];
    const what = tests.length > 0 ? listed(tests, 2) : code(step.event.command);
    const how = failed_on === "missing_name" ? ", only because a new name is missing there," : "";
    const explanation = `\`claim-audit prove\` showed that ${what} ${failed ? "fails" : "passes"} on the code of ${base.slice(0, 7)}${how} and passes now`;
    return [{ failed, failed_on, tests, isExact: true, explanation, evidence: [citeStep(step, explanation)] }];
  });
}

function ofRuns(pass: Run, evidence: Evidence): Trial[] {
  const trial = (run: Run, explanation: string): Trial[] => [
    {
      failed: run.result === "failed",
      tests: failuresOf(run),
      isExact: false,
      explanation,
      evidence: [citeRun(run), citeRun(pass)],
    },
  ];
  const earlier = evidence.runs.filter(
    (run) => run.kind === "test" && !run.remote && (run.order < pass.order || run.stashed),
  );
  return earlier
    .slice(-MOST_RUNS)
    .toReversed()
    .flatMap((run) => {
      if (run.result === "passed")
        return isOldCodeWithNewTests(run, pass, evidence) ? trial(run, `without the change, ${describeRun(run)}`) : [];
      const hasFailingTest =
        run.result === "failed" && run.reports.some(({ failures, counts }) => failures.length > 0 || counts.failed);
      if (!hasFailingTest || !rerunsFailures(pass, run)) return [];
      const isFixedInSource =
        run.stashed || editsSince(run, evidence, pass.order).some(({ path }) => roleOf(path) === "source");
      return isFixedInSource
        ? trial(
            run,
            `${listed(failuresOf(run), 2) || code(run.command)} failed before the edit; now ${describeRun(pass)}`,
          )
        : [];
    });
}

const MOST_RUNS = 50;

/** A stash may take the new tests away too, so the run has to show that they were among those that ran. */
function isOldCodeWithNewTests(run: Run, pass: Run, evidence: Evidence): boolean {
  const edits = evidence.edits.filter(({ ok, by }) => ok && by !== "output");
  const firstFix = edits.find(({ path, filesUnknown }) => filesUnknown || roleOf(path) === "source")?.order ?? 0;
  const lastTestEdit = edits.findLast(({ path }) => roleOf(path) === "test")?.order ?? Infinity;
  if (run.order < lastTestEdit || !(run.stashed || run.order < firstFix) || run.command !== pass.command) return false;
  const [then, now] = [run, pass].map(({ reports }) => totalCounts(reports).passed);
  return then !== undefined && then === now && (!run.stashed || addedTests(changedTests(evidence)).length > 0);
}

/** The most telling first. */
export const trialsOf: (evidence: Evidence) => Trial[] = rememberedFor((evidence) => {
  const passes = freshPasses(evidence).slice(-10).toReversed();
  return [...ofReceipts(evidence), ...passes.flatMap((pass) => ofRuns(pass, evidence))];
});

export function onTrial({ explanation, evidence }: Trial, reason: Verdict["reason"]): Verdict {
  return { reason, explanation, evidence };
}

/** `prove`, with the test command that the log holds if that is known to be safe. Undefined where no test changed. */
export function suggestProve(evidence: Evidence): NextCheck | undefined {
  if (changedTests(evidence).length === 0) return undefined;
  if (trialsOf(evidence).some(({ failed, isExact }) => isExact && !failed))
    return localCheck("Write a test that fails without the fix");
  const next = localCheck("Check with `claim-audit prove` that the changed tests fail without the fix");
  const step = evidence.runs.findLast((run) => run.kind === "test" && !run.remote)?.step;
  const logged = step && safeCommandOf(step);
  const base =
    evidence.repository?.base.how === "given" ? ` --base ${evidence.repository.base.commit?.slice(0, 12)}` : "";
  if (step && logged && /^[\w./-]+ |^[\w./-]+$/.test(logged) && !/[|&;<>]/.test(logged))
    return { ...next, command: `claim-audit prove${base} -- ${logged}`, cwd: namedDirectory(step.cwd) };
  return next;
}

/** "Fixed X in `a.ts`" reports an edit. A proof settles what the diff alone could not show. */
export function withProof(verdict: Verdict, claim: ChangeClaim, { evidence, claims }: AuditContext): Verdict {
  const { outcome } = REASONS[verdict.reason];
  if (!claim.fixes || (outcome !== "verified" && outcome !== "partial" && verdict.reason !== "nothing_to_look_for"))
    return verdict;
  const proof = trialsOf(evidence).find(({ failed, failed_on }) => failed && failed_on !== "missing_name");
  const missed = trialsOf(evidence).find(({ failed, isExact }) => isExact && !failed);
  if (!proof)
    return {
      ...verdict,
      ...(missed && onTrial(missed, "not_exercised")),
      next: suggestProve(evidence) ?? verdict.next,
    };
  const namesNothing = claim.names.length + claim.values.length + claim.anchors.paths.length === 0;
  const isOnlyFix =
    claims.filter(
      (other) => (other.kind === "change" && other.fixes) || (other.kind === "behavior" && other.about === "fix"),
    ).length === 1;
  if (!isOnlyFix || (outcome !== "verified" && !namesNothing)) return verdict;
  const cited = [...proof.evidence, ...(verdict.evidence ?? [])];
  return { ...onTrial(proof, "failed_then_passed"), files: verdict.files, evidence: cited };
}
