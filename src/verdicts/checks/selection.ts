import type { CheckClaim } from "../../claims/claim.js";
import { roleOf } from "../../evidence/file-roles.js";
import type { Evidence } from "../../evidence/index.js";
import { baseName, relativeTo, stemOf } from "../../evidence/paths.js";
import type { Run } from "../../evidence/runs/run.js";
import { isElsewhere, isFiltered, selectsFile } from "./reach.js";

/** The runs that a claim is about, oldest first. */
export interface Selected {
  runs: Run[];
  /** They were picked by something that the claim names, so that it claims no more than they ran. */
  pinned: boolean;
  /** A run that would count, had it been made in the place claimed. */
  elsewhere?: Run;
}

const squashed = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, "");

const SUITES: Record<string, RegExp> = {
  e2e: /e2e|end.?to.?end|playwright|cypress|selenium|browser|acceptance|system/i,
  integration: /integ|\bit\b|IT\b|failsafe|e2e/i,
  smoke: /smoke/i,
  unit: /unit/i,
};

/** How a run was asked for: its command, place, script and tools. */
function invocation(run: Run, evidence: Evidence): string {
  const place = run.cwd === evidence.root ? "" : relativeTo(evidence.root, run.cwd);
  return [run.command, place, ...run.tools, ...run.innerCommands].join(" ");
}

/** The words that a claim picks its tests by. */
export function namesOf(claim: CheckClaim): string[] {
  const { paths, symbols, quotes } = claim.anchors;
  return [
    ...claim.qualifiers,
    ...paths.map(({ path }) => stemOf(path.replace(/\/$/, ""))),
    ...symbols,
    ...quotes,
  ].filter((name) => squashed(name).length > 1);
}

export function mentions(text: string, name: string): boolean {
  if (name !== "unit" && SUITES[name]) return SUITES[name].test(text);
  const parts = name.split("::").filter((part) => part !== "tests");
  return parts.every((part) => squashed(text).includes(squashed(part).replace(/(?<=...)s$/, "")));
}

function ofKind(claim: CheckClaim, evidence: Evidence): Run[] {
  const compiles = claim.kind === "build" && /compil|编译/i.test(claim.text);
  const runs = evidence.runs.filter((run) => run.kind === claim.kind || (compiles && run.kind === "typecheck"));
  const preferred = (keep: (run: Run) => boolean, from: Run[]): Run[] => (from.some(keep) ? from.filter(keep) : from);
  const local = preferred(
    (run) => !run.remote,
    preferred((run) => !run.stashed, runs),
  );
  if (claim.kind !== "lint" || claim.tool) return local;
  const isSyntaxOnly = (run: Run): boolean =>
    /^(?:git diff|node|bash|sh|py_compile|compileall|php|ruby)/.test(run.tools[0] ?? "");
  return preferred(
    (run) => run.formats === claim.formatting,
    local.filter((run) => !isSyntaxOnly(run) || /syntax|whitespace/i.test(claim.text)),
  );
}

function byTool(runs: Run[], tool: string): Run[] {
  const named = runs.filter(
    (run) =>
      run.tools.some((own) => own.split(" ").includes(tool) || own === tool || tool.startsWith(`${own} `)) ||
      run.command.includes(tool),
  );
  return named.length > 0
    ? named
    : runs.filter((run) => run.tools.every((own) => own === "generic" || own === "junit" || own === "tap"));
}

function bySuite(runs: Run[], suite: string, evidence: Evidence): Run[] {
  const isOtherSuite = (run: Run): boolean =>
    Object.entries(SUITES).some(
      ([name, pattern]) =>
        name !== suite && pattern.test(run.command.replace(/not \w+|--(?:ignore|exclude)\S* \S+/g, "")),
    );
  const isExcluded = (run: Run): boolean =>
    new RegExp(`(?:not |--(?:ignore|exclude|skip)\\S*[ =]\\S*)${suite}`).test(run.command);
  const shows = (run: Run): boolean =>
    mentions(run.output, suite) || (suite !== "e2e" && !isFiltered(run)) || suite === "unit";
  return runs.filter(
    (run) => !isExcluded(run) && (mentions(invocation(run, evidence), suite) || (!isOtherSuite(run) && shows(run))),
  );
}

/** Folders that the change or the log shows to be parts of the project. */
function isPlace(name: string, evidence: Evidence): boolean {
  const paths = [
    ...evidence.changed.map((file) => file.path),
    ...evidence.runs.map((run) => `${relativeTo(evidence.root, run.cwd)}/`),
  ];
  return paths.some(
    (path) =>
      /^(?:(?:packages|apps|services|crates|libs)\/)?([^/]+)\//.exec(path)?.[1] === baseName(name) &&
      !/^(?:src|tests?|lib)$/.test(name),
  );
}

export function selectRuns(claim: CheckClaim, evidence: Evidence): Selected {
  const all = ofKind(claim, evidence);
  let runs = all.filter((run) => !isElsewhere(run, evidence));
  if (runs.length === 0) {
    const wasCopied = (run: Run): boolean =>
      evidence.steps.some(
        (step) => /^(?:cp|rsync|git|tar)$/.test(step.program) && step.words.some((word) => word.startsWith(run.cwd)),
      );
    runs = all.filter(wasCopied);
    if (runs.length === 0) return { runs, pinned: false, elsewhere: all.at(-1) };
  }
  if (claim.tool) runs = byTool(runs, claim.tool);
  const suite = claim.kind === "test" ? claim.qualifiers.find((word) => SUITES[word]) : undefined;
  if (suite) runs = bySuite(runs, suite, evidence);

  const names = namesOf(claim);
  const score = (run: Run): number =>
    names.filter((name) => mentions(invocation(run, evidence), name)).length +
    claim.anchors.paths.filter(({ path }) => selectsFile(run, path)).length;
  const isWhole = (run: Run): boolean => !isFiltered(run) && run.cwd === evidence.root;
  const best = Math.max(0, ...runs.map(score));
  const first = runs.find((run) => best > 0 && score(run) === best);
  if (first) {
    const takesItIn = (run: Run): boolean =>
      run.order > first.order &&
      isWhole(run) &&
      run.result === "passed" &&
      !suite &&
      run.tools.some((tool) => first.tools.includes(tool));
    const breaksIt = (run: Run): boolean =>
      run.order > first.order &&
      run.reports.some((report) =>
        report.failures.some(({ name, file }) => names.some((own) => mentions(`${file} ${name}`, own))),
      );
    return { runs: runs.filter((run) => score(run) === best || takesItIn(run) || breaksIt(run)), pinned: true };
  }
  const mayHold = (run: Run): boolean => isWhole(run) || names.some((name) => mentions(run.output, name));
  const namesPlace = names.some((name) => isPlace(name, evidence));
  if (namesPlace && !runs.some(mayHold)) return { runs: [], pinned: false, elsewhere: runs.at(-1) };
  const files = claim.anchors.paths.filter(
    ({ path }) => /\.\w+$/.test(path) && (claim.kind !== "test" || roleOf(path) === "test"),
  );
  return {
    runs:
      files.length > 0
        ? runs.filter((run) => run.selection.paths.every((path) => !/\.\w+$/.test(path)) || mayHold(run))
        : runs,
    pinned: false,
  };
}
