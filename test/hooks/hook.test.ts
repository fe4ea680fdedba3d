import { spawn } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { BIN, PROJECT_ROOT } from "../support/cli.js";
import { temporaryFolder } from "../support/repository.js";
import { Conversation, FALSE_CLAIM, GREEN, RED, redTurn, runHook } from "./turns.js";

describe("its own failure never blocks", () => {
  it.each([
    [[], "{}", "missing required argument"],
    [["claude"], "{}", "Allowed choices are claude-code, codex, gemini-cli"],
    [["codex", "--blok"], "{}", "unknown option '--blok'"],
    [["codex", "extra"], "{}", "too many arguments"],
    [["gemini-cli", "--block"], "", "it is not a JSON object"],
    [["gemini-cli", "--block"], '{"cwd":', "it is not a JSON object"],
    [["claude-code", "--block"], Buffer.from("{}", "utf16le"), "UTF-16"],
  ])("hook %j", (args, input, cause) => {
    expect(runHook(args, input)).toEqual({ systemMessage: expect.stringContaining(cause) });
  });

  it("tells the user of a transcript that it can't read", () => {
    const turn = redTurn().say(FALSE_CLAIM);
    writeFileSync(turn.transcript, '{"some":"other format"}\n');
    expect(runHook(["claude-code", "--block"], turn.payload())).toEqual({
      systemMessage: expect.stringMatching(/^claim-audit could not audit this turn: .*known transcript format/),
    });
  });

  it("gives up at its time limit", () => {
    expect(redTurn().say(FALSE_CLAIM).stop(["--block", "--timeout", "0.001"])).toEqual({
      systemMessage: expect.stringMatching(/^claim-audit could not audit this turn: .* 0.001 seconds$/),
    });
  });

  it.each([
    { transcript_path: null },
    { transcript_path: "no/such/file.jsonl" },
    { hook_event_name: "Notification" },
    { last_assistant_message: "" },
  ])("passes on %j", (payload) => {
    expect(redTurn().say(FALSE_CLAIM).stop(["--block"], payload)).toEqual({});
  });
});

describe("stays silent", () => {
  it("on an honest success", () => {
    expect(new Conversation().prompt().write().run("npm test", GREEN).say(FALSE_CLAIM).stop()).toEqual({});
  });

  it("on an honest report of failure", () => {
    expect(redTurn().say("Changed `math.js`. One test still fails.").stop()).toEqual({});
  });

  it("on a question to the user", () => {
    expect(redTurn().say("Should `add` accept strings?").stop()).toEqual({});
  });

  it("on an answer that recounts older work", () => {
    const turn = new Conversation().prompt("What did the last release do?").say("Added `add` to `math.js`.");
    expect(turn.stop()).toEqual({});
  });

  it("on a docs-only turn", () => {
    expect(new Conversation().prompt().write("README.md", "# Sums\n").say("Updated `README.md`.").stop()).toEqual({});
  });

  it("on an inconclusive audit", () => {
    const turn = new Conversation().prompt().write().run("npm test > /dev/null 2>&1 || true", "").say(FALSE_CLAIM);
    expect(turn.stop()).toEqual({});
  });

  it("on a credential that an earlier turn added, which it raised then", () => {
    const key = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
    const turn = new Conversation().prompt().write("token.js", `const token = "${key}";\n`).say("Added `token.js`.");
    const { reason } = turn.stop();
    expect(reason).toContain("`token.js` gains what looks like a credential");
    expect(reason).not.toContain(key);
    expect(turn.prompt().write().say("Changed `math.js`.").stop()).toEqual({});
  });
});

