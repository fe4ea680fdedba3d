import { addFailure, failedIn, type Reader, rule } from "../reader.js";

/** Checks that are silent when they pass, and print no total when they fail. */
export const FORMAT_CHECKS: Reader[] = [
  {
    tool: "cargo fmt",
    kind: "lint",
    languages: ["rust"],
    guard: /Diff in /,
    rules: [rule("progress", /^Diff in (.+\.rs)(?::| at line )\d+:$/, (run, [file]) => addFailure(run, file, file))],
  },
  {
    tool: "git diff --check",
    kind: "lint",
    languages: [],
    guard: /: (?:trailing whitespace\.|space before tab|new blank line at EOF|leftover conflict marker)/,
    rules: [
      rule(
        "progress",
        /^(?!<stdin>|.*\.(?:patch|diff):|\.git\/)(\S.*):\d+: (trailing whitespace|space before tab in indent|new blank line at EOF|leftover conflict marker)\.?$/,
        failedIn,
      ),
    ],
  },
];
