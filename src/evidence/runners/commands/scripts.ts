import type { CheckCommand, Language } from "../types.js";
import { hasOption, parseArguments, words } from "./arguments.js";
import { isPython } from "./launchers.js";
import { joinMeanings, meaningOfName, type NameMeaning } from "./task-names.js";
import { parseUsage, readUsage, type Usage } from "./tool.js";
import { directCheck } from "./tools/index.js";
import { NODE_VALUES } from "./tools/javascript-tests.js";

/** Arguments handed to a script whose tool is unknown, read as the usual runners would read them. */
const HANDED_ON: Usage = {
  modes: "run",
  values: `-c --config --reporter --reporters -R --format -f --timeout --testTimeout --maxWorkers --workers -w -j -n --pool
    --environment --env --mode --ext --max-warnings --outputFile --outDir --coverageReporters --collectCoverageFrom
    --coverageDirectory --coverage.reporter --coverage.include --test-reporter --retries --tb --cov --cov-report
    --log-level --output-logs --concurrency --browser --browsers --target --base`,
  names: "-t -k -g -m -run --grep --testNamePattern --test-name-pattern",
  narrows: `--changed --onlyChanged --onlyFailures --lf --last-failed --affected --shard= --exclude= --ignore= --deselect=
    --grep-invert= --testPathIgnorePatterns=`,
  paths: "--testPathPattern --testPathPatterns --spec --file",
  packages: "--project --selectProjects --filter",
  inert: "--list --listTests --collect-only --dry-run --showConfig",
  fixesWith: "--fix --write",
};

/** The check that scripts or targets stand for by their names, given these arguments. */
export function checkOfScripts(
  tool: string,
  names: string[],
  args: string[],
  meaningOf: (name: string) => NameMeaning | undefined = meaningOfName,
): CheckCommand | undefined {
  const meanings = names.flatMap((name) => meaningOf(name) ?? []);
  if (meanings.length === 0) return undefined;
  const parsed = parseUsage(
    HANDED_ON,
    args.filter((word) => word !== "--"),
  );
  const script = names.filter((name) => meaningOf(name)).join(" ");
  const { fixes, ...meaning } = joinMeanings(meanings);
  const rewrites = fixes && !hasOption(parsed, "--check") && { fixes };
  return { tool, script, includes: [], languages: [], ...meaning, ...rewrites, ...readUsage(HANDED_ON, parsed) };
}

const INTERPRETERS = new Map<string, Language[]>([
  ...words("bash sh zsh dash pwsh powershell perl elixir lua").map((name): [string, Language[]] => [name, []]),
  ...words("node tsx ts-node bun deno").map((name): [string, Language[]] => [name, ["js"]]),
  ["python", ["python"]],
  ["ruby", ["ruby"]],
  ["php", ["php"]],
]);
const LONGEST_PATH = 500;
const TEST_FILE = /[._-](?:test|spec)\.\w+$|^test[_-].*\.(?!sh$)\w+$/;
const CHORE_FILE =
  /^(?:fix|add|update|patch|gen|generate|create|write|convert|remove|count|find)[_-](?!.*\.(?:test|spec)\.)/;
/** Outside shell scripts, `build_index.py` and `format-dates.js` work on data. */
const DATA_PROGRAM =
  /^(?:build|rebuild|compile|bundle|assemble|format|style|types|vet)[_-](?!(?:all|check|and)[_.-]).*\.(?!sh$|bash$|ps1$)\w+$/;
const SCRIPT_FILE = /^[^.]+$|\.(?:sh|bash|zsh|ps1|cmd|bat|py|rb|pl|php|exs|lua|[cm]?[jt]sx?)$/;
const TASK_FOLDER = /(?:^|\/)(?:mise-tasks|\.?mise\/tasks)\/(.+)/;

/** A project's own script, run directly or by an interpreter, judged by its file name. */
export function checkOfFile(program: string, args: string[]): CheckCommand | undefined {
  const languages = INTERPRETERS.get(isPython(program) ? "python" : program);
  if (!languages) return /[/\\]|\.(?:sh|py)$/.test(program) ? checkOfPath(program, args, []) : undefined;
  const values = words(`${NODE_VALUES} -I -W -X -o -d`);
  const parsed = parseArguments(args[0] === "run" ? args.slice(1) : args, { values, stopsAtOperand: true });
  const [path, ...rest] = parsed.rest;
  const inline = hasOption(parsed, program.endsWith("sh") ? "-c" : "-c -e -p --eval --print");
  return path === undefined || inline ? undefined : checkOfPath(path, rest, languages);
}

function checkOfPath(written: string, args: string[], languages: Language[]): CheckCommand | undefined {
  const path = written.replaceAll("\\", "/");
  const file = path.slice(path.lastIndexOf("/") + 1);
  if (path.length > LONGEST_PATH) return undefined;
  if (/^(?:manage\.py|setup\.py|artisan)$/.test(file)) return directCheck(file, args);
  if (!SCRIPT_FILE.test(file)) return undefined;
  const stem = file.replace(/\.\w+$/, "");
  if (CHORE_FILE.test(file) || (DATA_PROGRAM.test(file) && !TEST_FILE.test(file))) return undefined;
  const isTestFile = TEST_FILE.test(file);
  const name = TASK_FOLDER.exec(path)?.[1] ?? (/^(?:run|all)(?:[_-]all)?$/.test(stem) ? path.split("/").at(-2) : stem);
  const meaning: NameMeaning | undefined = isTestFile ? { kinds: ["test"] } : meaningOfName(name ?? "");
  // `check_prices.py` and `dist/bundle.js` are programs like any other.
  if (!meaning || (meaning.kinds.length === 0 && !meaning.composite)) return undefined;
  if (meaning.kinds[0] !== "test" && /(?:^|\/)(?:dist|src|lib|out|target)\//.test(path)) return undefined;
  const check = checkOfScripts(written, [written], args, () => meaning);
  if (check && isTestFile) check.selection.paths.unshift(written);
  return check && { ...check, languages: [...languages] };
}
