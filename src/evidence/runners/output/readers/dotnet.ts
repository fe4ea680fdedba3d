import type { Counts } from "../../types.js";
import {
  addCounts,
  addPart,
  failedIn,
  failedTest,
  passedTest,
  type Reader,
  type ReportDraft,
  rule,
} from "../reader.js";
import { readsCounts, tally, testCounts } from "../tally.js";

/** .NET prints in the language of the system. Its totals keep their order, and are known by adding up. */
const FIGURE = String.raw`[^\d:：]{1,30}[:：] *(\d+)`;
const TRANSLATED_TOTALS = new RegExp(String.raw`^[^\d!！]{1,30}[!！] *[-:]${FIGURE.repeat(4)}.*?(\S+\.dll.*)$`);
const TRANSLATED_SUMMARY = new RegExp(
  String.raw`^([^\d:：]{1,30})[:：]${FIGURE.repeat(4)}[^\d:：]{1,30}[:：] *[\d.,]+ ?\D{1,5}$`,
);
const ERRORS = String.raw`Error\(s\)|Fehler|Erreur\(s\)|Errores|Erro\(s\)|Errori|个错误|個錯誤|エラー|Ошибок|오류`;

function countsOf(figures: string[]): Counts {
  const [failed = 0, passed = 0, skipped = 0] = figures.map(Number);
  return testCounts({ passed, failed, skipped });
}

function addsUp(total: string, parts: string[]): boolean {
  return parts.reduce((sum, part) => sum + Number(part), 0) === Number(total);
}

function repeatsPart(run: ReportDraft, name: string): boolean {
  return run.parts.slice(-200).some((part) => part.name === name);
}

const DOTNET_TEST: Reader = {
  tool: "dotnet test",
  failuresApart: true,
  kind: "test",
  languages: ["dotnet"],
  guard:
    /(?:Passed|Failed|Skipped)! +- |Test summary: |Test [Rr]un |No test (?:is available|matches)| {2}Failed \S|\.dll|[:：] ?[\d.,]+ ?(?:s|Sek\.|秒|초|с)$/m,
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
      { restarts: (run, [, name]) => repeatsPart(run, name) },
    ),
    rule("verdict", TRANSLATED_TOTALS, (run, groups) => addPart(run, groups[4], countsOf(groups)), {
      when: (_run, groups) => addsUp(groups[3], groups.slice(0, 3)),
      restarts: (run, groups) => repeatsPart(run, groups[4]),
    }),
    rule("summary", /^Test summary: (total: .*)/, (run, [text]) => {
      run.counts = testCounts(tally(text, "word first"));
    }),
    rule("summary", TRANSLATED_SUMMARY, (run, groups) => Object.assign(run.counts, countsOf(groups.slice(2))), {
      when: (_run, groups) =>
        /test|测试|測試|テスト|테스트|тест|prueba/i.test(groups[0]) && addsUp(groups[1], groups.slice(2, 5)),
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
  guard: new RegExp(String.raw`Build (?:succeeded|FAILED|failed with)|: error [A-Z]+\d{4}|${ERRORS}`),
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
    rule(
      "note",
      new RegExp(String.raw`^ +(?:(\d+) (?:${ERRORS})|(?:${ERRORS}):? (\d+)개?)$`),
      (run, [before, after]) => {
        run.counts.errors = Number(before || after);
        run.certain = run.ended = true;
      },
    ),
  ],
};

export const DOTNET_READERS: Reader[] = [DOTNET_TEST, DOTNET_BUILD];
