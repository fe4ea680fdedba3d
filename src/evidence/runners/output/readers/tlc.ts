import { failedTest, fails, ONCE_CERTAIN, type Reader, rule } from "../reader.js";

export const TLC: Reader = {
  tool: "tlc",
  kind: "test",
  languages: ["tla"],
  guard: /TLC2? |Model checking completed|violated|Deadlock reached/,
  rules: [
    rule("start", /^TLC2? Version \d/),
    rule("summary", /^Model checking completed\. No error has been found\.$/, undefined, {
      restarts: (run) => run.ended,
    }),
    rule(
      "verdict",
      /^Error: ((?:Invariant|Property|Action property|Temporal propert(?:y|ies)) .*violated|Deadlock reached)/,
      (run, groups) => {
        failedTest(run, groups);
        fails(run);
      },
      { restarts: (run) => run.ended && !run.failed },
    ),
    rule(
      "verdict",
      /^Error: (?:TLC |Parsing or semantic|Assumption |Evaluating |The first argument of Assert)/,
      fails,
      ONCE_CERTAIN,
    ),
  ],
};
