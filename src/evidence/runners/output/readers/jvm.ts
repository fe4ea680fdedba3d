import { meaningOfName } from "../../commands/task-names.js";
import type { Counts } from "../../types.js";
import { addCounts, failedIn, failedTest, fails, passedTest, type Reader, type ReportDraft, rule } from "../reader.js";
import { countsFromTotal, tally } from "../tally.js";

const LEVEL = String.raw`^(?:\[(?:INFO|WARNING|WARN|ERROR)\] +)?`;
const SUREFIRE = String.raw`${LEVEL}(Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+)`;

function surefireCounts(text: string): Counts {
  return countsFromTotal(tally(text, "word first"));
}

/** A build ends in the same words whatever its goal, and a failure to compile stops any goal. */
function mayBeAnyGoal(run: ReportDraft): void {
  if (run.kind !== "build") return;
  run.alternatives = [
    { tool: run.tool, kind: "test" },
    { tool: run.tool, kind: "lint" },
  ];
}

const MAVEN_TESTS: Reader = {
  tool: "maven",
  failuresApart: true,
  kind: "test",
  languages: ["jvm"],
  guard: /Tests run: \d|No tests (?:to run|were executed|matching)|Tests are skipped/,
  rules: [
    rule("note", /^\[INFO\] Scanning for projects/, undefined, { restarts: () => true }),
    rule(
      "progress",
      new RegExp(`${SUREFIRE}, Time elapsed.*?(?: in (\\S+))?$`),
      (run, [text, name]) => {
        const counts = surefireCounts(text);
        run.parts.push({ name, passed: !counts.failed, counts });
        run.ended = false;
      },
      { restarts: () => false },
    ),
    rule("note", /^\[ERROR\] +(\S+?)(?: --)? +Time elapsed: .*<<< (?:FAILURE|ERROR)!$/, failedTest),
    // Each module prints its own total.
    rule("verdict", new RegExp(`${SUREFIRE}(?:, Flakes: \\d+)?$`), (run, [text]) =>
      addCounts(run.counts, surefireCounts(text)),
    ),
    rule(
      "verdict",
      /^\[INFO\] (?:No tests to run|Tests are skipped)\.$|^\[ERROR\] .*No tests (?:were executed|matching)/,
      (run) => {
        run.counts.passed ??= 0;
      },
      { when: (run) => !run.ended },
    ),
    // Packaging with the tests switched off is no attempt to run them.
    rule("note", /^\[INFO\] --- (?:maven-)?[jw]ar(?:-plugin)?:/, (run) => {
      run.within = "packaging";
    }),
  ],
  finish: (run) => {
    if (run.within && run.counts.failed === undefined && run.parts.length === 0) run.certain = false;
    if (!run.ended && run.parts.some((part) => !part.passed)) run.failed = true;
  },
};

const MAVEN_BUILD: Reader = {
  tool: "maven",
  kind: "build",
  languages: ["jvm"],
  guard: /\] BUILD (?:SUCCESS|FAILURE)|COMPILATION ERROR|Failed to execute goal/,
  rules: [
    rule("note", /^\[INFO\] Scanning for projects/, undefined, { restarts: () => true }),
    rule("note", /^\[ERROR\] (\S+\.(?:java|kt)):\[\d+,\d+\] (.+)/, failedIn),
    rule("progress", /^\[ERROR\] COMPILATION ERROR/, fails),
    rule("summary", /^\[INFO\] BUILD SUCCESS$/, undefined, { restarts: (run) => run.ended }),
    rule("summary", /^\[(?:INFO|ERROR)\] BUILD FAILURE$/, fails, { restarts: (run) => run.ended }),
    rule("verdict", /^\[ERROR\] Failed to execute goal (\S+)/, (run, [goal]) => {
      run.failed = true;
      if (/surefire|failsafe|jacoco/.test(goal)) run.kind = "test";
      if (/checkstyle|spotless|pmd|spotbugs/.test(goal)) run.kind = "lint";
    }),
    // Where the tests' own report shows the failure, the build's adds nothing.
    rule("note", new RegExp(SUREFIRE), (run, [text]) => {
      if (surefireCounts(text).failed) run.within = "failing tests";
    }),
  ],
  finish: (run) => {
    if (run.failed && run.within) run.certain = false;
    mayBeAnyGoal(run);
  },
};

const GRADLE_END = /^BUILD (SUCCESSFUL|FAILED) in \d/;
const TEST_TASK = String.raw`(?:[\w:-]*:)?(?:test|test\w*UnitTest|(?!compile|process)\w+Test)`;

const GRADLE_TESTS: Reader = {
  tool: "gradle",
  kind: "test",
  languages: ["jvm"],
  guard: /> Task :|tests? completed, | > .{1,200} FAILED|Execution failed for task/,
  rules: [
    rule("progress", new RegExp(`^> Task (${TEST_TASK})(?: ([A-Z-]+))?$`), (run, [name, state]) => {
      const ran = state !== "NO-SOURCE" && state !== "SKIPPED";
      if (ran) run.parts.push({ name, passed: state !== "FAILED", counts: {} });
      if (ran) run.cached = /UP-TO-DATE|FROM-CACHE/.test(state) && (run.cached ?? true);
      run.empty = run.parts.length === 0;
      run.failed ||= state === "FAILED";
    }),
    rule("progress", /^(\w[\w.$]* > .+) FAILED$/, failedTest),
    rule("detail", /^(\w[\w.$]* > .+) PASSED$/, passedTest),
    rule("progress", /^(\d+ tests?) completed(, \d+ failed.*)/, (run, [total, text]) =>
      addCounts(run.counts, countsFromTotal(tally(total + text))),
    ),
    rule("progress", new RegExp(`^Execution failed for task '${TEST_TASK}'`), fails),
    rule(
      "summary",
      GRADLE_END,
      (run, [word]) => {
        // Another task's failure may have stopped the tests.
        run.ended = word === "SUCCESSFUL" || run.failed || run.failures.length > 0;
      },
      { when: (run) => run.certain && !run.ended },
    ),
  ],
};

const GRADLE_BUILD: Reader = {
  tool: "gradle",
  kind: "build",
  languages: ["jvm"],
  guard: /BUILD (?:SUCCESSFUL|FAILED) in /,
  rules: [
    rule("detail", /^(\S+\.java):\d+: error: (.+)/, failedIn),
    rule("detail", /^e: (?:file:\/\/)?(\S+\.kts?):\S* (.+)/, failedIn),
    rule("detail", /^(?:> Task (\S+) FAILED$|Execution failed for task '(\S+)')/, (run, [listed, named]) => {
      run.kind = meaningOfName((listed || named).split(":").at(-1) ?? "")?.kinds[0] ?? "build";
    }),
    rule("summary", GRADLE_END, (run, [word]) => {
      run.failed = word === "FAILED";

      run.certain = run.kind !== "test";
    }),
  ],
  finish: mayBeAnyGoal,
};

export const JVM_READERS: Reader[] = [MAVEN_TESTS, MAVEN_BUILD, GRADLE_TESTS, GRADLE_BUILD];
