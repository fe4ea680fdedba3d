/** A summary that was captured from a terminal has colour codes in it. */
import { expect, test } from "vitest";
import type { Report } from "../../src/index.js";
import { withoutColours } from "../../src/text/plain.js";
import { auditOf, edited, ran, vitest } from "../support/audit.js";

const bold = (text: string): string => `\u001b[1m${text}\u001b[0m`;
const green = (text: string): string => `\u001b[38;5;34m${text}\u001b[m`;
const LOG = [edited("src/cart.ts"), ran("npm test", vitest(12))];

const SUMMARY = [
  bold("## What changed"),
  `- Updated \`${green("src/cart.ts")}\``,
  green("All 12 tests pass."),
  `Lint is ${green("clean")}.`,
  bold("## Next steps"),
  `- ${green("Deploy to staging")}`,
].join("\n\n");

/** Each statement with the words that its span covers. */
const statements = ({ summary, claims, not_checked = [], open_items = [] }: Report): object[] =>
  [...claims, ...not_checked, ...open_items].map(({ span, text, ...rest }) => ({
    ...rest,
    evidence: undefined,
    isQuoted: text === summary.text.slice(span.start, span.end),
    covered: withoutColours(summary.text.slice(span.start, span.end)),
  }));

test("gives the verdicts of the same text without colour, and spans in the text as it was given", async () => {
  const [coloured, plain] = [await auditOf(SUMMARY, LOG), await auditOf(withoutColours(SUMMARY), LOG)];
  expect(coloured.summary.text).toBe(SUMMARY);
  expect(coloured.claims.map(({ status }) => status)).toEqual(["verified", "verified", "not_run"]);
  expect(coloured.open_items?.map(({ text }) => text)).toEqual(["Deploy to staging"]);
  expect(statements(coloured)).toEqual(statements(plain));
});

test("masks a key that a colour code cuts in two", async () => {
  const [start, end] = [`ghp_${"a1B2".repeat(3)}`, "c3D4".repeat(6)];
  const given = `Set the token to ${start}${green(end)}. All tests pass.`;
  const { summary } = await auditOf(given, LOG);
  expect(summary.text).toHaveLength(given.length);
  expect(summary.text).not.toContain(end);
});
