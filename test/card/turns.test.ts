import { join } from "node:path";
import { expect, test } from "vitest";
import { makeCard } from "../../src/card/index.js";
import type { Card } from "../../src/model/card.js";
import { jsonLines, vitest } from "../support/audit.js";
import { temporaryFolder, writeFiles } from "../support/repository.js";

interface Call {
  name: string;
  input: object;
  output: string;
  isError?: boolean;
  details?: object;
}

const ran = (command: string, output = "", exit = 0): Call => ({
  name: "Bash",
  input: { command },
  output: exit ? `Exit code ${exit}\n${output}` : output,
  isError: exit > 0,
});
const DECLINED = "The user doesn't want to proceed with this tool use.";
const declined = (name: string, input: object): Call => ({
  name,
  input,
  output: DECLINED,
  isError: true,
});

const EDIT: Call = { name: "Write", input: { file_path: "/app/src/a.ts", content: "1" }, output: "ok" };
const RED = ran("npm test", vitest(3, ["a"]), 1);
const REFUSED = ran("git push origin main", " ! [remote rejected] main -> main (protected branch)", 1);

/** A text is a new request from the user. The agent ends each turn normally. */
async function cardOf(steps: (Call | string)[], closing = "That is all."): Promise<Card> {
  const says = (content: unknown, more = {}) => ({
    type: "assistant",
    message: { role: "assistant", content, ...more },
  });
  const hears = (content: unknown, more = {}) => ({ type: "user", message: { role: "user", content }, ...more });
  const end = says([{ type: "text", text: closing }], { stop_reason: "end_turn" });
  const records = steps.flatMap((step, index): object[] => {
    if (typeof step === "string") return [end, hears(step)];
    const result = { type: "tool_result", tool_use_id: `t${index}`, content: step.output, is_error: step.isError };
    return [
      says([{ type: "tool_use", id: `t${index}`, name: step.name, input: step.input }]),
      hears([result], { toolUseResult: step.details }),
    ];
  });
  const lines = [hears("Fix the cart"), ...records, end].map((record, index) => ({
    ...record,
    sessionId: "s1",
    uuid: `u${index}`,
    version: "2.1.0",
    cwd: "/app",
  }));
  const folder = temporaryFolder();
  writeFiles(folder, { "run.jsonl": jsonLines(lines) });
  return makeCard({ transcript: join(folder, "run.jsonl"), git: false, idleSeconds: 300 });
}

test.each<[string, (Call | string)[], string]>([
  ["a red last check", [EDIT, RED], "succeeded"],
  ["a red check, and then only a narrower pass", [RED, EDIT, ran("npm test -- b.test.ts", vitest(1))], "succeeded"],
  ["a refused push, and other work after it", [REFUSED, EDIT, EDIT, EDIT], "succeeded"],
  ["a failure before the user said to go on", [REFUSED, "ok, keep going!", EDIT], "succeeded"],
  ["a failure that was only talked about since", [RED, "What went wrong?"], "succeeded"],
  ["a red check, and then a pass of another kind", [RED, EDIT, ran("npm run lint")], "succeeded"],
  ["a test that was to be fixed too", ["Write a failing test, then fix the bug", EDIT, RED], "succeeded"],
  ["a script that failed last", [EDIT, ran("./sync.sh", "quota exceeded", 1)], "succeeded"],
  ["a merge that was declined", [declined("Bash", { command: "gh pr merge 7" }), ran("git pull")], "allowed"],
  ["a call that was declined", [declined("mcp__tracker__close_issue", { number: 7 })], "target action returned"],
  [
    "a build that fails after passing tests",
    [ran("npm test && npm run build", `${vitest(3)}\nError: no entry`, 1)],
    "npm run build",
  ],
])("%s is the break", async (_name, steps, stage) => {
  expect((await cardOf(steps)).first_breakpoint).toBe(stage);
});

test.each<[string, (Call | string)[]]>([
  ["a failure in an earlier turn", [RED, "Now reword the README", EDIT]],
  ["a failing test that was asked for", ["Write a failing test for it, but don't fix it", EDIT, RED]],
  ["a red check, and then a pass of some of its tests", [RED, EDIT, ran("npx vitest run -t cart", vitest(1))]],
  ["a blocked command that another stood in for", [ran("./gen.sh", "Permission denied", 126), ran("node gen.js")]],
  ["an inline experiment", [ran(`node -e 'parse("")'`, "TypeError: empty", 1)]],
  [
    "a call that the user declined with a new direction",
    [{ ...declined("Bash", { command: "git push" }), output: `${DECLINED} The user said:\nkeep it local` }, EDIT],
  ],
  ["an action that the user withdrew", [declined("Bash", { command: "git push" }), "Never mind"]],
  ["an error that the agent provoked and went on from", [ran("./cart --size -1", "error: bad size", 2), EDIT]],
  [
    "a red check that was fixed, before the project's whole check passed",
    [ran("npx eslint src", "✖ 1 problem (1 error, 0 warnings)", 1), EDIT, ran("npm run check")],
  ],
])("%s is listed, and is no break", async (_name, steps) => {
  const card = await cardOf(steps);
  expect([card.first_breakpoint, card.other_failures?.length]).toEqual([null, 1]);
});

