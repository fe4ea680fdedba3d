import { describe, expect, it } from "vitest";
import type { Citation, Report } from "../../src/model/report.js";
import { render } from "../../src/report/formats/index.js";
import { claim, empty, HOSTILE, honestFailure, overclaimed, PLAIN, reportFullOf } from "./fixtures.js";

function citing(...evidence: Partial<Citation>[]): Report {
  const cited = evidence.map((citation) => ({ file: "", detail: "", ...citation }));
  return {
    ...overclaimed,
    claims: [claim("100% [done](1) {0}", { status: "partial", evidence: cited })],
    findings: [],
    inputs: { ...overclaimed.inputs, diff: "pr.diff" },
  };
}

describe("GitHub annotations", () => {
  const annotations = async (report: Report): Promise<string[]> =>
    (await render(report, "github", PLAIN)).split("\n").slice(0, -1);

  it("match their snapshot", async () => {
    await expect(await render(overclaimed, "github", PLAIN)).toMatchFileSnapshot("snapshots/github.txt");
  });

  it("warn of unfinished work though the gate passed", async () => {
    expect((await annotations(honestFailure))[0]).toMatch(/^::warning /);
    expect(await annotations(empty)).toEqual(["::notice title=claim-audit passed::Nothing is wrong"]);
  });

  it("stand on the cited line, with the path and message escaped", async () => {
    const [, annotation] = await annotations(citing({ file: "a.ts" }, { file: "b,c:d%.ts", line: 3 }));
    expect(annotation).toContain(",file=b%2Cc%3Ad%25.ts,line=3::“100%25 ");
  });

  it.each([
    { file: "git" },
    { file: "pr.diff", line: 4 },
    { file: "/etc/hosts" },
    { file: "C:\\logs\\a.log" },
    { file: "../other/a.ts" },
    { file: "delegate.jsonl", command: "npm test" },
  ])("do not stand on %j", async (citation) => {
    expect((await annotations(citing(citation)))[1]).not.toContain("file=");
  });

  it.each(HOSTILE)("stay one command a line under %j", async (text) => {
    const lines = await annotations(reportFullOf(text));
    expect(lines).toHaveLength((await annotations(reportFullOf("word"))).length);
    for (const line of lines) {
      expect(line).toMatch(/^::(error|warning|notice) title=[^:,]*(,file=[^:,]*)?(,line=\d+)?::/);
      expect(line).not.toMatch(/[^\P{Cc}\t]|\p{Bidi_Control}|%(?!25|0A|3A|2C)/u);
    }
  });
});

describe("SARIF", () => {
  const runOf = async (report: Report) => JSON.parse(await render(report, "sarif", PLAIN)).runs[0];

  it("matches its snapshot", async () => {
    await expect(await render(overclaimed, "sarif", PLAIN)).toMatchFileSnapshot("snapshots/sarif.txt");
  });

  it("has an empty list of results where nothing is wrong", async () => {
    expect((await runOf(empty)).results).toEqual([]);
  });

  it("stands on the transcript's line where the summary came from there", async () => {
    const file = overclaimed.inputs.sessions[0]?.file;
    const [result] = (await runOf({ ...citing(), summary: { text: "", source: `${file}:250` } })).results;
    expect(result.locations).toEqual([
      { physicalLocation: { artifactLocation: { uri: file?.split("/").at(-1) }, region: { startLine: 250 } } },
    ]);
  });

  it("keeps paths and fingerprints from run to run, and tells alike results apart", async () => {
    const run = async (folder: string, line: number) => {
      const dropped = { code: "check_weakened", severity: "warning", fails_gate: false } as const;
      const findings = [line, line + 5].map((at) => ({
        ...dropped,
        message: `${folder}/a.ts:${at} skips a test`,
        evidence: [],
      }));
      const { results } = await runOf({
        ...empty,
        findings,
        summary: { text: "", source: `${folder}/description.md` },
      });
      return results.map((each: Record<"partialFingerprints", Record<string, string>> & { locations: unknown }) => [
        each.partialFingerprints.primaryLocationLineHash,
        each.locations,
      ]);
    };
    const first = await run("/tmp/audit.Xa", 3);
    expect(await run("/tmp/audit.Qz", 40)).toEqual(first);
    expect(first.map(([hash]: [string]) => /^[\da-f]{16}:(\d)$/.exec(hash)?.[1])).toEqual(["1", "2"]);
  });

  it("encodes a path, and makes no link or placeholder of a message", async () => {
    const [result] = (await runOf(citing({ file: "src/a b#é.ts", line: 3 }))).results;
    expect(result.locations).toEqual([
      { physicalLocation: { artifactLocation: { uri: "src/a%20b%23%C3%A9.ts" }, region: { startLine: 3 } } },
    ]);
    expect(result.message.text).toContain("100% \\[done\\](1) {{0}}");
  });

  it.each(HOSTILE)("gives each result a rule and a well-formed location under %j", async (text) => {
    const { results, tool } = await runOf(reportFullOf(text));
    expect(results).toHaveLength(7);
    for (const { ruleId, ruleIndex, locations, message } of results) {
      expect(tool.driver.rules[ruleIndex].id).toBe(ruleId);
      expect(locations[0].physicalLocation.artifactLocation.uri).toMatch(/^[\w%/.!~*'()-]+$/);
      expect(message.text).not.toMatch(/[^\P{Cc}\n]|\p{Bidi_Control}|(?<!\\)\[/u);
    }
  });
});
