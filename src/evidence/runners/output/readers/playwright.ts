import { failedIn, fails, findsNoTests, type Reader, rule } from "../reader.js";
import { readsTests } from "../tally.js";

const TEST = String.raw`(?:\[[^\]]+\] › )?(\S+?):\d+:\d+ › (.+?)(?: \(retry #\d+\))?(?: \([\d.]+m?[sm]\))?(?: ─+)?$`;

export const PLAYWRIGHT: Reader = {
  tool: "playwright",
  failuresApart: true,
  kind: "test",
  languages: ["js"],
  guard: /\d workers?|\d passed \(|\d › |Error: No tests found/,
  rules: [
    rule("start", /^Running \d+ tests? using \d+ workers?/),
    rule("progress", new RegExp(String.raw`^ +(?:✓|ok) +\d+ ${TEST}`), (run, [, name]) => run.passes.push(name)),
    rule("progress", new RegExp(String.raw`^ +(?:[✘x] +\d+|\d+\)) ${TEST}`), failedIn),
    // These are indented counts like anyone's, until a test's place or the time follows them.
    rule(
      "note",
      /^ {0,2}(\d+ (?:failed|flaky|skipped|interrupted|did not run))$/,
      (run, groups) => {
        readsTests(run, groups);
        run.ended = true;
      },
      { restarts: (run) => run.within === "closed" },
    ),
    rule("verdict", new RegExp(`^ {4}${TEST}`), failedIn, { when: (run) => run.ended }),
    rule("summary", /^ {0,2}(\d+ passed) \([\d.]+(?:ms|s|m|h)\)$/, (run, groups) => {
      readsTests(run, groups);
      run.within = "closed";
    }),
    rule("note", /^ {2}\d+ errors? (?:was|were) not a part of any test/, fails),
    rule("summary", /^Error: No tests found\.?$/, findsNoTests, { restarts: (run) => run.ended }),
  ],
};
