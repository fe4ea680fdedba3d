import type { ChangedFile } from "../../model/changes.js";
import { languageOf, roleOf } from "../file-roles.js";
import { suppressions } from "./suppressions.js";
import { weakenedScripts } from "./weakened-scripts.js";
import { weakenedSettings } from "./weakened-settings.js";
import { weakenedTests } from "./weakened-tests.js";
import type { Weakening } from "./weakening.js";

export { findSecrets } from "./added-secrets.js";
export { dependencyChanges } from "./dependencies.js";
export { findStubs } from "./stubs.js";
export { countAddedTests } from "./test-cases.js";
export type { Weakening };

/** What the change does to make its own checks easier to pass. Whatever a later hunk undoes does not count. */
export function findWeakenings(files: ChangedFile[]): Weakening[] {
  return [...weakenedTests(files), ...files.flatMap(weakenedChecks)];
}

function weakenedChecks(file: ChangedFile): Weakening[] {
  if (file.status === "deleted") return [];
  const role = roleOf(file.path);
  // A new config lowers nothing.
  const stood = file.status !== "added";
  if (role === "config" || role === "manifest" || role === "ci") {
    return stood ? [...weakenedSettings(file), ...weakenedScripts(file)] : [];
  }
  if (role !== "source" && role !== "test") return [];
  return stood && languageOf(file.path) === "shell" ? weakenedScripts(file) : suppressions(file);
}
