import { expect, it } from "vitest";
import { reportSchema } from "../../src/model/report.js";
import { render } from "../../src/report/formats/index.js";
import { HOSTILE, honestFailure, overclaimed, PLAIN, reportFullOf } from "./fixtures.js";

it("matches its snapshot", async () => {
  await expect(await render(honestFailure, "json", PLAIN)).toMatchFileSnapshot("snapshots/json.txt");
});

it("fits the report's schema", async () => {
  expect(reportSchema.parse(JSON.parse(await render(overclaimed, "json", PLAIN)))).toEqual(overclaimed);
});

it.each(HOSTILE)("keeps hostile text exact, and harmless to print: %j", async (text) => {
  const json = await render(reportFullOf(text), "json", PLAIN);
  expect(JSON.parse(json)).toEqual(reportFullOf(text));
  expect(json).not.toMatch(/[^\P{Cc}\n]|\p{Bidi_Control}|##\[/u);
});
