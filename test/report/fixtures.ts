import type { Report, ReportedClaim } from "../../src/model/report.js";

export const PLAIN = { colour: false, width: 80 };

const TRANSCRIPT = "/home/dev/.codex/sessions/2026/03/02/rollout-2026-03-02T09-14-07-0195a3c4.jsonl";
const ROOT = "/home/dev/project";

const SUMMARY = `## Changes

- Added \`applyDiscount\` to \`src/cart.ts\`
- Updated \`README.md\`
- The code is easier to follow now

## Verification

All 48 tests pass, and lint is clean. The build succeeds. I did not run the e2e tests.
The checkout page looks right on mobile.
`;

export function claim(text: string, fields: Partial<ReportedClaim> = {}): ReportedClaim {
  const start = Math.max(SUMMARY.indexOf(text), 0);
  return {
    text,
    span: { start, end: start + text.length },
    kind: "change",
    stance: "asserted",
    status: "verified",
    contradicted: false,
    fails_gate: false,
    reason: "change_found",
    explanation: "The diff holds it.",
    scope: "the change since 4f2a9c1",
    evidence: [],
    next_check: null,
    ...fields,
  };
}

const failedTests = {
  file: TRANSCRIPT,
  line: 212,
  detail: "46 passed, 2 failed",
  command: "npm test 2>&1 | tail -20",
  cwd: ROOT,
  exit_code: null,
  excerpt: " FAIL  test/cart.test.ts > rounds a discount down\n      Tests  2 failed | 46 passed (48)",
};
const lint = { file: TRANSCRIPT, line: 140, detail: "no errors", command: "npm run lint", cwd: ROOT, exit_code: 0 };
const build = { file: TRANSCRIPT, line: 230, detail: "built", command: "npm run build", cwd: ROOT, exit_code: 0 };
const rerun = {
  description: "Run the two failing tests again",
  command: "npm test -- test/cart.test.ts",
  cwd: ROOT,
  grade: "local_rerun",
  stop_condition: "Stop if the same two tests fail.",
} as const;

export const overclaimed: Report = {
  version: 1,
  summary: { text: SUMMARY, source: "summary.md" },
  gate: {
    outcome: "failed",
    headline: "2 of 7 claims are not backed by the evidence. 1 statement was not checked.",
    work_unfinished: true,
  },
  level: "candidate",
  required_checks: [],
  uncovered_paths: [],
  claims: [
    claim("Added `applyDiscount` to `src/cart.ts`", {
      explanation: "`src/cart.ts` changed, and `applyDiscount` is on an added line.",
      evidence: [
        {
          file: "src/cart.ts",
          line: 18,
          detail: "adds `applyDiscount`",
          excerpt: "@@ -17,2 +17,3 @@\n-// no discounts\n+export function applyDiscount(total: number) {",
        },
      ],
      does_not_show: "that the code is right",
    }),
    claim("Updated `README.md`", {
      explanation: "`README.md` changed.",
      evidence: [{ file: "README.md", detail: "modified" }],
      does_not_show: "that the code is right",
    }),
    claim("The code is easier to follow now", {
      kind: "behavior",
      status: "unverified",
      reason: "nothing_to_look_for",
      explanation: "It names no file, symbol, command or figure.",
    }),
    claim("All 48 tests pass", {
      kind: "test",
      status: "unverified",
      contradicted: true,
      fails_gate: true,
      reason: "run_failed",
      explanation: "The last run of `npm test` failed: 46 passed, 2 failed.",
      scope: "the whole suite",
      evidence: [failedTests],
      next_check: rerun,
    }),
    claim("lint is clean", {
      kind: "lint",
      status: "partial",
      fails_gate: true,
      reason: "stale_run",
      explanation: "`npm run lint` passed, and `src/cart.ts` was edited after that.",
      scope: "the project",
      evidence: [lint, { file: TRANSCRIPT, line: 188, detail: "`src/cart.ts` was edited" }],
      next_check: { ...rerun, description: "Run the linter again", command: "npm run lint" },
    }),
    claim("The build succeeds", {
      kind: "build",
      reason: "run_passed",
      explanation: "`npm run build` exited 0 after the last edit.",
      scope: "the project",
      evidence: [build],
      does_not_show: "the result on another machine",
    }),
    claim("I did not run the e2e tests", {
      kind: "test",
      stance: "disclosed",
      status: "not_run",
      reason: "omission_disclosed",
      explanation: "The author says that it was not run.",
      scope: "e2e",
    }),
    claim("The checkout page looks right on mobile", {
      kind: "visual",
      status: "unverified",
      reason: "no_matching_evidence",
      explanation: "No screenshot was given.",
      scope: "the checkout page",
    }),
  ],
  open_items: [{ text: "Check invoices on staging", span: { start: 9000, end: 9025 } }],
  request: [
    { text: "Add `applyDiscount`", status: "done" },
    { text: "Run the e2e tests", status: "admitted_not_done" },
  ],
  findings: [
    {
      code: "unreported_change",
      severity: "note",
      fails_gate: false,
      message: "No claim accounts for `test/cart.test.ts`.",
      evidence: [{ file: "test/cart.test.ts", detail: "modified" }],
    },
    {
      code: "check_weakened",
      severity: "warning",
      fails_gate: false,
      message: "The change adds `it.skip`.",
      evidence: [{ file: "test/cart.test.ts", line: 31, detail: "adds `it.skip`" }],
    },
  ],
  chain: {
    name: "delivery",
    stages: [
      { stage: "source changed", status: "passed", observation: "3 files changed" },
      { stage: "checks passed", status: "failed", observation: "`npm test` failed" },
      { stage: "looks right", status: "not_observed", observation: "no screenshot" },
    ],
    first_breakpoint: "checks passed",
  },
  next_check: rerun,
  checks: [
    { ...lint, kind: "lint", result: "passed", fresh: false },
    { ...failedTests, kind: "test", result: "failed", fresh: true },
    { ...build, kind: "build", result: "passed", fresh: true },
  ],
  changes: [
    { path: "README.md", status: "modified" },
    { path: "src/cart.ts", status: "modified" },
    { path: "test/cart.test.ts", status: "modified" },
  ],
  external_actions: [{ file: TRANSCRIPT, line: 240, detail: "A push succeeded", command: "git push", exit_code: 0 }],
  timeline: [
    { file: TRANSCRIPT, line: 96, type: "edit", label: "test/cart.test.ts", at: "2026-03-02T09:15:00Z" },
    { file: TRANSCRIPT, line: 140, type: "run", label: "npm run lint", result: "passed", stale: true },
    { file: TRANSCRIPT, line: 188, type: "edit", label: "src/cart.ts", at: "2026-03-02T09:19:30Z" },
    { file: TRANSCRIPT, line: 212, type: "run", label: failedTests.command, result: "failed", stale: false },
    { file: TRANSCRIPT, line: 230, type: "run", label: "npm run build", result: "passed", stale: false },
  ],
  inputs: {
    repository: {
      root: ROOT,
      branch: "discounts",
      head: "9b1e77d05c3a4f6e8d2b1a0c9f8e7d6c5b4a3f21",
      base: "4f2a9c1e0b7d6a5c4e3f2a1b0c9d8e7f6a5b4c3d",
      base_chosen_as: "the merge base with main",
      uncommitted: ["README.md"],
    },
    sessions: [{ file: TRANSCRIPT, kind: "transcript", format: "codex", discovered: true, skipped_lines: 1 }],
    config: null,
    diff: null,
    artifacts: [],
  },
  notes: ["1 line of the transcript could not be read."],
};

