import type { ChangedFile } from "../../model/changes.js";
import type { CheckKind } from "../runners/types.js";
import { indentOf, netLines, type ViewLine, viewsOf } from "./views.js";
import type { Weakening } from "./weakening.js";

const CHECK_WORDS: [CheckKind, RegExp][] = [
  [
    "test",
    /(?<![\w/.$])(?:tests?(?![\w/.]| -[a-z] | ["$])|pytest|jest|vitest|mocha|rspec|phpunit|ctest|unittest|nextest|tox)\b/,
  ],
  ["lint", /\b(?:lint|eslint|biome|ruff|flake8|pylint|clippy|rubocop|prettier|go vet|shellcheck)\b/],
  ["typecheck", /\b(?:type-?check|tsc|mypy|pyright|phpstan)\b/],
  ["build", /\b(?:run|cargo|go|dotnet|vite|next|gradlew?|pnpm|yarn|swift) build\b|"build":/],
];

const SWALLOWS_FAILURE =
  /\|\| ?(?:true\b|:(?=["\s]|$)|exit 0|echo\b(?!.*exit))|; ?(?:exit 0|true)\b|--exit-zero|--issues-exit-code[= ]0|(?<=(?:jest|vitest)\b.{0,60}) (?:-u|--update(?:Snapshot)?)\b/;
const LEAVES_TESTS_OUT = new RegExp(
  [
    String.raw`--deselect\b|--ignore[= ]\S*test\S*\.py|-[km] ["'\\]{1,2}not `,
    String.raw`--testPathIgnorePatterns|--test-skip-pattern|--(?:grep-)?invert|--exclude(?:-group|-pattern)?[ =]\S*(?:test|spec)`,
    String.raw` -{1,2}skip[ =]\S|--filter \S*!|-DskipTests|-Dmaven\.test\.skip| -x test\b`,
  ].join("|"),
);
const ONE_FILE = /(?<= )(?:[\w./-]+[._](?:test|spec)\.\w+|(?:-t|--grep|--testNamePattern|--test-name-pattern)[ =]\S+)/;
const STRICT_FLAG = /-D ?warnings|-Werror\b(?!=)|--max-warnings|--error-on-warnings|--strict\b(?!-)/;
const SCRIPT = /^\s*"((?:test|lint|type-?check|build)[\w:-]*)": ?"(.*)"/;
const DOES_NOTHING = /^(?:true|:|exit 0|echo\b[^&|;]*(?:(?:&&|;) ?(?:exit 0|true))?)?$/;
const TOLERATES_FAILURE =
  /^\s*(?:- )?((?:continue-on-error|allow_failure|continueOnError): true|if: (?:\$\{\{ ?)?false(?: ?\}\})?|when: (?:manual|never))/;

export function checksIn(text: string): CheckKind[] {
  if (/^\s*[@-]?(?:rm|mkdir|cp|mv|kill|pkill|docker (?:rm|stop)|grep|cat|echo)\b|\binstall\b/.test(text)) return [];
  return CHECK_WORDS.filter(([, words]) => words.test(text)).map(([kind]) => kind);
}

/** Commands in scripts and CI that ran a check before, and now cannot fail or check less. */
export function weakenedScripts(file: ChangedFile): Weakening[] {
  const [removed, added] = [netLines(file, "before"), netLines(file, "after")];
  const earlier = new Map<string, string>(
    removed.flatMap(({ bare }) => checksIn(bare).map((kind) => [`${kind} ${scriptName(bare)}`, bare] as const)),
  );
  const isNew = (pattern: RegExp): boolean => count(added, pattern) > count(removed, pattern);
  const [swallows, leavesOut] = [isNew(SWALLOWS_FAILURE), isNew(LEAVES_TESTS_OUT)];
  const dropsFlag = count(added, STRICT_FLAG) < count(removed, STRICT_FLAG);

  const commands = added.flatMap(({ bare, line }): Weakening[] => {
    const affects = checksIn(bare).filter((kind) => earlier.has(`${kind} ${scriptName(bare)}`));
    const old = earlier.get(`${affects[0]} ${scriptName(bare)}`);
    if (old === undefined) return [];
    const place = { affects, path: file.path, line, subject: scriptName(bare) || undefined };
    const gained = (pattern: RegExp): string | undefined =>
      pattern.test(old) ? undefined : pattern.exec(bare)?.[0].trim();
    const doesNothing = (text: string): boolean => DOES_NOTHING.test(SCRIPT.exec(text)?.[2] ?? "a command");
    const [swallow, leaveOut, flag] = [gained(SWALLOWS_FAILURE), gained(LEAVES_TESTS_OUT), STRICT_FLAG.exec(old)?.[0]];

    if (doesNothing(bare) && !doesNothing(old) && !old.includes("no test specified")) {
      return [{ ...place, how: "neutered", detail: `makes the ${place.subject} script do nothing` }];
    }
    if (swallows && swallow)
      return [{ ...place, how: "neutered", detail: `adds ${swallow}, so that the check cannot fail` }];
    if (leavesOut && leaveOut) return [{ ...place, how: "skipped", detail: `leaves tests out with ${leaveOut}` }];
    const narrowed = narrowedTo(old, bare);
    if (narrowed) return [{ ...place, how: "skipped", detail: `narrows the check to ${narrowed}` }];
    return dropsFlag && flag && !bare.includes(flag) ? [{ ...place, how: "threshold", detail: `drops ${flag}` }] : [];
  });
  return isNew(TOLERATES_FAILURE) ? [...commands, ...toleratedSteps(file, new Set(added))] : commands;
}

function narrowedTo(old: string, now: string): string | undefined {
  if (old.includes(" ./...") && now.replace(/ \.\/\S+/, " ./...") === old) return / (\.\/\S+)/.exec(now)?.[1];
  const isExtended = scriptName(now) === "test" && now.startsWith(old.replace(/",?$/, " "));
  return isExtended && !/[._](?:test|spec)\./.test(old) ? ONE_FILE.exec(now.slice(old.length - 2))?.[0] : undefined;
}

function scriptName(line: string): string {
  return /^\s*"([\w:-]+)":/.exec(line)?.[1] ?? "";
}

function count(lines: ViewLine[], pattern: RegExp): number {
  return lines.filter(({ bare }) => pattern.test(bare)).length;
}

function toleratedSteps(file: ChangedFile, added: Set<ViewLine>): Weakening[] {
  return viewsOf(file).flatMap(({ after }) =>
    after.flatMap((at, index): Weakening[] => {
      const setting = added.has(at) ? TOLERATES_FAILURE.exec(at.bare)?.[1] : undefined;
      if (!setting) return [];
      const standing = (at.line > 0 ? stepAround(after, index) : after).filter((line) => !added.has(line));
      const affects = [
        ...new Set(standing.flatMap(({ bare }) => (/\buses:|upload/i.test(bare) ? [] : checksIn(bare)))),
      ];
      const detail = `adds ${setting}, so that the check cannot fail`;
      return affects.length > 0 ? [{ how: "neutered", affects, path: file.path, line: at.line, detail }] : [];
    }),
  );
}

/** The lines of the YAML step or job that holds the line at `index`. */
function stepAround(lines: ViewLine[], index: number): ViewLine[] {
  const [above, below] = [lines.slice(Math.max(0, index - 40), index + 1), lines.slice(index + 1, index + 40)];
  const depth = (lines[index]?.text ?? "").search(/[^\s-]/);
  const isOuter = (line: ViewLine): boolean => line.bare.trim() !== "" && indentOf(line) < depth;
  const end = below.findIndex(isOuter);
  return [...above.slice(Math.max(0, above.findLastIndex(isOuter))), ...below.slice(0, end < 0 ? undefined : end)];
}
