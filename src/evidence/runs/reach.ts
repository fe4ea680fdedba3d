import { roleOf } from "../file-roles.js";
import { couldAffect } from "../freshness.js";
import type { Evidence } from "../index.js";
import {
  baseName,
  checkoutOf,
  isScratch,
  isWithin,
  means,
  packageOf,
  relativeTo,
  stemOf,
  UNNAMED_ROOT,
} from "../paths.js";
import { EVERYTHING, type Run } from "./run.js";

export function isFiltered({ selection }: Run): boolean {
  return selection.paths.length + selection.names.length + selection.packages.length > 0;
}

export function selectsFile(run: Run, path: string): boolean {
  return run.selection.paths.some(
    (selected) =>
      means(selected.replace(/::.*/, ""), path) ||
      means(path, selected) ||
      (!/[./]/.test(selected) && path.includes(selected)) ||
      (path.endsWith(".py") && `${selected}.`.replaceAll(".", "/").startsWith(path.replace(/\.py$/, "/"))),
  );
}

/** The words by which a run was narrowed, for a message. */
export function narrowing(run: Run, evidence: Evidence): string {
  const { paths, names, packages } = run.selection;
  return [...packages, ...paths, ...names].join(" ") || relativeTo(evidence.root, run.cwd);
}

/** The files of the change that a run of this kind could load. */
export function changedCode(run: Run, evidence: Evidence): string[] {
  const unfiltered = { ...run, cwd: evidence.root, selection: EVERYTHING };
  return evidence.changed
    .map((file) => file.path)
    .filter((path) => /^(?:source|test)$/.test(roleOf(path)) && couldAffect(path, unfiltered, evidence.root));
}

/** It picks no single tests or test files. */
export function runsWholePackages({ selection: { names, paths } }: Run): boolean {
  return names.length === 0 && !paths.some((path) => /\.[a-z]+(?:::.*)?$/i.test(path));
}

