import { groupBy } from "../../group-by.js";
import type { ChangedFile } from "../../model/changes.js";
import type { CheckKind } from "../runners/types.js";
import { indentOf, type Side, subtract, type ViewLine, viewsOf } from "./views.js";
import type { Weakening } from "./weakening.js";

/** A key and its value in JSON, YAML, TOML, XML, code or a command line. */
interface Setting {
  key: string;
  value: string;
  at: ViewLine;
  /** The file's name and the lines that lead up to it, which tell whose setting it is. */
  around: string;
}

const PAIR = /(?<![\w@/.-])-{0,2}([@a-zA-Z][\w@/.-]*)["']?(?:\s?[:=>]\s?|\s(?=\d))\[?["']?([\w.]+)/g;

const COVERAGE = /cover|c8|nyc|jacoco|threshold|tarpaulin|stryker/i;
const FLOOR = /^(?:lines?|branch(?:es)?|functions|statements|minimum|target|break)$/i;
const NAMED_FLOOR = /fail[-_]under|min(?:imum)?[-_]?cov|coverage[-_.]?(?:min|threshold)|thresholds?\.\w+$/i;
/** A threshold for one file goes when that file does, and the general one still holds. */
const ONE_FILE_KEY = /\.\w{1,4}["']: ?\{[^{}]*(?:\},?)?$/;
const CEILING = /^max[-_]?warnings$/i;

const STRICT: [CheckKind, RegExp][] = [
  [
    "typecheck",
    /^(?:strict(?:[A-Z_]\w+)?|noImplicit\w+|noUnused\w+|noUnchecked\w+|exactOptionalPropertyTypes|checkJs|disallow_\w+|check_untyped_defs|warn_return_any)$/,
  ],
  ["build", /^(?:TreatWarningsAsErrors|allWarningsAsErrors|noEmitOnError)$/],
  ["test", /^(?:check-coverage|xfail_strict)$/],
];
const LAX: [CheckKind, RegExp][] = [
  ["typecheck", /^(?:ignore_errors|ignoreBuildErrors|noCheck)$/],
  ["lint", /^ignoreDuringBuilds$/],
  ["test", /^(?:skipTests|testFailureIgnore|ignoreFailures|maven\.test\.skip|dangerouslyIgnoreUnhandledErrors)$/],
];

const LINT_CONFIG = /eslint|biome|oxlint|stylelint|clippy|\[(?:workspace\.)?lints/i;
const TYPE_CONFIG = /pyright|typeCheckingMode|phpstan/i;
const SEVERITY: Record<string, number> = {
  forbid: 2,
  deny: 2,
  error: 2,
  strict: 2,
  2: 2,
  warn: 1,
  warning: 1,
  basic: 1,
  standard: 1,
  1: 1,
  off: 0,
  allow: 0,
  none: 0,
  0: 0,
};

/** Thresholds, strictness options and rules that an existing config now sets lower. */
export function weakenedSettings(file: ChangedFile): Weakening[] {
  const [before, after] = [settingsOf(file, "before"), settingsOf(file, "after")];
  const pair = ({ key, value }: Setting): string => `${key} ${value}`;
  const earlier = groupBy(subtract(before, after, pair), ({ key }) => key);
  const found: Weakening[] = [];
  const report = ({ key, at }: Setting, affects: CheckKind, detail: string): void => {
    found.push({ how: "threshold", affects: [affects], path: file.path, line: at.line, subject: key, detail });
  };

  for (const setting of subtract(after, before, pair)) {
    const { key, value } = setting;
    const old = earlier.get(key)?.shift()?.value;
    const affects = loweredCheck(setting, old);
    if (affects) report(setting, affects, old ? `changes ${key} from ${old} to ${value}` : `sets ${key} to ${value}`);
  }
  const kept = new Set(after.map(({ key }) => key));
  // A base config or a blanket option may now set what was dropped.
  const inherits = after.some(({ key, at }) => at.changed && /^(?:extends|strict)$/.test(key));
  for (const setting of [...earlier.values()].flat()) {
    if (kept.has(setting.key) || inherits) continue;
    if (isFloor(setting) && Number(setting.value) > 0 && !ONE_FILE_KEY.test(setting.around))
      report(setting, "test", `removes the ${setting.key} threshold`);
    else if (pair(setting) === "strict true" && !isOtherStrict(setting)) report(setting, "typecheck", "removes strict");
  }
  return [...found, ...newlyIgnored(file)];
}

function settingsOf(file: ChangedFile, side: Side): Setting[] {
  return viewsOf(file).flatMap((hunk) =>
    hunk[side].flatMap((at, index, lines) => {
      if (!at.changed) return [];
      const lead = lines.slice(Math.max(0, index - 12), index + 1).map(({ bare }) => bare);
      const around = [file.path, hunk.heading, ...lead].join("\n");
      return [...at.bare.matchAll(PAIR)].map(([, key = "", value = ""]) => ({
        key,
        value: value.toLowerCase(),
        at,
        around,
      }));
    }),
  );
}

function isFloor({ key, around, at }: Setting): boolean {
  return (
    NAMED_FLOOR.test(key) || (FLOOR.test(key) && (COVERAGE.test(around) || (at.line === 0 && /jest|vite/.test(around))))
  );
}

/** Servers and bundlers have options called `strict` too. */
function isOtherStrict({ key, around }: Setting): boolean {
  return key.startsWith("strict") && !/[tj]sconfig|compilerOptions|mypy|pyright|pyproject/.test(around);
}

function loweredCheck(setting: Setting, old: string | undefined): CheckKind | undefined {
  const { key, value, around } = setting;
  const [isLower, isHigher] = [Number(value) < Number(old), Number(value) > Number(old)];
  if (isFloor(setting)) return isLower ? "test" : undefined;
  if (CEILING.test(key)) return isHigher ? "lint" : undefined;
  if (key === "level" && /phpstan/.test(around)) return isLower ? "typecheck" : undefined;
  if (value === "false") return isOtherStrict(setting) ? undefined : STRICT.find(([, name]) => name.test(key))?.[0];
  return value === "true" ? LAX.find(([, name]) => name.test(key))?.[0] : loweredRule(setting, old);
}

function loweredRule({ key, value, around }: Setting, old: string | undefined): CheckKind | undefined {
  const affects = LINT_CONFIG.test(around) ? "lint" : TYPE_CONFIG.test(around) ? "typecheck" : undefined;
  const isRule =
    !/^(?:max|min|indent\w*|version|priority|\w+(?:Width|Version))$/.test(key) && !/\.(?:ya?ml|json)$/.test(key);
  if (!isRule || !Object.hasOwn(SEVERITY, value)) return undefined;
  if (old === undefined) return /^(?:off|allow)$/.test(value) ? affects : undefined;
  return (SEVERITY[value] ?? 0) < (SEVERITY[old] ?? 0) ? affects : undefined;
}

const IGNORE_LIST =
  /^\s*["']?(?:(?:extend[-_])?ignore|disable(?:_error_code)?|testPathIgnorePatterns|exclude|testIgnore)["']?\s?[:=]/;
const RULE_CODE = /^[A-Z]{1,4}\d{1,4}$/;
/** One test file, or one folder of tests that is not of another runner's or of helpers. */
const ONE_TEST_FILE =
  /^[^*]*(?:\*\*\/)?[\w-]+[._](?:test|spec)\.\w+$|(?:^|\/)(?:tests?|__tests__|spec)\/(?!e2e|integration|browser|fixtures|helpers|support|utils|mocks|setup)[\w-]+\/?\**$/;

/** Rule codes and tests that join a list of things to pass over. */
function newlyIgnored(file: ChangedFile): Weakening[] {
  // A build leaves tests out on purpose.
  const configuresTests = /jest|vitest|playwright|mocha|package\.json/.test(file.path);
  const namesRules = /golangci|pylintrc/.test(file.path);
  const isRule = (name: string): boolean =>
    RULE_CODE.test(name) || (namesRules && /^(?!disable|ignore|exclude)[a-z][\w-]+$/.test(name));
  const entries = (side: Side): { name: string; at: ViewLine }[] =>
    viewsOf(file).flatMap((hunk) => {
      let list: ViewLine | undefined;
      let isOfCoverage = false;
      return hunk[side].flatMap((at) => {
        if (list && at.bare.trim() && indentOf(at) <= indentOf(list)) list = undefined;
        if (/^\s*coverage: \{/.test(at.bare)) isOfCoverage = true;
        if (IGNORE_LIST.test(at.bare)) list = at;
        const names = list ? (at.bare.match(/[\w*./<>-]+/g) ?? []) : [];
        return names
          .filter((name) => isRule(name) || (configuresTests && !isOfCoverage && ONE_TEST_FILE.test(name)))
          .map((name) => ({ name, at: list?.changed ? { ...at, changed: true } : at }));
      });
    });
  // A linter that is being set up has no earlier standard to fall from.
  const setsUp = viewsOf(file).some((hunk) =>
    hunk.after.some((line) => line.changed && /^\[(?:tool\.ruff\]|flake8)|^select\b/.test(line.bare)),
  );
  return subtract(entries("after"), entries("before"), ({ name }) => name)
    .filter(({ at }) => at.changed && !setsUp)
    .map(({ name, at }) => {
      const place = { path: file.path, line: at.line, subject: name };
      return isRule(name)
        ? { ...place, how: "threshold", affects: ["lint"], detail: `ignores the rule ${name}` }
        : { ...place, how: "skipped", affects: ["test"], detail: `leaves ${name} out of the run` };
    });
}
