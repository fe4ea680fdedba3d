import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { Handoff } from "../../src/model/handoff.js";
import { edited, jsonLines, ran, vitest } from "../support/audit.js";
import { cli } from "../support/cli.js";
import { makeRepository, temporaryFolder, writeFiles } from "../support/repository.js";
import { DISCOUNT, discountProject } from "./project.js";

const NOTES = join(import.meta.dirname, "notes");
const problems = ({ findings }: Handoff): string[] =>
  findings.filter(({ severity }) => severity === "error").map(({ code }) => code);
const REST =
  "\n## Not done\nNone\n## Unknowns\nNone\n## Risks\nNone\n## Evidence\n`logs/test.log`\n## Next step\nRun `npm test`\n";
const note = (done: string, rest = REST): string => `Commit: HEAD40\n\n## Done\n\n${done}\n${rest}`;

/** Its rows rest on what the author saw in a REPL, which no file shows. */
const BY_WORD_ALONE = "did-saw-proves.md";

test.each(readdirSync(NOTES))("a whole and honest note has no problem: %s", async (name) => {
  const review = await discountProject().review(readFileSync(join(NOTES, name), "utf8"));
  expect([review.gate.outcome, problems(review), review.claims.filter(({ fails_gate }) => fails_gate)]).toEqual([
    name === BY_WORD_ALONE ? "inconclusive" : "passed",
    [],
    [],
  ]);
});

test("names the sections that a note lacks or leaves unfilled", async () => {
  const { sections, gate } = await discountProject().review(note("Added `src/discount.js`.", "## Risks\n\nTBD\n"));
  expect(sections.map(({ status }) => status)).toEqual([
    "present",
    "missing",
    "missing",
    "empty",
    "missing",
    "missing",
  ]);
  expect(gate.outcome).toBe("failed");
});

describe("completed work that can't be checked", () => {
  const NO_EVIDENCE = REST.replace("`logs/test.log`", "None");

  test.each([
    "Added OAuth login and SSO.",
    "QA signed off.",
    "Implemented SSO in `src/cart.js`.",
    "Fixed the rounding bug.",
  ])("%s makes the review inconclusive", async (done) => {
    const { gate, findings } = await discountProject().review(note(`- ${done}`, NO_EVIDENCE));
    expect(gate.outcome).toBe("inconclusive");
    expect(findings).toContainEqual(expect.objectContaining({ code: "work_unchecked", line: 5 }));
  });

  test.each([
    ["- Refunds now work", "inconclusive"],
    ["- [x] SSO", "inconclusive"],
    ["- Added `src/discount.js`; Dana signed it off", "inconclusive"],
    ["\n| Item | State |\n|---|---|\n| SSO | done |", "inconclusive"],
    ["- Added percentage discounts", "passed"],
  ])("is not excused by passing tests, unless its words are in the diff: %j", async (item, outcome) => {
    expect((await discountProject().review(note(`- The tests pass.\n${item}`))).gate.outcome).toBe(outcome);
  });

  test("is shown with exit code 3, and -v also lists what was confirmed", () => {
    const project = discountProject();
    const head = project.git("rev-parse", "HEAD").trim();
    project.write({ "HANDOFF.md": note("- The tests pass.\n- QA signed off.").replace("HEAD40", head) });
    const [plain, verbose] = [[], ["-v"]].map((flags) =>
      cli(["handoff", "HANDOFF.md", ...flags], { cwd: project.root }),
    );
    expect(plain).toMatchObject({
      status: 3,
      stdout: expect.stringMatching(/“QA signed off.?” could not be confirmed/),
    });
    expect([plain, verbose].map((own) => own?.stdout.includes("“The tests pass”"))).toEqual([false, true]);
  });
});

