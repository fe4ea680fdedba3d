import { expect, test } from "vitest";
import * as z from "zod";
import { explanation } from "../../src/explain.js";
import { reportSchema } from "../../src/model/report.js";
import { render } from "../../src/report/formats/index.js";
import { overclaimed, PLAIN } from "../report/fixtures.js";
import { cli } from "../support/cli.js";

const refused = (words: string[]): string[] =>
  words.filter((word) => {
    try {
      return explanation(word) === "";
    } catch {
      return true;
    }
  });

test("explains every status, kind, level and grade of the report's schema", () => {
  const lists = JSON.stringify(z.toJSONSchema(reportSchema)).matchAll(
    /"(?:kind|stance|status|severity|outcome|level|grade|result|run_state)":\{[^{}]*?"enum":(\[.*?\])/g,
  );
  const values = [...new Set([...lists].flatMap(([, list = ""]): string[] => JSON.parse(list)))];
  expect(values).toContain("candidate");
  expect(refused(values.filter((value) => !/^(?:added|modified|deleted|renamed)$/.test(value)))).toEqual([]);
});

test("explains every label, mark and code that the table prints, as it is printed", async () => {
  const table = await render(overclaimed, "table", PLAIN);
  const labels = table
    .split("\n")
    .slice(1)
    .map((line) => line.slice(0, 17).trim())
    .filter(Boolean);
  expect(refused([...labels, ...(table.match(/\[\w+\]|[✓✗◐○·]/g) ?? [])])).toEqual([]);
});

test("takes a phrase without quotes, and suggests the closest word for a mistake", () => {
  expect(cli(["explain", "not", "checked"]).stdout).toMatch(/^not checked \(label\)/);
  expect(cli(["explain", "canddate"])).toMatchObject({ status: 2, stderr: expect.stringContaining('"candidate"') });
});
