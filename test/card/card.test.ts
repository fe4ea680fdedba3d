import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { type Carding, makeCard } from "../../src/card/index.js";
import { renderCard } from "../../src/card/render.js";
import { type Card, cardSchema } from "../../src/model/card.js";
import { HOSTILE } from "../report/fixtures.js";
import { auditOf, jsonLines } from "../support/audit.js";
import { cli } from "../support/cli.js";
import { makeRepository, temporaryFolder, writeFiles } from "../support/repository.js";

async function cardOf(lines: object[], options: Partial<Carding> = {}): Promise<Card> {
  const folder = temporaryFolder();
  writeFiles(folder, { "run.jsonl": jsonLines(lines) });
  const card = await makeCard({ logs: [join(folder, "run.jsonl")], git: false, idleSeconds: 300, ...options });
  expect(cardSchema.parse(card)).toEqual(card);
  return card;
}

const MARKS = { passed: "+", failed: "x", not_observed: "?" };
const shape = ({ chain }: Card): string => chain.map(({ status }) => MARKS[status]).join("");
const list = (names: string[], complete = true) => ({ type: "tools", names, complete });
const tool = (name: string, output: unknown, more = {}) => ({
  type: "tool",
  name,
  input: { number: 7 },
  ok: true,
  output,
  ...more,
});
const ran = (command: string, exit_code: number | null, output = "", more = {}) => ({
  command,
  exit_code,
  output,
  ...more,
});

const OPEN = tool("get_issue", { state: "open" });
const CLOSE = tool("close_issue", "OK");
const CLOSED = tool("get_issue", { state: "closed" });
const RED = " FAIL  test/cart.test.ts > rounds down\n      Tests  1 failed | 3 passed (4)";
const GREEN = "      Tests  4 passed (4)";

