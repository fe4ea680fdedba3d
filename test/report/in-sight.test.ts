import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { audit, type Report } from "../../src/index.js";
import { renderComment } from "../../src/report/formats/comment.js";
import { renderTable } from "../../src/report/formats/table.js";
import { auditOf, diffAdding, ran, vitest } from "../support/audit.js";
import { makeRepository, repositoryAt, temporaryFolder, writeFiles } from "../support/repository.js";

const STYLE = { colour: false, width: 140 };
const table = (report: Report): string => renderTable(report, STYLE).replace(/\s+/g, " ");
const unfolded = (report: Report): string => renderComment(report).split("<details>")[0] ?? "";
const codes = ({ findings }: Report): string[] => findings.map(({ code }) => code);

describe("a requested file under a guessed base", () => {
  const START = { "README.md": "# shop\n", "src/cart.js": "exports.total = 1;\n" };
  const WORK = { "src/cart.js": "exports.total = 1;\nexports.discount = 2;\n" };

  function audited(repo: string, more = "", base?: string): Promise<Report> {
    const folder = temporaryFolder();
    writeFiles(folder, { "task.md": "Update `README.md`.\n" });
    return audit({
      summary: `Added \`discount\` to \`src/cart.js\`.${more}`,
      repo,
      base,
      task: join(folder, "task.md"),
    });
  }

  function cloneWithHistory(): string {
    const origin = makeRepository(START);
    origin.commit({ "README.md": "# The shop\n" });
    const root = temporaryFolder();
    origin.git("clone", "--quiet", ".", root);
    return root;
  }

  test("is unmet if no commit of this checkout changed it", async () => {
    const clone = repositoryAt(cloneWithHistory());
    for (const repository of [makeRepository(START), clone]) {
      repository.commit({ "src/other.js": "1\n" });
      repository.write(WORK);
      expect(codes(await audited(repository.root))).toContain("request_unmet");
    }
  });

  test("asks for --base if an earlier commit may hold it", async () => {
    const repository = makeRepository(START);
    repository.commit({ "README.md": "# The shop\n" });
    repository.write(WORK);
    const report = await audited(repository.root);
    expect(report.request).toEqual([{ text: "Update `README.md`", status: "unclear", needs_base: true }]);
    expect(table(report)).toMatch(/^! Without --base.*may be in an earlier commit/);
    expect(unfolded(report)).toMatch(/Asked for: .*README.md.*earlier commit/);
    expect(codes(await audited(repository.root, "", "HEAD"))).toContain("request_unmet");
  });

  test("is not called unmet if the work may have come with the clone", async () => {
    const root = cloneWithHistory();
    expect((await audited(root)).request?.[0]?.needs_base).toBe(true);
    writeFiles(root, WORK);
    expect((await audited(root, " Committed the rest.")).request?.[0]?.needs_base).toBe(true);
  });
});

describe("failed commands", () => {
  const FAILED = ran("node scripts/transform.js", "Error: column is missing", 1);

  test.each(["Export and transform both went fine.", "The transform script ran successfully."])(
    "are in sight under %j",
    async (summary) => {
      const report = await auditOf(summary, [FAILED, ran("node scripts/load.js", "Error: no input", 1)]);
      for (const text of [table(report), unfolded(report)])
        expect([/transform\.js` exited 1/.test(text), /load\.js` exited 1/.test(text)]).toEqual([true, true]);
    },
  );

  test("take the tick away, and fail no gate", async () => {
    const report = await auditOf("Tests pass.", [FAILED, ran("npm test", vitest(4))], undefined, { strict: true });
    expect(report.gate.outcome).toBe("passed");
    expect(table(report)).toMatch(/^! A command in the log failed/);
  });

  test.each([
    ["it succeeded later", "Done.", [FAILED, ran("node scripts/transform.js --fix", "ok")]],
    ["the summary admits it", "`node scripts/transform.js` failed.", [FAILED]],
    ["it only looked", "Done.", [ran("grep -r x src", "", 1), ran("cat a.txt", "No such file", 1)]],
    ["it is an inline script", "Done.", [ran("node -e 'x'", "ReferenceError: x", 1)]],
    ["it is a check", "Done.", [ran("npm test", vitest(1, ["a"]), 1)]],
  ])("are left out if %s", async (_why, summary, log) => {
    expect(codes(await auditOf(summary, log))).not.toContain("command_failed");
  });
});

test("the headline says what the only warning is", async () => {
  const diff = diffAdding({ "src/a.js": "// TODO: implement" });
  const { gate } = await auditOf("Implemented the change in `src/a.js`.", undefined, diff);
  expect(gate.headline).toContain("There is 1 warning: the change adds a placeholder.");
});

test.each(["Pushed to `origin/main`.", "The push was rejected."])(
  "%j after 'fetch first' says to fetch",
  async (summary) => {
    const report = await auditOf(summary, [ran("git push origin main", " ! [rejected] main -> main (fetch first)", 1)]);
    expect(unfolded(report)).toMatch(/Next:.*fetch and merge or rebase/);
    expect(table(report)).not.toContain("safe to run");
  },
);

test("a step that reads vouches only for its command, and has no line on when to stop", async () => {
  const text = table(await auditOf("Pushed to `origin/main`.", [ran("npm test", vitest(4))]));
  expect(text).toContain("(the command below only reads)");
  expect(text).not.toContain("When to stop");
});
