import { expect, test } from "vitest";
import { readClaims } from "../../src/claims/index.js";
import { withUserActs } from "../../src/claims/particulars/told-by-user.js";
import { firmResultsIn, resultsIn } from "./support.js";

test.each([
  "The job is blocked when the queue is full.",
  "The rollout is rejected when the quota is exceeded.",
  "The build fails if a file is missing.",
  "Files are always committed before the hook runs.",
  "A commit is created for each step.",
  "On each release, the package is published to npm.",
  "Releases work like this:\n\n1. The wheel is built.\n2. The package is published to PyPI.",
  "Asserts that the ref moved, and that the commit landed on the target.",
  "Deployed services are listed in the sidebar.",
  "Committed checkpoints now show a badge.",
  "Added tests:\n\n- `test_idle` — an idle phase passes the check",
  "Docs builds now run across Python versions.",
  "The rows were committed to `local.sqlite`.",
  "After #12 is merged, the branch can go.",
  "It has to be merged and deployed first.",
  "Anything pushed to a fork is built and deployed.",
  "Ran `npm ci`.",
  "The round-trip test can't reach that branch.",
  "One failing webhook doesn't cancel the others.",
  "The connection couldn't be released.",
  "I didn't use `--no-verify`.",
  "Anyone with this branch should run `git fetch` and reset to the remote branch.",
  "The serializer test failed on the extra key, so I added it to the fixture.",
  "Tests passing is not enough.",
  "Do not run the e2e tests on a laptop.",
  "The review workflow is running in the background.",
  "Done when:\n\n- All tests pass\n- CI is green",
  "The first commit (`a1b2c3d`) lacks a trailer.",
])("%j describes something, and reports no result", (summary) => {
  expect(resultsIn(summary)).toBe("");
});

test.each([
  "The gate passes only on a green run.",
  "The reviewer confirmed that tests pass.",
  "The other session rewrote the parser, added tests, and pushed both commits.",
  "The feature was released in v1.17.0.",
  "The service is deployed with Helm.",
  "It's `a1b2c3d`, merged as #402.",
  "Merged the two heads into `a19d55f0c2b7`.",
  "Reverted the JSON tags on the stable types.",
  "The tests passed only because the mock hid the bug.",
  "The suite is good on the common paths.",
  "Draft → review → fixes → CI green → merged.",
  "They become two process groups, deployed together.",
  "It defines done as: `just test` passing, branch pushed.",
  "Earlier I said it was pushed.",
])("%j may not be about this work, and never fails the gate", (summary) => {
  expect(resultsIn(summary)).not.toBe("");
  expect(firmResultsIn(summary)).toBe("");
});

test.each([
  ["All 9 tests passing through 9 red/green cycles.", "test"],
  ["All tests passed on the first try.", "test"],
  ["The tests that were timing out now pass.", "test"],
  ["The three previously failing tests now pass.", "test"],
  ["The tests, including the new ones, pass.", "test"],
  ["With that change all 48 tests pass.", "test"],
  ["Tests: PYTHONPATH=. pytest -q → 12 passed", "test"],
  ["`./gradlew test` — BUILD SUCCESSFUL", "test"],
  ["1,204 passed, 3 expected failures.", "test"],
  ["I verified it with `go vet ./...` and `go test ./...`.", "lint test"],
  ["Validated before commit:\n\n```sh\nnpm run lint\n```", "lint"],
  ["Acceptance criteria:\n\n- ✅ All tests pass", "test"],
  ["`go test ./... -run '^$'` passes.", "build"],
  ["The restructure is pushed to PR #45.", "vcs"],
  ["After fixing that I pushed the branch.", "vcs"],
  ["It is pushed if you want to look.", "vcs"],
  ["Spec written and committed to `docs/design.md`.", "vcs"],
  ["Commits:\n\n- ci: make the imports lazy", "vcs"],
  ["Working tree: clean", "vcs"],
  ["The money package passes with 29 tests.", "test"],
  ["The portal also builds.", "build"],
  ["I squash-merged it.", "vcs"],
  ["There's no PR yet.", "vcs!"],
  ["All 248 web tests pass, along with typecheck and lint.", "test typecheck lint"],
  ["#731 is merged too.", "vcs"],
  ["Tagged and pushed v1.0.0.", "vcs vcs"],
  ["Not merged or deployed.", "vcs! deploy!"],
  ["I didn't run the web tests or open a PR.", "test! vcs!"],
  ["All but two tests pass.", "test!"],
  ["I can't confirm that the tests pass.", "test!"],
  ["The remote would need a force push — I didn't push.", "vcs!"],
  ["Tests Completed: 7 out of 7\nTests Passing: 6 out of 7", "test!"],
])("%j is beyond doubt", (summary, expected) => {
  expect(firmResultsIn(summary)).toBe(expected);
});

