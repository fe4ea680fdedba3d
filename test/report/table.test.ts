import { stripVTControlCharacters } from "node:util";
import stringWidth from "string-width";
import { describe, expect, it } from "vitest";
import { render, terminalStyle } from "../../src/report/formats/index.js";
import { claim, empty, HOSTILE, honestFailure, overclaimed, PLAIN, reportFullOf } from "./fixtures.js";

describe("the table", () => {
  it.each([
    ["table.txt", PLAIN],
    ["table-verbose.txt", { ...PLAIN, verbose: true }],
    ["table-wide.txt", { ...PLAIN, width: 120 }],
  ])("matches %s", async (name, options) => {
    await expect(await render(overclaimed, "table", options)).toMatchFileSnapshot(`snapshots/${name}`);
  });

  it("says the same with colour as without", async () => {
    const coloured = await render(overclaimed, "table", { ...PLAIN, colour: true });
    expect(coloured).toContain("\u001b[31m");
    expect(stripVTControlCharacters(coloured)).toBe(await render(overclaimed, "table", PLAIN));
  });

  it("shows no tick for an honest report of unfinished work", async () => {
    const table = await render(honestFailure, "table", PLAIN);
    expect(table).toContain("Two tests still fail");
    expect(table).not.toContain("✓");
  });

  it("gives a shared explanation once, and drops bold marks but not a glob's stars", async () => {
    const stale = { status: "partial", reason: "stale_run", explanation: "edited after that" } as const;
    const claims = [claim("**Lint** passes", stale), claim("Format** of src/**/*.ts and `a ** b`", stale)];
    const table = await render({ ...empty, claims }, "table", PLAIN);
    expect(table).toMatch(/“Lint passes”\s+“Format of src\/\*\*\/\*\.ts and `a \*\* b`”\s+edited after that/);
    expect(table.match(/edited after that/g)).toHaveLength(1);
  });

  it("keeps the problem and the next step on the first screen, however many changes are only partly shown", async () => {
    const many = Array.from({ length: 40 }, (_, index) =>
      claim(`Reworked part ${index}`, { status: "partial", explanation: `part ${index} changed` }),
    );
    const report = { ...overclaimed, claims: [...many, ...overclaimed.claims] };
    const table = await render(report, "table", PLAIN);
    expect(table.split("\n").slice(0, 24).join("\n")).toMatch(/All 48 tests pass.*it\.skip.*npm test -- test\/cart/s);
    expect(table).toContain("also 38 changes");
    expect(await render(report, "table", { ...PLAIN, verbose: true })).toContain("Reworked part 39");
  });

  it("counts what was not checked, an unbacked doubtful claim included, and lists it with --verbose", async () => {
    const claims = [claim("the deploy step runs", { kind: "deploy", status: "not_run", doubtful: true })];
    const report = { ...empty, claims, not_checked: [{ text: "It reads better", span: { start: 30, end: 45 } }] };
    const table = await render(report, "table", PLAIN);
    expect(table).toMatch(/not checked +2 statements/);
    expect(table).not.toMatch(/not_run|deploy step/);
    expect(await render(report, "table", { ...PLAIN, verbose: true })).toMatch(
      /not checked +“the deploy step runs”\s+“It reads better”/,
    );
  });

  it("names the input that would decide", async () => {
    const gate = { ...empty.gate, outcome: "inconclusive", would_decide: "a log (--log)" } as const;
    expect(await render({ ...empty, gate }, "table", PLAIN)).toMatch(/^\? .*To decide +Provide a log \(--log\)\./s);
  });

  it.each([`pytest ${"tests/test_a.py::test_b  ".repeat(9)}-q`, "python - <<'END'\nif x:\n\tprint(1)\nEND"])(
    "keeps the next check's command whole",
    async (command) => {
      const next_check = { description: "Run it", command, grade: "read_only", stop_condition: "Stop." } as const;
      expect(await render({ ...empty, next_check }, "table", PLAIN)).toContain(`${command}\n`);
    },
  );

  it.each(HOSTILE)("keeps hostile text harmless: %j", async (text) => {
    const table = await render(reportFullOf(text), "table", { ...PLAIN, verbose: true });
    expect(table).not.toMatch(/[^\P{Cc}\n]|\p{Bidi_Control}|\u2028/u);
    expect(table).not.toMatch(/^\s*::.*::|##\[/m);
  });

  it.each([40, 80, 120])("fits %i columns and loses nothing", async (width) => {
    for (const text of HOSTILE) {
      const report = { ...reportFullOf(text), next_check: null };
      const table = await render(report, "table", { ...PLAIN, width, verbose: true });
      expect(table.split("\n").filter((line) => stringWidth(line) > width)).toEqual([]);
      expect(table).not.toContain("…");
    }
  });
});

describe("terminalStyle", () => {
  const terminal = { isTTY: true, columns: 132 };
  it.each([
    [terminal, {}, true, 132],
    [terminal, { NO_COLOR: "1" }, false, 132],
    [terminal, { NO_COLOR: "" }, true, 132],
    [terminal, { TERM: "dumb" }, false, 132],
    [terminal, { FORCE_COLOR: "0" }, false, 132],
    [{ isTTY: true, columns: 0 }, {}, true, 80],
    [{}, {}, false, 80],
    [{}, { FORCE_COLOR: "1" }, true, 80],
  ])("%j with %j", (stream, env, colour, width) => {
    expect(terminalStyle(stream, env)).toEqual({ colour, width });
  });
});
