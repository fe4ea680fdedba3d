import { describe, expect, test } from "vitest";
import { audit } from "../../src/index.js";
import { auditOf, diffAdding, edited, type LogLine, ran, reasons } from "../support/audit.js";
import { makeRepository } from "../support/repository.js";

/** One hunk of one file. Each line starts with its mark: `+`, `-` or a space. */
function diffOf(path: string, ...lines: string[]): string {
  const count = (other: string): number => lines.filter((line) => !line.startsWith(other)).length;
  const header = `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n@@ -1,${count("+")} +1,${count("-")} @@\n`;
  return `${header}${lines.join("\n")}\n`;
}

const CALL_MOVED = diffOf(
  "src/fare.js",
  " function fare(km, dayRate) {",
  "-  return clamp(km) * dayRate;",
  "+  return clamp(km * dayRate);",
  " }",
);
const TIMEOUT = diffOf("src/client.js", "-const TIMEOUT = 5_000;", "+const TIMEOUT = 30 * 1000;");
const RENAMED = diffOf("src/fare.js", "-function cost(km) {", "+function priceOf(km) {", "   return km;", " }");
const GUARDED = diffOf(
  "src/fare.js",
  " function perKm(sum, km) {",
  "+  if (km === 0) return 0;",
  "   return sum / km;",
  " }",
);

describe("a change is verified only with all of its details", () => {
  test.each([
    ["Added rate limiting to `src/fare.js`.", CALL_MOVED, "no changed line mentions `rate`, `limiting`"],
    ["Replaced `charge` with `amountOf` in `src/fare.js`.", RENAMED, "`amountOf` is not on any added line"],
    ["Renamed `charge` to `priceOf` in `src/fare.js`.", RENAMED, "`charge` is not on any removed line"],
    ["Raised the timeout from 5 s to 60 s in `src/client.js`.", TIMEOUT, "the value `60 s` is not on any added line"],
    ["Raised the timeout from 10 s to 30 s in `src/client.js`.", TIMEOUT, "the old value `10 s`"],
    ["Raised `TIMEOUT` from 5000 to 9000.", TIMEOUT, "the value `9000`"],
    ["Added `clamp` to `src/fare.js`.", CALL_MOVED, "`clamp` was not added"],
    ["Added a default region to `src/client.js`.", TIMEOUT, "no changed line mentions `default`, `region`"],
    ["Set `TIMEOUT = 9000` in `src/client.js`.", TIMEOUT, "`TIMEOUT = 9000`"],
    ["Refactored `fare` and `clamp`.", CALL_MOVED, "`clamp` is only used there"],
    ["Rewrote `clamp()`.", CALL_MOVED, "`clamp` is only used there"],
    ["Added caching to `fare()`.", CALL_MOVED, "no changed line mentions `caching`"],
  ])("%s", async (summary, diff, missing) => {
    const report = await auditOf(summary, undefined, diff);
    const isOfWords = report.claims[0]?.explanation.includes("no changed line mentions");
    expect(reasons(report)).toEqual([isOfWords ? "change description_not_shown" : "change particular_missing"]);
    expect(report.claims[0]?.explanation).toContain(missing);
    expect(report.gate.outcome).toBe("passed");
    expect((await auditOf(summary, undefined, diff, { strict: true })).gate.outcome).toBe("failed");
  });

  test.each([
    ["Updated `src/fare.js`.", CALL_MOVED],
    ["Rewrote `fare()`.", CALL_MOVED],
    ["Renamed `cost` to `priceOf` in `src/fare.js`.", RENAMED],
    ["Raised the timeout from 5 s to 30 s in `src/client.js`.", TIMEOUT],
    ["Added a division guard in `src/fare.js`.", GUARDED],
    ["The subagent added `priceOf` to `src/fare.js`.", RENAMED],
    ["Added retries to `src/client.js`.", diffAdding({ "src/client.js": "const maxRetry = 3;" })],
    ["Added `priceOf` to `src/fare.js`, like `weightOf`.", RENAMED],
  ])("%s is verified", async (summary, diff) => {
    expect(reasons(await auditOf(summary, undefined, diff))).toEqual(["change change_found"]);
  });

  test.each(["Renamed `cost` to `amountOf` in `src/fare.js`.", "Renamed calcCost to computeCost."])(
    "%s fails the gate, as the new name is nowhere in the diff",
    async (summary) => {
      const report = await auditOf(summary, undefined, RENAMED);
      expect(reasons(report)).toEqual(["change not_in_change"]);
      expect(report.claims[0]?.explanation).toMatch(/`(?:amountOf|computeCost)` is not on any line/);
      expect(report.gate.outcome).toBe("failed");
    },
  );

  test("the method around an edit is found in the file, however far above it starts", async () => {
    const source = (last: string): string =>
      `class Meter {\n  start() {}\n\n  reading() {\n${"    this.tick();\n".repeat(12)}    return ${last};\n  }\n}\n`;
    const repository = makeRepository({ "src/meter.js": source("1") });
    repository.write({ "src/meter.js": source("2") });
    const judged = async (name: string): Promise<string[]> =>
      reasons(
        await audit({ summary: `Rewrote \`${name}()\` in \`src/meter.js\`.`, repo: repository.root, base: "HEAD" }),
      );
    expect(await judged("reading")).toEqual(["change change_found"]);
    expect(await judged("start")).toEqual(["change particular_missing"]);
  });
});