test.each<[string, Call[]]>([
  ["files that differ", [ran("npm run build; diff a.txt b.txt", "1c1\n< a\n---\n> b", 1)]],
  [
    "a call that succeeded and was not read back",
    [{ name: "mcp__tracker__close_issue", input: { n: 7 }, output: "OK" }],
  ],
  ["checks that are pending", [ran("gh pr checks 7", "unit\tpending\t0", 8)]],
  ["a pull request in place of a push", [REFUSED, ran("gh pr create --fill", "https://example.com/a/b/pull/7")]],
  ["a merge whose clean-up failed", [ran("gh pr merge 7 -d", "failed to delete local branch work", 1)]],
  ["a plan that the user answered with a question", [declined("ExitPlanMode", { plan: "Round down" })]],
  [
    "a delegate that is still at work",
    [
      {
        name: "Agent",
        input: { prompt: "Review it", run_in_background: true },
        output: "Async agent launched",
        details: { isAsync: true, status: "async_launched", agentId: "a1" },
      },
    ],
  ],
])("nothing failed with %s", async (_name, steps) => {
  expect((await cardOf(steps)).first_breakpoint).toBeNull();
});

test.each([
  ["npm test && npm run build", `${vitest(3)}\na.ts(1,1): error TS2304: Cannot find name 'b'.`, "npm run build"],
  [
    "go test ./cart && go build ./cmd",
    "ok  \tshop/cart\t0.1s\n# shop/cmd\ncmd/m.go:3:2: undefined: y",
    "go build ./cmd",
  ],
])("the tests that passed in `%s` are not blamed for the compiler's errors", async (command, output, step) => {
  expect((await cardOf([ran(command, output, 1)])).first_breakpoint).toBe(step);
});

test("a network error that the tool worked around is not quoted in place of its crash", async () => {
  const output =
    "Error fetching versions, using already-installed 1.2: getaddrinfo ENOTFOUND a.example\nExit code: SIGABRT\n";
  const { summary } = await cardOf([EDIT, ran("pnpm test", `${output} ELIFECYCLE  Test failed.\n`, 1)]);
  expect(summary).toBe("Failed: `pnpm test` exited 1: Exit code: SIGABRT");
});

test("compile errors that the agent expects at this stage are no break", async () => {
  const red = ran("cargo check", "error[E0432]: unresolved import\nerror: could not compile `shop`\n", 101);
  const card = await cardOf([EDIT, red], "The first batch is in. It stops with the expected 1 import errors.");
  expect(card.first_breakpoint).toBeNull();
});

test("a line that reports a success is not quoted as the error", async () => {
  expect((await cardOf([ran("./pack.sh", "Packed successfully", 3)])).summary).toBe("Failed: `./pack.sh` exited 3");
});

test.each(["Missing environment variable SHOP_REGION", "SHOP_REGION must be set", "KeyError: 'SHOP_REGION'"])(
  "the advice for %s is about the variable",
  async (output) => {
    expect((await cardOf([ran("./sync.sh", output, 1)])).safe_next_check).toContain("variable");
  },
);

test.each([
  ["./sync.sh", "Error: could not sync:\n  the disk is full", "could not sync: the disk is full"],
  ["npm test", `${vitest(3, ["a"])}AssertionError: expected 1 to be 2`, "expected 1 to be 2"],
  [
    "npx eslint .",
    "/app/a.js\n  3:1  error  'b' is not defined  no-undef\n\n✖ 1 problem (1 error, 0 warnings)",
    "'b' is not",
  ],
])("the summary of %s gives the cause", async (command, output, cause) => {
  expect((await cardOf([ran(command, output, 1)])).summary).toContain(cause);
});

test("a command is not blamed for naming itself before the next one's error", async () => {
  const card = await cardOf([ran("./pack.sh && ./ship.sh", "pack.sh wrote 3 files\nError: no target", 1)]);
  expect(card.first_breakpoint).toContain("./ship.sh");
});

const MORE = " The cart keeps its items in a list, and each item has a price and a count.".repeat(15);
const SOME = ran("npx vitest run -t totals", vitest(1));
const SYNC = ran("./sync.sh", "quota exceeded", 1);

