import { describe, expect, it } from "vitest";
import { FEEDBACK_OPENING } from "../../src/hooks/message.js";
import { type Client, claudeCode, copilot, openCodeRun, type Step } from "./clients.js";
import { CLAIM, CORRECTION, EVIDENCE, RIGHT, WRONG, work } from "./turns.js";
import { Workplace } from "./workplace.js";

const TASK = { description: "Add sub", prompt: "Add sub() and run the tests" };

describe.each<[string, Client, Step]>([
  [
    "Claude Code",
    claudeCode,
    { name: "Agent", args: { ...TASK, subagent_type: "general-purpose", run_in_background: false } },
  ],
  ["Copilot CLI", copilot, { name: "task", args: { ...TASK, name: "sub", agent_type: "task" } }],
])("a subagent of %s", (_title, client, delegate) => {
  it("is sent back from a false report, once", async () => {
    const place = new Workplace(client, "global").register("--block");
    const { requests } = await place.run([delegate, ...work(client, place, WRONG), CLAIM, CLAIM, CORRECTION]);
    const isTold = requests.map((request) => request.includes(FEEDBACK_OPENING));
    expect(isTold).toEqual([false, false, false, false, true, false]);
  });

  it("is left alone after a true report, which its parent may repeat", async () => {
    const place = new Workplace(client, "global").register("--block");
    expect((await place.run([delegate, ...work(client, place, RIGHT), CLAIM])).requests).toHaveLength(5);
  });
});

it("OpenCode's child sessions are evidence", async () => {
  const place = new Workplace(openCodeRun, "global").register();
  const delegate = { name: "task", args: { ...TASK, subagent_type: "general" } };
  const { output } = await place.run([delegate, ...work(openCodeRun, place, WRONG), CLAIM]);
  expect(output.split(EVIDENCE)).toHaveLength(2);
});
