import { nextSafeCheck } from "../chain/delivery.js";
import { leavesUndecided } from "../model/catalogue.js";
import type { Handoff } from "../model/handoff.js";
import { HANDOFF_FINDINGS, type HandoffFindingCode } from "../model/handoff-findings.js";
import type { NextCheck } from "../model/report.js";
import { counted, sentence } from "../text/phrases.js";
import { decideGate, type GateOptions } from "../verdicts/gate.js";
import { readOnly } from "../verdicts/next-check.js";

type Review = Pick<Handoff, "claims" | "findings" | "since">;

const spanned = (claims: Handoff["claims"]) => claims.map((claim) => ({ ...claim, span: { start: 0, end: 0 } }));

export function gateOf({ claims, findings }: Review, options: GateOptions): Handoff["gate"] {
  const { outcome, would_decide } = decideGate(spanned(claims), findings, false, options);
  const failing = claims.filter(({ fails_gate }) => fails_gate);
  const lines = new Set(
    failing.filter(({ contradicted, status }) => contradicted || status !== "unverified").map(({ line }) => line),
  );
  const problems =
    lines.size +
    findings.filter(({ fails_gate, line, code }) => fails_gate && !leavesUndecided(code) && !lines.has(line ?? 0))
      .length;
  const unchecked = findings.filter(({ code }) => code === "work_unchecked");
  const open = failing.length + unchecked.filter(({ line }) => !failing.some((claim) => claim.line === line)).length;
  const headlines = {
    passed: "The note can be acted on.",
    inconclusive: `Don't rely on the note yet: ${open > 0 ? counted(open, "statement") : "part of it"} could not be checked.`,
    failed: `The note can't be acted on: it has ${counted(problems || failing.length, "problem")}.`,
  };
  const needed =
    failing.length === 0 && unchecked.length > 0
      ? "a log or file that shows the completed work (--log, --artifact)"
      : would_decide;
  return { outcome, headline: headlines[outcome], would_decide: would_decide && needed };
}

export function nextCheckOf({ claims, findings, since }: Review): NextCheck | null {
  if (since?.commit && findings.some(({ code }) => code === "claim_stale" || code === "citation_moved"))
    return readOnly(
      "Read what has changed since the note",
      ["git", "diff", since.commit.slice(0, 12)],
      "Stop before building on a stale claim, and check that claim again first.",
    );
  const own = findings.filter(({ code, fails_gate }) => fails_gate && code in HANDOFF_FINDINGS);
  const first = own.find(({ severity }) => severity === "error") ?? own[0];
  const ofClaims = nextSafeCheck(spanned(claims.filter(({ fails_gate }) => fails_gate)));
  if (!first || (ofClaims && claims.some(({ contradicted }) => contradicted))) return ofClaims;
  const { settle } = HANDOFF_FINDINGS[first.code as HandoffFindingCode];
  const problem = first.line ? `At line ${first.line}, ${first.message}` : sentence(first.message).slice(0, -1);
  return readOnly(`${problem}. ${settle}`, undefined, "Stop before relying on that part of the note.");
}
