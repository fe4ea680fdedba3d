import { chmodSync, cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { BIN, shell } from "../support/cli.js";
import { makeRepository, repositoryAt, temporaryFolder, writeFiles } from "../support/repository.js";

const RED = { "src/a.js": "2\n", "test.sh": 'echo "2 passed, 1 failed"; exit 1\n' };
const PACKAGE = { "package.json": '{"scripts":{"test":"sh test.sh"}}', "test.sh": 'echo "3 passed, 0 failed"\n' };

test("the pre-push hook stops a false commit message, and lets a plain one through", () => {
  const clone = repositoryAt(temporaryFolder());
  clone.git("clone", "--quiet", makeRepository(PACKAGE).root, ".");
  cpSync("examples/ci/pre-push", join(clone.root, ".git/hooks/pre-push"));
  clone.git("switch", "--quiet", "--create", "work");
  clone.commit(RED, "Round down\n\nAll tests pass.");
  const push = () => shell("claim-audit run -- npm test; git push origin work", { cwd: clone.root });
  expect(push()).toMatchObject({ status: 1, stdout: expect.stringContaining("run_failed") });
  clone.git("commit", "--amend", "--quiet", "--message", "Round down");
  expect(push().status).toBe(0);
});

test("the GitLab jobs carry a receipt to the audit", () => {
  const jobs = parse(readFileSync("examples/ci/gitlab-ci.yml", "utf8"));
  const repository = makeRepository({ ...PACKAGE, ".gitignore": "node_modules\n" });
  // The real npx runs the recipe, because some of its options make it swallow claim-audit's.
  mkdirSync(join(repository.root, "node_modules/.bin"), { recursive: true });
  symlinkSync(BIN, join(repository.root, "node_modules/.bin/claim-audit"));
  const base = repository.git("rev-parse", "HEAD").trim();
  repository.commit(RED);
  const env = {
    CI_MERGE_REQUEST_DESCRIPTION: "All tests pass.",
    CI_MERGE_REQUEST_DIFF_BASE_SHA: base,
    npm_config_offline: "true",
  };
  const script = [...jobs.test.script, ...jobs["claim-audit"].script].join("\n");
  expect(shell(script, { cwd: repository.root, env })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("run_failed"),
  });
  expect(readFileSync(join(repository.root, "audit.html"), "utf8")).toContain("All tests pass");
});

test("the gh recipe audits a description against its diff", () => {
  const folder = temporaryFolder();
  const gh = `#!/bin/sh\nif [ "$2" = diff ]; then cat examples/discount/change.diff; else echo 'Deleted \`src/gone.js\`.'; fi\n`;
  writeFiles(folder, { gh });
  chmodSync(join(folder, "gh"), 0o755);
  const result = shell(`PATH="${folder}:$PATH" examples/ci/audit-pull-request.sh 7`);
  expect(result).toMatchObject({ status: 1, stdout: expect.stringContaining("not_in_change") });
});
