import {
  addCounts,
  addFailure,
  addPart,
  failedTest,
  passedTest,
  placesLastFailure,
  type Reader,
  type ReportDraft,
  rule,
} from "../reader.js";
import { tally, testCounts } from "../tally.js";

const FINISHED = /^ *Finished (?:`([\w-]+)` profile|(\w+)) \[[\w +]+\] target\(s\) in /;

const CARGO_TEST: Reader = {
  tool: "cargo test",
  failuresApart: true,
  kind: "test",
  languages: ["rust"],
  guard: /test result: |running \d+ tests?| \.\.\. (?:ok|FAILED)|targets? failed|error: (?:doc)?test failed/,
  rules: [
    rule("note", FINISHED, undefined, { restarts: () => true }),
    rule(
      "note",
      /^ *(?:Running (?:unittests )?(\S+) \((?:.*[/\\])?([\w-]+)-[0-9a-f]{16}(?:\.exe)?\)|(Doc-tests \S+))$/,
      (run, [file, binary, docs]) => {
        run.within = docs || `${binary} (${file})`;
      },
    ),
    rule(
      "progress",
      /^running \d+ tests?$/,
      (run) => {
        run.ended = false;
      },
      { restarts: () => false },
    ),
    rule(
      "progress",
      /^test (\S.*?)(?: - should panic)? \.\.\. (ok|FAILED)$/,
      (run, [name, word]) => {
        if (word === "ok") run.passes.push(name);
        else addFailure(run, name);
      },
      { restarts: () => false },
    ),
    rule("note", /^thread '([^']+)'(?: \(\d+\))? panicked at (\S+?):\d+/, (run, [name, file]) => {
      const failure = run.failures.slice(-200).find((each) => each.name === name);
      if (failure) failure.file = file;
    }),
    rule("note", /^---- (\S+) stdout ----$/, (run, [name]) => addFailure(run, name), {
      when: (run) => run.failures.length === 0,
    }),
    rule("verdict", /^test result: (ok|FAILED)\. (\d+ passed.*)/, (run, [word, text]) => {
      addPart(run, run.within, testCounts(tally(text)), word === "ok");
      run.within = undefined;
    }),
    rule("verdict", /^error: (?:\d+ targets? failed:?$|(?:doc)?test failed, to rerun)/, (run) => {
      run.failed = !run.counts.failed;
    }),
  ],
};

const NEXTEST: Reader = {
  tool: "cargo nextest",
  kind: "test",
  languages: ["rust"],
  guard: /tests? across \d+ binar|Summary \[|PASS \[|FAIL \[/,
  rules: [
    rule("start", /^ *Starting \d+ tests? across \d+ binar/),
    rule("progress", /^ *PASS \[ *[\d.]+s\] (?:\([ \d/]+\) )?\S+ (\S+)$/, passedTest),
    rule("progress", /^ *(?:FAIL|TIMEOUT|SIG[A-Z]+) \[ *[\d.]+s\] (?:\([ \d/─]+\) )?\S+ (\S+)$/, failedTest, {
      restarts: (run) => run.ended && !run.counts.failed,
    }),
    rule("summary", /^ *Summary \[ *[\d.]+s\] [\d/]+ tests? run: (.+)/, (run, [text]) => {
      run.counts = testCounts(tally(text.replace(/\([^)]*\)/g, "")));
    }),
  ],
};

function becomes(run: ReportDraft, tool: string, kind: ReportDraft["kind"]): void {
  run.tool = tool;
  run.kind = kind;
}

/** Clean runs of clippy and of `cargo check` print the same, so clippy is named only where it complains. */
const CARGO_BUILD: Reader = {
  tool: "cargo build",
  kind: "build",
  languages: ["rust"],
  guard: /target\(s\) in |could not compile|error\[E\d|rust-clippy/,
  rules: [
    rule("detail", /^ *(Checking|Compiling) [\w-]+ v\d/, (run, [verb]) => {
      if (verb === "Checking" && run.kind === "build") becomes(run, "cargo check", "typecheck");
    }),
    rule(
      "note",
      /rust-clippy\/|`(?:#\[\w+\(|-D )clippy::|run `cargo clippy --fix/,
      (run) => {
        becomes(run, "cargo clippy", "lint");
        run.certain ||= run.failures.length > 0;
      },
      {
        when: (run) => run.kind !== "lint",
      },
    ),
    rule("progress", /^error\[E\d+\]: (.+)/, failedTest, { restarts: (run) => run.ended && !run.failed }),
    rule(
      "verdict",
      /^error: could not compile `[^`]+`(?:.* due to (\d+) previous)?/,
      (run, [errors]) => {
        run.counts.errors = Math.max(run.counts.errors ?? 0, Number(errors || 1));
        run.failed = true;
      },
      { restarts: (run) => run.ended && !run.failed },
    ),
    rule("note", /^error: (.+)/, failedTest, { when: (run) => !run.ended }),
    rule("note", /^ *--> (\S+?):\d+:\d+$/, placesLastFailure),
    rule(
      "detail",
      /^warning: `[^`]+` \(.*\) generated (\d+) warnings?(?: \((\d+) duplicates?\))?/,
      (run, [count, duplicates]) => {
        addCounts(run.counts, { warnings: Number(count) - Number(duplicates) });
      },
      { restarts: (run) => run.ended && !run.failed },
    ),
    rule(
      "summary",
      FINISHED,
      (run, [profile, oldProfile]) => {
        run.certain = (profile || oldProfile) !== "test";
      },
      { restarts: (run) => run.ended },
    ),
    // The tests' own report stands for a build that was made for them, unless they are only built.
    rule("note", /^ +Executable (?:unittests )?\S+ \(/, (run) => {
      run.certain = run.ended;
      run.within = "test binaries";
    }),
  ],
  finish: (run) => {
    if (run.kind === "lint") return;
    const others: ReportDraft["alternatives"] = [{ tool: "cargo clippy", kind: "lint" }];
    if (run.kind === "build") others.push({ tool: "cargo check", kind: "typecheck" });
    if (run.kind === "build" && run.failures.length + (run.counts.errors ?? 0) > 0)
      others.push({ tool: "cargo test", kind: "test" });
    if (run.within !== "test binaries") run.alternatives = others;
  },
};

export const CARGO_READERS: Reader[] = [CARGO_TEST, NEXTEST, CARGO_BUILD];
