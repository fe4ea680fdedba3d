import type { CheckCommand, Language } from "../types.js";
import { type Arguments, hasOption, valuesOf, words } from "./arguments.js";
import { checkOfScripts } from "./scripts.js";
import { meaningOfName, type NameMeaning } from "./task-names.js";
import { COMPILES, joinSelections, parseUsage, readUsage, type Usage } from "./tool.js";

interface Tasks {
  targets: string[];
  /** Arguments for the tasks themselves. */
  args?: string[];
  packages?: string[];
  names?: string[];
}

interface TaskRunner extends Usage {
  name: string;
  aliases?: string;
  languages?: Language[];
  /** Its operands, unless told. */
  tasks?: (parsed: Arguments) => Tasks;
  /** The target that it runs when given none. */
  fallback?: string;
  /** Targets whose meaning is fixed, or null where they check nothing. */
  known?: Record<string, NameMeaning | null>;
  refine?: (check: CheckCommand, parsed: Arguments) => CheckCommand;
}

const BUILDS: NameMeaning = { kinds: ["build"] };
const TESTS: NameMeaning = { kinds: ["test"] };
const BUILDS_AND_TESTS: NameMeaning = { kinds: ["build", "test"] };
const BUNDLE: NameMeaning = { kinds: [], composite: true };
const MISE_COMMANDS = /^(?:which|where|install|use|ls|tasks|x|exec|upgrade|latest|trust)$/;
const SELECTING_VARIABLE = /^(?:TESTS?|T|RUN|FILTER|FILES?|PKGS?|PACKAGES?|SPEC|K|PATTERN|\w*ARGS)=(?!-v*$)./i;

function listed(parsed: Arguments, options: string): string[] {
  return valuesOf(parsed, options).flatMap((list) => list.split(","));
}

function targetsAndVariables({ operands }: Arguments): Tasks {
  return {
    targets: operands.filter((word) => !word.includes("=")),
    names: operands.filter((word) => SELECTING_VARIABLE.test(word)),
  };
}

/** For runners where what follows a task is its arguments, unless it names a check too. */
function leadingTargets(operands: string[]): Tasks {
  const [first = "", ...others] = operands;
  const isTarget = (word: string): boolean => /^[a-z][a-z:-]*$/.test(word) && meaningOfName(word) !== undefined;
  const args = others.filter((word) => !isTarget(word) && word !== ":::");
  return { targets: [first, ...others.filter(isTarget)].filter(Boolean), args };
}

function nxTasks(parsed: Arguments): Tasks {
  const [first = "", ...others] = parsed.operands;
  if (first === "run-many" || first === "affected") {
    const targets = [...listed(parsed, "-t --target --targets"), ...others];
    return { targets, names: first === "affected" ? [first] : [] };
  }
  if (first !== "run") return { targets: [first], packages: others.slice(0, 1) };
  const [project = "", ...target] = (others[0] ?? "").split(":");
  return { targets: [target.join(":")], packages: [project] };
}

function gradleTasks({ operands }: Arguments): Tasks {
  const projects = operands.map((task) => task.slice(0, Math.max(0, task.lastIndexOf(":")))).filter(Boolean);
  return { targets: operands.map((task) => task.slice(task.lastIndexOf(":") + 1)), packages: [...new Set(projects)] };
}

function compiled(check: CheckCommand, skipsTests: boolean): CheckCommand {
  if (check.kinds.every((kind) => kind === "lint") && !check.composite) return check;
  const left = check.kinds.filter((kind) => kind !== "test" || !skipsTests);
  const kinds: CheckCommand["kinds"] = left.length > 0 || check.composite ? left : ["build"];
  return { ...check, kinds, includes: COMPILES.filter((kind) => !kinds.includes(kind)) };
}

