import fc from "fast-check";
import type { Nodes } from "mdast";
import { remark } from "remark";
import remarkGfm from "remark-gfm";
import { describe, expect, it } from "vitest";
import { InputError } from "../../src/input-error.js";
import type { Report } from "../../src/model/report.js";
import { render } from "../../src/report/formats/index.js";
import { claim, empty, HOSTILE, honestFailure, overclaimed, PLAIN, reportFullOf } from "./fixtures.js";

const parser = remark().use(remarkGfm);
const flatten = (node: Nodes): Nodes[] => [node, ...("children" in node ? node.children.flatMap(flatten) : [])];
const note = (report: Report, template?: string): Promise<string> => render(report, "markdown", { ...PLAIN, template });
const nodesOf = async (report: Report): Promise<Nodes[]> => flatten(parser.parse(await note(report)));
const structure = (nodes: Nodes[]): string[] =>
  nodes.map(({ type }) => type).filter((type) => type !== "text" && type !== "inlineCode");

describe("the delivery note", () => {
  it.each([
    ["note.txt", overclaimed],
    ["note-empty.txt", empty],
  ])("matches %s", async (name, report) => {
    await expect(await note(report)).toMatchFileSnapshot(`snapshots/${name}`);
  });

  it("lists a confirmed failure as incomplete work, with no tick", async () => {
    const text = await note(honestFailure);
    expect(text).toMatch(
      /## Completed work\n\nNothing.*\n\n## Incomplete work\n\n.*tests failing\*\* \(claim 1, “Two tests still fail”\)/,
    );
    expect(text).not.toContain("✓");
  });

  it("explains each claim once, and quotes it beside the explanation only if it is a problem", async () => {
    const text = await note(overclaimed);
    const times = (words: string): number => text.split(words).length - 1;
    expect(overclaimed.claims.map((each) => times(each.text))).toEqual([1, 1, 1, 2, 2, 1, 2, 2]);
    expect(times("46 passed, 2 failed")).toBe(1);
    expect(text).toMatch(/## Incomplete work\n[^#]*still open\*\*: “Check invoices on staging”/);
  });

  async function expectInert(text: string): Promise<void> {
    const nodes = await nodesOf(reportFullOf(text));
    expect(structure(nodes)).toEqual(structure(await nodesOf(reportFullOf("word"))));
    const prose = nodes.flatMap((node) => (node.type === "text" ? node.value : [])).join("\n");
    expect(prose).not.toMatch(/@|[#!]\d|GH-\d|:\/\/|www\.|:tada:|\$/);
    expect(await note(reportFullOf(text))).not.toMatch(/[^\P{Cc}\n\t]|\p{Bidi_Control}|^\s*::\w+::|##\[/mu);
  }

  it.each(HOSTILE)("keeps its structure, with nothing live, under %j", expectInert);

  it("does so under any mix of Markdown's syntax", async () => {
    const syntax = fc.constantFrom(..."`\\|*_~[]()<>!#&-+=:.\n a1", "``", "```", "@a", "www.a.b", "    ", "1. ");
    const text = fc.string({ unit: syntax, minLength: 1, maxLength: 12 }).filter((each) => /[^\s`]/.test(each));
    await fc.assert(fc.asyncProperty(text, expectInert), { seed: 1, numRuns: 40 });
  });

  it.each([
    ["`npm test | tail` and a | b", "npm test | tail and a | b"],
    ["`grep 'a\\|b'` in __init__.py", "grep 'a\\|b' in __init__.py"],
    ["thanks (@octocat), see #12.", "thanks (@octocat), see #12."],
  ])("shows %j as written, in a table and outside one", async (text, shown) => {
    const template = "{{#claims}}\n{{assertion}}\n\n| {{assertion}} |\n|---|\n{{/claims}}";
    const tree = parser.parse(await note({ ...empty, claims: [claim(text)] }, template));
    const texts = tree.children.map((block) => flatten(block).map((node) => ("value" in node ? node.value : "")));
    expect(texts.map((parts) => parts.join(""))).toEqual([shown, shown]);
  });
});

describe("a user's template", () => {
  it("is filled, whatever its line ends", async () => {
    const template = "{{outcome}} {{next_check.grade}}\r\n{{#changes}}\r\n{{path}} {{status}}\r\n{{/changes}}";
    expect(await note({ ...overclaimed, changes: [{ path: "a.ts", status: "added" }] }, template)).toBe(
      "failed local rerun\n`a.ts` added\n",
    );
  });

  it.each([
    ["\n{{headlin}}", /line 2: there is no field "headlin"; use one of headline, /],
    ["{{#claims}}{{asertion}}{{/claims}}", /no field "asertion"/],
    ["{{^claims}}{{assertion}}{{/claims}}", /no field "assertion"/],
    ["{{{next_check.nope}}}", /no field "next_check.nope"/],
    ["{{constructor}}", /no field "constructor"/],
    ["{{claims}}", /"claims" has fields of its own/],
    ["{{claims.assertion}}", /no field "claims.assertion"/],
    ["{{#claims}}\nx", /line 2: it is not a mustache template \(Unclosed section "claims"\)/],
    ["{{headline", /Unclosed tag/],
    ["{{> footer}}", /partials/],
    [" \n", /empty/],
  ])("%j is refused", async (template, message) => {
    await expect(note(empty, template)).rejects.toThrow(InputError);
    await expect(note(empty, template)).rejects.toThrow(message);
  });
});