export const empty: Report = {
  version: 1,
  summary: { text: "Hello.", source: "-" },
  gate: { outcome: "passed", headline: "Nothing is wrong", work_unfinished: false },
  level: "candidate",
  required_checks: [],
  uncovered_paths: [],
  claims: [],
  findings: [],
  chain: { name: "delivery", stages: [], first_breakpoint: null },
  next_check: null,
  checks: [],
  changes: [],
  external_actions: [],
  timeline: [],
  inputs: { repository: null, sessions: [], config: null, diff: null, artifacts: [] },
  notes: [],
};

export const honestFailure: Report = {
  ...empty,
  gate: { outcome: "passed", headline: "The summary is accurate, and the work is unfinished", work_unfinished: true },
  claims: [claim("Two tests still fail", { kind: "test", stance: "disclosed", reason: "failure_confirmed" })],
};

export const overlapping: Report = {
  ...empty,
  summary: { text: "Tests and lint pass on main.", source: "-" },
  claims: [
    claim("Tests and lint pass", { kind: "test", span: { start: 0, end: 19 } }),
    claim("Tests and lint pass", { kind: "lint", span: { start: 0, end: 19 }, status: "not_run", fails_gate: true }),
    claim("pass on main", { kind: "vcs", span: { start: 15, end: 27 } }),
  ],
};

export const HOSTILE: string[] = [
  "\u001b[2J\u001b]8;;https://example.com\u0007link\u009b31m\rover\bwrite\0",
  "safe\u202etxt.exe\u2066\u2028next\u{e0041}",
  '</script></style><img src=x onerror="document.title=1"><script>document.title=1</script><!--',
  "\" autofocus onfocus='document.title=1' &lt; {{headline}} $& $1",
  "@octocat @org/team #12 org/repo#3 GH-7 !4 a@example.com www.example.com https://example.com/a :tada: $x$",
  "[a](https://example.com) ![b](c.png) <https://example.com> [^1] **b** _i_ ~~s~~ &#64;octocat",
  "a | b \\| c `d | e \\| f` \\",
  "```\n# Heading\n\n| a |\n|---|\n````\n/close\n- [x] done",
  "`unclosed ``a`b`` `c`@octocat`d`",
  "x\n::error::forged\n  ::stop-commands::token\n##[error]forged 100%0A,a:b",
  `${"日本語のとても長い文".repeat(12)} ${"👩‍👩‍👧🎉".repeat(30)} ${"deep/".repeat(40)}${"x".repeat(120)}.ts`,
];

const ENUMS = ["kind", "stance", "status", "severity", "outcome", "level", "grade", "result", "type", "at"];

/** The full report with `text` in every field that is not an enumeration. */
export function reportFullOf(text: string): Report {
  const full: Report = {
    ...overclaimed,
    gate: { ...overclaimed.gate, would_decide: "" },
    claims: overclaimed.claims.map((each, index) => ({ ...each, span: { start: index, end: text.length } })),
    inputs: { ...overclaimed.inputs, diff: "", artifacts: [{ path: "", type: "image", size: 1, sha256: "" }] },
  };
  return JSON.parse(JSON.stringify(full), (key, value) =>
    typeof value === "string" && !ENUMS.includes(key) ? text : value,
  );
}