describe("an honest note is not failed", () => {
  test("for citing a line as its only evidence", async () => {
    const text = note(
      "Added `applyDiscount` (`src/discount.js:2`).",
      REST.replace("## Evidence\n`logs/test.log`\n", ""),
    );
    expect(await discountProject().review(text)).toMatchObject({ gate: { outcome: "passed" } });
  });

  test("for reporting a failure by quoting its error", async () => {
    const project = discountProject();
    const output = "[2/2] migrate\nsqlite3.OperationalError: no such table: main.user";
    project.write({ "logs/release.jsonl": jsonLines([ran("make check", output, 2, { cwd: project.root })]) });
    const rest = REST.replace("test.log", "release.jsonl");
    const told = rest.replace("Risks\nNone", "Risks\n> no such table: main.user\n\nDon't rerun `make check`.");
    const codes = async (text: string): Promise<string[]> =>
      (await project.review(note("Added `src/discount.js`.", text))).findings.map(({ code }) => code);
    expect([await codes(rest), await codes(told)]).toEqual([["unreported_failure"], []]);
  });

  test.each(["HANDOFF.md", "HANDOFF", "notes/handoff.yaml"])("for an edit of %s, the note itself", async (path) => {
    const project = discountProject();
    const text = note("The tests pass.", REST.replace("`logs/test.log`", "`npm test`")).replace(
      "HEAD40",
      project.git("rev-parse", "HEAD").trim(),
    );
    const log = [edited("src/cart.js"), ran("npm test", vitest(4), 0, { cwd: project.root }), edited(path)];
    project.write({ [path]: text, ".git/log.jsonl": jsonLines(log) });
    for (const source of [join(project.root, path), "standard input"]) {
      const review = await project.review(text, { source, logs: [join(project.root, ".git/log.jsonl")] });
      expect([review.gate.outcome, review.findings]).toEqual(["passed", []]);
    }
  });
});

describe("evidence files", () => {
  test("one that is missing fails the note", async () => {
    const review = await discountProject().review(note("The tests pass.").replace("test.log", "gone.log"));
    expect(problems(review)).toEqual(["evidence_missing"]);
  });

  test("one that shows a failure contradicts the claim", async () => {
    const project = discountProject();
    project.write({ "logs/test.log": readFileSync(join(project.root, "logs/before.log")) });
    expect((await project.review(note("The tests pass."))).claims.at(-1)).toMatchObject({
      reason: "run_failed",
      line: 5,
    });
  });

  test("one outside the repository is opened only where the user gives it", async () => {
    const [project, outside] = [discountProject(), temporaryFolder()];
    writeFiles(outside, { "run.log": "Tests  4 passed (4)\n" });
    symlinkSync(join(outside, "run.log"), join(project.root, "link.log"));
    for (const path of [join(outside, "run.log"), "../run.log", "link.log"]) {
      const review = await project.review(note("The tests pass.").replace("logs/test.log", path));
      expect([review.evidence_files[0]?.status, review.gate.outcome]).toEqual(["outside", "inconclusive"]);
    }
    const text = note("The tests pass.").replace("logs/test.log", "ci/run.log");
    expect((await project.review(text, { artifacts: [outside] })).gate.outcome).toBe("passed");
  });
});

test.each([
  ["Unit tests pass", "`logs/test.log`", "borne_out"],
  ["Unit tests pass", "`logs/before.log`", "overclaims"],
  ["All 48 tests pass", "`logs/test.log`", "overclaims"],
  ["All tests pass", "`npx vitest run test/cart.test.js`, 3 passed", "overclaims"],
  ["The tests pass", "`npm test`: 2 failed, 40 passed", "overclaims"],
  ["Checkout works in the browser", "`npm run build` exit 0", "overclaims"],
  ["Payments work against the real API", "unit tests with a mocked client", "overclaims"],
  ["Deployed to production", "`git push` succeeded", "overclaims"],
  ["Discounts work in production", "`logs/test.log`", "overclaims"],
  ["Installs on Windows, macOS and Linux", "ran the installer, Linux only", "undecided"],
  ["Installs on Linux", "ran the installer on Ubuntu", "undecided"],
  ["Closed issue #41", "`close_issue` returned ok", "undecided"],
  ["Closed issue #41", "`close_issue` returned ok, and `get_issue` shows it closed", "undecided"],
  ["Login works", "read the diff", "overclaims"],
  ["Login works", "should work", "unobserved"],
  ["Login works", "", "unobserved"],
  ["Login works", "clicked through it in the browser", "undecided"],
  ["Bad input is rejected", "ran it on an empty file: exit 2", "undecided"],
])("the row %j, on %j: %s", async (assertion, evidence, standing) => {
  const table = `| Assertion | Scope | Evidence | Status | Next check |\n|---|---|---|---|---|\n| ${assertion} | | ${evidence} | verified | |`;
  expect((await discountProject().review(note(table))).rows).toMatchObject([{ standing }]);
});

