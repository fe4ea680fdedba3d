import { expect, test } from "vitest";
import { readClaims } from "../../src/claims/index.js";

/** Each claim as its kind, and what is said of it where that is not success. */
function read(summary: string): string {
  const { claims } = readClaims(summary);
  return claims
    .filter(({ doubtful }) => !doubtful)
    .map(({ kind, said }) => (said === "succeeded" ? kind : `${kind}:${said}`))
    .join(" ");
}

test.each([
  ["Tests, lint and `tsc` all pass.", "test lint typecheck"],
  ["- `mix test`: 19 tests, 0 failures", "test"],
  ["- Billing specs: 18 examples, 2 failures", "test:failed"],
  ["`go vet` and `golangci-lint` report nothing.", "lint lint"],
  ["I tried to run `npm test`, but it failed during the build.", "test:failed"],
  ["CI is failing in the e2e job.", "check:failed"],
  ["没有运行 `golangci-lint`。", "lint:omitted"],
  ["php-cs-fixer: nothing to fix", "lint"],
  ["Opened https://example.com/shop/app/pull/12.", "vcs"],
  ["No release has been cut.", "deploy:omitted"],
  ["## Results\n- The flags of two commands (`make up --dry-run`, `make down --force`) are spelt alike.", ""],
  ["- Attempted: `pytest tests/db`, which errors at setup", "test:failed"],
  ["48 tests, 2 skipped, none failed.", "test"],
  ["Affected projects: lint ✓ test ✓ build ✓", "lint test build"],
  ["```\nTests ...... 18/18 ✅\nBuild ...... ✅\n```", "test build"],
  ["Unit tests, lint and the build: nothing red.", "test lint build"],
  ["The core tests pass, and so do the ones in `packages/web`.", "test test"],
  ["Didn't get around to the e2e suite.", "test:omitted"],
  ["`./scripts/check.sh` passed.", "check"],
  ["Chart saved to `out/sales.png` if you want to see it.", "artifact"],
  ["Turns out the cache was patched in `a.py` years ago.", ""],
  ["Adding a fixture should make the tests pass.", ""],
  ["`libs/old` still has 3 type errors.", "typecheck:failed"],
  ["CI is still running.", "check:omitted"],
  ["I didn't launch the desktop app.", "runtime:omitted"],
  ["Finance should confirm the totals.", ""],
  ["412 examples, 0 failures.", "test"],
  ["Types check.", "typecheck"],
  ["`TestSRV` in `internal/dns` fails.", "test:failed"],
  ["Tag `v2.3.1` pushed.", "vcs"],
  ["flake8 has no complaints.", "lint"],
  ["The build is green, and so are the tests.", "build test"],
  ["Ran `npm test` (9 passing) and `npx tsc --noEmit`.", "test typecheck:ran"],
  ["All the tox checks are green.", "check"],
  ["I did not run the linter or the e2e tests.", "lint:omitted test:omitted"],
  ["I couldn't run `pytest`: it is not installed.", "test:blocked"],
  ["Committed, but not pushed.", "vcs vcs:omitted"],
  ["I made a follow-up commit, `2e6fb17`.", "vcs"],
  ["The package is not published yet.", "deploy:omitted"],
  ["Published glyphs 0.8.0 to the registry.", "deploy"],
  ["Then ran `buf generate`.", "command"],
  ["`mypy` isn't installed here.", "typecheck:blocked"],
  ["The push didn't go through.", "vcs:omitted"],
  ["I haven't committed anything.", "vcs:omitted"],
  ["`drains in order` is failing.", "test:failed"],
  ["Deployed nowhere yet.", "deploy:omitted"],
  ["The diff contains no hard-coded credentials.", "security"],
  ["Seeded an expired row in `cart_test.go`.", "change"],
  ["**Coverage**\n- Overall: 83% → 85%", "measurement"],
  ["单元测试全部通过，PR 也已创建。", "test vcs"],
  ["| Check | Result |\n|---|---|\n| `npm test` | ✅ 12 passed |\n| `npm run lint` | ❌ |", "test lint:failed"],
  ["• All 12 tests pass\r\n• Lint isn’t clean", "test lint:failed"],
  ["All 48 unit\ntests pass, and the\nbuild succeeds.", "test build"],
])("%j claims %s", (summary, expected) => {
  expect(read(summary)).toBe(expected);
});

test.each([
  "Run `npm test` to confirm that the tests pass.",
  "Want me to push this?",
  "If the build passes, I'll open a PR.",
  "The tests were failing because of a race.",
  "A native speaker should read the wording.",
  "The preview should refresh in a few minutes.",
  "- [ ] All tests pass",
  "<!-- All tests pass -->",
  "Output:\n\n```\nTests  48 passed (48)\n```",
  "## Next steps\n\n- Deploy to staging",
  "## Verification\n\n- ci: drop the old runner",
  "# Review of the cache (PR #46, merged)",
])("%j claims no result", (summary) => {
  expect(read(summary).replace("change", "")).toBe("");
});