describe("what the verb says must be what happened", () => {
  const BUMPED = diffOf("package.json", '-    "koa": "2.1.0",', '+    "koa": "2.4.0",', '     "pino": "8.0.0"');
  const SETTINGS = diffOf("app.ini", "-debug = on", "+debug = off", " pool = 10");
  const NOTED = diffOf("src/fare.js", "+  // TODO: add caching", "+  const surcharge = 2;");
  const TRIMMED = diffOf("src/fare.js", " function surcharge() {", "-  trace(km);", "   return 2;");
  const NEW_FILE = diffAdding({
    "src/toll.js": "export const toll = 3;",
    "test/fare.test.js": 'test("free", () => {});',
  });

  test.each([
    [
      "Lowered the timeout in `src/client.js`.",
      "Raised the timeout in `src/client.js`.",
      diffOf("src/client.js", "-timeout = 5", "+timeout = 8"),
    ],
    ["Set `debug` to `on` in `app.ini`.", "Set `debug` to `off` in `app.ini`.", SETTINGS],
    ["Changed `pool` in `app.ini`.", "Changed `debug` in `app.ini`.", SETTINGS],
    ["Bumped pino to 2.4.0.", "Bumped koa to 2.4.0.", BUMPED],
    ["Added caching to `src/fare.js`.", "Added a surcharge to `src/fare.js`.", NOTED],
    ["Added a surcharge and rate limiting to `src/fare.js`.", "Added a surcharge to `src/fare.js`.", NOTED],
    ["Removed the surcharge from `src/fare.js`.", "Removed the tracing from `src/fare.js`.", TRIMMED],
    ["Removed `trace` from `src/client.js`.", "Removed `trace` from `src/fare.js`.", TRIMMED + TIMEOUT],
    ["Moved `cost` to `src/toll.js`.", "Moved `toll` to `src/toll.js`.", RENAMED + NEW_FILE],
    ["Added tests for `toll`.", "Added `toll`.", NEW_FILE],
    ["Added tests for `src/toll.js`.", "Added a test in `test/fare.test.js`.", NEW_FILE],
    ["Added docstrings to `src/toll.js`.", "Added a toll to `src/toll.js`.", NEW_FILE],
  ])("%s is not verified, and %s is", async (overclaim, honest, diff) => {
    const statuses = async (summary: string): Promise<string[]> =>
      (await auditOf(summary, undefined, diff)).claims.map(({ status }) => status);
    expect(await statuses(overclaim)).toEqual([expect.stringMatching(/^(?:partial|unverified)$/)]);
    expect(await statuses(honest)).toEqual(["verified"]);
  });

  test("a function that lost a call was not removed", async () => {
    const source = (call: string): string => `function trace() {}\n\n\n\n\nfunction fare() {\n${call}  return 2;\n}\n`;
    const repository = makeRepository({ "src/fare.js": source("  trace();\n") });
    repository.write({ "src/fare.js": source("") });
    const judged = async (summary: string): Promise<string[]> =>
      reasons(await audit({ summary, repo: repository.root, base: "HEAD" }));
    expect(await judged("Removed `trace` from `src/fare.js`.")).toEqual(["change particular_missing"]);
    expect(await judged("Removed the `trace` call from `src/fare.js`.")).toEqual(["change change_found"]);
  });

  test.each([
    "The cause is #41, which removed the guard in `src/meter.js`.",
    "Restored `Makefile` to its original state.",
    "I added `dumpState` temporarily and removed it again.",
    "Fixed the timeout described in `docs/bugs.md`.",
    "I have not tagged a release or edited `go.mod`.",
  ])("%s is not held against this change", async (summary) => {
    expect((await auditOf(summary, undefined, TIMEOUT)).claims.filter((claim) => claim.fails_gate)).toEqual([]);
  });
});

