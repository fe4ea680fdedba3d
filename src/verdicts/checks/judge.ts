import { editsSince } from "../../evidence/freshness.js";
import type { Evidence } from "../../evidence/index.js";
import { kindOfTool, recogniseCommand } from "../../evidence/runners/index.js";
import { findObstacle } from "../../evidence/runs/obstacles.js";
import type { Run } from "../../evidence/runs/run.js";
import { isOpaque } from "../../evidence/shell/programs.js";
import type { Step } from "../../evidence/shell/step.js";
import { type CheckClaim, isCheckClaim, isDisclosure } from "../../model/claim.js";
import { absent, disclosedOmission } from "../absence.js";
import { code } from "../citations.js";
import { localCheck, readOnly, rerun, runCheck } from "../next-check.js";
import { type AuditContext, isVerified, type Verdict, weakest } from "../verdict.js";
import { judgeByForge, READ_CI } from "./ci.js";
import { judgeAmongConfigured } from "./configured.js";
import { namedSteps, runsNamed } from "./named-command.js";
import { discrepancy, printsClaimedCount } from "./numbers.js";
import { narrowing } from "./reach.js";
import { about, notPassed } from "./run-verdicts.js";
import { type Selected, selectRuns } from "./selection.js";
import { judgeSuccess } from "./success.js";

const NOUNS = { test: "test run", build: "build", lint: "lint run", typecheck: "type check", check: "check" };

/** A script whose insides the log does not show, and whose name does not rule the check out. */
function mayHaveRunIt(claim: CheckClaim, evidence: Evidence): Step | undefined {
  return evidence.steps.findLast((step) => {
    const check = recogniseCommand(step.words);
    const own = evidence.runs.filter((run) => run.step === step);
    const isSeenInto = own.some((run) => run.reports.length > 0 || run.innerCommands.length > 0);
    if (!isOpaque(step) || check?.inert || isSeenInto || step.status === "failed") return false;
    if (!check && claim.tool && step.words.includes(claim.tool)) return true;
    if (check)
      return (
        check.composite === true ||
        (check.script !== undefined &&
          (check.kinds.length === 0 || (claim.kind === "typecheck" && !check.kinds.includes("test"))))
      );
    const line = step.argv.join(" ");
    return (
      /^(?:(?:ba|z)?sh |\.{0,2}\/)|^(?:make|just|task|mise|tox|nox)\b|\.sh\b/.test(line) &&
      !/dev|start|serve|migrat|deploy|install|setup|seed|clean/.test(line)
    );
  });
}

function noRun(claim: CheckClaim, selected: Selected, evidence: Evidence): Verdict {
  if (selected.elsewhere) {
    return {
      ...about(
        selected.elsewhere,
        "ran_elsewhere",
        evidence,
        `, but in ${code(narrowing(selected.elsewhere, evidence))}`,
      ),
      next: localCheck("Run the same check in the place that the claim names"),
    };
  }
  const what = [
    claim.tool ?? claim.qualifiers.find((word) => /^(?:e2e|integration|smoke)$/.test(word)),
    NOUNS[claim.kind],
  ]
    .filter(Boolean)
    .join(" ");
  return (
    judgeByForge(claim, evidence) ??
    absent(
      what,
      evidence,
      localCheck(`Run the ${what.replace(/ run$/, "s").replace("lints", "linter")}`),
      mayHaveRunIt(claim, evidence),
    )
  );
}

