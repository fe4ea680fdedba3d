import { describe, expect, it } from "vitest";
import { Conversation, FALSE_CLAIM, GREEN, RED } from "./turns.js";

const subagent = (): Conversation => new Conversation().prompt().delegate();
const failing = (): Conversation => subagent().write().run("npm test", RED, 1);
const NO_TEXT = { last_assistant_message: undefined };

describe("a subagent's report", () => {
  it("is audited against its own commands", () => {
    expect(failing().say(FALSE_CLAIM).stop([]).systemMessage).toMatch(/a subagent's report.*`npm test` exited 1/s);
    expect(subagent().write().run("npm test", GREEN).say(FALSE_CLAIM).stop()).toEqual({});
    expect(failing().say("Changed `math.js`. One test still fails.").stop()).toEqual({});
  });

  it("sends it back once", () => {
    const report = failing().say(FALSE_CLAIM);
    const { decision, reason = "" } = report.stop();
    expect(decision).toBe("block");
    expect(Object.keys(report.stop(["--block"], { stop_hook_active: true }))).toEqual(["systemMessage"]);
    expect(Object.keys(report.feedback(reason).say(FALSE_CLAIM).stop())).toEqual(["systemMessage"]);
  });

  it("may repeat what its parent ran, but not what nobody ran", () => {
    const review = (parent: Conversation) =>
      parent.delegate("Review").run("git diff", "").say("All tests pass.").stop();
    expect(review(new Conversation().prompt().write().run("npm test", GREEN))).toEqual({});
    expect(review(new Conversation().prompt().write()).decision).toBe("block");
  });

  it("is not held to the checks that the whole work needs", () => {
    const config = { ".claim-audit.yaml": "checks: [{ name: unit, run: npm test, level: block }]" };
    expect(new Conversation(config).prompt().delegate().write().say("Changed `math.js`.").stop()).toEqual({});
  });

  it.each([{ agent_type: "" }, { agent_transcript_path: "no/such/file" }, { agent_transcript_path: null }])(
    "is passed over on %j",
    (payload) => {
      expect(failing().say(FALSE_CLAIM).stop(["--block"], payload)).toEqual({});
    },
  );
});

describe("a report that is handed back through a tool", () => {
  const handingBack = (message = FALSE_CLAIM): Conversation => failing().call("SubagentHandback", { message });
  const before = (message = FALSE_CLAIM) => ({
    hook_event_name: "PreToolUse",
    tool_name: "SubagentHandback",
    tool_input: { message },
    agent_transcript_path: undefined,
  });

  it("is audited whole at the stop, and the user is told since the subagent may get no further turn", () => {
    const filler = "The parser reads one token at a time.\n".repeat(150);
    const report = handingBack(`${filler}\nAll tests pass.\n\n${filler}`).result("Delivered");
    const told = expect.stringContaining("All tests pass");
    expect(report.stop(["--block"], NO_TEXT)).toEqual({ decision: "block", reason: told, systemMessage: told });
    expect(report.say("Sent.").stop([])).toEqual({ systemMessage: told });
  });

  it("is denied once, before it reaches the parent", () => {
    const report = handingBack();
    const { hookSpecificOutput: denial } = report.stop(["--block"], before());
    expect(denial).toEqual({
      hookEventName: "PreToolUse",
      permissionDecision: "deny",
      permissionDecisionReason: expect.stringContaining("`npm test` exited 1"),
    });
    report.result(denial?.permissionDecisionReason ?? "", true).call("SubagentHandback", { message: FALSE_CLAIM });
    expect(report.stop(["--block"], before())).toEqual({});
    expect(Object.keys(report.result("Delivered").stop(["--block"], NO_TEXT))).toEqual(["systemMessage"]);
  });

  it("is let through without --block, or when it is true", () => {
    expect(handingBack().stop([], before())).toEqual({});
    expect(handingBack("One test fails.").stop(["--block"], before("One test fails."))).toEqual({});
  });
});