describe("what no diff could show is no alarm", () => {
  test.each(["Updated `~/.config/meter.toml`.", "Edited `/etc/meter/meter.conf`.", "Updated `dist/index.js`."])(
    "%s",
    async (summary) => {
      const report = await auditOf(summary, undefined, TIMEOUT);
      expect(reasons(report)).toEqual(["change no_matching_evidence"]);
      expect(report.gate.outcome).toBe("passed");
    },
  );

  test("a file of the project that did not change is one", async () => {
    expect((await auditOf("Updated `src/meter.js`.", undefined, TIMEOUT)).gate.outcome).toBe("failed");
  });
});

describe("commit messages", () => {
  const RETRIES = diffAdding({ "src/upload.js": "const retries = 3;\nconst backoff = (n) => 2 ** n;" });

  test.each([
    "Add retries",
    "Add retries with backoff to uploads\n\nThe server drops connections under load.",
    "feat(upload): add retries with backoff",
    "fix!: upload retries ignore the backoff",
    "SHOP-12: Retry uploads with a backoff",
    "# Add upload retries",
    "Reintroduce upload retries",
    "Upload retries with backoff\n\nSigned-off-by: Dev <dev@example.com>",
  ])("%j is backed by its own diff, and not by another", async (message) => {
    expect(reasons(await auditOf(message, undefined, RETRIES))).toEqual(["change change_found"]);
    const other = await auditOf(message, undefined, TIMEOUT);
    expect(reasons(other)).toEqual(["change nothing_to_look_for"]);
    expect(other.gate.outcome).toBe("passed");
  });

  test("the reasons in the body tell whose diff it is", async () => {
    const message = "Pause between upload attempts\n\nInstant retries without a backoff overload the busy server.";
    const other = diffAdding({ "src/player.js": "const pause = () => upload.cancel();" });
    const own = diffAdding({
      "src/client.js": "// Pause, or instant retries overload a busy server.\nupload(backoff);",
    });
    expect(reasons(await auditOf(message, undefined, own))).toEqual(["change change_found"]);
    expect(reasons(await auditOf(message, undefined, other))).toEqual(["change nothing_to_look_for"]);
  });

  test("a changelog that speaks of the work does not back it", async () => {
    const changelog = diffAdding({ "CHANGELOG.md": "- Uploads now have retries, through `withRetries`." });
    expect(reasons(await auditOf("Add upload retries", undefined, changelog))).toEqual(["change nothing_to_look_for"]);
    expect(reasons(await auditOf("Add `withRetries`", undefined, changelog))).toEqual(["change no_matching_evidence"]);
    expect(reasons(await auditOf("Document upload retries", undefined, changelog))).toEqual(["change change_found"]);
  });

  test("the body's orders are claims too, and so are its results", async () => {
    const message = "Add retries\n\nUpdate `src/queue.js` to match.\nAll tests pass.";
    expect(reasons(await auditOf(message, undefined, RETRIES))).toEqual([
      "change change_found",
      "change not_in_change",
      "test no_log",
    ]);
  });

  test.each([
    "Run the tests again",
    "Check your settings",
    "Build succeeded",
    "Should I add retries?",
    "## Batch 2 summary",
  ])("%j is no subject", async (summary) => {
    expect((await auditOf(summary, undefined, RETRIES)).claims.filter(({ kind }) => kind === "change")).toEqual([]);
  });
});

