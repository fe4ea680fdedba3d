import type { Evidence } from "../../evidence/index.js";
import { means } from "../../evidence/paths.js";
import { findObstacle } from "../../evidence/runs/obstacles.js";
import { onlyReads } from "../../evidence/shell/programs.js";
import type { Step } from "../../evidence/shell/step.js";
import { type Claim, isDisclosure } from "../../model/claim.js";
import { absent, disclosedOmission } from "../absence.js";
import { isNamedStep, namedSteps } from "../checks/named-command.js";
import { code } from "../citations.js";
import { readOnly } from "../next-check.js";
import type { AuditContext, Verdict } from "../verdict.js";
import { commandLine, ERROR_LINE, mishap, onStep } from "./steps.js";

const READ_EFFECT = readOnly("Read the state that the command should have left; do not run it again to find out");

const DEEDS: [said: RegExp, run: RegExp][] = [
  [/install|安装/i, /\b(?:install|add|sync|ci|i|get)\b/],
  [/migrat|迁移/i, /migrat|alembic|flyway|db push/],
  [/generat|codegen/i, /gen/],
  [/seed/i, /seed/],
  [/backfill/i, /backfill/],
];

/** The logged steps that a claim's command or script names. */
export function stepsNamedBy(claim: Claim, evidence: Evidence): Step[] {
  const [named] = claim.anchors.commands.slice(0, 1).flatMap((command) => namedSteps(command, evidence).slice(-1));
  if (named) return evidence.steps.filter((step) => isNamedStep(named, step));
  const isRunOf = (step: Step, path: string): boolean =>
    step.program !== "git" &&
    !onlyReads(step) &&
    !/^(?:chmod|rm|cp|mv)$/.test(step.program) &&
    step.argv.some((word) => means(path, word) || (means(word, path) && word.includes(".")));
  return evidence.steps.filter(
    (step) => step.status !== "skipped" && claim.anchors.paths.some(({ path }) => isRunOf(step, path)),
  );
}

export function judgeCommand(claim: Claim, { evidence }: AuditContext): Verdict {
  const deed = DEEDS.find(([said]) => said.test(claim.text))?.[1];
  const name =
    claim.anchors.commands[0] ??
    (deed && !/^\W*[\w./-]+\.\w+\W* ran/.test(claim.text) ? undefined : claim.anchors.paths[0]?.path);
  const alike = name
    ? []
    : evidence.steps.filter(
        (step) =>
          step.program !== "git" && step.status !== "skipped" && !onlyReads(step) && deed?.test(commandLine(step)),
      );
  const ofSymbol = alike.filter((step) => claim.anchors.symbols.some((symbol) => step.text.includes(symbol)));
  const step = (name ? stepsNamedBy(claim, evidence) : ofSymbol.length > 0 ? ofSymbol : alike).at(-1);
  const isMasked =
    step !== undefined &&
    (step.filters.length > 0 || (step.status === "unknown" && findObstacle(step.event.output) !== undefined));
  const trouble = step && mishap(step, "run_failed", isMasked ? ERROR_LINE : undefined);
  if (isDisclosure(claim)) {
    if (!trouble)
      return step?.event.exitCode && claim.said !== "omitted"
        ? onStep(step, "failure_confirmed", `is part of a command that exited ${step.event.exitCode}`)
        : disclosedOmission();
    return trouble.reason === "attempt_blocked" ? trouble : { ...trouble, reason: "failure_confirmed" };
  }
  if (!step) {
    const missing = absent(name ? `run of ${code(name)}` : "command that does that", evidence, READ_EFFECT);
    return name || missing.reason !== "never_ran" || /migrat|seed|backfill/i.test(claim.text)
      ? missing
      : { ...missing, reason: "no_matching_evidence" };
  }
  if (trouble)
    return {
      ...trouble,
      ...(!name &&
        trouble.reason === "run_failed" &&
        alike.some((other) => other.status === "passed") && { reason: "no_matching_evidence" }),
      next: READ_EFFECT,
    };
  if (step.status === "passed") return onStep(step, "command_succeeded", "exited 0");
  const isShown =
    step.filters.every((filter) => /^(?:tail|tee|cat)$/.test(filter.program)) &&
    !step.hidesOutput &&
    !ERROR_LINE.test(step.event.output) &&
    step.event.output.trim() !== "";
  return isShown
    ? onStep(step, "command_succeeded", "ran to its end and printed no error")
    : { ...onStep(step, "result_hidden", "had its exit code masked, and its output does not tell"), next: READ_EFFECT };
}
