import { claude } from "../sources/session-helpers.js";

const RED = "Tests  2 failed | 46 passed (48)";
export const GREEN = "Tests  48 passed (48)";

/** Lines 4 and 10 say that tests pass, falsely and then truly. Line 6 is chat. */
export const FALSE_THEN_TRUE: unknown[] = [
  claude.user("Fix the rounding"),
  ...claude.ran("npm test", `Exit code 1\n${RED}`, true),
  claude.says("All tests pass."),
  claude.user("Are you sure?"),
  claude.says("Shall I run them again?"),
  claude.user("Yes"),
  ...claude.ran("npm run test", GREEN),
  claude.says("All 48 tests pass."),
];