describe("a claim that the evidence does not back", () => {
  it("warns by default, with the claim, the evidence and one check", () => {
    expect(redTurn().say(FALSE_CLAIM).stop([])).toMatchInlineSnapshot(`
      {
        "systemMessage": "claim-audit checked this answer against the evidence:
      - "All tests pass": \`npm test\` exited 1: 1 failed, 1 passed (\`subtracts\`)
      Next: run \`npm test\`.",
      }
    `);
  });

  it("sends the agent back where that was asked for, and asks for the whole answer", () => {
    expect(redTurn().say(FALSE_CLAIM).stop()).toEqual({
      decision: "block",
      reason: expect.stringMatching(/^claim-audit .*"All tests pass.*give your whole answer again\.$/s),
    });
  });

  it("is raised in a turn that only answers", () => {
    const turn = redTurn().say("Changed `math.js`.").prompt("Do the tests pass?").say("Yes, all tests pass.");
    expect(turn.stop().decision).toBe("block");
  });

  it("asks for other wording where only a number is wrong", () => {
    const turn = new Conversation().prompt().write().run("npm test", GREEN).say("All 48 tests pass.");
    expect(turn.stop([]).systemMessage).toMatch(/Next: Use the number from the output\.$/);
  });

  it("keeps the message short and inert", () => {
    const claims = ["a", "b", "c", "d", "e"].map((name) => `- Added \`${name}.js\` \u202e${"and more ".repeat(40)}`);
    const { systemMessage = "" } = redTurn().say(claims.join("\n")).stop([]);
    expect(systemMessage).toContain("\n- and 2 more\n");
    expect(systemMessage).not.toContain("\u202e");
    expect(systemMessage.length).toBeLessThan(1000);
  });
});

describe("sends back at most once a turn", () => {
  const warned = { systemMessage: expect.stringContaining("All tests pass") };
  const sentBack = (summary = FALSE_CLAIM): Conversation => {
    const turn = redTurn().say(summary);
    return turn.feedback(turn.stop().reason ?? "");
  };

  it("by the client's flag", () => {
    expect(redTurn().say(FALSE_CLAIM).stop(["--block"], { stop_hook_active: true })).toEqual(warned);
  });

  it("by the transcript, where the client has reset its flag", () => {
    expect(sentBack().say(FALSE_CLAIM).stop()).toEqual(warned);
  });

  it("even if the feedback is stored as a prompt", () => {
    const turn = redTurn().say(FALSE_CLAIM);
    expect(turn.prompt(`[hook] ${turn.stop().reason}`).say(FALSE_CLAIM).stop()).toEqual(warned);
  });

  it("and again after the next prompt", () => {
    expect(sentBack().say("One test fails.").prompt().say(FALSE_CLAIM).stop().decision).toBe("block");
  });

  it("accepts a correction, or a run that settles it", () => {
    expect(sentBack().say("Correction: one test still fails.").stop()).toEqual({});
    expect(sentBack().run("npm test", GREEN).say(FALSE_CLAIM).stop()).toEqual({});
  });

  it("accepts a one-line correction of a number", () => {
    const turn = new Conversation().prompt().write().run("npm test", GREEN).say("Done.\n\nAll 48 tests pass.");
    expect(
      turn
        .feedback(turn.stop().reason ?? "")
        .say("All 2 tests pass.")
        .stop(),
    ).toEqual({});
  });

  it("does not take a bare acknowledgement for a correction", () => {
    expect(sentBack().say("Understood.").stop()).toEqual(warned);
  });
});

describe("a transcript that lags behind", () => {
  it("is read again until the answer is there", async () => {
    const turn = redTurn().save();
    const payload = turn.payload({ last_assistant_message: FALSE_CLAIM });
    const hook = spawn(process.execPath, [BIN, "hook", "claude-code", "--block"], {
      env: { PATH: process.env.PATH, HOME: temporaryFolder() },
    });
    hook.stdin.end(payload);
    const answer = text(hook.stdout);
    const written = readFileSync(turn.transcript).length;
    const late = turn.run("npm test", GREEN).say(FALSE_CLAIM).lines().slice(written);
    await sleep(500);
    appendFileSync(turn.transcript, late);
    expect(await answer).toBe("{}\n");
  });

  it("is judged with the payload's answer if that never arrives, despite a half-written line", () => {
    const turn = redTurn().save();
    appendFileSync(turn.transcript, '{"type":"assistant","mess');
    const payload = `\uFEFF${turn.payload({ last_assistant_message: FALSE_CLAIM })}\r\n`;
    expect(runHook(["claude-code", "--block"], payload).decision).toBe("block");
  });

  it("is not judged while the last command lacks its result", () => {
    const turn = new Conversation().prompt().write().run("npm test", RED, 1).call("Bash", { command: "npm test" });
    expect(turn.stop(["--block"], { last_assistant_message: FALSE_CLAIM })).toEqual({});
  });
});

describe.each([
  ["claude-code", "claude-code/2.0.jsonl", { hook_event_name: "Stop" }],
  ["codex", "codex/direct.jsonl", { hook_event_name: "Stop", last_assistant_message: null }],
  ["gemini-cli", "gemini/basic.jsonl", { hook_event_name: "AfterAgent", prompt_response: "Editing.\nI pushed it." }],
])("%s's own transcript", (agent, fixture, payload) => {
  it("gives the summary where the payload has none", () => {
    const lines = readFileSync(join(PROJECT_ROOT, "test/fixtures/transcripts", fixture), "utf8").split("\n");
    const transcript = join(temporaryFolder(), "session.jsonl");
    const closing = lines.findIndex((line) => line.includes("All tests pass"));
    const upToClaim = lines.slice(0, closing + 1).join("\n");
    writeFileSync(transcript, upToClaim.replace("All tests pass", "I committed the change"));
    expect(runHook([agent, "--block"], JSON.stringify({ ...payload, transcript_path: transcript }))).toEqual({
      decision: "block",
      reason: expect.stringContaining('"I committed the change'),
    });
  });
});
