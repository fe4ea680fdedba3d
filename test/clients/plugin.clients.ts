import { describe, expect, it } from "vitest";
import { claudeCode } from "./clients.js";
import { CLAIM, CORRECTION, EVIDENCE, WRONG, work } from "./turns.js";
import { Workplace } from "./workplace.js";

describe("the Claude Code plugin", () => {
  it("passes the client's strict validation", async () => {
    const place = new Workplace(claudeCode, "global");
    for (const path of ["", "/.claude-plugin/plugin.json"])
      expect(await place.manage("plugin", "validate", "--strict", place.package + path)).toContain("Validation passed");
  });

  it("warns when it is loaded from its folder, and serves an audit over MCP", async () => {
    const place = new Workplace(claudeCode, "global");
    const name = "mcp__plugin_claim-audit_claim-audit__audit";
    const steps = [...work(claudeCode, place, WRONG), { name, args: { summary: CLAIM.text } }, CLAIM];
    const { requests, output } = await place.run(steps, "--allowedTools", name, "--plugin-dir", place.package);
    expect(
      requests.map((request) => request.includes(EVIDENCE)),
      output,
    ).toEqual([false, false, false, true]);
    expect(output).toContain("claim-audit checked this answer");
  });

  it("sends the agent back when it is installed with that option", async () => {
    const place = new Workplace(claudeCode, "global");
    await place.manage("plugin", "marketplace", "add", place.package);
    await place.manage("plugin", "install", "claim-audit@claim-audit", "--config", "block=true");
    const { requests } = await place.run([...work(claudeCode, place, WRONG), CLAIM, CORRECTION]);
    expect(requests.map((request) => request.includes(EVIDENCE))).toEqual([false, false, false, true]);
    expect(place.claimAudit("doctor")).toContain("The plugin is enabled");
  });
});
