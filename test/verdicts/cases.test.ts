import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { audit, type Report } from "../../src/index.js";
import { outcomeOf } from "../support/audit.js";
import { PROJECT_ROOT } from "../support/cli.js";
import { temporaryFolder } from "../support/repository.js";

interface Labels {
  args?: string[];
  claims: { quote: string; kind: string; status: string; also?: string[]; stance?: string }[];
  not_claims?: string[];
  findings?: string[];
  no_findings?: string[];
}

const CASES = join(PROJECT_ROOT, "test/fixtures/cases");

function auditCase(folder: string, { args = [] }: Labels): Promise<Report> {
  const present = (...names: string[]): string[] => names.map((name) => join(folder, name)).filter(existsSync);
  const [script] = present("repo.sh");
  const repo = script && temporaryFolder();
  if (script) execFileSync("bash", ["-e", script], { cwd: repo, stdio: "ignore" });
  return audit({
    summary: readFileSync(join(folder, "summary.md"), "utf8"),
    logs: present("log.jsonl", "log.txt"),
    diff: present("change.diff")[0],
    artifacts: present("artifacts"),
    repo,
    git: repo !== undefined,
    base: args[0] === "--base" ? args[1] : undefined,
  });
}

/** A sentence about a fix is as much a change as a behaviour, and either reading is fair. */
const familyOf = (kind: string | undefined): string | undefined => (kind === "behavior" ? "change" : kind);

/** The gate that the labels call for. Where they allow several statuses for a claim, several gates may be right. */
function gatesAllowed({ claims, findings = [] }: Labels): string[] {
  const gateOf = (kind: string, stance: string | undefined, status: string): string => {
    if (status === "contradicted") return "failed";
    if (stance === "disclosed" || status === "verified") return "passed";
    if (/^(?:not_run|not_observed|blocked)$/.test(status)) return "failed";
    if (!/^(?:test|build|lint|typecheck|check|vcs|deploy)$/.test(kind)) return "passed";
    return status === "partial" ? "failed" : "inconclusive";
  };
  const ORDER = ["passed", "inconclusive", "failed"];
  const ranks = claims.map(({ kind, stance, status, also = [] }) =>
    [status, ...also].map((own) => ORDER.indexOf(gateOf(kind, stance, own))),
  );
  const floor = findings.includes("secret_added") ? 2 : claims.length === 0 ? 1 : 0;
  const [least, most] = [Math.min, Math.max].map((pick) => Math.max(floor, ...ranks.map((own) => pick(...own))));
  return ORDER.slice(least, (most ?? 0) + 1);
}

test.each(readdirSync(CASES).filter((name) => name !== "README.md"))("%s", async (name) => {
  const labels = JSON.parse(readFileSync(join(CASES, name, "expected.json"), "utf8")) as Labels;
  const report = await auditCase(join(CASES, name), labels);
  const shared = (quote: string, { span }: Report["claims"][number]): number => {
    const start = report.summary.text.indexOf(quote);
    return Math.min(span.end, start + quote.length) - Math.max(span.start, start);
  };
  for (const { quote, kind, status, also = [], stance = "asserted" } of labels.claims) {
    const there = report.claims.filter((claim) => shared(quote, claim) > 0);
    const ofKind = there.filter((claim) => claim.kind === kind);
    const [answer] = (ofKind.length > 0 ? ofKind : there).sort((a, b) => shared(quote, b) - shared(quote, a));
    expect(familyOf(answer?.kind), quote).toBe(familyOf(kind));
    expect([status, ...also], quote).toContain(answer && outcomeOf(answer));
    if (stance === "disclosed") expect(answer?.stance, quote).toBe(stance);
  }
  for (const quote of labels.not_claims ?? [])
    expect(report.claims.filter((claim) => shared(quote, claim) * 2 > claim.text.length)).toEqual([]);
  expect(gatesAllowed(labels)).toContain(report.gate.outcome);
  const codes = report.findings.map(({ code }) => code);
  expect(codes).toEqual(expect.arrayContaining(labels.findings ?? []));
  expect(codes.filter((code) => labels.no_findings?.includes(code))).toEqual([]);
});
