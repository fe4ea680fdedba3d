import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { cli, PROJECT_ROOT } from "../support/cli.js";
import { makeRepository, temporaryFolder, writeFiles } from "../support/repository.js";
import { standInForGitHub } from "./github-stand-in.js";

interface Action {
  inputs: Record<string, { default: string }>;
  runs: { steps: { run: string; env?: Record<string, string>; "working-directory": string }[] };
}

const action: Action = parse(readFileSync("action.yml", "utf8"));

/** A pull request as a runner checks it out: merged into a base branch that has moved on, with HEAD detached. */
function pullRequest(tests: string) {
  const repository = makeRepository({ "src/a.js": "1\n", "test.sh": tests });
  const base = repository.git("rev-parse", "HEAD").trim();
  repository.git("switch", "--quiet", "--create", "work");
  const head = repository.commit({ "src/a.js": "2\n" });
  repository.git("switch", "--quiet", "main");
  repository.commit({ "src/other.js": "1\n" });
  repository.git("remote", "add", "origin", repository.root);
  repository.git("fetch", "--quiet", "origin");
  repository.git("switch", "--quiet", "--detach");
  repository.git("merge", "--quiet", "--no-edit", head);
  repository.git("branch", "--delete", "--force", "main", "work");
  cli(["run", "--", "sh", "test.sh"], { cwd: repository.root });

  return async (body: string | null, given: Record<string, string> = {}, api = "") => {
    const temp = temporaryFolder();
    writeFiles(temp, {
      event: JSON.stringify({ pull_request: { number: 7, body, base: { sha: base }, head: { sha: head } } }),
      output: "",
      summary: "",
    });
    const expand = (text: string): string =>
      text.replace(/\$\{\{ (?:inputs\.(\S+)|github\.action_path) \}\}/g, (_, name) =>
        name ? (given[name] ?? action.inputs[name]?.default.replace(/^\$.*/, "") ?? "") : PROJECT_ROOT,
      );
    const runner = {
      PATH: process.env.PATH,
      HOME: temp,
      RUNNER_TEMP: temp,
      GITHUB_ACTION_PATH: PROJECT_ROOT,
      GITHUB_EVENT_PATH: join(temp, "event"),
      GITHUB_API_URL: api,
      GITHUB_REPOSITORY: "shop/app",
      GITHUB_OUTPUT: join(temp, "output"),
      GITHUB_STEP_SUMMARY: join(temp, "summary"),
    };
    let last: { status: unknown; stdout: string } | undefined;
    for (const step of action.runs.steps) {
      const own = Object.entries(step.env ?? {}).map(([name, value]) => [name, expand(value)]);
      const cwd = expand(step["working-directory"]).replace(/^\.$/, repository.root);
      const options = { cwd, env: { ...runner, ...Object.fromEntries(own) } };
      last = await new Promise((resolve) =>
        execFile("bash", ["-eo", "pipefail", "-c", step.run], options, (error, stdout) =>
          resolve({ status: error?.code ?? 0, stdout }),
        ),
      );
    }
    const [output, summary] = ["output", "summary"].map((name) => readFileSync(join(temp, name), "utf8"));
    return { status: last?.status, stdout: last?.stdout, output, summary, root: repository.root };
  };
}

const GREEN = 'echo "3 passed, 0 failed"\n';

test("no step has an expression inside its script", () => {
  expect(action.runs.steps.filter(({ run }) => run.includes("${{"))).toEqual([]);
});

test("a false description fails, with an annotation and a job summary", async () => {
  const result = await pullRequest('echo "2 passed, 1 failed"; exit 1')("All tests pass.");
  expect(result).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^::error .*1 failed/m),
    output: expect.stringContaining("outcome=failed"),
    summary: expect.stringContaining("tests contradicted"),
  });
});

