import { roleOf } from "../../evidence/file-roles.js";
import { isFresh } from "../../evidence/freshness.js";
import type { Evidence } from "../../evidence/index.js";
import { baseName, packageOf, relativeTo } from "../../evidence/paths.js";
import type { Language } from "../../evidence/runners/index.js";
import { runsWithDeclared } from "../../evidence/runs/inferred-runs.js";
import { inPlace, isFiltered, passesOver, selectsFile } from "../../evidence/runs/reach.js";
import type { Run } from "../../evidence/runs/run.js";
import type { CheckClaim } from "../../model/claim.js";
import { mentions, namesOf, SUITES } from "./names.js";
import { printsClaimedCount } from "./numbers.js";

/** The runs that a claim is about, oldest first. */
export interface Selected {
  runs: Run[];
  /** They were picked by something that the claim names, so that it claims no more than they ran. */
  pinned: boolean;
  /** A run that would count, had it been made in the place claimed. */
  elsewhere?: Run;
}

const speaks = (language: Language) => (run: Run) => run.languages.includes(language);
const LANGUAGES: Record<string, (run: Run) => boolean> = {
  frontend: speaks("js"),
  backend: (run) => run.languages.length > 0 && !run.languages.includes("js"),
  go: speaks("go"),
  rust: speaks("rust"),
  python: speaks("python"),
  java: speaks("jvm"),
  js: speaks("js"),
};

/** How a run was asked for: its command, place, script and tools. */
function invocation(run: Run, evidence: Evidence): string {
  const place = run.cwd === evidence.root ? "" : relativeTo(evidence.root, run.cwd);
  return [run.command, place, ...run.tools, ...run.innerCommands].join(" ");
}

function ofKind(claim: CheckClaim, evidence: Evidence): Run[] {
  const compiles = /^(?:build|typecheck)$/.test(claim.kind) && claim.particulars.compiles && !claim.tool;
  // A CI log that was fetched to learn what to fix says nothing of the fixed code.
  const isOutdated = (run: Run): boolean => run.remote && !isFresh(run, evidence);
  const runs = runsWithDeclared(claim.kind, evidence).filter(
    (run) => (run.kind === claim.kind || (compiles && /^(?:build|typecheck)$/.test(run.kind))) && !isOutdated(run),
  );
  const preferred = (keep: (run: Run) => boolean, from: Run[]): Run[] => (from.some(keep) ? from.filter(keep) : from);
  const local = preferred(
    (run) => !run.remote,
    preferred((run) => !run.stashed, runs),
  );
  if (claim.kind !== "lint" || claim.tool) return local;
  const isSyntaxOnly = (run: Run): boolean =>
    run.script === undefined && /^(?:git diff|node|bash|sh|py_compile|compileall|php|ruby)/.test(run.tools[0] ?? "");
  const isOutranked = (run: Run): boolean =>
    run.formats !== claim.formatting &&
    run.reports.length < 2 &&
    run.script === undefined &&
    run.step?.program !== "git";
  return preferred(
    (run) => !isOutranked(run) && (claim.formatting || !run.formats),
    local.filter((run) => !isSyntaxOnly(run) || claim.particulars.syntaxOnly === true),
  );
}

const IMAGE = /docker|podman|image|container/i;
const RUN_THROUGH: Record<string, string> = { rustfmt: "cargo fmt", gofmt: "go fmt" };

function byTool(runs: Run[], tool: string): Run[] {
  const isIt = (own: string): boolean =>
    own.split(" ").includes(tool) || own === tool || tool.startsWith(`${own} `) || own === RUN_THROUGH[tool];
  const shown = runs.filter((run) => run.tools.some(isIt) || run.command.includes(tool));
  // A hook or script may name the tool only where that complains.
  const commands = new Set(shown.map(({ command }) => command));
  const named = runs.filter((run) => commands.has(run.command));
  return named.length > 0
    ? named
    : runs.filter((run) =>
        run.tools.every((own) => own === "generic" || own === "junit" || own === "tap" || own === "json"),
      );
}