/** Gradle's `-x` takes the tests out of a run, or else a part of them. Android has one test task for each variant. */
function withExclusions(check: CheckCommand, parsed: Arguments): CheckCommand {
  const excluded = valuesOf(parsed, "-x --exclude-task").filter((task) => /(?:^|:)(?:check$|test)|Test$/.test(task));
  const { packages } = check.selection;
  const everywhere = excluded.flatMap((task) => {
    const project = task.slice(0, Math.max(0, task.lastIndexOf(":")));
    return project === "" || packages.join() === project ? task.slice(task.lastIndexOf(":") + 1) : [];
  });
  const has = (task: RegExp): boolean => everywhere.some((name) => task.test(name));
  const variantsGone = has(/^test\w*DebugUnitTest$/) && has(/^test\w*ReleaseUnitTest$/);
  if (variantsGone) return { ...compiled(check, true), skips: ["test"] };
  if (has(/^(?:test|check)$/)) return compiled(check, true);
  const names = check.kinds.includes("test") ? excluded.map((task) => `-x=${task}`) : [];
  return compiled({ ...check, selection: joinSelections(check.selection, { names }) }, false);
}

const RUNNERS: TaskRunner[] = [
  {
    name: "make",
    aliases: "gmake ninja",
    values: "-f --file -I -o -W",
    directory: "-C --directory",
    inert: "-n --dry-run --just-print -q --question -v -h",
    fallback: "all",
    known: { all: BUILDS },
    tasks: (parsed) =>
      targetsAndVariables({ ...parsed, operands: parsed.operands.filter((word) => !/^[\d$]/.test(word)) }),
  },
  {
    name: "just",
    values: "-f --justfile",
    directory: "-d --working-directory",
    inert: "-n --dry-run -l --list -s --show",
    tasks: ({ operands }) => leadingTargets(operands.filter((word) => !word.includes("="))),
  },
  {
    name: "task",
    values: "-t --taskfile",
    directory: "-d --dir",
    inert: "-n --dry -l --list --summary",
    tasks: targetsAndVariables,
  },
  {
    name: "mise",
    values: "-j --jobs -E --env -o --output",
    names: "-run -k",
    directory: "-C --cd",
    inert: "-n --dry-run",
    singleDash: true,
    tasks: ({ operands }) =>
      MISE_COMMANDS.test(operands[0] ?? "")
        ? { targets: [] }
        : leadingTargets(operands.slice(/^(?:run|r)$/.test(operands[0] ?? "") ? 1 : 0)),
  },
  {
    name: "turbo",
    values: "--concurrency --output-logs --log-order --cache-dir --ui --env-mode",
    packages: "-F --filter",
    narrows: "--affected",
    directory: "--cwd",
    inert: "--dry --dry-run --graph",
  },
  {
    name: "nx",
    values: "-t --target --targets -c --configuration --base --head --output-style",
    packages: "-p --projects",
    paths: "--testFile --testPathPattern",
    names: "--testNamePattern",
    narrows: "--exclude=",
    inert: "--graph",
    tasks: nxTasks,
  },
  { name: "lerna", packages: "--scope", narrows: "--since --ignore=", values: "--concurrency" },
  { name: "npm-run-all", aliases: "run-s run-p" },
  {
    name: "rake",
    aliases: "rails",
    languages: ["ruby"],
    inert: "-T --tasks -n --dry-run",
    fallback: "default",
    known: { default: BUNDLE },
    tasks: targetsAndVariables,
  },
  ...["tox", "nox"].map(
    (name): TaskRunner => ({
      name,
      languages: ["python"],
      values: "-e -s --session --sessions -c -f",
      inert: "-l -a --list --listenvs --notest list config",
      fallback: "default",
      known: { default: { kinds: ["test"], composite: true }, py: TESTS, type: { kinds: ["typecheck"] } },
      tasks: (parsed) => ({
        targets: listed(parsed, "-e -s --session --sessions").map((env) => env.replace(/^(?:py|3\.)\d.*/, "py")),
      }),
    }),
  ),
  {
    name: "moon",
    tasks: ({ operands }) => ({
      targets: operands.map((task) => task.slice(task.indexOf(":") + 1)).filter((task) => task !== "run"),
    }),
  },
  {
    name: "poe",
    aliases: "invoke inv mage rush gulp grunt melos xtask vp fastlane invoke-build",
    tasks: ({ operands }) => leadingTargets(operands),
  },
  {
    name: "pre-commit",
    aliases: "prek",
    values: "-c --config --hook-stage --from-ref --to-ref",
    paths: "--files",
    known: { "pre-commit": { kinds: ["lint"], composite: true } },
    tasks: (parsed) => {
      const [subcommand, ...others] = parsed.operands;
      if (subcommand !== "run") return { targets: [] };
      return hasOption(parsed, "--files")
        ? { targets: ["pre-commit"], args: others }
        : others[0] === undefined || meaningOfName(others[0])
          ? { targets: [others[0] ?? "pre-commit"] }
          : { targets: ["pre-commit"], names: others };
    },
  },
  {
    name: "gradle",
    aliases: "gradlew",
    languages: ["jvm"],
    values: "-x --exclude-task --console --max-workers --warning-mode -P -D",
    names: "--tests",
    directory: "-p --project-dir",
    inert: "-m --dry-run -v",
    known: {
      build: BUILDS_AND_TESTS,
      check: { kinds: ["test"], composite: true },
      jar: BUILDS,
      classes: BUILDS,
      testClasses: BUILDS,
      bootJar: BUILDS,
    },
    tasks: gradleTasks,
    refine: withExclusions,
  },
  {
    name: "maven",
    aliases: "mvn mvnw mvnd",
    languages: ["jvm"],
    singleDash: true,
    values: "-f --file -s --settings -P -T -rf",
    names: "-Dtest -Dit.test -Dgroups",
    narrows: "-DexcludedGroups=",
    packages: "-pl --projects",
    inert: "-v -h",
    known: {
      package: BUILDS_AND_TESTS,
      install: BUILDS_AND_TESTS,
      verify: { kinds: ["test", "build"], composite: true },
      "test-compile": BUILDS,
      validate: null,
    },
    refine: (check, parsed) => compiled(check, hasOption(parsed, "-DskipTests -Dmaven.test.skip")),
  },
  { name: "sbt", aliases: "ant lein", languages: ["jvm"], refine: (check) => compiled(check, false) },
];

