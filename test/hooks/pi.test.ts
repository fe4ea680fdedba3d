import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { edited, ran, vitest } from "../support/audit.js";
import { PROJECT_ROOT } from "../support/cli.js";
import { temporaryFolder } from "../support/repository.js";
import { TRANSCRIPT_WRITERS } from "../support/transcript-writers.js";

const RED_TURN = [edited("src/cart.ts"), ran("npm test", vitest(11, ["test/cart.test.ts > totals"]), 1)];

/** Ends a turn in the built extension, as Pi would. */
async function endTurn(records: unknown[], claimAudit: object): Promise<{ warnings: string[]; answer: unknown }> {
  const handlers = new Map<string, (...details: unknown[]) => unknown>();
  const warnings: string[] = [];
  const ignore = (): void => {};
  const { default: install } = await import(pathToFileURL(join(PROJECT_ROOT, "dist/pi.js")).href);
  install({
    on: handlers.set.bind(handlers),
    registerTool: ignore,
    appendEntry: ignore,
    getSettings: () => ({ claimAudit }),
    events: { on: ignore, emit: ignore },
  });
  const answer = await handlers.get("agent_before_settle")?.(
    { outcome: "completed", entries: [] },
    {
      cwd: temporaryFolder(),
      hasUI: true,
      ui: { notify: (text: string) => warnings.push(text) },
      sessionManager: { getSessionFile: ignore, getHeader: () => records[0], getEntries: () => records.slice(1) },
    },
  );
  return { warnings, answer };
}

test("an audit that takes too long is given up with a warning, and never blocks", async () => {
  expect(await endTurn(TRANSCRIPT_WRITERS.pi(RED_TURN, "All tests pass."), { block: true, timeout: 0.001 })).toEqual({
    warnings: ["claim-audit could not audit this turn: it took over 0.001 seconds"],
    answer: undefined,
  });
});

test.each(["soon", 0, 1e10])("a timeout of %j is named as the mistake", async (timeout) => {
  const { warnings } = await endTurn(TRANSCRIPT_WRITERS.pi(RED_TURN, "All tests pass."), { timeout });
  expect(warnings).toEqual([expect.stringContaining("claimAudit.timeout")]);
});

test("a session that can't be read is named as the cause", async () => {
  expect((await endTurn([{}], {})).warnings).toEqual([expect.stringContaining("not in a known transcript format")]);
});

test("a false claim sends the agent back", async () => {
  const { answer } = await endTurn(TRANSCRIPT_WRITERS.pi(RED_TURN, "All tests pass."), { block: true });
  expect(answer).toMatchObject({ continue: true, entries: [{ content: expect.stringContaining("All tests pass") }] });
});

test("an honest turn ends in silence", async () => {
  const records = TRANSCRIPT_WRITERS.pi(RED_TURN, "One test still fails.");
  expect(await endTurn(records, { block: true })).toEqual({ warnings: [], answer: undefined });
});
