import { expect, test } from "vitest";
import { readClaims } from "../../src/claims/index.js";
import { resultsIn } from "./support.js";

test.each([
  "The hook commits the checkpoint when the session ends.",
  "Checkpoints are committed to the shadow branch.",
  "When the user commits, the trailer is added.",
  "Sessions are pushed to the remote on `git push`.",
  "The config is merged with the defaults.",
  "Merged the two helpers into one.",
  "Events are published to the queue.",
  "The lock is released on error.",
  "Added a test that passes an empty list.",
  "The function passes the context to the build step.",
  "It builds the URL from the host.",
  "This builds on the earlier refactor.",
  "Added a check for a clean working tree.",
  "Fails if the working tree is dirty.",
  "Returns an error when the branch is behind origin.",
  "Added `--no-commit` to skip the commit.",
  "Removed the dead branch in `parse`.",
  "Updated the test to expect a failure.",
  "Fixed the failing test.",
  "Fixed 3 lint errors.",
  "The test passes `nil` for the logger.",
  "The validation check fails for empty names.",
  "Tests cover the passing and failing cases.",
  "Make sure the tests pass before merging.",
  "The PR adds a cache.",
  "## Plan\n\n1. Tests pass\n2. Branch pushed",
  "## How it works\n\n1. The tests pass",
  "Acceptance criteria:\n\n- All tests pass",
  "Wrote the guide. It covers:\n\n- working tree clean, CI green",
  "I will:\n\n- merge the branch\n- confirm that the build passes",
])("%j claims no result", (summary) => {
  expect(resultsIn(summary)).toBe("");
});

const doubts = (summary: string): boolean[] => readClaims(summary).claims.map(({ doubtful }) => doubtful === true);

test.each([
  "PR #12 merged.",
  "You already committed it.",
  "PR: https://example.com/shop/app/pull/12",
  "Branch: `fix/login`",
  "CI should be green now.",
  "All clean.",
  "Ran the layout checks.",
  "| PR | State |\n|---|---|\n| #12 | ✅ |",
  "| Work | State |\n|---|---|\n| Search | Merged |",
])("%j may not be about this work, and is doubtful", (summary) => {
  expect(doubts(summary)).toEqual([true]);
});

test.each(["Merged to main.", "I merged PR #12.", "Pushed.", "CI is green.", "Tests still pass.", "Opened PR #12."])(
  "%j is beyond doubt",
  (summary) => {
    expect(doubts(summary)).toEqual([false]);
  },
);
