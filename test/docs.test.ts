import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { REASONS } from "../src/model/catalogue.js";
import { FINDINGS, type FindingEntry } from "../src/model/findings.js";
import { HANDOFF_FINDINGS } from "../src/model/handoff-findings.js";
import { jsonLines, ran } from "./support/audit.js";
import { cli, shell } from "./support/cli.js";
import { makeRepository } from "./support/repository.js";
import { TRANSCRIPT_WRITERS } from "./support/transcript-writers.js";

const PAGES = ["README.md", "CHANGELOG.md", "CONTRIBUTING.md", ...readdirSync("docs").map((name) => `docs/${name}`)];
const read = (page: string): string => readFileSync(page, "utf8");

test("docs/reasons.md is the catalogue", async () => {
  const table = (second: string, rows: string[][]): string =>
    [["Code", second, "Meaning", "What to do"], ["---", "---", "---", "---"], ...rows]
      .map((cells) => `| ${cells.join(" | ")} |`)
      .join("\n");
  const findings = (entries: Record<string, FindingEntry>): string =>
    table(
      "Severity",
      Object.entries(entries).map(([code, own]) => [`\`${code}\``, own.severity, own.meaning, own.settle]),
    );
  const page = [
    "# Reasons and findings",
    "`claim-audit explain CODE` prints the same. Later releases may add codes.",
    "## Reasons",
    table(
      "Status",
      Object.entries(REASONS).map(([code, own]) => [`\`${code}\``, own.outcome, own.meaning, own.settle]),
    ),
    "## Findings",
    "What the evidence shows and the summary leaves out. An error fails the gate.",
    findings(FINDINGS),
    "## Findings of `handoff`",
    findings(HANDOFF_FINDINGS),
  ];
  await expect(`${page.join("\n\n")}\n`).toMatchFileSnapshot("../docs/reasons.md");
  expect(cli(["explain", "stale-run"]).stdout).toContain(REASONS.stale_run.meaning);
});

test("the README shows the example's real output", () => {
  const { status, stdout } = shell(JSON.parse(read("package.json")).scripts.example);
  const shown = /```text\n(.*?)```/s.exec(read("README.md"))?.[1] ?? "";
  expect([status, stdout.slice(0, shown.length)]).toEqual([1, shown]);
});

test.each(PAGES)("the links of %s lead somewhere", (page) => {
  const slugs = (text: string): string[] =>
    [...text.matchAll(/^#+ (.*)/gm)].map(([, title = ""]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor !== undefined && !slugs(read(target)).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

/** Lines that need another program, or the network, are tried by hand or by a test of their own. */
const commandsOn = (page: string): string[] =>
  [...read(page).matchAll(/```sh\n(.*?)```/gs)]
    .flatMap(([, block = ""]) => block.split("\n"))
    .filter((line) => /^(?:cat \S+ \| |npx --no-install )?claim-audit /.test(line))
    .map((line) => line.replace(/^npx --no-install /, "").replace(/ \| jq .*/, ""));

/** The example note and runs have faults, and the test's transcript shows no edit. Every other command must exit 0. */
const EXIT_CODES: [start: string, code: number][] = [
  ["claim-audit handoff", 1],
  ["claim-audit card examples/cards/close-issue.jsonl --tool get_issue", 0],
  ["claim-audit card examples/", 1],
  ["claim-audit scan", 1],
  ["claim-audit prove", 1],
];

const SUMMARY = "Updated `src/a.js` so that it exports the second value. All tests pass.";

test.each(PAGES.filter((page) => commandsOn(page).length > 0))("the commands of %s run", (page) => {
  const repository = makeRepository({
    "package.json": '{"scripts":{"test":"echo 3 passed, 0 failed"}}',
    ".claim-audit.yaml": "checks: [{ name: test, run: npm test }]",
    "src/a.js": "1\n",
  });
  const cwd = repository.root;
  repository.git("update-ref", "refs/remotes/origin/main", "HEAD");
  const transcript = jsonLines(
    TRANSCRIPT_WRITERS["claude-code"]([ran("npm test", "3 passed, 0 failed")], SUMMARY, cwd),
  );
  const stored = `.git/home/.claude/projects/${cwd.replace(/[^a-zA-Z0-9]/g, "-")}/run.jsonl`;
  const note = read("examples/handoff/note.md");
  repository.write({ [stored]: transcript, ".git/home/.codex/sessions/.keep": "", "reports/a.txt": "a" });
  repository.write({ "src/a.js": "2\n", "summary.md": SUMMARY, "pr.md": SUMMARY, "HANDOFF.md": note });
  for (const command of commandsOn(page)) {
    const place = command.includes("examples/") ? {} : { cwd, env: { HOME: join(cwd, ".git/home") } };
    const { status, stderr } = shell(command, place);
    const [, expected = 0] = EXIT_CODES.find(([start]) => command.startsWith(start)) ?? [];
    expect.soft(status, `${command}: ${stderr}`).toBe(expected);
    expect(stderr).not.toMatch(/error|not found/i);
  }
});