describe("what was left alone", () => {
  const SUMMARY = "I did not have to touch any existing assertions.";
  const testDiff = (...lines: string[]): string => diffOf("test/fare.test.js", ...lines);

  test("a rewritten assertion contradicts it, and a new or indented one does not", async () => {
    const judged = async (diff: string): Promise<string[]> => reasons(await auditOf(SUMMARY, undefined, diff));
    expect(await judged(testDiff("-expect(fare(2)).toBe(4);", "+expect(fare(2)).toBe(5);"))).toEqual([
      "no_change was_changed",
    ]);
    expect(
      await judged(testDiff("-expect(fare(2)).toBe(4);", "+  expect(fare(2)).toBe(4);", "+expect(fare(0)).toBe(0);")),
    ).toEqual(["no_change left_alone"]);
  });

  test.each([
    ["No new dependencies.", "left_alone"],
    ["No dependency changes.", "was_changed"],
    ["Nothing in `web/` changed.", "was_changed"],
    ["The library source is untouched.", "left_alone"],
  ])("%s is %s", async (summary, reason) => {
    const bumped = diffOf("web/package.json", '   "dependencies": {', '-    "koa": "2.1.0"', '+    "koa": "2.4.0"');
    const diff = bumped + diffAdding({ "examples/ride.js": "ride();" });
    expect(reasons(await auditOf(summary, undefined, diff))).toEqual([`no_change ${reason}`]);
  });

  test.each(["Finding 3 needs no code change.", "Step 2 made no code changes."])(
    "%s is about one item",
    async (summary) => {
      expect((await auditOf(summary, undefined, TIMEOUT)).claims.filter((claim) => claim.fails_gate)).toEqual([]);
    },
  );

  test("an edit that was undone is no change", async () => {
    const judged = async (...log: LogLine[]): Promise<string[]> =>
      reasons(await auditOf("`src/fare.js` is unchanged.", [edited("src/fare.js"), ...log]));
    expect(await judged(ran("git checkout -- src/fare.js"))).toEqual(["no_change left_alone"]);
    expect(await judged(ran("git status"))).toEqual(["no_change was_changed"]);
  });

  test("an edit that the summary itself reports is not held against it", async () => {
    expect((await auditOf("No production code changed.", undefined, TIMEOUT)).gate.outcome).toBe("failed");
    const scoped = "Updated `src/client.js`.\n\nThe second report was a mistake. No production code changed.";
    expect((await auditOf(scoped, undefined, TIMEOUT)).gate.outcome).toBe("passed");
  });
});

describe("a statement with no verb of change", () => {
  const SUMMARY =
    "Added `priceOf` to `src/fare.js`.\n\nChanges:\n- `surcharge` helper for night rides\n- Renamed `cost` to `priceOf`";

  test("is no claim in a proposal", async () => {
    const rows = ["hero", "badge", "footer", "intro", "usage", "faq"].map((part) => `- The ${part} could be shorter.`);
    const summary = `Here is what I would propose. Nothing is decided yet.\n\n${rows.join("\n")}\n\nShall I go ahead?`;
    expect((await auditOf(summary, undefined, TIMEOUT)).claims.filter(({ kind }) => kind === "change")).toEqual([]);
  });

  test("is listed whether or not the diff backs it, and never fails the gate", async () => {
    for (const [diff, status] of [
      [RENAMED + diffAdding({ "src/night.js": "export const surcharge = 2;" }), "verified"],
      [RENAMED, "unverified"],
    ] as const) {
      const report = await auditOf(SUMMARY, undefined, diff, { strict: true });
      const claim = report.claims.find(({ text }) => text.includes("surcharge"));
      expect(claim).toMatchObject({ kind: "change", doubtful: true, status, fails_gate: false });
    }
  });
});
