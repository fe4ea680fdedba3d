import { addFailure, entersPart, findsNoTests, passedTest, type Reader, rule } from "../reader.js";
import { tally, testCounts } from "../tally.js";

export const DENO: Reader = {
  tool: "deno test",
  kind: "test",
  languages: ["js"],
  guard: /tests? from |(?:ok|FAILED) \| \d|No test modules found/,
  rules: [
    rule("progress", /^running \d+ tests? from (\S+)$/, entersPart),
    rule("note", /^(\S.*) \.\.\. ok \(\d+\w+\)$/, passedTest),
    rule("note", /^(\S.*) \.\.\. FAILED \(\d+\w+\)$/, (run, [name]) => addFailure(run, name, run.within)),
    rule("summary", /^(ok|FAILED) \| (\d+ passed.*)/, (run, [word, text]) => {
      run.counts = testCounts(tally(text));
      run.failed = word === "FAILED";
    }),
    rule("summary", /^error: No test modules found/, findsNoTests, { restarts: (run) => run.ended }),
  ],
};
