import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../input-error.js";
import { readTextFile } from "../sources/text-file.js";
import { object, parseJson } from "../text/json.js";

export interface StarterCheck {
  name: string;
  run: string;
  when?: string[];
}

interface Project {
  has(file: string): boolean;
  /** Empty where there is no such file. */
  text(file: string): Promise<string>;
}

type Toolchain = { name: string; files: string[]; checks(project: Project): Promise<[job: string, run: string][]> };

/** Each job, with the names that scripts and targets give it. */
const JOBS: [job: string, names: string[]][] = [
  ["test", ["test", "tests"]],
  ["lint", ["lint"]],
  ["typecheck", ["typecheck", "type-check", "check-types"]],
  ["build", ["build"]],
];

function jobsAmong(isDefined: (name: string) => boolean, run: (name: string) => string): [string, string][] {
  return JOBS.flatMap(([job, names]): [string, string][] => {
    const name = names.find(isDefined);
    return name ? [[job, run(name)]] : [];
  });
}

const LOCKFILES = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };

/** npm's placeholder, and scripts that never end. */
const NO_CHECK = /no test specified|--watch(?:All)?(?![\w=-])|\btsc\b.* -w\b/;

async function nodeChecks(project: Project): Promise<[string, string][]> {
  const written = await project.text("package.json");
  const parsed = parseJson(written);
  if (written !== "" && parsed === undefined)
    throw new InputError("package.json", "it is not valid JSON", "fix it, then run init again");
  const manifest = object(parsed);
  const scripts = object(manifest.scripts);
  const manager =
    /^(?:pnpm|yarn|bun)\b/.exec(String(manifest.packageManager))?.[0] ??
    Object.entries(LOCKFILES).find(([file]) => project.has(file))?.[1] ??
    "npm";
  return jobsAmong(
    (name) => typeof scripts[name] === "string" && !NO_CHECK.test(scripts[name]),
    // `bun test` is bun's own runner, not the script.
    (name) => (name === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${name}`),
  );
}

async function pythonChecks(project: Project): Promise<[string, string][]> {
  const manifest = await project.text("pyproject.toml");
  const launcher = project.has("uv.lock") ? "uv run " : project.has("poetry.lock") ? "poetry run " : "";
  const tools: [job: string, run: string, ownFile: string][] = [
    ["test", "pytest", "pytest.ini"],
    ["lint", "ruff check", "ruff.toml"],
    ["typecheck", "mypy .", "mypy.ini"],
  ];
  return tools
    .filter(([, run, file]) => project.has(file) || new RegExp(`^[^#]*\\b${run.split(" ")[0]}\\b`, "m").test(manifest))
    .map(([job, run]) => [job, launcher + run]);
}

const TOOLCHAINS: Toolchain[] = [
  { name: "js", files: ["**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte}", "**/package.json"], checks: nodeChecks },
  { name: "python", files: ["**/*.py", "**/pyproject.toml"], checks: pythonChecks },
  {
    name: "go",
    files: ["**/*.go", "**/go.mod"],
    checks: async ({ has }) =>
      has("go.mod")
        ? [
            ["test", "go test ./..."],
            ["lint", "go vet ./..."],
          ]
        : [],
  },
  {
    name: "rust",
    files: ["**/*.rs", "**/Cargo.toml"],
    checks: async ({ has }) =>
      has("Cargo.toml")
        ? [
            ["test", "cargo test"],
            ["lint", "cargo clippy"],
          ]
        : [],
  },
];

/** The checks that a project's files suggest. A Makefile's target takes the place of the tools that do its job. */
export async function suggestChecks(root: string): Promise<StarterCheck[]> {
  const has = (file: string): boolean => existsSync(join(root, file));
  const project: Project = { has, text: async (file) => (has(file) ? readTextFile(join(root, file)) : "") };
  const makefile = await project.text("Makefile");
  const targets = jobsAmong(
    (name) => new RegExp(`^(?:[\\w-]+ )*${name}(?: [\\w-]+)* *:(?!:?=)`, "m").test(makefile),
    (name) => `make ${name}`,
  );
  const found = await Promise.all(TOOLCHAINS.map(async (chain) => ({ chain, jobs: await chain.checks(project) })));
  const isMixed = found.filter(({ jobs }) => jobs.length > 0).length > 1;
  const own = found.flatMap(({ chain, jobs }) =>
    jobs
      .filter(([job]) => !targets.some(([covered]) => covered === job))
      .map(([job, run]) => (isMixed ? { name: `${chain.name} ${job}`, run, when: chain.files } : { name: job, run })),
  );
  return [...targets.map(([name, run]) => ({ name, run })), ...own];
}

export function starterConfig(checks: StarterCheck[]): string {
  const entries = checks.flatMap(({ name, run, when }) => [
    `  - name: ${name}`,
    ...(when ? [`    when: [${when.map((pattern) => `"${pattern}"`).join(", ")}]`] : []),
    `    run: ${run}`,
  ]);
  return `${[
    '# What "done" means in this repository. claim-audit reads this file as of the',
    "# commit that the work started from, so commit it before the work that it governs.",
    "version: 1",
    "",
    "# Each check must have passed since the last edit. With no `when`, any change to code calls for it.",
    "checks:",
    ...entries,
    "  # - name: parser",
    '  #   when: ["src/parser/**"]    # a change here calls for the check',
    `  #   run: ${checks[0]?.run ?? "./run-tests.sh"}`,
    '  #   with_changes: ["test/**"]  # these must change too',
    "  #   level: block               # fail the gate; the default is warn",
  ].join("\n")}\n`;
}
