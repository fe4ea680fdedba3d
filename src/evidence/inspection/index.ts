export { findSecrets } from "./added-secrets.js";
export { dependencyChanges } from "./dependencies.js";
export { findStubs } from "./stubs.js";
export { countAddedTests } from "./test-cases.js";
export type { Weakening } from "./weakening.js";
