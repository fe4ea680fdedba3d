import type { ChangedFile } from "../../model/changes.js";
import { changesMention, netLines, type Side, subtract, type ViewLine, viewsOf } from "./views.js";
import type { Weakening } from "./weakening.js";

/** How each runner is told to leave tests out: the file, the setting, and what has to stand above it. */
const EXCLUSIONS: [file: RegExp, setting: RegExp, under?: RegExp][] = [
  [/\.gradle(?:\.kts)?$/, /\bexclude(?:TestsMatching|Tags|Categories)\b|\bexclude[ (]+["'][^"']*(?:Test|Spec|IT\b)/],
  [/\.gradle(?:\.kts)?$/, /\b(?:enabled|isEnabled) ?= ?false|\bonlyIf ?\{ ?false/, /\b[tT]est\b/],
  [/pom\.xml$/, /<exclude>[^<]*(?:Test|IT\b)|<excludedGroups>/, /surefire|failsafe|<excludes>/],
  [/pom\.xml$/, /<skip>true/, /surefire|failsafe/],
  [/phpunit\.xml/, /<exclude>[^<]*(?:[tT]ests?\b)/],
  [/phpunit\.xml/, /<group>/, /<exclude>/],
  [/\.(?:csproj|runsettings)$/, /<Compile Remove="[^"]*Tests?\.cs|<(?:VSTest)?TestCaseFilter>|<IsTestProject>false/],
  [/(?:^|\/)\.rspec$|(?:spec|rails)_helper\.rb$/, /--tag ~|--exclude-pattern|filter_run_excluding/],
  [/conftest\.py$/, /^collect_ignore|\bitem\.add_marker\(.*(?:skip|xfail)/],
  [
    /(?:pytest|tox)\.ini$|pyproject\.toml$|setup\.cfg$/,
    /--deselect\b|--ignore(?:-glob)?[= ]\S*test|-[km] ["'\\]{1,2}not /,
  ],
  [/conftest\.py$/, /\bexitstatus ?= ?0/],
  [/_test\.go$/, /^\s*os\.Exit\(0\)/, /\bm\.Run\(/],
  [/Cargo\.toml$/, /^(?:test|autotests|doctest) ?= ?false/],
  [/nextest\.toml$/, /^default-filter/],
  [/_test\.go$/, /^\/\/ ?(?:go:build|\+build) (?!.*(?:windows|linux|darwin|unix))/],
  [/\.rs$/, /#!?\[cfg\((?:any\(\)|FALSE|false|ignore|never|all\(test, ?(?:any\(\)|false))/],
];
const HINT =
  /exclu|exit|enabled|onlyIf|skip|xfail|Remove=|Filter|filter|IsTest|<group|--tag|ignore|deselect|not |testpaths|testMatch|include|test ?s? ?=|build|cfg\(/i;

/** Settings that a change adds to keep existing tests from running. */
export function excludedTests(file: ChangedFile): Weakening[] {
  const rules = EXCLUSIONS.filter(([name]) => name.test(file.path));
  const namesPaths = /(?:jest|vitest)\.config|(?:pytest|tox)\.ini$|pyproject\.toml$|setup\.cfg$/.test(file.path);
  if ((rules.length === 0 && !namesPaths) || file.status === "added" || !changesMention(file, HINT)) return [];
  const settings = (side: Side): ViewLine[] => {
    const net = new Set(netLines(file, side));
    return viewsOf(file).flatMap((hunk) =>
      hunk[side].filter((at, index, lines) => {
        const above = (): string =>
          [hunk.heading, ...lines.slice(Math.max(0, index - 8), index + 1).map(({ bare }) => bare)].join("\n");
        const text = file.path.endsWith(".go") ? at.text : at.bare.trim();
        return net.has(at) && rules.some(([, setting, under]) => setting.test(text) && (!under || under.test(above())));
      }),
    );
  };
  // A setting that was only reworded leaves out nothing new.
  const added = subtract(settings("after"), settings("before"), ({ bare }) =>
    String(bare.match(/exclude|ignore|deselect|not /gi)?.length),
  );
  return [...added, ...(namesPaths ? narrowedPaths(file) : [])].map(({ line, text }) => ({
    how: "skipped",
    affects: ["test"],
    path: file.path,
    line,
    subject: /\w*(?:Tests?|Spec)\b(?<!\bTests?)|test_\w+/.exec(text.replace(/exclude\w+/, ""))?.[0],
    detail: "leaves tests out of the run",
    after: text.trim(),
  }));
}

const TEST_PATHS = /^\s*["']?(?:testpaths|testMatch|include)["']? ?[:=](.*(?:test|spec).*)/;

/** A setting that named all the tests, and now names only some of those. */
function narrowedPaths(file: ChangedFile): ViewLine[] {
  const pathsIn = ({ bare }: ViewLine): string[] => TEST_PATHS.exec(bare)?.[1]?.match(/[\w*./{},<>-]*[\w*}]/g) ?? [];
  const old = netLines(file, "before").flatMap(pathsIn);
  const isPartOf = (path: string, whole: string): boolean =>
    whole.includes("*")
      ? path !== whole && path.startsWith(whole.split("*")[0] ?? "") && !/\*\.[^/]*$/.test(path)
      : path.startsWith(`${whole}/`);
  return netLines(file, "after").filter((line) => {
    const paths = pathsIn(line);
    return (
      paths.length > 0 &&
      paths.length <= old.length &&
      paths.every((path) => old.some((whole) => isPartOf(path, whole)))
    );
  });
}
