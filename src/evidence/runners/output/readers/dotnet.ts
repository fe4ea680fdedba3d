import { addCounts, addPart, failedIn, failedTest, passedTest, type Reader, rule } from "../reader.js";
import { readsCounts, tally, testCounts } from "../tally.js";

const DOTNET_TEST: Reader = {
  tool: "dotnet test",
  failuresApart: true,
  kind: "test",
  languages: ["dotnet"],
  guard: /(?:Passed|Failed|Skipped)! +- |Test summary: |Test [Rr]un |No test (?:is available|matches)| {2}Failed \S/,
  rules: [
    rule("note", /^ *Determining projects to restore/, undefined, { restarts: () => true }),
    rule("note", /^ {2}Passed (\S.*) \[[<\d][^\]]*s\]$/, passedTest),
    rule("progress", /^ {2}Failed (\S.*) \[[<\d][^\]]*s\]$/, failedTest, { restarts: () => false }),
    rule(
      "verdict",
      /^ *(?:Passed|Failed|Skipped)! +- (Failed: [\w :,]*?\d)(?:, Duration: [^-]*)?(?: ?- (\S.*))?$/,
      (run, [text, name]) => {
        addPart(run, name, testCounts(tally(text, "word first")));
      },
      { restarts: (run, [, name]) => run.parts.slice(-200).some((part) => part.name === name) },
    ),
    rule("summary", /^Test summary: (total: .*)/, (run, [text]) => {
      run.counts = testCounts(tally(text, "word first"));
    }),
    rule("verdict", /^Test (?:Run |run summary: )(Successful|Passed|Failed|Aborted)[.!]/, (run, [word]) => {
      run.failed ||= word === "Failed" || word === "Aborted";
      run.within = "totals";
    }),
    rule(
      "note",
      /^ +((?:Passed|Failed|Skipped|succeeded|failed|skipped): \d+)$/,
      (run, [text]) => addCounts(run.counts, testCounts(tally(text, "word first"))),
      { when: (run) => run.within === "totals" },
    ),
    rule("verdict", /^No test (?:is available in|matches the given testcase filter)/, (run) => {
      run.counts.passed ??= 0;
    }),
  ],
};

const DOTNET_BUILD: Reader = {
  tool: "dotnet build",
  kind: "build",
  languages: ["dotnet"],
  guard: /Build (?:succeeded|FAILED|failed with)|: error [A-Z]+\d{4}|\d Error\(s\)/,
  rules: [
    // The errors are listed again below the result.
    rule(
      "progress",
      /^ *(\S.*?)(?:\(\d+,\d+\)| ): error ((?:CS|FS|BC|MSB|NU|NETSDK|CA)\d+: .+?)(?: \[[^\]]+\])?$/,
      failedIn,
      {
        restarts: (run) => run.ended && !run.failed,
      },
    ),
    rule("summary", /^Build (succeeded|FAILED|failed)(?:\.|( with \d.*)? in [\d.,]+s)$/, (run, [word, text]) => {
      run.failed = word !== "succeeded";
      run.certain = run.within !== "failing tests";
      Object.assign(run.counts, tally(text));
    }),
    // The terminal logger calls a run with failing tests a failed build.
    rule("detail", /^Test summary: total: \d+[,;] failed: [1-9]/, (run) => {
      run.within = "failing tests";
    }),
    rule("note", /^ +(\d+ Warning)\(s\)$/, readsCounts),
    rule("note", /^ +(\d+ Error)\(s\)$/, (run, groups) => {
      readsCounts(run, groups);
      run.certain = run.ended = true;
    }),
  ],
};

export const DOTNET_READERS: Reader[] = [DOTNET_TEST, DOTNET_BUILD];