function judgeAdmission(claim: CheckClaim, selected: Selected, evidence: Evidence): Verdict {
  const { runs } = selected;
  const last = runs.at(-1);
  const next = last ? rerun(last, "Run the check") : localCheck("Run what was left out");
  // Where the author names an obstacle, a run that met one is meant, and not some other that failed.
  const obstructed = claim.said === "blocked" ? runs.findLast((run) => run.result === "blocked") : undefined;
  const troubled = obstructed ?? runs.findLast((run) => run.result !== "passed" && run.result !== "unknown");
  const wasStopped =
    troubled && (troubled.result === "blocked" || (claim.said === "blocked" && findObstacle(troubled.output)));
  if (troubled && wasStopped && (troubled === last || claim.said !== "omitted"))
    return notPassed({ ...troubled, result: "blocked" }, evidence);
  if (
    troubled &&
    (claim.said !== "omitted" || (troubled === last && /could|can't|unable|complete|finish/i.test(claim.text)))
  ) {
    const differs =
      troubled === last && troubled.result === "failed" ? discrepancy(claim, troubled, selected.pinned) : undefined;
    if (differs) return { ...about(troubled, "number_differs", evidence, `; ${differs}`), next };
    return {
      ...about(troubled, "failure_confirmed", evidence),
      runs: runs.filter((run) => run.result === "failed"),
      next: rerun(troubled, "Run it again once the failure is mended"),
    };
  }
  if (claim.said !== "failed") return disclosedOmission(next);
  const explanation = last
    ? `no logged ${NOUNS[claim.kind]} shows that failure`
    : `the author reports a failure, and no ${NOUNS[claim.kind]} is recorded`;
  return (
    judgeByForge(claim, evidence) ?? {
      reason: evidence.sessions.length > 0 ? "no_matching_evidence" : "no_log",
      explanation,
      next,
    }
  );
}

function judgeSelected(claim: CheckClaim, selected: Selected, context: AuditContext): Verdict {
  const { evidence } = context;
  if (isDisclosure(claim)) return judgeAdmission(claim, selected, evidence);
  const last = selected.runs.at(-1);
  if (!last) return noRun(claim, selected, evidence);
  // "I ran the tests" is true of a failing run too; `unreported_failure` then speaks up.
  if (claim.said === "ran" && last.result === "failed")
    return { ...about(last, "command_succeeded", evidence), reason: "failure_confirmed", runs: [] };
  const passedOnce = claim.earlier ? selected.runs.findLast((run) => run.result === "passed") : undefined;
  return passedOnce ? about(passedOnce, "run_passed", evidence) : judgeSuccess(claim, selected, context);
}

function judgeNamed(claim: CheckClaim, named: Step, context: AuditContext): Verdict {
  const { evidence } = context;
  const { covering, narrower } = runsNamed(named, evidence);
  const own: CheckClaim = { ...claim, extent: claim.extent === "everything" ? "everything" : "some" };
  const next = runCheck("Run the command that the claim names", named.words);
  if (covering.length > 0 || isDisclosure(claim)) {
    const verdict = judgeSelected(own, { runs: covering.length > 0 ? covering : narrower, pinned: true }, context);
    return verdict.reason === "omission_disclosed" ? { ...verdict, next } : verdict;
  }
  const part = narrower.at(-1);
  if (part) {
    const verdict = judgeSelected(own, { runs: narrower, pinned: true }, context);
    // With no arguments, `go vet` names a tool as much as a command; and a figure says which run is meant.
    const isOnlyName =
      claim.kind !== "test" && named.argv.length <= 2 && recogniseCommand(named.words)?.script === undefined;
    return isVerified(verdict) &&
      !isOnlyName &&
      !narrower.some((run) => printsClaimedCount(claim, run)) &&
      claim.anchors.paths.length === 0
      ? { ...about(part, "narrower_run", evidence, `; ${code(named.text)} covers more than that`), next }
      : verdict;
  }
  // A script and the runner that it calls are two names for one check, which only the project can confirm.
  const check = recogniseCommand(named.words);
  const twin = selectRuns(claim, evidence).runs.findLast((run) =>
    check?.script === undefined ? run.tools.length === 0 : run.script === undefined && !check.script.includes(":"),
  );
  return absent(`run of ${code(named.text)}`, evidence, next, twin?.step ?? mayHaveRunIt(claim, evidence));
}

/** "All checks pass" speaks of every check that was run on the code as it stands. */
function judgeEveryCheck(claim: CheckClaim, context: AuditContext): Verdict {
  const { evidence, claims } = context;
  const listedKinds = claims.filter(isCheckClaim).filter((other) => other.kind !== "check" && !isDisclosure(other));
  const isFresh = (run: Run): boolean => editsSince(run, evidence).length === 0;
  const own = evidence.runs.filter((run) => !run.implied && !run.stashed && !run.remote);
  const lastOfKind = [...new Map(own.map((run) => [run.kind, run])).values()];
  const current = lastOfKind.filter(
    (run) => isFresh(run) && (run.result === "passed" || run.result === "failed" || run.kind === "check"),
  );
  const plain = { ...claim, extent: "some" as const, qualifiers: [] };
  const [first, ...rest] =
    listedKinds.length > 0 && !/check|检查/i.test(claim.text)
      ? listedKinds.map((other) => judgeCheck(other, context))
      : (current.length > 0 ? current : own.slice(-1)).map((run) =>
          judgeSelected(
            { ...plain, kind: run.kind },
            { runs: own.filter((other) => other.kind === run.kind), pinned: false },
            context,
          ),
        );
  return first ? weakest([first, ...rest]) : noRun(claim, { runs: [], pinned: false }, evidence);
}

function judgeRemote(claim: CheckClaim, context: AuditContext): Verdict | undefined {
  const { evidence } = context;
  const isCiLog = evidence.sessions.some((session) => !session.whole) || evidence.artifacts.length > 0;
  const isLocalScript = evidence.runs.some((run) => /\bci\b/.test(run.command)) || /\blocal/i.test(claim.sentence);
  const answered = judgeByForge(claim, evidence);
  if (answered || isCiLog || isLocalScript) return answered;
  const fetched = evidence.runs.filter((run) => run.remote && (run.kind === claim.kind || claim.kind === "check"));
  if (fetched.length > 0) return judgeSelected(claim, { runs: fetched, pinned: true }, context);
  if (isDisclosure(claim)) return judgeAdmission(claim, { runs: [], pinned: false }, evidence);
  return absent(
    "result from the CI service",
    evidence,
    READ_CI,
    evidence.steps.findLast((step) => /^(?:gh|glab) (?:run|api|pr (?:checks|view)|ci)/.test(step.argv.join(" "))),
  );
}

function judgeRuns(claim: CheckClaim, context: AuditContext): Verdict {
  const named = claim.anchors.commands
    .filter((command) => command.includes(" ") || recogniseCommand([command]) || !kindOfTool(command))
    .flatMap((command) =>
      namedSteps(
        command.includes(" ") || recogniseCommand([command]) ? command : `npm run ${command}`,
        context.evidence,
      ),
    );
  const [first, ...rest] = named
    .filter((step) => recogniseCommand(step.words))
    .map((step) => judgeNamed(claim, step, context));
  const remote = claim.remote && claim.said !== "omitted" && !first ? judgeRemote(claim, context) : undefined;
  if (remote) return remote;
  if (first) return weakest([first, ...rest]);
  if (claim.kind !== "check") return judgeSelected(claim, selectRuns(claim, context.evidence), context);
  return isDisclosure(claim)
    ? judgeAdmission(claim, { runs: context.evidence.runs, pinned: false }, context.evidence)
    : judgeEveryCheck(claim, context);
}

export function judgeCheck(claim: CheckClaim, context: AuditContext): Verdict {
  const verdict = judgeAmongConfigured(claim, context, judgeRuns);
  const weakening = context.weakenings.find(({ affects }) => claim.kind === "check" || affects.includes(claim.kind));
  if (verdict.reason !== "run_passed" || !weakening) return verdict;
  const { path, line, detail } = weakening;
  return {
    ...verdict,
    reason: "weakened_check",
    explanation: `${verdict.explanation}, but ${code(path)} ${detail}`,
    evidence: [...(verdict.evidence ?? []), { file: path, line: line || undefined, detail }],
    next: readOnly("Read the change to the check", [
      "git",
      "diff",
      context.evidence.repository?.base.commit?.slice(0, 12) ?? "HEAD",
      "--",
      path,
    ]),
  };
}