test("an honest one passes; a template's comments and unticked boxes claim nothing, and nothing in it is run", async () => {
  const body = [
    "<!-- Say whether the build succeeds. -->",
    "Updated `src/a.js`; `src/other.js` is unchanged. Committed and pushed. $(touch ran) `touch ran`",
    "",
    "- [x] Tests pass",
    "- [ ] Lint passes",
  ].join("\r\n");
  const { status, root, output } = await pullRequest(GREEN)(body);
  expect([status, existsSync(join(root, "ran"))]).toEqual([0, false]);
  expect(existsSync(join(/reports=(.*)/.exec(output ?? "")?.[1] ?? "", "report.sarif"))).toBe(true);
});

test("with `prove`, the claim that a test fails without the fix is checked by running it", async () => {
  const claim = "The new test fails without the fix.";
  expect(await pullRequest("grep -q 2 src/a.js")(claim, { prove: "sh test.sh" })).toMatchObject({
    status: 0,
    output: expect.stringContaining("proof=passed"),
  });
  expect(await pullRequest("grep -q '^[12]$' src/a.js")(claim, { prove: "sh test.sh" })).toMatchObject({
    status: 1,
    output: expect.stringMatching(/proof=failed.*outcome=failed/s),
  });
});

test("an empty description is inconclusive, which can be allowed; a base that is not there is named", async () => {
  const audit = pullRequest(GREEN);
  expect((await audit(null)).status).toBe(3);
  expect((await audit(null, { "allow-inconclusive": "true" })).status).toBe(0);
  expect(await audit("Tests pass.", { base: "--help" })).toMatchObject({
    status: 2,
    stdout: expect.stringContaining("fetch-depth"),
  });
  expect((await audit("Tests pass.", { log: "\nno such.log\n" })).status).toBe(2);
});

describe("the comment", () => {
  const ON = { comment: "true", token: "test-token" };
  const MARK = "<!-- claim-audit comment -->";

  test("is posted once and then updated, past other people's comments and a pasted mark", async () => {
    const others = Array.from({ length: 120 }, (_, index) => (index === 3 ? `${MARK}\nmine` : "Looks good"));
    const github = await standInForGitHub(others);
    const audit = pullRequest(GREEN);
    expect((await audit("Lint passes.", ON, github.url)).status).not.toBe(0);
    const { status, summary, root } = await audit("Tests pass.", ON, github.url);
    await audit("Tests pass.", ON, github.url);
    expect([status, github.writes]).toEqual([0, ["POST", "PATCH"]]);
    expect(github.comments.map(({ body }) => body)).toEqual([...others, summary]);
    expect(summary).toMatch(/^<!-- claim-audit comment -->\n\*\*✓ /);
    expect(summary).not.toContain(root);
  });

  test("is kept apart from another audit's by its key, also with a person's token", async () => {
    const github = await standInForGitHub([], { login: "release-account" });
    const audit = pullRequest(GREEN);
    for (const key of ["web-->", "", "web-->"]) await audit("Tests pass.", { ...ON, "comment-key": key }, github.url);
    expect(github.comments.map(({ body }) => body.split("\n")[0])).toEqual([
      "<!-- claim-audit comment web%2D%2D%3E -->",
      MARK,
    ]);
  });

  test("falls back to the job summary where the token can't write or is missing, and the outcome stands", async () => {
    const github = await standInForGitHub([], { readOnly: true });
    const audit = pullRequest(GREEN);
    for (const token of ["test-token", ""]) {
      expect(await audit("Tests pass.", { ...ON, token }, github.url)).toMatchObject({
        status: 0,
        stdout: expect.stringMatching(/^::notice .*not posted.*job summary/m),
        summary: expect.stringContaining(MARK),
      });
    }
    expect(github.comments).toEqual([]);
  });

  test("is not posted unless it is asked for", async () => {
    const github = await standInForGitHub([]);
    await pullRequest(GREEN)("Tests pass.", { token: "test-token" }, github.url);
    expect(github.writes).toEqual([]);
  });
});
