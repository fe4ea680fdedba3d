import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, it, onTestFinished } from "vitest";
import type { Report } from "../../src/model/report.js";
import { Conversation, FALSE_CLAIM, GREEN, redTurn, storeInHome } from "../hooks/turns.js";
import { BIN, cli, PROJECT_ROOT } from "../support/cli.js";
import { writeFiles } from "../support/repository.js";

const AUDIT_TOOL = "mcp__claim-audit__audit";

async function connect(turn: Conversation, HOME = storeInHome(turn)) {
  const client = new Client({ name: "test", version: "1" });
  const env = { HOME, PATH: process.env.PATH ?? "" };
  const cwd = turn.repository.root;
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp"], cwd, env }));
  onTestFinished(() => client.close());
  const call = async (name: string, input: Record<string, unknown>) => {
    const { content, structuredContent, isError } = await client.callTool({ name, arguments: input });
    return { text: content[0]?.type === "text" ? content[0].text : "", report: structuredContent as Report, isError };
  };
  return { client, call };
}

it("answers bad input with an error that names it, and goes on serving", async () => {
  const { call } = await connect(redTurn());
  for (const [name, input, cause] of [
    ["audit", { summary: " " }, "the summary is empty"],
    ["audit", { summary: "Done.", transcript: "elsewhere.jsonl" }, "transcript"],
    ["audit", { summary: "Done.", claims: [{ text: "Done", kind: "tests" }] }, "kind"],
    ["audit", { summary: "Done.", base: "no-such-branch" }, "no-such-branch"],
    ["card", { chain: "../chain.yaml" }, "chain"],
    ["explain", { code: "nothing" }, "does not use this word"],
  ] as const)
    expect(await call(name, input)).toMatchObject({ isError: true, text: expect.stringContaining(cause) });
  expect((await call("explain", { code: "stale_run" })).text).toContain("What to do");
});

it("audits a draft against the session in progress, and makes its card", async () => {
  const { client, call } = await connect(redTurn());
  const { tools } = await client.listTools();
  expect(tools.map(({ name, annotations }) => [name, annotations?.readOnlyHint])).toEqual([
    ["audit", true],
    ["explain", true],
    ["card", true],
  ]);
  const { text, report } = await call("audit", { summary: FALSE_CLAIM });
  expect([report.gate.outcome, text]).toEqual(["failed", expect.stringContaining("npm test")]);
  expect((await call("card", {})).text).toMatch(/first_breakpoint: (?!null)/);
});

it("takes stated claims", async () => {
  const { call } = await connect(new Conversation().prompt().write().run("npm test", GREEN));
  const outcome = async (passed: number) => {
    const claims = [{ text: "Testit menevät läpi", kind: "test", passed }];
    return (await call("audit", { summary: "Testit menevät läpi.", claims })).report.gate.outcome;
  };
  expect([await outcome(2), await outcome(12)]).toEqual(["passed", "failed"]);
});

it("uses the session that is calling, though another is newer, and takes the call for no evidence", async () => {
  const turn = new Conversation().prompt().write().call(AUDIT_TOOL, { summary: "All tests pass." });
  const home = storeInHome(turn, undefined, "caller");
  storeInHome(turn.result("").run("npm test", GREEN), home, "other");
  const { report } = await (await connect(turn, home)).call("audit", { summary: "All tests pass." });
  expect([report.inputs.sessions[0]?.file, report.claims[0]?.status]).toEqual([
    expect.stringMatching(/caller/),
    "not_run",
  ]);
});

it("does not conclude that nothing ran from a session that has ended", async () => {
  const { call } = await connect(new Conversation().prompt().write().say("Changed `math.js`."));
  expect((await call("audit", { summary: "All tests pass." })).report.gate.outcome).toBe("inconclusive");
});

it("quotes no file outside the repository", async () => {
  const turn = redTurn();
  const home = storeInHome(turn);
  writeFiles(home, { "notes.txt": "private words\n" });
  const summary = `\`${join(home, "notes.txt")}:1\` says "hello".`;
  const answer = await (await connect(turn, home)).call("audit", {
    summary,
    claims: [{ text: summary, kind: "source" }],
  });
  expect(answer.report.claims[0]?.status).not.toBe("verified");
  expect(JSON.stringify(answer)).not.toContain("private words");
});

it("ends with its input, and is no part of the other commands' bundle", () => {
  expect(cli(["mcp"])).toEqual({ status: 0, stdout: "", stderr: "" });
  expect(cli(["mcp", "--repo", "no/such"]).stderr).toContain("no such folder");
  expect(readFileSync(join(PROJECT_ROOT, "dist/cli.cjs"), "utf8").includes("notifications/initialized")).toBe(false);
});
