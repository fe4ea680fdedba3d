import type { Nodes } from "mdast";
import { remark } from "remark";
import remarkGfm from "remark-gfm";
import { describe, expect, it } from "vitest";
import type { Report } from "../../src/model/report.js";
import { render } from "../../src/report/formats/index.js";
import { auditOf, diffAdding, ran, vitest } from "../support/audit.js";
import { claim, empty, HOSTILE, honestFailure, overclaimed, PLAIN, reportFullOf } from "./fixtures.js";

const comment = (report: Report): Promise<string> => render(report, "comment", PLAIN);
const unfolded = async (report: Report): Promise<string> => (await comment(report)).split("<details>")[0] ?? "";
const flatten = (node: Nodes): Nodes[] => [node, ...("children" in node ? node.children.flatMap(flatten) : [])];

describe("the comment", () => {
  it("matches its snapshot", async () => {
    await expect(await comment(overclaimed)).toMatchFileSnapshot("snapshots/comment.txt");
  });

  it("is at most six lines when all is well", async () => {
    const summary = "Added `total` to `src/cart.ts`. All 4 tests pass. The code is easier to follow now.";
    const text = await comment(
      await auditOf(summary, [ran("npm test", vitest(4))], diffAdding({ "src/cart.ts": "total" })),
    );
    expect(text).toMatch(/^<!-- claim-audit comment -->\n\*\*✓ .*All 4 tests pass/s);
    expect(text.trimEnd().split("\n").length).toBeLessThanOrEqual(6);
  });

  it("shows an open item and an admitted failure without unfolding", async () => {
    const open_items = [{ text: "Check invoices on staging", span: { start: 90, end: 99 } }];
    expect(await unfolded({ ...empty, open_items })).toContain("- Still open: “Check invoices on staging”");
    expect(await unfolded(honestFailure)).toMatch(/\*\*! .*Two tests still fail/s);
  });

  it("closes a code span that it cuts, and shows a link's text", async () => {
    const claims = [
      claim(`Added [docs](https://example.com/a) ${"and more ".repeat(11)}\`aVeryLongFunctionName\``, {
        explanation: "`a.ts` changed",
      }),
    ];
    expect(await comment({ ...empty, claims })).toMatch(/“Added docs and .* `aVery\w*…`”: `a\.ts` changed/);
  });

  it("names the input that would decide", async () => {
    expect(await unfolded(await auditOf("All tests pass."))).toMatch(/To decide it, provide\*\* .*--log/);
  });

  it.each([
    ["/home/dev/project/src/a.ts", "src/a.ts"],
    ["/home/dev/project-old/a.ts", "…/a.ts"],
    ["/Users/someone/notes/a.ts", "…/a.ts"],
    ["C:\\Users\\someone\\a.ts", "…/a.ts"],
    ["file:///tmp/x/a.ts", "…/a.ts"],
    ["/api/users/7", "/api/users/7"],
    ["https://example.com/home/a", "https://example.com/home/a"],
  ])("writes %s as %s", async (path, shown) => {
    expect(await comment({ ...overclaimed, notes: [`see \`${path}\``] })).toContain(`see \`${shown}\``);
  });

  it.each([
    ["pytest /home/dev/project/tests/a.py", "```sh\npytest tests/a.py\n```"],
    ["/home/dev/.venv/bin/pytest", "**Next:** Run it.\n"],
  ])("gives the command %s only in a form that can be copied", async (command, shown) => {
    const next_check = {
      description: "Run it",
      command,
      cwd: "/home/dev/project",
      grade: "local_rerun",
      stop_condition: "",
    } as const;
    expect(await comment({ ...overclaimed, next_check })).toContain(shown);
  });

  it("stays under GitHub's limit, and says what it left out", async () => {
    const claims = Array.from({ length: 1000 }, (_, index) =>
      claim(`${index} ${"<語>".repeat(200)}`, {
        status: "not_observed",
        fails_gate: true,
        explanation: `${index} ${"&".repeat(900)}`,
      }),
    );
    const text = await comment({ ...overclaimed, claims });
    expect(Buffer.byteLength(text)).toBeLessThan(65_536);
    expect(text).toMatch(/993 more, under Details.*more lines\. The full report has them all\.\n<\/details>\n$/s);
  });

  it.each(HOSTILE)("has nothing live under %j", async (text) => {
    const written = await comment(reportFullOf(text));
    const nodes = flatten(remark().use(remarkGfm).parse(written));
    const values = (type: string): string[] =>
      nodes.flatMap((node) => (node.type === type && "value" in node ? node.value : []));
    expect(nodes.filter(({ type }) => /link|image|heading|table|footnote/i.test(type))).toEqual([]);
    expect(new Set(values("html"))).toEqual(
      new Set(["<!-- claim-audit comment -->", "<details><summary>Details</summary>", "<br>", "</details>"]),
    );
    expect(values("text").join("\n")).not.toMatch(/@|[#!]\d|GH-\d|:\/\/|www\.|:tada:|\$/);
    expect(written).not.toMatch(/[^\P{Cc}\n\t]|\p{Bidi_Control}|^\s*::\w+::|##\[/mu);
  });
});
