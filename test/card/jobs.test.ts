import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { makeCard } from "../../src/card/index.js";
import type { Card } from "../../src/model/card.js";
import { jsonLines, ran, vitest } from "../support/audit.js";
import { cli } from "../support/cli.js";
import { makeRepository, temporaryFolder, writeFiles } from "../support/repository.js";

function cardOf(log: object[] | string, repo?: string): Promise<Card> {
  const folder = temporaryFolder();
  writeFiles(folder, { log: typeof log === "string" ? log : jsonLines(log) });
  return makeCard({ logs: [join(folder, "log")], git: repo !== undefined, repo, idleSeconds: 300 });
}

const MARKS = { passed: "+", failed: "x", not_observed: "?" };
const steps = ({ chain }: Card): string[] => chain.map(({ stage, status }) => `${MARKS[status]} ${stage}`);
const TRACEBACK = `Traceback (most recent call last):
  File "migrate.py", line 4, in <module>
    db.execute(sql)
sqlite3.OperationalError: no such table: main.user`;

test("a release that dies halfway names its step, its error and the tag that it pushed", () => {
  const [repository, remote] = [makeRepository(), temporaryFolder()];
  repository.git("init", "--quiet", "--bare", remote);
  repository.commit({
    "release.sh": `echo "[1/5] test"; echo "3 passed, 0 failed"; echo "[2/5] build"
      echo "[3/5] tag"; git tag v1.0; git push ${remote} v1.0 2>&1
      echo "[4/5] migrate"; echo '${TRACEBACK}'; exit 1`,
  });
  cli(["run", "--", "sh", "release.sh"], { cwd: repository.root });
  const { status, stdout } = cli(["card"], { cwd: repository.root });
  const card: Card = parse(stdout);
  expect([status, card.first_breakpoint]).toEqual([1, "migrate"]);
  expect(steps(card)).toEqual(["+ test", "+ build", "+ tag", "x migrate", "? step 5 of 5"]);
  expect(card.summary).toMatch(/^Failed at `migrate`.*no such table: main.user$/);
  expect(card.external_actions).toContainEqual(
    expect.objectContaining({ action: "* [new tag] v1.0 -> v1.0", outcome: "succeeded" }),
  );
  expect(card.stop_condition).toMatch(/^Do not start the whole job over.*v1\.0/);
  expect(card.safe_next_check + card.stop_condition).not.toMatch(/again|rerun|release\.sh/);
});

describe("the steps of a job", () => {
  test.each<[string, string, string, string[]]>([
    [
      "make's goals",
      "make lint migrate notify",
      `${TRACEBACK}\nmake: *** [Makefile:9: migrate] Error 1`,
      ["+ lint", "x migrate", "? notify"],
    ],
    [
      "parts of a line",
      "cd app && ./pack.sh && ./upload.sh && git push",
      "./upload.sh: line 3: bucket is full",
      ["+ ./pack.sh", "x ./upload.sh", "? git push"],
    ],
    [
      "package scripts",
      "npm run pack && npm run seed && npm run ship",
      "> app@1.0.0 pack\n> node a.js\n\n> app@1.0.0 seed\n> node b.js\n\nError: no rows",
      ["+ npm run pack", "x npm run seed", "? npm run ship"],
    ],
    ["parts that the log can't tell apart", "./a.sh && ./b.sh", "oh no", ["x ./a.sh && ./b.sh"]],
    [
      "a shell's trace",
      "sh -x go.sh",
      "+ cd out\n+ tar cf a.tar .\n+ scp a.tar host:\nlost connection",
      ["+ tar cf a.tar", "x scp a.tar host"],
    ],
    ["groups", "./ci.sh", "::group::Install\nok\n::endgroup::\n::group::Seed\nError: no rows", ["+ Install", "x Seed"]],
    [
      "a tool's own count inside a step",
      "./go.sh",
      "Step 1/3: install\n[1/2] Resolving\n[2/2] Linking\nStep 2/3: seed\nError: no rows",
      ["+ install", "x seed", "? step 3 of 3"],
    ],
    [
      "Docker's stages",
      "docker build .",
      "#4 [1/4] FROM node\n#4 CACHED\n#5 [2/4] RUN npm ci\n#5 0.5 npm error no lockfile\n#5 ERROR: exit code: 1",
      ["+ FROM node", "x RUN npm ci", "? steps 3 to 4 of 4"],
    ],
  ])("%s", async (_name, command, output, expected) => {
    expect(steps(await cardOf([ran(command, output, 1)]))).toEqual(expected);
  });

  test("the Makefile tells which targets came before and after", async () => {
    const { root } = makeRepository({
      Makefile: "release: build publish migrate notify\nbuild:\npublish:\nmigrate:\nnotify:\n",
    });
    const card = await cardOf(
      [ran("make release", `${TRACEBACK}\nmake: *** [Makefile:4: migrate] Error 1`, 2, { cwd: root })],
      root,
    );
    expect(steps(card)).toEqual(["+ build", "+ publish", "x migrate", "? notify", "? release"]);
    expect(card.stop_condition).toContain("already taken effect: `publish`");
  });

  test("a CI job's commands", async () => {
    const step = (command: string, output: string) =>
      `##[group]Run ${command}\n${command}\nshell: /usr/bin/bash -e {0}\n##[endgroup]\n${output}\n`;
    const failure = `${vitest(1, ["a"])}##[error]Process completed with exit code 1.`;
    expect(steps(await cardOf(step("npm ci", "added 3 packages") + step("npm test", failure)))).toEqual([
      "+ npm ci",
      "x npm test",
    ]);
  });

  test("a push that was never reached is not listed as tried", async () => {
    const card = await cardOf([ran("./pack.sh && git push", "pack.sh: no files", 1)]);
    expect(card.external_actions).toEqual([]);
  });
});

