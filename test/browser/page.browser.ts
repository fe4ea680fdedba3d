import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import type { Report } from "../../src/model/report.js";
import { render } from "../../src/report/formats/index.js";
import { visible } from "../../src/text/inert.js";
import { empty, HOSTILE, overclaimed, overlapping, PLAIN, reportFullOf } from "../report/fixtures.js";
import { Chromium } from "./chromium.js";

const browser = new Chromium();
beforeAll(() => browser.start());
afterAll(() => browser.close());

async function open(report: Report, options?: Parameters<Chromium["open"]>[1]): Promise<void> {
  await browser.open(await render(report, "html", PLAIN), options);
}

const shown = (selector: string): Promise<string[]> =>
  browser.evaluate(
    `[...document.querySelectorAll("${selector}")].filter((e) => e.checkVisibility()).map((e) => e.innerText)`,
  );

function expectNoRequestOrError(): void {
  const methods = browser.events.map(({ method }) => method);
  expect(methods.filter((method) => method === "Network.requestWillBeSent")).toHaveLength(1);
  expect(methods).not.toContain("Log.entryAdded");
  expect(methods).not.toContain("Runtime.exceptionThrown");
}

it("opens on the worst claim, with its command, exit code and output", async () => {
  await open(overclaimed);
  expect(await shown("article")).toEqual([expect.stringMatching(/All 48 tests.*npm test.*exit code unknown.*FAIL/s)]);
  expect(await browser.evaluate("document.querySelector('.summary').textContent")).toBe(overclaimed.summary.text);
  expectNoRequestOrError();
});

it("shows a claim's diff hunk when its words are clicked", async () => {
  await open(overclaimed);
  await browser.click("mark.good");
  expect(await shown("article .added")).toEqual([expect.stringContaining("+export function applyDiscount")]);
});

it("opens on the claim that the address names", async () => {
  await open(overclaimed, { hash: "#claim-5" });
  expect(await shown("article h3")).toEqual(["“lint is clean”"]);
});

it("reaches every claim by keyboard alone", async () => {
  await open(overclaimed);
  while (!(await browser.evaluate("document.activeElement.matches('.badge')"))) await browser.press("Tab");
  for (const { text } of overclaimed.claims) {
    expect(await shown("article h3")).toEqual([`“${text.replaceAll("`", "")}”`]);
    await browser.press("ArrowRight");
  }
  await browser.press("Enter");
  expect(await browser.evaluate("document.activeElement.id")).toBe("claim-8");
  await browser.press("Escape");
  await browser.press("ArrowLeft");
  expect(await shown("article h3")).toEqual(["“I did not run the e2e tests”"]);
});

it("shows in turn the claims that share the clicked words", async () => {
  await open(overlapping);
  const seen = new Set<string>();
  for (const _ of overlapping.claims) {
    await browser.click("mark[data-claims*=claim-1][data-claims*=claim-3]");
    seen.add(await browser.evaluate("document.querySelector('article.chosen').id"));
  }
  expect(seen.size).toBe(3);
});

it("lists all the evidence where scripts are off", async () => {
  await open(overclaimed, { scripts: false });
  expect(await shown("article")).toHaveLength(overclaimed.claims.length);
});

it("names the breakpoint and the stale run in words", async () => {
  await open(overclaimed);
  expect(await shown(".breakpoint")).toEqual([expect.stringMatching(/checks passed breakpoint/)]);
  expect(await shown(".stale")).toEqual([expect.stringMatching(/npm run lint stale/)]);
});

it("opens a report with no claims", async () => {
  await open(empty);
  expect(await shown(".details p")).toEqual(["No claim was recognised."]);
  expectNoRequestOrError();
});

it.each(HOSTILE)("shows hostile text as text, within a phone's width: %j", async (text) => {
  await open(reportFullOf(text), { width: 380 });
  expect(await browser.evaluate("document.querySelector('.summary').textContent")).toBe(visible(text));
  expect(await browser.evaluate("document.title")).toMatch(/^claim-audit: /);
  expect(await browser.evaluate("document.querySelectorAll('img, script, [autofocus]').length")).toBe(1);
  expect(await browser.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(380);
  expectNoRequestOrError();
});

it("has a policy that stops a script that is not its own", async () => {
  const page = await render(empty, "html", PLAIN);
  await browser.open(page.replace("<main>", "<main><script>document.title = 'ran'</script>"));
  expect(await browser.evaluate("document.title")).not.toBe("ran");
});

it.each([
  ["light", 1280, "rgb(255, 255, 255)"],
  ["dark", 1280, "rgb(20, 23, 28)"],
  ["light", 380, "rgb(255, 255, 255)"],
])("follows the %s scheme at %i pixels", async (scheme, width, background) => {
  await open(overclaimed, { scheme, width });
  expect(await browser.evaluate("getComputedStyle(document.body).backgroundColor")).toBe(background);
  const folder = process.env.SCREENSHOTS;
  if (folder) {
    mkdirSync(folder, { recursive: true });
    await browser.screenshot(join(folder, `${scheme}-${width}.png`));
  }
});
