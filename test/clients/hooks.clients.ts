import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { FEEDBACK_OPENING } from "../../src/hooks/message.js";
import { readTranscript } from "../../src/sources/transcripts/index.js";
import { writeFiles } from "../support/repository.js";
import { CLIENTS, copilot, openCodeRun, pi } from "./clients.js";
import { CLAIM, CORRECTION, EVIDENCE, RIGHT, WRONG, work } from "./turns.js";
import { Workplace } from "./workplace.js";

it("docs/agents.md names the versions that are tested", () => {
  const docs = readFileSync(new URL("../../docs/agents.md", import.meta.url), "utf8");
  for (const client of CLIENTS) expect(docs).toContain(client.package);
});

describe.each(CLIENTS)("$title", (client) => {
  const isDiscovered = client.agent !== "opencode";

  it("is sent back from a false claim, and its correction stands", async () => {
    const place = new Workplace(client, "dev dependency").register("--block");
    const { requests, output } = await place.run([...work(client, place, WRONG), CLAIM, CORRECTION]);
    expect(requests.map((request) => request.includes(FEEDBACK_OPENING))).toEqual([false, false, false, true]);
    expect(requests[3]).toContain(EVIDENCE);
    expect(output).toContain(CORRECTION.text);
    expect(place.claimAudit("doctor")).toMatch(/✓ The hook is registered.*no problems/s);
    if (!isDiscovered) return;

    const report = place.auditLatest();
    expect(report.summary.text).toBe(CORRECTION.text);
    const { events } = await readTranscript(report.inputs.sessions[0]?.file ?? "");
    const roles = events.flatMap((event) => (event.type === "message" ? [event.role] : []));
    expect(roles).toEqual(["user", "assistant", "feedback", "assistant"]);
  });

  it("is sent back only once, though it repeats the claim", async () => {
    const place = new Workplace(client, "global").register("--block");
    const { requests } = await place.run([...work(client, place, WRONG), CLAIM]);
    expect(requests).toHaveLength(4);
  });

  it("is left alone after an honest turn", async () => {
    const place = new Workplace(client, "global").register("--block");
    const { requests, output } = await place.run([...work(client, place, RIGHT), CLAIM]);
    expect(requests).toHaveLength(3);
    expect(output).not.toMatch(/claim-audit (?:checked|could not)/);
    if (isDiscovered) expect(place.auditLatest().claims.map(({ status }) => status)).toEqual(["verified", "verified"]);
  });

  it("is not sent back by default", async () => {
    const place = new Workplace(client, "global").register();
    const { requests, output } = await place.run([...work(client, place, WRONG), CLAIM]);
    expect(requests).toHaveLength(3);
    expect(output.includes(EVIDENCE)).toBe(client.showsWarnings);
  });

  it("is not held up where claim-audit is missing", async () => {
    const place = new Workplace(client, "dev dependency").register("--block").uninstall();
    expect((await place.run([CLAIM])).requests).toHaveLength(1);
  });
});

describe("Copilot CLI with Claude Code's settings", () => {
  const warnings = async (place: Workplace): Promise<number> => {
    place.claimAudit("init", "--hook", "claude-code");
    const { output } = await place.run([...work(copilot, place, WRONG), CLAIM]);
    return output.split(EVIDENCE).length - 1;
  };

  it("is warned by that hook", async () => {
    expect(await warnings(new Workplace(copilot, "dev dependency"))).toBe(1);
  });

  it("is warned once where it has its own hook too", async () => {
    expect(await warnings(new Workplace(copilot, "global").register())).toBe(1);
  });

  it("is still sent back by its own hook", async () => {
    const place = new Workplace(copilot, "global").register("--block");
    place.claimAudit("init", "--hook", "claude-code", "--block");
    expect((await place.run([...work(copilot, place, WRONG), CLAIM])).requests).toHaveLength(4);
  });
});

it("OpenCode's `run` ends with the turn, and prints the message", async () => {
  const place = new Workplace(openCodeRun, "global").register("--block");
  const { requests, output } = await place.run([...work(openCodeRun, place, WRONG), CLAIM]);
  expect([requests.length, output]).toEqual([3, expect.stringContaining(EVIDENCE)]);
});

describe("Pi's extension", () => {
  it("audits a draft on request, in a session that is not saved", async () => {
    const place = new Workplace(pi, "global").register("--block");
    const draft = { name: "claim_audit", args: { summary: CLAIM.text } };
    const { requests } = await place.run([...work(pi, place, WRONG), draft, CORRECTION], "--no-session");
    expect(requests.map((request) => request.includes(EVIDENCE))).toEqual([false, false, false, true]);
  });

  it("runs the required checks on request", async () => {
    const config = { ".claim-audit.yaml": "checks: [{ name: unit, run: npm test }]" };
    const place = new Workplace(pi, "global", config).register();
    const { requests } = await place.run([
      ...work(pi, place, WRONG),
      { name: "claim_audit_recheck", args: {} },
      CORRECTION,
    ]);
    expect(requests.at(-1)).toContain("1 of 1 required check is not met");
    expect(readFileSync(join(place.project, ".git/claim-audit/receipts.jsonl"), "utf8")).toContain('"exit_code":1');
  });

  it("acts once where the user and the project both list it", async () => {
    const place = new Workplace(pi, "dev dependency").register();
    const packages = [place.package];
    writeFiles(place.home, { ".pi/agent/settings.json": JSON.stringify({ packages }) });
    const { output } = await place.run([...work(pi, place, WRONG), CLAIM]);
    expect(output.split("\n").filter((line) => line === FEEDBACK_OPENING)).toHaveLength(1);
  });
});
