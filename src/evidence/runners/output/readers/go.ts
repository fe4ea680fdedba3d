import {
  addCounts,
  addFailure,
  addPart,
  entersPart,
  failedIn,
  failedTest,
  fails,
  type Groups,
  ONCE_CERTAIN,
  type Reader,
  type ReportDraft,
  rule,
} from "../reader.js";
import { countsFromTotal, tally } from "../tally.js";

const DIAGNOSTIC = /^(?:vet: )?(\S+\.go):\d+:\d+: (.+)/;
const COMPILER_MESSAGE = /^(?:undefined: |syntax error|cannot use |no required module)|not used$/;
const LINTER_NAME = / \([a-z][a-z0-9_]+\)$/;

function readTest(run: ReportDraft, [indent, word, name]: Groups): void {
  if (word === "PASS") run.passes.push(name);
  if (word === "FAIL") addFailure(run, name);
  run.ended = false;
  // Subtests are listed but not counted, since their parent is.
  if (!indent)
    addCounts(run.counts, word === "PASS" ? { passed: 1 } : word === "FAIL" ? { failed: 1 } : { skipped: 1 });
}

function readPackage(run: ReportDraft, [word, name, text]: Groups): void {
  const passed = word !== "FAIL" && word !== "✖";
  if (!passed) run.failed = true;
  const ranTests = !text.includes("[no tests to run]");
  run.empty = !ranTests && run.parts.length === 0;
  run.cached = text.includes("(cached)") && (run.cached ?? true);
  if (ranTests) addPart(run, name, {}, passed);
}

/** Packages are printed once each, so one that comes again is another run's. Only so many are looked back at. */
function repeatsPackage(run: ReportDraft, [, name]: Groups): boolean {
  return run.within === "closed" || run.parts.slice(-500).some((part) => part.name === name);
}

function closes(run: ReportDraft): void {
  run.within = "closed";
}

const GO_TEST: Reader = {
  tool: "go test",
  failuresApart: true,
  kind: "test",
  languages: ["go"],
  guard: /ok {2}|FAIL|--- (?:PASS|SKIP)|=== RUN|\[no test files\]|DONE \d|[✓✖∅] {2}/,
  rules: [
    rule(
      "progress",
      /^=== RUN {3}\S/,
      (run) => {
        run.ended = false;
      },
      { restarts: (run) => run.within === "closed" },
    ),
    rule("progress", /^( *)--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)$/, readTest, {
      restarts: (run) => run.within === "closed",
    }),
    rule(
      "verdict",
      /^(ok|FAIL)\s+(\S+)\s+((?:\d+\.\d+s|\(cached\))(?:\s+(?:coverage:|\[no tests).*)?|\[(?:build|setup) failed\])$/,
      readPackage,
      { restarts: repeatsPackage },
    ),
    rule("verdict", /^([✓✖]) {2}([\w./-]+) (\((?:[\d.]+m?s|cached)\)).*/, readPackage, { restarts: repeatsPackage }),
    rule(
      "verdict",
      /^\?\s+\S+\s+\[no test files\]$/,
      (run) => {
        run.empty = run.parts.length === 0;
      },
      { when: (run) => run.parts.length === 0 },
    ),
    // A bare FAIL ends a package's output, and after the packages' lines the whole run.
    rule(
      "note",
      /^FAIL$/,
      (run) => {
        if (run.ended && run.failed) closes(run);
        run.failed ||= !run.counts.failed;
      },
      ONCE_CERTAIN,
    ),
    rule("note", /^=== FAIL: \S+ (\S+) /, failedTest),
    rule("summary", /^DONE (?:\d+ runs, )?(\d+ tests?(?:, \d+ \w+)*) in [\dm.]+s$/, (run, [text]) => {
      const { errors, ...counts } = tally(text);
      run.tool = "gotestsum";
      run.counts = { ...countsFromTotal(counts), ...(errors && { errors }) };
      closes(run);
    }),
  ],
  finish: (run) => {
    if (run.parts.length > 0) run.counts.files = run.parts.length;
    if (run.counts.skipped && !run.counts.passed && !run.counts.failed) run.counts.passed = 0;
  },
};

/** The compiler names the package above its errors, and vet may not. */
function vets(run: ReportDraft): void {
  run.tool = "go vet";
  run.kind = "lint";
  run.alternatives = [{ tool: "go build", kind: "build" }];
}

const GO_BUILD: Reader = {
  tool: "go build",
  kind: "build",
  languages: ["go"],
  guard: /\.go:\d+:\d+: /,
  rules: [
    rule("detail", /^# [\w./-]+(?: \[\S+\])?$/, entersPart),
    rule("detail", /^# \[[\w./-]+\]$/, vets),
    rule(
      "progress",
      DIAGNOSTIC,
      (run, groups) => {
        if (run.failures.length === 0 && run.gap > 0) run.within = undefined;
        failedIn(run, groups);
        if (run.within === undefined && !COMPILER_MESSAGE.test(groups[1])) vets(run);
      },
      { when: (_run, [, message]) => !LINTER_NAME.test(message) },
    ),
  ],
};

const GOLANGCI_LINT: Reader = {
  tool: "golangci-lint",
  kind: "lint",
  languages: ["go"],
  guard: /\d issues?[.:]|\.go:\d|level=error msg/,
  rules: [
    rule("progress", /^(\S+\.go):\d+(?::\d+)?: (.+ \([a-z][a-z0-9_]+\))$/, failedIn),
    rule(
      "summary",
      /^(?:(0) issues\.|([1-9]\d*) issues?:)$/,
      (run, [none, some]) => {
        run.counts.errors = Number(none || some);
      },
      { restarts: (run, [none]) => run.ended || none !== "" },
    ),
    rule("verdict", /^level=error msg="(?:Running error|Timeout exceeded)/, fails, { restarts: (run) => run.ended }),
  ],
};

export const GO_READERS: Reader[] = [GO_TEST, GO_BUILD, GOLANGCI_LINT];
