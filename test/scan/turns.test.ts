import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readTranscript } from "../../src/sources/transcripts/index.js";
import { cutAt, turnEnds } from "../../src/sources/transcripts/turns.js";
import { eventsOf, fixture, save } from "../sources/session-helpers.js";
import { cli, cliReport } from "../support/cli.js";
import { makeRepository, temporaryFolder } from "../support/repository.js";
import { FALSE_THEN_TRUE } from "./transcripts.js";

it("audits the turn that ends on a line against the evidence up to it", () => {
  const file = save(FALSE_THEN_TRUE);
  const early = cliReport(["--no-git", "--transcript", `${file}:4`]);
  expect(early.summary).toEqual({ text: "All tests pass.", source: `${file}:4` });
  expect(early.claims.map(({ reason }) => reason)).toEqual(["run_failed"]);
  expect(cli(["--no-git", "--transcript", `${file}:10`]).status).toBe(0);
});

it.each([
  [5, ":4 or :6"],
  [0, ":4"],
  [99, ":10"],
])("names the nearest turns where none ends on line %i", (line, nearest) => {
  const name = `${save(FALSE_THEN_TRUE)}:${line}`;
  expect(cli(["--no-git", "--transcript", name])).toEqual({
    status: 2,
    stdout: "",
    stderr: `claim-audit: ${name}: no turn ends there; the nearest is at ${nearest}\n`,
  });
});

it("reads a file whose own name ends in a colon and digits", () => {
  const file = save(FALSE_THEN_TRUE, join(temporaryFolder(), "run 12:30"));
  expect(cliReport(["--no-git", "--transcript", file]).summary.source).toBe(`${file}:10`);
  expect(cliReport(["--no-git", "--transcript", `${file}:4`]).summary.source).toBe(`${file}:4`);
});

it("does not write a report over the transcript", () => {
  const file = save(FALSE_THEN_TRUE, join(temporaryFolder(), "run.json"));
  const before = readFileSync(file, "utf8");
  expect(cli(["--no-git", "--transcript", `${file}:4`, "--output", file]).stderr).toContain("it is also an input");
  expect(readFileSync(file, "utf8")).toBe(before);
});

it("judges only the last turn against the working tree, unless asked", () => {
  const { root } = makeRepository({ "cart.ts": "" });
  const file = save(FALSE_THEN_TRUE.map((record) => ({ ...(record as object), cwd: root })));
  const rootRead = (...args: string[]) => cliReport(["--transcript", ...args], { cwd: root }).inputs.repository?.root;
  expect(rootRead(`${file}:4`)).toBeUndefined();
  expect(rootRead(`${file}:4`, "--repo", ".")).toBe(root);
  expect(rootRead(`${file}:10`)).toBe(root);
});

it("leaves a delegate running at a turn that ended before it did", async () => {
  const session = await readTranscript(fixture("claude-code/async-agent.jsonl"));
  const outcomes = turnEnds(session).map(({ message }) => eventsOf(cutAt(session, message), "delegate")[0]?.outcome);
  expect([outcomes[0], outcomes.at(-1)]).toEqual(["running", "exited"]);
});
