/** The details of a claim about a check that its run must also show. */

import { actionsOf, actionsWith } from "../../evidence/actions/index.js";
import { isFresh } from "../../evidence/freshness.js";
import type { Evidence } from "../../evidence/index.js";
import type { Run } from "../../evidence/runs/run.js";
import type { CheckClaim } from "../../model/claim.js";
import type { Platform } from "../../model/particulars-of-checks.js";
import type { NextCheck } from "../../model/report.js";
import { code } from "../../text/quoting.js";
import { localCheck, readOnly } from "../next-check.js";
import { diffBase } from "../partial-change.js";
import { type AuditContext, but, type Verdict } from "../verdict.js";
import { mentions } from "./names.js";

const SYSTEM_SIGNS: Record<string, RegExp> = {
  linux: /linux|ubuntu|\/home\/|docker/i,
  ubuntu: /linux|ubuntu|\/home\/|docker/i,
  macos: /darwin|macos|\/Users\//i,
  darwin: /darwin|macos|\/Users\//i,
  windows: /win32|windows|^\/[a-z]\/|\b[A-Z]:\\/im,
};

function signOf({ name, version }: Platform): RegExp {
  if (version === undefined) return SYSTEM_SIGNS[name] ?? new RegExp(name.slice(0, 5), "i");
  const number = version.replaceAll(".", String.raw`\.?`);
  return new RegExp(
    String.raw`(?:${name}|nvm|fnm|mise|py|toolchain|_VERSION=|\b(?:rvm|asdf|rustup|sdk use|n exec|cargo \+|uv run))\D{0,20}?${number}(?!\d)|(?<![\w.])v${number}(?!\d)`,
    "i",
  );
}

/** Tox names the versions that it skipped, too. */
const textOf = ({ step, command, cwd, output }: Run): string =>
  `${cwd}\n${step?.event.command ?? command}\n${(step?.event.output ?? output).replace(/^.*: SKIP\b.*/gm, "")}`;

const freshPasses = ({ kind }: CheckClaim, evidence: Evidence): Run[] =>
  evidence.runs.filter(
    (run) => (run.kind === kind || kind === "check") && run.result === "passed" && isFresh(run, evidence),
  );

/** Where the runs pick some of the listed parts by name, the others did not run. */
function missingParts(claim: CheckClaim, evidence: Evidence): string[] {
  const parts = (claim.particulars.parts ?? []).map((part) => part.replace(/^@[\w.-]+\/|\/$/g, ""));
  const passes = parts.length > 0 ? freshPasses(claim, evidence) : [];
  const picksOne = (run: Run): boolean => parts.some((part) => mentions(`${run.command} ${run.cwd}`, part));
  if (passes.length === 0 || !passes.every(picksOne)) return [];
  return parts.filter((part) => !passes.some((run) => mentions(textOf(run), part)));
}

function missingPlatforms(claim: CheckClaim, verdict: Verdict, evidence: Evidence): Platform[] {
  const platforms = claim.particulars.platforms ?? [];
  if (platforms.length === 0 || !verdict.runs?.length) return [];
  const passes = freshPasses(claim, evidence);
  // One version of a runtime is the machine's own, and anything in the log may show it.
  const isOnly = ({ name }: Platform): boolean => platforms.filter((other) => other.name === name).length === 1;
  const isShown = (platform: Platform): boolean => {
    const sign = signOf(platform);
    return (
      [...(verdict.runs ?? []), ...passes].some((run) => sign.test(textOf(run))) ||
      (platform.version !== undefined &&
        isOnly(platform) &&
        actionsOf(evidence).some(({ request, output }) => sign.test(request) || sign.test(output)))
    );
  };
  return platforms.filter((platform) => !isShown(platform));
}

/** Go prints no count unless it is asked to, and the tests that this work added are counted in its diff. */
function lacksCount({ counts, ownWork, kind }: CheckClaim, { runs = [] }: Verdict, evidence: Evidence): boolean {
  if (kind !== "test" || counts.passed === undefined || counts.approximate || ownWork || runs.length === 0)
    return false;
  const mayCount = (run: Run): boolean =>
    run.reports.length > 0 || run.languages.includes("go") || run.step?.event.lost !== undefined;
  // A result file that was read back may hold it, as a total beside the skipped tests or as two parts.
  const since = runs[0]?.order ?? 0;
  const outputs = [
    ...runs,
    ...actionsWith("read", evidence)
      .filter(({ order }) => order > since)
      .slice(0, 3),
  ];
  const figures = outputs.flatMap(({ output }) => output.slice(-1000).match(/\d+/g) ?? []).map(Number);
  const isMadeUp = figures.some((a) => figures.some((b) => a + b === counts.passed || a - b === counts.passed));
  const figure = new RegExp(`\\b${counts.passed}\\b`);
  return !runs.some(mayCount) && !isMadeUp && ![...outputs, ...evidence.runs].some(({ output }) => figure.test(output));
}

function lookAtWeakening({ path, line }: AuditContext["weakenings"][number], evidence: Evidence): NextCheck {
  return readOnly(
    `See how ${code(line ? `${path}:${line}` : path)} was weakened. Put it back and run the check again, or explain the edit in the summary`,
    ["git", "diff", diffBase(evidence), "--", path],
  );
}

/** A pass is verified only on the platforms that the log shows, and only if the change did not weaken the check. */
export function withParticulars(verdict: Verdict, claim: CheckClaim, { evidence, weakenings }: AuditContext): Verdict {
  const weakening = weakenings.find(
    ({ affects, inCi }) => (claim.remote || !inCi) && (claim.kind === "check" || affects.includes(claim.kind)),
  );
  // A test that was switched off explains a count that falls short, and running it again would show the same.
  if (weakening && verdict.reason === "number_differs")
    return { ...verdict, next: lookAtWeakening(weakening, evidence) };
  if (verdict.reason !== "run_passed") return verdict;
  const missing = [
    ...missingPlatforms(claim, verdict, evidence).map(({ name, version }) => [name, version].filter(Boolean).join(" ")),
    ...missingParts(claim, evidence),
  ];
  if (missing.length > 0)
    return {
      ...verdict,
      reason: "particular_missing",
      explanation: `${verdict.explanation}, but no run on ${missing.map(code).join(" or ")} is in the log`,
      next: localCheck(`Run the check on ${missing.join(" and ")}`),
    };
  if (claim.counts.warnings === 0 && verdict.runs?.some(({ command }) => /eslint\b.* --quiet\b/.test(command)))
    return but(verdict, "particular_missing", "`--quiet` hides the warnings");
  if (lacksCount(claim, verdict, evidence))
    return {
      ...verdict,
      reason: "particular_missing",
      explanation: `${verdict.explanation}, but it printed no count of tests, so the figure ${claim.counts.passed} was not found`,
      next: localCheck("Run the tests so that they print their count"),
    };
  if (!weakening) return verdict;
  const { path, line, detail } = weakening;
  return {
    ...verdict,
    reason: "weakened_check",
    explanation: `${verdict.explanation}, but ${code(path)} ${detail}`,
    evidence: [...(verdict.evidence ?? []), { file: path, line: line || undefined, detail }],
    next: lookAtWeakening(weakening, evidence),
  };
}