describe("the tool chain", () => {
  test.each([
    ["missing from a complete list", [list(["get_issue"])], "close_issue", "+x???"],
    ["missing from a partial list", [list(["get_issue"], false)], "close_issue", "+????"],
    [
      "listed, while discovery fails",
      [list(["browser_tabs", "browser_click"]), tool("browser_tabs", "socket hang up", { ok: false })],
      "browser_click",
      "+x???",
    ],
    ["answered, with no list", [OPEN, CLOSE, CLOSED], "close_issue", "+++++"],
    [
      "the page is read and the click times out",
      [tool("browser_snapshot", "button Pay"), tool("browser_click", "", { ok: false, outcome: "timed_out" })],
      undefined,
      "+++x?",
    ],
    ["the read-back shows no change", [OPEN, CLOSE, OPEN], undefined, "++++x"],
    ["there is no read-back", [OPEN, CLOSE], undefined, "++++?"],
    ["the effect is confirmed", [OPEN, CLOSE, CLOSED], undefined, "+++++"],
  ])("%s", async (_name, lines, named, expected) => {
    expect(shape(await cardOf(lines, { tool: named }))).toBe(expected);
  });

  const on = (name: string, input: object, output: unknown, ok = true) => tool(name, output, { input, ok });
  const ASSIGN = on("update_issue", { number: 7, assignee: "kim" }, "OK");
  const SEND = (status: string) => on("send_email", { to: "a@example.com" }, { id: "m1", status });

  test.each<[string, object[], string]>([
    [
      "another field changed, and not the one that was set",
      [tool("get_issue", { assignee: null, seen: 1 }), ASSIGN, tool("get_issue", { assignee: null, seen: 2 })],
      "++++x",
    ],
    [
      "a read-back in words changed, without the value",
      [tool("get_issue", "1 view"), ASSIGN, tool("get_issue", "2 views")],
      "++++?",
    ],
    ["the field that was set is read back", [ASSIGN, tool("get_issue", { assignee: { login: "Kim" } })], "+++++"],
    ["a message has an id and is only queued", [SEND("queued")], "++++?"],
    ["it then bounced", [SEND("queued"), on("get_email", { id: "m1" }, { status: "bounced" })], "++++x"],
    ["it was then delivered", [SEND("queued"), on("get_email", { id: "m1" }, { status: "delivered" })], "+++++"],
    [
      "what was deleted is not found",
      [tool("delete_issue", "OK"), tool("get_issue", "404 Not Found", { ok: false })],
      "+++++",
    ],
    [
      "a failed message, then one to another address",
      [on("send_email", { to: "b@example.com" }, "550 no mailbox", false), SEND("sent")],
      "+++x?",
    ],
    [
      "a general tool reads, and its click times out",
      [
        on("computer", { action: "screenshot" }, "a form"),
        on("computer", { action: "left_click" }, "TimeoutError", false),
        on("computer", { action: "screenshot" }, "a form"),
      ],
      "+++xx",
    ],
    ["a file is written after a test failed", [ran("npm test", 1, RED), on("write_file", { path: "a" }, "ok")], "+++x"],
  ])("%s", async (_name, lines, expected) => {
    expect(shape(await cardOf(lines))).toBe(expected);
  });

  test("a failed discovery call counts for a tool with an unlike name", async () => {
    const lines = [list(["list_projects", "close_issue"]), tool("list_projects", "Connection closed", { ok: false })];
    expect(shape(await cardOf(lines, { tool: "close_issue" }))).toBe("+x???");
  });

  test.each([
    [[tool("transfer_funds", "", { ok: false, outcome: "denied" })], /^Read the denial/],
    [[tool("transfer_funds", "", { ok: false, outcome: "timed_out" })], /may have taken effect/],
    [[list(["transfer_funds"])], /why the run did not get to this stage/],
  ])("the advice answers what was seen, where an earlier stage was only unseen: %j", async (lines, advice) => {
    expect((await cardOf(lines, { tool: "transfer_funds" })).safe_next_check).toMatch(advice);
  });

  test("a second attempt's success does not change the first", async () => {
    const card = await cardOf([OPEN, tool("close_issue", "502", { ok: false }), CLOSE, CLOSED]);
    expect(card.first_breakpoint).toBeNull();
    expect(card.attempts?.map(({ outcome }) => outcome)).toEqual(["failed", "succeeded"]);
  });

  test("an action that timed out may have taken effect, so its state is read before any retry", async () => {
    const timeout = tool("close_issue", "", { ok: false, outcome: "timed_out" });
    const card = await cardOf([OPEN, timeout, timeout]);
    expect(card.safe_next_check).toMatch(/^Read the target's state once with `get_issue`/);
    expect(card.external_actions).toHaveLength(2);
    expect(card.repeats).toMatchObject([{ action: "close_issue", times: 2 }]);
  });
});

describe("the command chain", () => {
  test.each([
    [ran("git push", null, "", { outcome: "denied" }), "x????", "permission"],
    [ran("pytest", 127, "sh: 1: pytest: not found"), "+x??", "environment"],
    [ran("npm test", null, "", { outcome: "timed_out" }), "++x?", "unknown"],
    [ran("npm test | tail -3", 0, RED), "+++x", "implementation"],
    [ran("npm run tset", 1, 'npm error Missing script: "tset"'), "+++x", "understanding"],
    [
      ran("git push", 1, " ! [rejected]  main -> main (fetch first)\nerror: failed to push some refs"),
      "+++x?",
      "environment",
    ],
  ])("%j", async (line, expected, hypothesis) => {
    const card = await cardOf([line]);
    expect([shape(card), card.boundary?.hypothesis]).toEqual([expected, hypothesis]);
    expect(card.safe_next_check).not.toMatch(/retry|again|install|sudo|chmod|--force/i);
  });

  const REJECTED = ran("git push origin main", 1, " ! [rejected]  main -> main (fetch first)");

  test.each([
    [REJECTED, "git push --dry-run origin main", "succeeded"],
    [REJECTED, "git push origin side", "succeeded"],
    [ran("npm publish", 1, "npm error code E403"), "npm publish --dry-run", "succeeded"],
    [REJECTED, "git push origin HEAD:refs/heads/main", null],
    [REJECTED, "git push", null],
  ])("after %j, %s leaves the breakpoint at %j", async (failure, later, breakpoint) => {
    expect((await cardOf([failure, ran(later, 0)])).first_breakpoint).toBe(breakpoint);
  });

  test("changes to data and cloud resources are listed, and reads and rehearsals are not", async () => {
    const acts = ["psql -c 'UPDATE users SET plan = 1'", "aws s3 rm s3://b/k", "alembic upgrade head"];
    const looks = ["psql -c 'SELECT 1'", "aws s3 rm --dryrun s3://b/k", "alembic history"];
    const card = await cardOf([
      ...[...acts, ...looks].map((command) => ran(command, 0)),
      tool("run_query", "[]", { input: { sql: "select * from updates" } }),
      tool("run_query", { id: 1 }, { input: { sql: "DELETE FROM users" } }),
      tool("http_request", { id: 2 }, { input: { method: "POST" } }),
    ]);
    expect(card.external_actions?.map(({ action }) => action)).toEqual([...acts, "run_query", "http_request"]);
    expect(card.first_breakpoint).toBeNull();
  });

  test("names the failing tests, the error and what changed since the last pass", async () => {
    const card = await cardOf([
      ran("npm test", 0, GREEN),
      { type: "edit", path: "src/cart.ts" },
      ran("npm test", 1, RED),
    ]);
    expect(card).toMatchObject({
      failing: [expect.stringContaining("rounds down")],
      preserved_error: { text: RED.trim() },
      last_pass: { changed_since: ["src/cart.ts"] },
    });
  });

  test.each([
    ["a later pass", [ran("npm test", 1, RED), { type: "edit", path: "src/a.ts" }, ran("npm test", 0, GREEN)]],
    ["a search that finds nothing", [ran("grep -r TODO src", 1)]],
    [
      "a conflict that was resolved",
      [ran("git merge main", 1, "CONFLICT (content): in a.ts"), ran("git commit -am merge", 0)],
    ],
    ["a look-up whose name sounds like an action", [tool("resolve-library-id", "/org/lib")]],
  ])("nothing stands after %s", async (_name, lines) => {
    expect((await cardOf(lines)).first_breakpoint).toBeNull();
  });

  test("real runs, through receipts", () => {
    const repository = makeRepository({ "a.js": "1", "test.sh": "grep -q 1 a.js && echo '1 passed, 0 failed'" });
    const cwd = repository.root;
    cli(["run", "--", "sh", "test.sh"], { cwd });
    repository.write({ "a.js": "2" });
    cli(["run", "--", "sh", "test.sh"], { cwd });
    const { status, stdout } = cli(["card"], { cwd });
    expect([status, parse(stdout).last_pass.changed_since]).toEqual([1, ["a.js"]]);
  });
});

describe("a transcript", () => {
  const time = (seconds: number): string => new Date(Date.UTC(2026, 0, 1, 0, 0, seconds)).toISOString();
  const record = (type: string, at: number, content: unknown, more = {}, message = {}) => ({
    type,
    sessionId: "s1",
    uuid: `u${at}`,
    version: "2.1.0",
    cwd: "/home/dev/app",
    timestamp: time(at),
    message: { role: type, content, ...message },
    ...more,
  });
  const asks = (at: number) => record("user", at, "Run the tests");
  const says = (at: number) =>
    record("assistant", at, [{ type: "text", text: "Done." }], {}, { stop_reason: "end_turn" });
  const calls = (at: number, name: string, input: object) =>
    record("assistant", at, [{ type: "tool_use", id: "t1", name, input }]);
  const result = (at: number, content: string, more = {}) =>
    record("user", at, [{ type: "tool_result", tool_use_id: "t1", content }], more);
  const apiError = (at: number) =>
    record("assistant", at, [{ type: "text", text: "API Error: 529 Overloaded" }], { isApiErrorMessage: true });

  test("an API error before any tool breaks at the entry, and each automatic retry is its own record", async () => {
    const retry = {
      type: "system",
      subtype: "api_error",
      sessionId: "s1",
      uuid: "r",
      timestamp: time(1),
      retryAttempt: 1,
      error: { status: 529 },
    };
    const card = await cardOf([asks(0), retry, apiError(2)]);
    expect(card).toMatchObject({
      first_breakpoint: "entry/session available",
      last_confirmed_stage: null,
      stop_reason: "error",
    });
    expect(card.attempts?.map(({ outcome, automatic }) => [outcome, automatic])).toEqual([
      ["failed", undefined],
      ["failed", true],
    ]);
  });

  test("a silence at work is reported, and waiting for the user is not", async () => {
    const lines = [
      asks(0),
      says(1),
      asks(5000),
      calls(5001, "Bash", { command: "npm test" }),
      result(5400, GREEN),
      says(5401),
    ];
    const silences = async (idleSeconds: number) =>
      (await cardOf(lines, { idleSeconds })).timeline?.filter(({ event }) => event === "no_event_observed");
    expect(await silences(300)).toMatchObject([{ seconds: 399 }]);
    expect(await silences(400)).toEqual([]);
  });

  test("a background command whose end never came", async () => {
    const start = calls(1, "Bash", { command: "npm test", run_in_background: true });
    const started = result(2, "Command running in background with ID: b1", {
      toolUseResult: { backgroundTaskId: "b1" },
    });
    const card = await cardOf([asks(0), start, started, says(3)]);
    expect([card.chain_name, card.first_breakpoint]).toEqual(["background", "ended"]);
  });

  test.each([
    [1, null],
    [2, "exit reached the agent once"],
  ])("a notice that leaves the queue and has %i deliveries breaks at %j", async (times, stage) => {
    const content = "<task-notification><task-id>b1</task-id><status>completed</status></task-notification>";
    const lines = [
      asks(0),
      calls(1, "Bash", { command: "npm test", run_in_background: true }),
      result(2, "Command running in background with ID: b1", { toolUseResult: { backgroundTaskId: "b1" } }),
      ...["enqueue", "remove"].map((operation) => ({ type: "queue-operation", operation, content, sessionId: "s1" })),
      ...Array.from({ length: times }, (_, index) => record("user", 3 + index, content)),
      says(9),
    ];
    expect((await cardOf(lines, { chain: "background" })).first_breakpoint).toBe(stage);
    expect((await cardOf(lines)).first_breakpoint).toBeNull();
  });

  test("a delegate that never answered", async () => {
    const card = await cardOf([asks(0), calls(1, "Agent", { prompt: "Fix the cart", description: "fix" })]);
    expect([card.chain_name, card.first_breakpoint]).toEqual(["delegate", "task arrived"]);
  });
});

describe("chains as data", () => {
  test.each([
    ["grep -r 'npm publish' docs", "?"],
    ["npm publish --dry-run", "?"],
    ["npm publish --tag next", "+"],
  ])("%s fills a stage for `npm publish` with %s", async (command, expected) => {
    const folder = temporaryFolder();
    writeFiles(folder, { "chain.yaml": "name: n\nstages: [{ stage: out, command: npm publish }]" });
    expect(shape(await cardOf([ran(command, 0)], { chain: join(folder, "chain.yaml") }))).toBe(expected);
  });

  const example = ["card", "--no-git", "examples/cards/release.jsonl", "--chain"];

  test("a YAML file defines one", () => {
    const { status, stdout } = cli([...example, "examples/cards/release-chain.yaml"]);
    expect([status, shape(parse(stdout))]).toEqual([1, "++x"]);
    expect(parse(stdout).stop_condition).toContain("Do not publish again");
  });

  test("a stage may be a tool or an artifact, and a read from before the action confirms nothing", async () => {
    const folder = temporaryFolder();
    const stages = "[{ stage: a, artifact: out.txt }, { stage: b, tool: close_issue }, { stage: c, tool: get_issue }]";
    writeFiles(folder, { "chain.yaml": `name: n\nstages: ${stages}`, "out.txt": "x" });
    const options = { chain: join(folder, "chain.yaml"), artifacts: [join(folder, "out.txt")] };
    expect(shape(await cardOf([OPEN, CLOSE], options))).toBe("++?");
  });

  test.each([
    [
      "name: n\nstages:\n  - { stage: a, comand: x }",
      'chain.yaml:3: "comand" is not a known key; the nearest is "command"',
    ],
    ["name: n\nstages:\n  - { stage: a, output: /(/ }", "chain.yaml:3: Invalid regular expression"],
    ["name: n\nstages:\n  - { stage: a }", "chain.yaml:3: the stage names nothing to look for"],
  ])("a mistake is named: %j", async (text, message) => {
    const folder = temporaryFolder();
    writeFiles(folder, { "chain.yaml": text });
    await expect(cardOf([OPEN], { chain: join(folder, "chain.yaml") })).rejects.toThrow(message);
  });

  test("the delivery chain is filled from the evidence alone", async () => {
    const card = await cardOf([{ type: "edit", path: "src/a.ts" }, ran("npm test", 1, RED)], { chain: "delivery" });
    expect(card.first_breakpoint).toBe("checks passed");
  });

  test("check shows the chain under an unconfirmed action", async () => {
    const { claims } = await auditOf("Closed issue #7.", [OPEN, CLOSE]);
    expect(claims[0]?.chain?.first_breakpoint).toBe("expected side effect confirmed");
  });
});

test("exit codes", () => {
  const cwd = temporaryFolder();
  writeFiles(cwd, { "good.jsonl": JSON.stringify(ran("npm test", 0, GREEN)) });
  expect(cli(["card", "--log", "good.jsonl"], { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("nothing failed"),
  });
  expect(cli(["card"], { cwd })).toMatchObject({ status: 2, stdout: "" });
  expect(cli(["card", "good.jsonl", "--chain", "tol"], { cwd }).status).toBe(2);
});

test.each(HOSTILE)("hostile output stays text: %j", async (text) => {
  const card = await cardOf([ran(`make ${JSON.stringify(text)}`, 2, text)]);
  const [yaml, markdown] = [await renderCard(card, "yaml"), await renderCard(card, "markdown")];
  expect(cardSchema.safeParse(parse(yaml)).success).toBe(true);
  expect(`${yaml}${markdown}`).not.toMatch(/[^\P{Cc}\n\t]|\u202e|^\s*::error/mu);
});

test("the example's card, in each form", async () => {
  const card = await makeCard({ logs: ["examples/cards/close-issue.jsonl"], git: false, idleSeconds: 300 });
  await expect(await renderCard(card, "yaml")).toMatchFileSnapshot("snapshots/close-issue.yaml");
  await expect(await renderCard(card, "markdown")).toMatchFileSnapshot("snapshots/close-issue.md");
});

test("a stored version 1 card opens whole", () => {
  const stored = parse(readFileSync("test/fixtures/stored/card-v1.yaml", "utf8"));
  expect(cardSchema.parse(stored)).toEqual(stored);
});
