import { addFailure, failedIn, fails, type Reader, rule } from "../reader.js";
import { countsFromTotal, tally } from "../tally.js";

const RSPEC: Reader = {
  tool: "rspec",
  kind: "test",
  languages: ["ruby"],
  guard: /\d examples?, \d|rspec \.\//,
  rules: [
    rule(
      "summary",
      /^(\d+ examples?, \d+ failures?(?:, \d+ pending)?)(?:, (\d+) errors? occurred outside of examples)?$/,
      (run, [text, errors]) => {
        run.counts = { ...countsFromTotal(tally(text)), ...(errors && { errors: Number(errors) }) };
      },
    ),
    rule("verdict", /^rspec '?(\S+\.rb)\S* # (.+)/, (run, groups) => {
      failedIn(run, groups);
      run.failed = !run.counts.failed;
    }),
    rule("note", /^(?:Line|Branch) coverage \(.*\) is below the expected minimum/, fails),
  ],
};

const MINITEST: Reader = {
  tool: "minitest",
  kind: "test",
  languages: ["ruby"],
  guard: /\d assertions, \d/,
  rules: [
    rule("detail", /^([A-Z][\w:]*#test_.+?)(?: \[(\S+):\d+\])?:$/, (run, [name, file]) => addFailure(run, name, file)),
    rule("summary", /^(\d+ (?:runs|tests), \d+ assertions, \d+ failures, \d+ errors.*)/, (run, [text]) => {
      run.counts = countsFromTotal(tally(text));
    }),
  ],
};

const RUBOCOP: Reader = {
  tool: "rubocop",
  kind: "lint",
  languages: ["ruby"],
  guard: /files? inspected, |: [CWEF]: /,
  rules: [
    rule("progress", /^(\S+):\d+:\d+: [CWEF]: (?:\[Correctable\] )?([A-Z]\w+\/.+)/, failedIn),
    rule(
      "summary",
      /^(\d+) files? inspected, (\d+|no) offenses? detected(?:, (\d+) offenses? corrected)?/,
      (run, [files, found, corrected]) => {
        run.counts = { errors: (Number(found) || 0) - Number(corrected), files: Number(files) };
      },
    ),
  ],
};

export const RUBY_READERS: Reader[] = [RSPEC, MINITEST, RUBOCOP];