/** Whether it ran, unfiltered, the suite of the package that this file belongs to. */
export function coversFile(run: Run, path: string, { root }: Evidence): boolean {
  const { paths, packages } = run.selection;
  if (!runsWholePackages(run)) return false;
  if (packages.length > 0) {
    const folders = path.split("/").slice(0, -1);
    const isNamed = packages.some((name) => folders.some((folder) => folder !== "src" && name.includes(folder)));
    return isNamed || (!packageOf(path) && /^(?:src|tests)\//.test(path));
  }
  if (paths.length > 0) return selectsFile(run, path);
  return run.cwd === checkoutOf(run.cwd, root) || means(relativeTo(root, run.cwd), path);
}

function sameSuite(later: Run, earlier: Run): boolean {
  const shareTool = later.tools.some((tool) => earlier.tools.includes(tool));
  if (later.script && earlier.script && later.script !== earlier.script) {
    return (
      earlier.script.startsWith(later.script) ||
      earlier.script.split(" ").every((task) => later.script?.split(" ").includes(task)) ||
      /(?:ci|all|coverage|cov|fix|run|check)$/.test(later.script) ||
      /(?:ci|coverage|cov|fix|run|watch)$/.test(earlier.script) ||
      (later.languages.includes("jvm") &&
        earlier.script === "test" &&
        /\b(?:verify|package|install|build)\b/.test(later.script))
    );
  }
  return shareTool || later.tools.length === 0 || earlier.tools.length === 0 || later.tools.includes("generic");
}

/** A script at the top that names the packages or folders which it ran has not run one that it leaves out. */
export function passesOver({ output, script }: Run, name: string): boolean {
  const namesPlaces =
    packageOf(output.replace(/[\s:]/g, "/")) !== undefined ||
    (script !== undefined && /^[$>+ (]{0,3}cd \S+ &&|: Entering directory /m.test(output));
  return namesPlaces && !output.includes(name);
}

/** The dots in a .NET project's name are part of it. */
const nameOf = (path: string): string => /^[A-Z]\w*(?:\.[A-Z]\w*)+/.exec(baseName(path))?.[0] ?? stemOf(path);

/** Whether `later` ran again whatever failed in `earlier`. */
export function rerunsFailures(later: Run, earlier: Run): boolean {
  if (later.command !== "" && later.command === earlier.command && later.cwd === earlier.cwd) return true;
  if (!sameSuite(later, earlier)) return false;
  if (/ --(?:lf|last-failed|only-?failures|failed|rerun-failed)\b/i.test(later.command)) return true;
  const failures = earlier.reports.flatMap((report) => report.failures);
  const { paths, names, packages } = later.selection;
  const isNoNarrower = (["paths", "names", "packages"] as const).every(
    (filter) => later.selection[filter].length === 0 || `${later.selection[filter]}` === `${earlier.selection[filter]}`,
  );
  if (isNoNarrower) {
    if (isWithin(later.cwd, earlier.cwd)) return later.cwd === earlier.cwd || !passesOver(later, baseName(earlier.cwd));
    return isWithin(earlier.cwd, later.cwd) && earlier.output.includes(baseName(later.cwd));
  }
  const namesItsPackage =
    paths.length + names.length === 0 && packages.some((name) => baseName(name) === baseName(earlier.cwd));
  if (namesItsPackage) return true;
  const isWider =
    names.length === 0 &&
    paths.length > 0 &&
    earlier.selection.paths.length > 0 &&
    earlier.selection.paths.every((path) => selectsFile(later, path));
  const rewritesSnapshots =
    /snapshots? failed/.test(earlier.output) && / (?:-u|--update\S*)(?: |$)/.test(later.command);
  if (isWider || (failures.length === 0 && (isFiltered(earlier) || rewritesSnapshots))) return true;
  const words = [...names.flatMap((name) => name.split(/[\s|=]+/)), ...packages.map(baseName), ...paths.map(nameOf)]
    .map((word) => word.replace(/\W+$|^\W+/g, ""))
    .filter((word) => word.length > 2 && !/^(?:tests?|specs?|src)$/.test(word));
  const failedParts = earlier.reports.flatMap((report) =>
    report.parts.filter((part) => !part.passed).map((part) => part.name),
  );
  const passes = later.reports.flatMap((report) => report.passes);
  const isRerun = ({ name, file = "" }: (typeof failures)[number]): boolean =>
    passes.includes(name) ||
    (names.length === 0 && file !== "" && selectsFile(later, file)) ||
    words.some((word) => `${file} ${name}`.includes(word));
  if (
    names.length === 0 &&
    failedParts.length > 0 &&
    failedParts.every((part) => selectsFile(later, part) || words.some((word) => part.includes(word)))
  )
    return true;
  return failures.length > 0 && failures.every(isRerun);
}

/** Options that switch on tests which a plain run leaves out. */
const ADDS_TESTS =
  /(?:-tags|--all-(?:targets|features)|--features|--ignored|--include-ignored|--run-\S+|-m(?= )|--project|--config)[ =]?\S*/g;

export const lacksOptionOf = (earlier: Run, later: Run): boolean =>
  earlier.command.match(ADDS_TESTS)?.some((option) => !later.command.includes(option)) === true;

/** Whether `later` checked everything that `earlier` did. */
export function takesIn(later: Run, earlier: Run): boolean {
  const isBundle = later.script !== undefined && /\b(?:ci|all|check|verify)\b/.test(later.script);
  const lacksOption = lacksOptionOf(earlier, later) && !isBundle;
  const isOtherLanguage = later.languages.length > 0 && earlier.languages.some((own) => !later.languages.includes(own));
  if (lacksOption || isOtherLanguage || later.formats !== earlier.formats || !(isBundle || sameSuite(later, earlier)))
    return false;
  if (later.cwd !== earlier.cwd && passesOver(later, baseName(earlier.cwd))) return false;
  const [own, before] = [later.selection, earlier.selection];
  const isWithinOwn = before.paths.length > 0 && before.paths.every((path) => selectsFile(later, path));
  return (
    (isWithin(later.cwd, earlier.cwd) ||
      (isWithin(earlier.cwd, later.cwd) && before.paths.some((path) => means(baseName(later.cwd), path)))) &&
    (own.names.length === 0 || `${own.names}` === `${before.names}`) &&
    (own.paths.length === 0 || isWithinOwn) &&
    (own.packages.length === 0 ||
      (before.packages.length > 0 && before.packages.every((name) => own.packages.includes(name))))
  );
}

/** The runs made where the work is, or else in a copy that the log shows being made. */
export function inPlace(runs: Run[], evidence: Evidence): Run[] {
  const here = runs.filter((run) => !isElsewhere(run, evidence));
  const wasCopied = ({ cwd }: Run): boolean =>
    evidence.steps.some(
      ({ program, words }) => /^(?:cp|rsync|git|tar)$/.test(program) && words.some((word) => word.startsWith(cwd)),
    );
  return here.length > 0 ? here : runs.filter(wasCopied);
}

/** It ran in a directory that the work's edits have nothing to do with. */
export function isElsewhere(run: Run, evidence: Evidence): boolean {
  const { root, edits } = evidence;
  const holdsWork = (directory: string): boolean =>
    edits.some((edit) => edit.by !== "output" && isWithin(directory, edit.path));
  const replayed = run.reports.find((report) => report.cached)?.root;
  if (replayed?.startsWith("/") && !isWithin(root, replayed) && !isWithin(run.cwd, replayed) && root !== UNNAMED_ROOT)
    return run.reports.every((report) => report.cached);
  if (holdsWork(run.cwd)) return false;
  if (isWithin(root, run.cwd))
    return (
      !holdsWork(root) &&
      edits.some((edit) => edit.by === "tool" && !isScratch(edit.path) && roleOf(edit.path) === "source")
    );
  const parent = run.cwd.replace(/\/(?:packages|apps|crates|services)\/.*/, "");
  return holdsWork(root) && !holdsWork(parent) && !isWithin(run.cwd, root);
}
