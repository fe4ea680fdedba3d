import { expect, test } from "vitest";
import { kindOfTool, recogniseCommand } from "../../src/evidence/runners/index.js";
import { checkOfCommand, toolNamed } from "../../src/model/check-tools.js";

test.each(["pytest", "clippy", "nextest", "golangci", "xunit", "credo", "tsc", "ruff", "prettier", "cargo check"])(
  "a claim and a run give %s the same name and kind",
  (name) => {
    expect(toolNamed(name)).toMatchObject(kindOfTool(name) ?? { unknown: name });
  },
);

test.each([
  "npm test",
  "pnpm --filter api run test:unit",
  "GOFLAGS=-mod=mod go test ./... -run Cart",
  "uv run python -m pytest -q",
  "npx tsc --noEmit",
  "bundle exec rubocop",
  "./gradlew :app:lintDebug",
  "mvn -q verify",
  "make build",
  "mise run fmt",
  "git diff --check",
  "node --test",
])("the words of %j say what running it does", (command) => {
  expect(checkOfCommand(command)?.kind).toBe(recogniseCommand(command.replace(/^\w+=\S+ /, "").split(" "))?.kinds[0]);
});

test.each([
  "npm install",
  "git status",
  "grep -r pytest .",
  "pytest --collect-only",
  "npm run test:setup",
  "rm -rf build",
])("%j is no check", (command) => {
  expect(checkOfCommand(command)).toBeUndefined();
});
