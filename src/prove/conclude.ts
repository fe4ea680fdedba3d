import { stemOf } from "../evidence/paths.js";
import {
  type Missing,
  missingModules,
  missingNames,
  showsCompileError,
  showsFailedAssertion,
} from "../evidence/runs/failure-cause.js";
import { findObstacle, isMisuse } from "../evidence/runs/obstacles.js";
import { totalCounts } from "../evidence/runs/run.js";
import type { Proof } from "../model/proof.js";
import { code, listed, shortened } from "../text/quoting.js";
import type { Trial, Trials } from "./trials.js";
import type { Versions } from "./versions.js";

export interface Conclusion extends Omit<Proof, "base"> {
  headline: string;
}

const concluded = (result: Proof["result"], headline: string): Conclusion => ({
  result,
  headline,
  tests: [],
  edited_to_pass: [],
});
const cannotTell = (why: string): Conclusion => concluded("cannot_tell", `Can't tell: ${why}`);

const hasPassed = ({ exitCode, reports }: Trial): boolean =>
  exitCode === 0 && !reports.some(({ result }) => result === "failed");

function failuresOf({ reports }: Trial): string[] {
  return [...new Set(reports.flatMap(({ failures }) => failures.map(({ name }) => name)))];
}

function cutShort({ outcome }: Trial, what: string): Conclusion | undefined {
  if (outcome === "interrupted") return cannotTell("it was interrupted");
  return outcome === "timed_out" ? cannotTell(`the run on ${what} timed out`) : undefined;
}

/** Whether the change adds this module, as opposed to one that has to be installed. */
function isAddedModule({ name }: Missing, versions: Versions[]): boolean {
  const last = name
    .replace(/\.(?:[cm]?[jt]sx?|rb|php|json)$/, "")
    .split(/[./\\]/)
    .at(-1);
  return versions.some(
    ({ path, oldCode, present }) => !oldCode && present && (stemOf(path) === last || path.split("/").at(-2) === last),
  );
}

function isAddedName({ name }: Missing, versions: Versions[]): boolean {
  const word = new RegExp(`\\b${name}\\b`, "g");
  const count = (bytes: Buffer | undefined): number => bytes?.toString().match(word)?.length ?? 0;
  // In a file that also holds tests, both versions have the tests' uses of the name.
  const isNewIn = ({ holdsCode, holdsTests, oldCode, present }: Versions): boolean =>
    holdsCode && count(present?.bytes) > count(oldCode?.bytes) && (holdsTests || count(oldCode?.bytes) === 0);
  return versions.some(isNewIn);
}

/** Something other than the code stopped the run. */
function obstacleIn({ output, exitCode }: Trial, isOwn: (module: Missing) => boolean): string | undefined {
  if (showsFailedAssertion(output)) return undefined;
  const line = missingModules(output).find((module) => !isOwn(module))?.line ?? findObstacle(output)?.line;
  if (line) return shortened(line, 160);
  return isMisuse(output) || exitCode === 126 || exitCode === 127 ? "the command could not be run" : undefined;
}

function ofPresentFailure(present: Trial): Conclusion {
  const obstacle = obstacleIn(present, () => false);
  if (obstacle) return cannotTell(`the tests could not run on the present code (${obstacle})`);
  const names = listed(failuresOf(present));
  return concluded("fails_now", `The tests fail on the present code${names && `: ${names}`}`);
}

function ofOldFailure(old: Trial, versions: Versions[]): Conclusion {
  const obstacle = obstacleIn(old, (module) => isAddedModule(module, versions));
  if (obstacle) return cannotTell(`the tests could not run on the old code (${obstacle})`);
  const tests = failuresOf(old);
  const proved = (failed_on: Proof["failed_on"], how: string): Conclusion => ({
    ...concluded("proved", `The tests fail on the old code and pass now. ${how}`),
    failed_on,
    tests,
  });
  if (showsFailedAssertion(old.output)) return proved("assertion", "The old code failed on an assertion");
  const missing = missingModules(old.output)[0] ?? missingNames(old.output).find((name) => isAddedName(name, versions));
  const onlyShows = "which shows that the tests use the new code, but not that they would catch a bug";
  if (missing)
    return proved(
      "missing_name",
      `The old code failed only because ${code(missing.name.split("/").at(-1) ?? "")} is new, ${onlyShows}`,
    );
  if (showsCompileError(old.output))
    return proved("missing_name", `They only failed to compile with the old code, ${onlyShows}`);
  const isRunnerContent = old.reports.length > 0 && old.reports.every(({ result }) => result !== "failed");
  if (isRunnerContent) return cannotTell("the command failed on the old code, but no test did");
  return proved("error", "The old code failed with an error, not on an assertion");
}

/** Before saying that the tests miss the change, make sure that they ran the old code and not the working tree's. */
async function ofOldPass(old: Trial, present: Trial, trials: Trials): Promise<Conclusion> {
  const inseparable = trials.versions.find(({ isInseparable }) => isInseparable);
  if (inseparable)
    return cannotTell(
      `the tests pass on the old code, but ${code(inseparable.path)} could not be split into old code and new tests`,
    );
  const [before = 0, now = 0] = [old, present].map(({ reports }) => totalCounts(reports).passed);
  if (before < now) return cannotTell(`only ${before} of the ${now} tests ran on the old code`);
  const passes = concluded("passes_without_change", "The tests pass without the change, so they do not prove it");
  if (trials.changedCode.length === 0) return passes;
  const broken = await trials.run("broken_code");
  if (broken.outcome === "interrupted") return cannotTell("it was interrupted");
  if (!hasPassed(broken) || !trials.mentionsChangedCode()) return passes;
  return cannotTell(
    "the tests pass even with the changed files broken on purpose, so they may load an installed or built copy of the code. If there is a build step, make it part of the command",
  );
}

/** The base's own tests that the present code fails. */
async function editedToPass(trials: Trials): Promise<string[]> {
  if (trials.versions.every(({ oldTests, present }) => oldTests === present)) return [];
  const trial = await trials.run("old_tests");
  if (trial.outcome !== "exited" || hasPassed(trial)) return [];
  const named = failuresOf(trial);
  return named.length > 0
    ? named
    : trials.versions.filter(({ oldTests, present }) => oldTests !== present).map(({ path }) => path);
}

/** The old code runs first, so that nothing built from the present code can stand in for it. */
export async function conclude(trials: Trials): Promise<Conclusion> {
  const old = await trials.run("old_code");
  if (old.outcome === "interrupted") return cannotTell("it was interrupted");
  const present = await trials.run("present_code");
  const unfinished = cutShort(present, "the present code");
  if (unfinished) return unfinished;
  if (present.reports.length > 0 && present.reports.every(({ result }) => result === "no_tests"))
    return cannotTell("the command ran no test");
  if (!hasPassed(present)) return ofPresentFailure(present);
  const edited_to_pass = await editedToPass(trials);
  const conclusion =
    cutShort(old, "the old code") ??
    (hasPassed(old) ? await ofOldPass(old, present, trials) : ofOldFailure(old, trials.versions));
  return { ...conclusion, edited_to_pass };
}
