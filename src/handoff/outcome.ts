import { nextSafeCheck } from "../chain/delivery.js";
import type { NextCheck } from "../model/report.js";
import { counted } from "../text/phrases.js";
import { decideGate, type GateOptions } from "../verdicts/gate.js";
import { readOnly } from "../verdicts/next-check.js";
import { HANDOFF_FINDINGS, type HandoffFindingCode } from "./catalogue.js";
import type { Handoff } from "./model.js";

type Review = Pick<Handoff, "claims" | "findings" | "since">;

const spanned = (claims: Handoff["claims"]) => claims.map((claim) => ({ ...claim, span: { start: 0, end: 0 } }));

export function gateOf({ claims, findings }: Review, options: GateOptions): Handoff["gate"] {
  const { outcome, would_decide } = decideGate(spanned(claims), findings, false, options);
  const failing = claims.filter(({ fails_gate }) => fails_gate);
  const lines = new Set(
    failing.filter(({ contradicted, status }) => contradicted || status !== "unverified").map(({ line }) => line),
  );
  const problems = lines.size + findings.filter(({ fails_gate, line }) => fails_gate && !lines.has(line ?? 0)).length;
  const headlines = {
    passed: "The note can be acted on",
    inconclusive: `The note is whole, but the evidence at hand can't decide ${counted(failing.length, "claim")}`,
    failed: `The note can't be acted on as it stands: ${counted(problems || failing.length, "problem")}`,
  };
  return { outcome, headline: headlines[outcome], would_decide };
}

export function nextCheckOf({ claims, findings, since }: Review): NextCheck | null {
  if (since?.commit && findings.some(({ code }) => code === "claim_stale" || code === "citation_moved"))
    return readOnly(
      "Read what has changed since the note",
      [
        "git",
        "diff",
        since.commit.slice(0, 12),
        "--",
        ...(since.changes.length > 5 ? [] : since.changes.map(({ path }) => path)),
      ],
      "Stop before building on a stale claim, and check that claim again first.",
    );
  const own = findings.find(({ code, fails_gate }) => fails_gate && code in HANDOFF_FINDINGS);
  if (!own || claims.some(({ contradicted }) => contradicted))
    return nextSafeCheck(spanned(claims.filter(({ fails_gate }) => fails_gate)));
  const where = own.line ? ` at line ${own.line}` : "";
  const { settle } = HANDOFF_FINDINGS[own.code as HandoffFindingCode];
  return readOnly(
    `Ask the author about the ${own.code}${where}: ${settle}`,
    undefined,
    "Stop before relying on that part of the note.",
  );
}