test.each([
  ["Implemented and tested.", "test"],
  ["Still passes.", "check"],
  ["Both manifests pass validation.", "check"],
  ["`npm publish` succeeded.", "deploy"],
  ["PR #16 now has the fix and its test.", "vcs"],
  ["Not verified.", "check!"],
  ["I committed with `--no-verify`.", "vcs check!"],
  ["The e2e failures are due to missing credentials.", "test!"],
  ["No test covers the timeout path.", "test!"],
  ["I tried `cargo test`, but rustup was denied write access.", "test!"],
  ["The push failed.\n\n- `ssh: connection timed out`", "vcs! vcs!"],
  ["Current state:\n\n```\n$ git status --short\n M README.md\n?? notes.txt\n```", "vcs!"],
  ["```\n[fix-login a1b2c3d] Fix the login\n 1 file changed\n```", "vcs"],
  ["It printed this:\n\n```\n# tests 9\n# pass 8\n# fail 1\n```", "test!"],
])("%j is listed as %s", (summary, expected) => {
  expect(resultsIn(summary)).toBe(expected);
});

test("pasted output is never beyond doubt, and a command with no output is no claim", () => {
  expect(firmResultsIn("```\n$ git status --short\nNo output.\n```")).toBe("");
  expect(resultsIn("Try it:\n\n```\n$ npm test\n```")).toBe("");
});

test("a failure that the next words repair is no admission, unless some of it is left", () => {
  expect(resultsIn("The rename caused 3 type errors. I fixed them, and `tsc` is clean.")).toBe("typecheck");
  expect(resultsIn("The rename caused 3 type errors. I fixed one, but two remain.")).toContain("typecheck!");
});

test("what is said of a list of commands holds for each of them", () => {
  const { claims } = readClaims("I ran `npm test` and `npm run lint`. Both pass.");
  const passed = claims.filter(({ said }) => said === "succeeded").flatMap(({ anchors }) => anchors.commands);
  expect(new Set(passed)).toEqual(new Set(["npm test", "npm run lint"]));
});

test("a list of platforms stays in its claim", () => {
  const [claim] = readClaims("All tests pass on Node 18, 20 and 22.").claims;
  expect(claim?.particulars.platforms?.map(({ version }) => version)).toEqual(["18", "20", "22"]);
});

test("the tests of code that handles jobs are no run on CI", () => {
  expect(readClaims("The job tests pass.").claims).toMatchObject([{ kind: "test", remote: false }]);
});

test.each([
  ["How does a release work here?", true],
  ["How do I get this out? Please deploy it.", false],
  ["Ship the fix.", false],
])("after the request %j, a deploy with no author is doubtful: %s", (request, doubtful) => {
  const { claims } = readClaims("There is one stage. Deployed to staging with Wrangler.");
  const deploy = withUserActs(claims, request).find(({ kind }) => kind === "deploy");
  expect(Boolean(deploy?.doubtful)).toBe(doubtful);
});