/** A suite that is named in these ways is not the only one run. */
const ADDS_OR_DROPS_A_SUITE =
  /not \w+|--(?:ignore|exclude)\S* \S+|-(?:tags|-features)[ =]\S+|--run-\S+| -P\S+|(?<= test )\w+Test\b/g;

function bySuite(runs: Run[], suite: string, evidence: Evidence): Run[] {
  const isOtherSuite = (run: Run): boolean =>
    Object.entries(SUITES).some(
      ([name, pattern]) => name !== suite && pattern.test(run.command.replace(ADDS_OR_DROPS_A_SUITE, "")),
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
  let runs = inPlace(all, evidence);
  if (runs.length === 0) return { runs, pinned: false, elsewhere: all.at(-1) };
  if (claim.tool) runs = byTool(runs, claim.tool);
  if (claim.kind === "build" && claim.qualifiers.some((word) => IMAGE.test(word)))
    runs = runs.filter((run) => IMAGE.test(`${invocation(run, evidence)} ${run.output.slice(-400)}`));
  const names = namesOf(claim);
  const ownNames = names.filter((name) => !SUITES[name]);
  const bearsName = (run: Run): boolean => ownNames.some((name) => mentions(invocation(run, evidence), name));
  const suite = claim.kind === "test" ? claim.qualifiers.find((word) => SUITES[word]) : undefined;
  // In "the end-to-end login test", the suite's word only describes the one test that is named.
  const isDescribed = (claim.particulars.ofOneTest || suite === "smoke") && runs.some(bearsName);
  if (suite && !isDescribed) runs = bySuite(runs, suite, evidence);

  const language = claim.qualifiers.map((word) => LANGUAGES[word]).find(Boolean);
  if (language && runs.some(language)) runs = runs.filter(language);
  // A figure picks its run more surely than a word does.
  const counted = runs.filter((run) => printsClaimedCount(claim, run));

  const score = (run: Run): number =>
    names.filter((name) => mentions(invocation(run, evidence), name)).length +
    claim.anchors.paths.filter(({ path }) => selectsFile(run, path)).length;
  const isWhole = (run: Run): boolean => !isFiltered(run) && run.cwd === evidence.root;
  const best = (counted.length > 0 ? counted : runs).reduce((most, run) => Math.max(most, score(run)), 0);
  const first = runs.find((run) => best > 0 && score(run) === best);
  if (first) {
    const namesOfFirst = names.filter((name) => mentions(invocation(first, evidence), name));
    const takesItIn = (run: Run): boolean =>
      run.order > first.order &&
      isWhole(run) &&
      run.result === "passed" &&
      !suite &&
      namesOfFirst.every((name) => !passesOver(run, name) || mentions(run.output, name)) &&
      run.tools.some((tool) => first.tools.includes(tool));
    const breaksIt = (run: Run): boolean =>
      run.order > first.order &&
      run.reports.some((report) =>
        report.failures.some(({ name, file }) => names.some((own) => mentions(`${file} ${name}`, own))),
      );
    // The run that shares the most words with the claim need not be the one that it means.
    const last = runs.findLast((run) => score(run) === best) as Run;
    const alsoFits = (run: Run): boolean =>
      run.order > last.order && run.result === "passed" && claim.anchors.paths.length === 0 && bearsName(run);
    const isMeant = (run: Run): boolean => score(run) === best || takesItIn(run) || breaksIt(run) || alsoFits(run);
    return { runs: runs.filter(isMeant), pinned: true };
  }
  const mayHold = (run: Run): boolean => isWhole(run) || names.some((name) => mentions(run.output, name));
  // Where every run picks its packages, a name that is written like a package's is one.
  const namesPackage =
    claim.anchors.symbols.some((name) => /^@[\w-]+\/|^[a-z\d]+(?:-[a-z\d]+)+$/.test(name)) &&
    runs.every((run) => run.selection.packages.length > 0);
  const namesPlace =
    namesPackage ||
    names.some((name) => isPlace(name, evidence)) ||
    claim.anchors.paths.some(({ path }) => packageOf(path) === path);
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
