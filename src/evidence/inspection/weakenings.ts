import type { ChangedFile, Hunk } from "../../model/changes.js";
import { languageOf, roleOf } from "../file-roles.js";
import { changedAssertions } from "./comparison/changed-assertions.js";
import { newEscapes } from "./comparison/guards.js";
import { isSnapshot, rewrittenSnapshot } from "./comparison/snapshots.js";
import { specialCases } from "./comparison/special-cases.js";
import { changedCases } from "./comparison/tables.js";
import { droppedSteps } from "./dropped-steps.js";
import { excludedTests } from "./excluded-tests.js";
import { type RemovedCode, removedCode } from "./removed-code.js";
import { suppressions } from "./suppressions.js";
import { testCasesOf } from "./test-cases.js";
import { weakenedScripts } from "./weakened-scripts.js";
import { weakenedSettings } from "./weakened-settings.js";
import { weakenedTests } from "./weakened-tests.js";
import type { Weakening } from "./weakening.js";

/** Rust keeps tests beside the code, and a hunk there may show an assertion without its `#[test]`. */
export function holdsTests({ path, oldPath = path, hunks }: ChangedFile): boolean {
  if (roleOf(path) === "test" || roleOf(oldPath) === "test") return true;
  return path.endsWith(".rs") && hunks.some(isInRustTests);
}

function isInRustTests({ heading, lines }: Hunk): boolean {
  const opensTests = (text: string): boolean => /#\[(?:\w+::)?(?:test|rstest|cfg\(test)|\bmod tests?\b/.test(text);
  if (opensTests(heading) || lines.some(({ text }) => opensTests(text))) return true;
  const isInOtherItem = heading !== "" || lines.some(({ text }) => /^(?:pub |fn |impl\b)/.test(text));
  return !isInOtherItem && lines.some(({ kind, text }) => kind === "removed" && /^ {8}assert(?:_eq|_ne)?!/.test(text));
}

/**
 * What the change does to make its own checks easier to pass. Whatever a later hunk undoes does not count.
 * `seenOfTests` gives text that shows tests which the change leaves alone.
 */
export function findWeakenings(files: ChangedFile[], seenOfTests: () => string[] = () => []): Weakening[] {
  const tests = files.filter(holdsTests);
  // Most changes remove no test and add no suspicious branch, and need not pay for these.
  let removed: RemovedCode | undefined;
  let passages: string[] | undefined;
  const gone = (): RemovedCode => (removed ??= removedCode(files));
  const tested = (): string[] => (passages ??= [...tests.flatMap(textsOfTests), ...seenOfTests()]);
  const sources = files.filter(({ path }) => roleOf(path) === "source" && languageOf(path));
  return [
    ...weakenedTests(tests, gone),
    ...changedAssertions(tests, gone),
    ...tests.flatMap(newEscapes),
    ...changedCases(tests, gone),
    ...files.filter(({ path }) => isSnapshot(path)).flatMap(rewrittenSnapshot),
    ...sources.flatMap((file) => specialCases(file, tested)),
    ...files.flatMap(weakenedChecks),
    ...droppedSteps(files),
  ];
}

export function textsOfTests(file: ChangedFile): string[] {
  return testCasesOf(file).after.map(({ body }) => body.map(({ bare }) => bare).join("\n"));
}

function weakenedChecks(file: ChangedFile): Weakening[] {
  if (file.status === "deleted") return [];
  const role = roleOf(file.path);
  // A new config lowers nothing.
  const stood = file.status !== "added";
  if (role === "config" || role === "manifest" || role === "ci") {
    const found = stood ? [...weakenedSettings(file), ...weakenedScripts(file), ...excludedTests(file)] : [];
    return role === "ci" ? found.map((weakening) => ({ ...weakening, inCi: true })) : found;
  }
  if (role !== "source" && role !== "test") return [];
  return stood && languageOf(file.path) === "shell"
    ? weakenedScripts(file)
    : [...suppressions(file), ...excludedTests(file)];
}
