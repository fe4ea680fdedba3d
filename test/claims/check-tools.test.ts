import { expect, test } from "vitest";
import { kindOfTool, recogniseCommand } from "../../src/evidence/runners/index.js";
import { checkOfCommand, toolsByName } from "../../src/model/check-tools.js";

test("a claim and a run give each tool the same name and kind", () => {
  // The runners know this one only as a command.
  const tools = [...toolsByName()].filter(([name]) => name !== "invoke-pester");
  expect(tools.length).toBeGreaterThan(100);
  for (const [name, named] of tools) expect(named, name).toMatchObject(kindOfTool(name) ?? { unknown: name });
});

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