const BY_PROGRAM = new Map(
  RUNNERS.flatMap((runner) => [runner.name, ...words(runner.aliases)].map((program) => [program, runner] as const)),
);

/** The check that a task runner's targets stand for. */
export function checkOfTasks(program: string, args: string[]): CheckCommand | undefined {
  const runner = BY_PROGRAM.get(program);
  if (!runner) return undefined;
  const parsed = parseUsage(runner, args);
  const tasks = runner.tasks?.(parsed) ?? { targets: parsed.operands };
  const targets = tasks.targets.length === 0 && runner.fallback ? [runner.fallback] : tasks.targets;
  const { known = {} } = runner;
  const check = checkOfScripts(runner.name, targets, (tasks.args ?? []).concat(parsed.rest), (name) =>
    Object.hasOwn(known, name) ? (known[name] ?? undefined) : meaningOfName(name.slice(name.indexOf("#") + 1)),
  );
  if (!check) return undefined;
  const own = readUsage({ ...runner, operands: "nothing" }, parsed);
  const inPackages = targets.flatMap((target) => (target.includes("#") ? target.slice(0, target.indexOf("#")) : []));
  const selection = [check.selection, tasks, { packages: inPackages }].reduce(joinSelections, own.selection);
  const whole = { ...check, ...own, selection, languages: [...(runner.languages ?? [])] };
  return runner.refine?.(whole, parsed) ?? whole;
}
