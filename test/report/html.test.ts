import { expect, it } from "vitest";
import type { Report } from "../../src/model/report.js";
import { render } from "../../src/report/formats/index.js";
import { stretchesOf } from "../../src/report/formats/marked-summary.js";
import { claim, HOSTILE, overclaimed, overlapping, PLAIN, reportFullOf } from "./fixtures.js";

const page = (report: Report): Promise<string> => render(report, "html", PLAIN);

it("matches its snapshot, style and script aside", async () => {
  const body = /<body>(.*)<script>/s.exec(await page(overclaimed))?.[1];
  await expect(body).toMatchFileSnapshot("snapshots/page.txt");
});

it("cuts the summary where claims overlap or coincide, worst claim first", () => {
  const kinds = (claims: Report["claims"]): string => claims.map(({ kind }) => kind).join();
  const stretches = stretchesOf(overlapping).filter(({ text }) => text !== "");
  expect(stretches.map(({ text, covering, ending }) => [text, kinds(covering), kinds(ending)])).toEqual([
    ["Tests and lint ", "lint,test", ""],
    ["pass", "lint,test,vcs", "test,lint"],
    [" on main", "vcs", "vcs"],
    [".", "", ""],
  ]);
});

it("gives a mark to a claim whose span is empty or out of range", async () => {
  const spans = [0, 5, 999].map((offset) => ({ start: offset, end: offset }));
  const html = await page({ ...overlapping, claims: spans.map((span) => claim("x", { span })) });
  expect(html.match(/class="badge /g)).toHaveLength(3);
});

it.each(HOSTILE)("adds no element, attribute or control character for %j", async (text) => {
  const names = (html: string): Set<string> => new Set(html.replace(/"[^"]*"/g, "").match(/<\w+|\w+=(?=[^<]*>)/g));
  const html = await page(reportFullOf(text));
  const usual = names(await page(overclaimed));
  expect([...names(html)].filter((name) => !usual.has(name))).toEqual([]);
  expect(html.match(/<\/?(script|style)|<!--/g)).toHaveLength(4);
  expect(html).not.toMatch(/[^\P{Cc}\n\t]|\p{Bidi_Control}|^\s*::|##\[/mu);
});