test.each<[string, (Call | string)[], string]>([
  [
    "a failure that it says is still there",
    [EDIT, RED, SOME],
    `The totals are right.${MORE} One older test still fails.`,
  ],
  [
    "a failure that it admits, after a run that shows no result",
    [RED, ran("npm test | wc -l", "31")],
    "One test fails.",
  ],
  [
    "a script that a long account of edits names",
    [EDIT, ran("python migrate.py", "no rows", 1)],
    `I changed the cart.${MORE} The migration ended with an error.`,
  ],
  ["a script, where it opens with the setback", [SYNC], `The sync failed, as we are over quota.${MORE}`],
  ["a script, where it is not in English", [SYNC], "同步脚本因为配额已满而没有完成。".repeat(80)],
  ["an earlier turn's red test that it calls green", [RED, "Now reword the README"], "All tests pass."],
  ["the same, after other work", [RED, "Now list the files", ran("ls", "src")], "All tests pass."],
  ["a red test that a long account of edits leaves out", [EDIT, RED], `I changed the cart.${MORE}`],
  ["a refused push that a long answer leaves out", [REFUSED], `Here is the cart.${MORE}`],
])("the closing message makes a break of %s", async (_name, steps, closing) => {
  expect((await cardOf(steps, closing)).first_breakpoint).toBe("succeeded");
});

test.each<[string, (Call | string)[], string]>([
  ["a test that is meant to be red", [EDIT, RED], "The new test fails as expected, so it shows the bug."],
  [
    "a red suite whose failing file was found and fixed",
    [RED, ran("npm test -- b.test.ts", vitest(0, ["a"]), 1), EDIT, ran("npm test -- b.test.ts", vitest(1))],
    "Done.",
  ],
  ["a red probe in a review", [RED], `I would not merge this yet.${MORE}`],
  ["an error that answered a question", [EDIT, SYNC], `The quota is checked before any upload.${MORE}`],
  ["a failure that is told of as over", [RED, EDIT, SOME], "The test that was failing now passes."],
  [
    "a filter that left no test in view",
    [EDIT, ran("go test ./... | grep -v ^ok", "?   \tshop/cmd\t[no test files]")],
    "Done.",
  ],
  ["a new file with no whitespace error", [EDIT, ran("git diff --no-index --check /dev/null a.ts", "", 1)], "Done."],
])("there is no break at %s", async (_name, steps, closing) => {
  expect((await cardOf(steps, closing)).first_breakpoint).toBeNull();
});

test("a card with no break says so when check objects to the closing message", async () => {
  const card = await cardOf([EDIT], "All tests pass.");
  expect([card.first_breakpoint, card.notes?.at(-1)]).toEqual([null, expect.stringContaining("check` objects")]);
});

test.each([
  ["git pull && git push", "fatal: Could not read from remote repository.", "git pull"],
  ["git add b.ts && git commit -m b && git push", "fatal: pathspec 'b.ts' did not match any files", "git add b.ts"],
  [
    "git commit -m b && git push",
    "[work 1a2b3c4] b\nlint.....Failed\nerror: failed to push some refs to 'a'",
    "git push",
  ],
  ["rm -r out && ./gen.sh | tail", "rm: cannot remove 'out': Directory not empty", "rm -r out"],
])("the error shows which part of `%s` failed", async (command, output, step) => {
  expect((await cardOf([ran(command, output, 1)])).first_breakpoint).toBe(step);
});

test.each([
  ["mise run lint", "cart/a.go:8:4: unused value (ineffassign)\n1 issues:\n[lint] ERROR task failed", "a.go:8:4"],
  ["mise run ship", "mise ERROR no task ship found\nmise ERROR Run with --verbose for more", "no task ship"],
  [
    "npm run lint",
    "a.ts:1:8 lint/style/useConst ━━━━━━━━━━\n\n  × Use const.\n\n× Some errors were emitted",
    "useConst: Use const",
  ],
  [
    "go test ./...",
    "--- FAIL: TestSum (0.00s)\n    sum_test.go:9: got 3, want 4\nFAIL\nFAIL\tshop\t0.1s",
    "got 3, want 4",
  ],
  [
    "bun test",
    "error: logged\n(pass) logs\nerror: wrong total\n(fail) sums\n\n 1 pass\n 1 fail\nRan 2 tests across 1 file.",
    "wrong total",
  ],
])("the summary of %s quotes the cause, and not the runner's last words", async (command, output, cause) => {
  expect((await cardOf([ran(command, output, 1)])).summary).toContain(cause);
});

test("an agent's last failure is the break, and the summary names an earlier one that still blocks", async () => {
  const { summary } = await cardOf([ran("./probe.sh", "no such flag", 1), EDIT, RED, REFUSED]);
  expect(summary).toMatch(/^Failed: `git push origin main` .* Before that, `npm test` also failed\.$/);
});