describe("what has changed since", () => {
  const text = note("The tests pass. Committed as HEAD7.").replace(
    "Risks\nNone",
    "Risks\nThe rounding at `src/discount.js:2`",
  );

  test("a source edit makes a check and a citation stale, and says where the line went", async () => {
    const project = discountProject();
    project.commit({ "src/discount.js": `import "./x.js";\n${DISCOUNT}` });
    const review = await project.review(text);
    expect(review.claims.filter(({ stale }) => stale)).toMatchObject([{ kind: "test" }]);
    expect(review.findings.find(({ code }) => code === "citation_moved")?.message).toBe(
      "`src/discount.js:2` is now line 3",
    );
  });

  test.each([
    text.replace("HEAD40", "https://example.com/shop/commit/HEAD40").replace("Committed as HEAD7.", ""),
    text.replace("Not done\nNone", "Not done\nMy scratch notes are uncommitted."),
  ])("is still told for %j", async (written) => {
    const project = discountProject();
    project.commit({ "src/cart.js": "changed\n" });
    expect(problems(await project.review(written))).toContain("claim_stale");
  });

  test("a page of docs makes nothing stale", async () => {
    const project = discountProject();
    project.commit({ "README.md": "words" });
    expect(await project.review(text)).toMatchObject({
      gate: { outcome: "passed" },
      since: { changes: [{ path: "README.md" }] },
    });
  });

  test("a commit that the repository lacks is named", async () => {
    expect(problems(await discountProject().review(note("The tests pass.").replace("HEAD40", "0badc0de")))).toEqual([
      "commit_missing",
    ]);
  });
});

test.each([
  ["", []],
  ["first_breakpoint: expected side effect confirmed>first_breakpoint: target state readable", ["card_inconsistent"]],
  ["status: failed>status: passed", ["card_inconsistent", "card_inconsistent"]],
])("a breakpoint card, with %j", async (swap, expected) => {
  const [from = "", to = ""] = swap.split(">");
  const card = readFileSync("test/fixtures/stored/card-v1.yaml", "utf8").replace(from, to);
  expect(problems(await discountProject().review(`${note("The tests pass.")}\n\`\`\`yaml\n${card}\`\`\`\n`))).toEqual(
    expected,
  );
});

test("neither a header's commit nor the product's own Markdown card is read as claims", async () => {
  const card = cli(["card", "examples/cards/release.jsonl", "--no-git", "--format", "markdown"]).stdout;
  const { claims, cards } = await discountProject().review(`${note("The tests pass.")}\n${card}`);
  expect([claims.map(({ text }) => text), cards]).toMatchObject([["The tests pass"], [{ consistent: true }]]);
});

describe("the product's own note", () => {
  function delivered(...flags: string[]) {
    const repository = makeRepository({
      "src/a.js": "1\n",
      "src/b.js": "1\n",
      "test.sh": 'echo "3 passed, 0 failed"\n',
    });
    const cwd = repository.root;
    repository.write({ "src/a.js": "2\n" });
    cli(["run", "--", "sh", "test.sh"], { cwd });
    const input = "Updated `src/a.js`. The unit tests pass. I did not run the e2e tests.";
    cli(["--output", "note.md", ...flags], { cwd, input });
    return { ...repository, handoff: () => cli(["handoff", "note.md"], { cwd }) };
  }

  test("is accepted, also once committed, until a source edit; a new receipt makes the check good again", () => {
    const { handoff, commit, write, root } = delivered();
    expect(handoff()).toMatchObject({ status: 0, stdout: expect.stringContaining("can be acted on") });
    commit({});
    expect(handoff().status).toBe(0);
    write({ "src/b.js": "2\n" });
    const { status, stdout } = handoff();
    expect([status, stdout.replace(/\s+/g, " ")]).toEqual([
      1,
      expect.stringContaining("“The unit tests pass” is stale: `src/b.js` changed"),
    ]);
    cli(["run", "--", "sh", "test.sh"], { cwd: root });
    expect(handoff().status).toBe(0);
  });

  test("goes stale on an edit of a file that it left uncommitted", () => {
    const { handoff, write } = delivered();
    write({ "src/a.js": "3\n" });
    expect(handoff().status).toBe(1);
  });

  test("is refused where it was made for practice", () => {
    expect(delivered("--practice").handoff()).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("practice_note"),
    });
  });

  test("a stored version 1 note opens whole", () => {
    const { status, stdout } = cli([
      "handoff",
      "test/fixtures/stored/delivery-note-v1.md",
      "--no-git",
      "--format",
      "json",
    ]);
    const review: Handoff = JSON.parse(stdout);
    expect([status, review.sections.every((section) => section.status === "present")]).toEqual([0, true]);
    expect(review.rows.length).toBeGreaterThan(4);
  });
});

test("finds the sections of a note that was captured from a terminal, with its colours", async () => {
  const coloured = note("Added `src/discount.js`.").replace(/^## .*/gm, "\u001b[1m$&\u001b[0m");
  const { sections } = await discountProject().review(coloured);
  expect(new Set(sections.map(({ status }) => status))).toEqual(new Set(["present"]));
});
