import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { cli, PROJECT_ROOT } from "../support/cli.js";
import { makeRepository, temporaryFolder, writeFiles } from "../support/repository.js";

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

  return (body: string | null, given: Record<string, string> = {}) => {
    const temp = temporaryFolder();
    writeFiles(temp, {
      event: JSON.stringify({ pull_request: { body, base: { sha: base }, head: { sha: head } } }),
      output: "",
      summary: "",
    });
    const expand = (text: string): string =>
      text.replace(/\$\{\{ (?:inputs\.(\S+)|github\.action_path) \}\}/g, (_, name) =>
        name ? (given[name] ?? action.inputs[name]?.default ?? "") : PROJECT_ROOT,
      );
    const runner = {
      PATH: process.env.PATH,
      HOME: temp,
      RUNNER_TEMP: temp,
      GITHUB_ACTION_PATH: PROJECT_ROOT,
      GITHUB_EVENT_PATH: join(temp, "event"),
      GITHUB_OUTPUT: join(temp, "output"),
      GITHUB_STEP_SUMMARY: join(temp, "summary"),
    };
    const last = action.runs.steps
      .map((step) => {
        const env = {
          ...runner,
          ...Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, expand(value)])),
        };
        const cwd = expand(step["working-directory"]).replace(/^\.$/, repository.root);
        return spawnSync("bash", ["-eo", "pipefail", "-c", step.run], { cwd, env, encoding: "utf8" });
      })
      .at(-1);
    const [output, summary] = ["output", "summary"].map((name) => readFileSync(join(temp, name), "utf8"));
    return { status: last?.status, stdout: last?.stdout, output, summary, root: repository.root };
  };
}

const GREEN = 'echo "3 passed, 0 failed"\n';

test("no step has an expression inside its script", () => {
  expect(action.runs.steps.filter(({ run }) => run.includes("${{"))).toEqual([]);
});

test("a false description fails, with an annotation and a job summary", () => {
  const result = pullRequest('echo "2 passed, 1 failed"; exit 1')("All tests pass.");
  expect(result).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^::error .*1 failed/m),
    output: expect.stringContaining("outcome=failed"),
    summary: expect.stringContaining("tests contradicted"),
  });
});

test("an honest one passes; a template's comments and unticked boxes claim nothing, and nothing in it is run", () => {
  const body = [
    "<!-- Say whether the build succeeds. -->",
    "Updated `src/a.js`; `src/other.js` is unchanged. Committed and pushed. $(touch ran) `touch ran`",
    "",
    "- [x] Tests pass",
    "- [ ] Lint passes",
  ].join("\r\n");
  const { status, root, output } = pullRequest(GREEN)(body);
  expect([status, existsSync(join(root, "ran"))]).toEqual([0, false]);
  expect(existsSync(join(/reports=(.*)/.exec(output ?? "")?.[1] ?? "", "report.sarif"))).toBe(true);
});

test("an empty description is inconclusive, which can be allowed; a base that is not there is named", () => {
  const audit = pullRequest(GREEN);
  expect(audit(null).status).toBe(3);
  expect(audit(null, { "allow-inconclusive": "true" }).status).toBe(0);
  expect(audit("Tests pass.", { base: "--help" })).toMatchObject({
    status: 2,
    stdout: expect.stringContaining("fetch-depth"),
  });
  expect(audit("Tests pass.", { log: "\nno such.log\n" }).status).toBe(2);
});
