import { hasLeadingOption } from "../arguments.js";
import { alike, type Tool } from "../tool.js";

const TEST = { kinds: ["test"], languages: ["js"] } satisfies Partial<Tool>;

export const NODE_VALUES = "--import -r --require --loader --experimental-loader --env-file --conditions --tsconfig";

export const JAVASCRIPT_TEST_TOOLS: Tool[] = [
  {
    ...TEST,
    name: "vitest",
    modes: "run watch dev related",
    values: `-c --config --reporter --outputFile --environment --pool --mode --maxWorkers --minWorkers --testTimeout
      --hookTimeout --retry --bail --workspace --coverage.reporter --coverage.provider --coverage.include
      --coverage.exclude --coverage.reportsDirectory --browser.name --configLoader`,
    names: "-t --testNamePattern",
    narrows: "--changed= --shard= --exclude=",
    paths: "--dir",
    packages: "--project",
    directory: "-r --root",
    inert: "list init bench -v -h",
  },
  {
    ...TEST,
    name: "jest",
    commands: ["jest", "react-scripts test", "craco test"],
    values: `-c --config --reporters -w --maxWorkers --testTimeout --env --testEnvironment --outputFile --coverageReporters
      --coverageDirectory --collectCoverageFrom --coverageThreshold --coverageProvider --cacheDirectory --seed
      --setupFilesAfterEnv --preset --workerIdleMemoryLimit`,
    names: "-t --testNamePattern",
    narrows: "-o --onlyChanged -f --onlyFailures --lastCommit --changedSince= --shard= --testPathIgnorePatterns=",
    paths: "--testPathPattern --testPathPatterns --testMatch --testRegex --roots",
    packages: "--selectProjects --projects",
    directory: "--rootDir",
    inert: "--listTests --showConfig --clearCache --init -v -h",
  },
  {
    ...TEST,
    name: "mocha",
    commands: ["mocha", "_mocha", "ts-mocha", "vscode-test"],
    values: `-R --reporter -O --reporter-option --reporter-options -r --require -t --timeout -s --slow -u --ui --config
      --extension --file --retries -j --jobs --loader --import -n --node-option -p`,
    names: "-g --grep -f --fgrep",
    narrows: "--ignore= --exclude= --label=",
    paths: "--spec",
    inert: "init --dry-run --list-reporters -V -h",
  },
  {
    ...TEST,
    name: "node:test",
    commands: ["node", "tsx"],
    values: `${NODE_VALUES} --test-reporter --test-reporter-destination --test-concurrency --test-timeout
      --test-coverage-include --test-coverage-exclude`,
    names: "--test-name-pattern",
    narrows: "--test-only --test-skip-pattern= --test-shard=",
    refine: (check, parsed) => (hasLeadingOption(parsed, "--test") ? check : undefined),
  },
  {
    ...TEST,
    name: "bun test",
    values: `--timeout --preload --rerun-each --reporter --reporter-outfile --coverage-reporter --coverage-dir --env-file
      --max-concurrency --seed -c --config`,
    names: "-t --test-name-pattern --grep",
    narrows: "--only --changed --shard= --path-ignore-patterns=",
    directory: "--cwd",
    refine: (check, parsed) => (parsed.options.some(({ name }) => /^(?:-F|--filter)$/.test(name)) ? undefined : check),
  },
  {
    ...TEST,
    name: "deno test",
    includes: ["typecheck"],
    values: "-c --config --import-map --reporter --junit-path --seed",
    names: "--filter",
    narrows: "--ignore=",
    inert: "--no-run",
    refine: (check, { options }) =>
      options.some(({ name }) => name === "--no-check") ? { ...check, includes: [] } : check,
  },
  {
    ...TEST,
    name: "playwright",
    commands: ["playwright test"],
    values: "-c --config --reporter -j --workers --retries --timeout --trace --output --repeat-each --max-failures",
    names: "-g --grep",
    narrows: "--grep-invert= --shard= --last-failed --only-changed",
    packages: "--project",
    inert: "--list",
  },
  {
    ...TEST,
    name: "cypress",
    commands: ["cypress run"],
    paths: "-s --spec",
    directory: "-P --project",
    operands: "nothing",
  },
  { ...TEST, name: "ava", names: "-m --match", values: "-T --timeout -c --concurrency --config" },
  { ...TEST, name: "ng test", paths: "--include", values: "--browsers -c --configuration", operands: "packages" },
  ...alike(["jasmine", "uvu", "cucumber-js", "web-test-runner", "hardhat test"], {
    ...TEST,
    names: "--filter --grep --name --tags",
    values: "--config -r --require --reporter --format --network",
  }),
  ...alike(["tap", "tape"], { ...TEST, prose: [], names: "-g --grep", values: "-R --reporter -r" }),
  ...alike(["karma start", "wdio"], { ...TEST, paths: "--spec", operands: "nothing" }),
];
