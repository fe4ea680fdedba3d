/** Lines with which tools that have no reader sum up a whole run. */

const anyLine = (lines: RegExp[]): RegExp =>
  new RegExp(`^ *(?:${lines.map(({ source }) => source).join("|")}).*`, "im");

const ENDS_WELL = anyLine([
  /(?:\[INFO\] )?BUILD SUCCESS(?:FUL in |$)/,
  /Tasks: +(?<tasks>\d+) successful, \k<tasks> total$/,
  /NX +Successfully ran targets? /,
  /congratulations :\)/,
  /nox > Session \S+ was successful/,
  /Result: PASS$/,
  /\[success\] Total time/,
  /Build Summary: (?<steps>\d+)\/\k<steps> steps succeeded/,
  /Executed \d+ out of \d+ tests?: \d+ tests? pass(?:es)?\.$/,
  /TOTAL: \d+ SUCCESS$/,
  /✔ +All specs passed! /,
  /All files pass linting\.$/,
  /Success! The configuration is valid/,
  /Your code has been rated at 10\.00\/10/,
  /Summary: 0 error\(s\)$/,
  /\W{0,4}(?:All (?:\w+ )?(?:tests|checks|specs|gates) (?:have )?(?:passed|successful)|No (?:issues|problems|errors) found)\W{0,4}(?:\(.{1,40}\))?$/,
]);

const ENDS_BADLY = anyLine([
  /(?:\[INFO\] )?BUILD FAIL(?:URE$|ED in )/,
  /nox > Session \S+ failed/,
  /Result: FAIL$/,
  /TOTAL: \d+ FAILED/,
  /Summary: [1-9]\d* error\(s\)$/,
  /\W{0,4}Some (?:tests|checks) failed\W{0,4}$/,
]);

export function lastWords(output: string): { good?: string; bad?: string } {
  return { good: ENDS_WELL.exec(output)?.[0].trim(), bad: ENDS_BADLY.exec(output)?.[0].trim() };
}
