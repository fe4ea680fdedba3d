import {
  addFailure,
  entersPart,
  failedIn,
  failedTest,
  fails,
  ONCE_CERTAIN,
  type Reader,
  type Rule,
  rule,
} from "../reader.js";
import { readsCounts } from "../tally.js";

function bundler(tool: string, guard: RegExp, rules: Rule[]): Reader {
  return { tool, kind: "build", languages: ["js"], guard, rules };
}

export const BUNDLERS: Reader[] = [
  bundler("vite build", /building (?:for|SSR|\w+ environment)|built in \d|error during build|Build failed in/, [
    rule("start", /^(?:rolldown-)?vite v\d\S* building /),
    rule("summary", /^✓ built in \d/),
    rule("verdict", /^error during build:$|^[x✗] Build failed in \d/, fails, {
      restarts: (run) => run.ended && !run.failed,
    }),
  ]),
  // "Compiled successfully" comes before type checking and prerendering, which can still fail.
  bundler(
    "next build",
    /optimized production build|Failed to compile|Route \((?:app|pages)\)|prerendered as static|Build error occurred|build worker exited/,
    [
      rule("start", /^ *Creating an optimized production build ?\.\.\./),
      rule(
        "verdict",
        /^Route \((?:app|pages)\)|^[○●ƒλ] +\((?:Static|SSG|Dynamic)\) +\w|^The \S+ folder is ready to be deployed/,
        undefined,
        { when: (run) => !run.ended },
      ),
      rule(
        "verdict",
        /^Failed to compile\.$|^> Build (?:error occurred|failed because)|^Error occurred prerendering page|Next\.js build worker exited with code/,
        fails,
      ),
      rule("note", /^(\.\/\S+?):\d+:\d+$/, entersPart),
      rule("note", /^(Type error: .+)/, (run, [name]) => addFailure(run, name, run.within)),
    ],
  ),
  bundler("webpack", /compiled (?:successfully|with \d)/, [
    rule("detail", /^ERROR in (\S+)/, failedIn),
    rule(
      "summary",
      /^(?:\S+ \()?(?:webpack|Rspack)(?: \d[\d.]*)?\)? compiled (?:successfully|with (\d.*?))(?: in \d.*)?$/,
      readsCounts,
    ),
  ]),
  bundler("tsup", /Build success in|(?:ESM|CJS|DTS|IIFE) Build /, [
    rule("start", /^CLI tsup v\d/),
    rule(
      "progress",
      /^DTS Build start$/,
      (run) => {
        run.ended = false;
        run.within = "DTS";
      },
      { restarts: () => false },
    ),
    rule("verdict", /^(ESM|CJS|IIFE|DTS) \S+ Build success in \d/, (run, [format]) => {
      if (format === "DTS") run.within = undefined;
      run.ended = run.within === undefined;
    }),
    rule("verdict", /^(?:ESM|CJS|IIFE|DTS) Build (?:failed|error)$/, fails),
  ]),
  bundler("esbuild", /⚡ Done in|\[ERROR\] /, [
    rule("progress", /^[✘X] \[ERROR\] (.+)/, failedTest),
    rule("start", /^⚡ Done in \d+m?s$/, (run) => {
      run.ended = true;
    }),
  ]),
  bundler("tsdown", /Build complete in \d/, [rule("verdict", /^✔ (?:\[\S+\] )*Build complete in \d/)]),
  bundler("bun build", /Bundled \d+ module/, [rule("summary", /^Bundled \d+ modules? in \d+m?s$/)]),
  bundler("astro build", /\[build\] /, [
    rule("start", /^[\d:]+(?: [AP]M)? \[build\] output: "/),
    rule("summary", /^[\d:]+(?: [AP]M)? \[build\] Complete!$/),
    rule("note", /^[\d:]+(?: [AP]M)? \[ERROR\] /, fails, ONCE_CERTAIN),
  ]),
];
