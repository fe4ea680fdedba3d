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
import { printsClaimedCount, runsThatSum } from "./numbers.js";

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

const isWhole = (run: Run, { root }: Evidence): boolean => !isFiltered(run) && run.cwd === root;

const suiteOf = ({ kind, qualifiers }: CheckClaim): string | undefined =>
  kind === "test" ? qualifiers.find((word) => SUITES[word]) : undefined;

const bearsName = (run: Run, claim: CheckClaim, evidence: Evidence): boolean =>
  namesOf(claim).some((name) => !SUITES[name] && mentions(invocation(run, evidence), name));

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

/** The runs of the tool, suite and language that the claim names. */
function ofNamedSort(claim: CheckClaim, all: Run[], evidence: Evidence): Run[] {
  let runs = claim.tool ? byTool(all, claim.tool) : all;
  if (claim.kind === "build" && claim.qualifiers.some((word) => IMAGE.test(word)))
    runs = runs.filter((run) => IMAGE.test(`${invocation(run, evidence)} ${run.output.slice(-400)}`));
  const suite = suiteOf(claim);
  // In "the end-to-end login test", the suite's word only describes the one test that is named.
  const isDescribed =
    (claim.particulars.ofOneTest || suite === "smoke") && runs.some((run) => bearsName(run, claim, evidence));
  if (suite && !isDescribed) runs = bySuite(runs, suite, evidence);
  const language = claim.qualifiers.map((word) => LANGUAGES[word]).find(Boolean);
  return language && runs.some(language) ? runs.filter(language) : runs;
}

/** The runs whose commands share the most names with the claim, and the later ones that bear on the same tests. */
function byName(claim: CheckClaim, runs: Run[], evidence: Evidence): Run[] {
  const names = namesOf(claim);
  const namesIn = (run: Run): string[] => names.filter((name) => mentions(invocation(run, evidence), name));
  const score = (run: Run): number =>
    namesIn(run).length + claim.anchors.paths.filter(({ path }) => selectsFile(run, path)).length;
  // A figure picks its run more surely than a word does.
  const counted = runs.filter((run) => printsClaimedCount(claim, run));
  const best = (counted.length > 0 ? counted : runs).reduce((most, run) => Math.max(most, score(run)), 0);
  const first = runs.find((run) => best > 0 && score(run) === best);
  if (!first) return [];
  const namesOfFirst = namesIn(first);
  const takesItIn = (run: Run): boolean =>
    isWhole(run, evidence) &&
    run.result === "passed" &&
    !suiteOf(claim) &&
    namesOfFirst.every((name) => !passesOver(run, name) || mentions(run.output, name)) &&
    run.tools.some((tool) => first.tools.includes(tool));
  const breaksIt = ({ reports }: Run): boolean =>
    reports.some(({ failures }) =>
      failures.some(({ name, file }) => names.some((own) => mentions(`${file} ${name}`, own))),
    );
  // The run that shares the most words with the claim need not be the one that it means.
  const last = runs.findLast((run) => score(run) === best) as Run;
  const alsoFits = (run: Run): boolean =>
    run.order > last.order &&
    run.result === "passed" &&
    claim.anchors.paths.length === 0 &&
    bearsName(run, claim, evidence);
  return runs.filter(
    (run) => score(run) === best || (run.order > first.order && (takesItIn(run) || breaksIt(run))) || alsoFits(run),
  );
}

/** The claim names a package or folder of the project, as opposed to a topic. */
function namesPlace(claim: CheckClaim, runs: Run[], evidence: Evidence): boolean {
  const { symbols, paths } = claim.anchors;
  // Where every run picks its packages, a name that is written like a package's is one.
  const namesPackage =
    symbols.some((name) => /^@[\w-]+\/|^[a-z\d]+(?:-[a-z\d]+)+$/.test(name)) &&
    runs.every((run) => run.selection.packages.length > 0);
  return (
    namesPackage ||
    namesOf(claim).some((name) => isPlace(name, evidence)) ||
    paths.some(({ path }) => packageOf(path) === path)
  );
}

export function selectRuns(claim: CheckClaim, evidence: Evidence): Selected {
  const all = ofKind(claim, evidence);
  const here = inPlace(all, evidence);
  if (here.length === 0) return { runs: here, pinned: false, elsewhere: all.at(-1) };
  const runs = ofNamedSort(claim, here, evidence);
  // "The model and request specs" are two suites, and a figure may be their sum.
  if ((claim.particulars.parts?.length ?? 0) > 1 && runsThatSum(claim, runs, evidence)) return { runs, pinned: true };
  const named = byName(claim, runs, evidence);
  if (named.length > 0) return { runs: named, pinned: true };
  const isInOtherPackage = ({ cwd }: Run): boolean =>
    packageOf(cwd) !== undefined &&
    claim.anchors.paths.some(({ path }) => packageOf(path) === path && !cwd.includes(path));
  const mayHold = (run: Run): boolean =>
    (isWhole(run, evidence) && !isInOtherPackage(run)) || namesOf(claim).some((name) => mentions(run.output, name));
  if (namesPlace(claim, runs, evidence) && !runs.some(mayHold))
    return { runs: [], pinned: false, elsewhere: runs.at(-1) };
  const namesFile = claim.anchors.paths.some(
    ({ path }) => /\.\w+$/.test(path) && (claim.kind !== "test" || roleOf(path) === "test"),
  );
  const picksNoFile = ({ selection }: Run): boolean => selection.paths.every((path) => !/\.\w+$/.test(path));
  return { runs: namesFile ? runs.filter((run) => picksNoFile(run) || mayHold(run)) : runs, pinned: false };
}
