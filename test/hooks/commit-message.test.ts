import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { cli, PROJECT_ROOT, shell } from "../support/cli.js";
import { repositoryAt, temporaryFolder, writeFiles } from "../support/repository.js";
import { Conversation, redTurn, storeInHome } from "./turns.js";

const [{ entry }] = parse(readFileSync(join(PROJECT_ROOT, ".pre-commit-hooks.yaml"), "utf8"));

/** Commits with the hook installed, and returns git's exit code. */
function committer({ repository: { root, write } }: Conversation, HOME = temporaryFolder()) {
  write({ ".git/hooks/commit-msg": `#!/bin/sh\n${entry} "$1"\n` });
  chmodSync(join(root, ".git/hooks/commit-msg"), 0o755);
  return (message: string, options = "") => {
    const script = `git add -A && git -c user.name=dev -c user.email=dev@example.com commit --allow-empty ${options} -F -`;
    return shell(script, { cwd: root, input: message, env: { HOME } }).status;
  };
}

it("stops a message that the change or a receipt does not back, and no other", () => {
  const turn = new Conversation({ "package.json": '{"scripts":{"test":"echo 2 passed, 1 failed && exit 1"}}' }).write();
  const commit = committer(turn);
  expect(commit("Round down\n\nDeleted `README.md`.")).toBe(1);
  cli(["run", "--", "npm", "test"], { cwd: turn.repository.root });
  expect(commit("Round down\n\nAll tests pass.")).toBe(1);
  expect(commit("Round down\n\nChanged `math.js`.")).toBe(0);
});

it("takes an amended commit's earlier change into account", () => {
  const turn = new Conversation();
  turn.repository.commit({ "sub.js": "1\n" }, "Draft", Date.now() - 30_000);
  const commit = committer(turn);
  expect(commit("Subtract\n\nAdded `sub.js`.")).toBe(1);
  expect(commit("Subtract\n\nAdded `sub.js`.", "--amend")).toBe(0);
});

it.each([
  "",
  "Tidy up\n# Deleted `README.md`.\n",
  `Tidy up\n; ${"-".repeat(24)} >8 ${"-".repeat(24)}\n\nDeleted \`README.md\`.\n`,
  'Revert "Tidy up"\n\nDeleted `README.md`.',
])("passes over what git wrote in %j", (message) => {
  const { repository } = new Conversation().write();
  repository.write({ ".git/MESSAGE": message });
  expect(cli(["commit-msg", ".git/MESSAGE"], { cwd: repository.root })).toEqual({ status: 0, stdout: "", stderr: "" });
});

it("uses the session of an agent that is committing, and no other", () => {
  const turn = redTurn();
  expect(committer(turn, storeInHome(turn))("Add\n\nAll tests pass.")).toBe(0);
  const committing = redTurn().call("Bash", { command: "git commit -F -" });
  expect(committer(committing, storeInHome(committing))("Add\n\nAll tests pass.")).toBe(1);
});

it("lets a repository's first commit through", () => {
  const { root, git } = repositoryAt(temporaryFolder());
  git("init", "--quiet");
  writeFiles(root, { "a.js": "1\n", ".git/MESSAGE": "Start\n\nAdded `a.js`.\n" });
  expect(cli(["commit-msg", ".git/MESSAGE"], { cwd: root }).status).toBe(0);
});