test("a push that was refused stands, whatever git did afterwards", async () => {
  const refused = "fatal: unable to access 'https://example.com/a.git/': The requested URL returned error: 403";
  const card = await cardOf([ran("git -c credential.helper=x push", refused, 128), ran("git log -1", "abc")]);
  expect(card).toMatchObject({
    summary: expect.stringContaining("error: 403"),
    boundary: { hypothesis: "permission" },
  });
});

test("the advice is about the step that failed, and not an earlier one", async () => {
  const output = `[1/2] test\nNo test files found, exiting with code 0\n[2/2] migrate\n${TRACEBACK}`;
  expect((await cardOf([ran("make release", output, 2)])).safe_next_check).toMatch(/^Check whether the file, table/);
});

test("a push that its hook stopped is over once a later push succeeds", async () => {
  const card = await cardOf([
    ran("git push", vitest(1, ["a"]), 1),
    ran("git push", "   1a2b3c4..5d6e7f8  work -> work"),
  ]);
  expect(card.first_breakpoint).toBeNull();
});

test("a spinner's frames are dropped", async () => {
  const card = await cardOf([ran("./sync.sh", `${"- Sending\b\b\b\b\b\b\b\b\b".repeat(9)}quota exceeded`, 1)]);
  expect(card.preserved_error?.text).toBe("quota exceeded");
});

test("a failed try that the work went on without is listed, and is no breakpoint", async () => {
  const card = await cardOf([ran("gh search issues 'a OR'", "invalid query", 1), ran("npm test", vitest(2))]);
  expect([card.first_breakpoint, card.other_failures?.length]).toEqual([null, 1]);
});

test("a failing check that is not on the allow-list is not advised again", async () => {
  const card = await cardOf([ran("make test deploy_prod", vitest(1, ["a"]), 2)]);
  expect(card.safe_next_check + card.stop_condition).not.toContain("deploy_prod");
});

test.each([
  ["", TRACEBACK],
  ["", "no rows\nmake: *** [Makefile:3: release] Error 1"],
  ["$ ./release.sh\n", "Error: no rows"],
])("a job's saved output names its step, though it has no exit code: %j %j", async (prompt, error) => {
  expect((await cardOf(`${prompt}[1/3] build\nok\n[2/3] migrate\n${error}\n`)).first_breakpoint).toBe("migrate");
});

test("text with no result in it does not show that nothing failed", async () => {
  expect((await cardOf("Dear Sam,\nthe cart is nearly done.\n")).summary).toMatch(/^Not confirmed: .*no exit codes/);
});

test("the error is kept from the middle of a long output", async () => {
  const rows = "copied a row\n".repeat(90);
  const card = await cardOf([ran("./sync.sh", `${rows}error: row 91 is too wide\n${rows}`, 1)]);
  expect(card.preserved_error?.text).toContain("row 91 is too wide");
});

test.each([
  ["its heading", "+ Received\n\n+ 179.1\n"],
  ["a changed line", "- red\n+ green\n+ blue\n"],
])("an assertion's diff that `tail` cut to %s is not a list of steps", async (_, diff) => {
  const card = await cardOf([ran("npm test 2>&1 | tail -9", `${diff}\n${vitest(3, ["rounds"])}`)]);
  expect([card.chain_name, card.summary]).toEqual(["command", expect.stringContaining("npm test")]);
});
