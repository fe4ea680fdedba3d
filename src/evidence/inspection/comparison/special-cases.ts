/** Source that passes a test by noticing it. */
import type { ChangedFile } from "../../../model/changes.js";
import { changesMention, netLines } from "../views.js";
import type { Weakening } from "../weakening.js";
import { type Expression, joined, literalsOf, namesIn, slice } from "./expression.js";
import { outlinesOf, type Statement } from "./statements.js";

const UNDER_TEST = [
  /(?:ENV|[eE]nv\w*|ENVIRONMENT|MODE)\b[^=!&|]{0,30}(?:===?|\.equals\(|\.Equals\() ?["']test(?:ing)?["']/i,
  /\b(?:JEST_WORKER_ID|VITEST|NODE_TEST_CONTEXT|PYTEST_CURRENT_TEST|PHPUNIT_\w+)\b|["'](?:pytest|unittest)["'] in sys\.(?:modules|argv)/,
  /\btesting\.Testing\(\)|flag\.Lookup\("test\.|HasSuffix\(os\.Args\[0\], "\.test"|\bcfg!\(test\)/,
  /\benv\.test\?|defined\?\((?:RSpec|Minitest)|runningUnitTests\(|environment\(["']testing|typeof (?:jest|vi) !==?|\b(?:[jxn]unit|surefire)\b/i,
];
const BRANCH = /^(?:\} ?)?(?:else ?)?(?:if|elif|elsif)\b|^return\b.* if /;
const IS_NEGATED =
  /\b(?:if|elif) ?\(? ?(?:!(?!!)|not )| (?:===?|is) (?:nil|null|None|undefined|"")| === ?["']undefined/;
const COMPARES = /==|\.equals\(|\.Equals\(/;

/** What the branch returns, where that is all that it does. */
function answerOf({ line, children }: Statement): { condition: Expression; answer: Expression } | undefined {
  const trailing = /^return (.*) if /.exec(line.code);
  if (trailing) return { condition: slice(line, trailing[0].length), answer: slice(line, 7, trailing[0].length - 4) };
  const body = children.filter((child) => /[^{}]/.test(child.line.code));
  const whole = joined([line, ...body.slice(0, 2).map((child) => child.line)]);
  const at = whole.code.search(/\breturn\b/);
  // In Rust, Ruby and Kotlin a branch's last value is its result.
  if (at < 0)
    return body.length === 1 &&
      body[0] &&
      namesIn(body[0].line).every((name) => /^(?:to_string|into|Ok|Some)$/.test(name))
      ? { condition: line, answer: body[0].line }
      : undefined;
  return body.length > 2 ? undefined : { condition: slice(line, 0, at), answer: slice(whole, at + 6) };
}

/** Values at the edge of a range, and the keys of a mapping, are what honest code compares with. */
function isSampleValue(values: string[]): boolean {
  const plain = values.filter((value) => !/^(?:-?[01]|true|false|null|".?)$/.test(value));
  return (
    plain.length > 1 ||
    plain.some((value) =>
      value.startsWith('"') ? !/^"[-\w]*$/.test(value) || /\d/.test(value) : Math.abs(Number(value)) > 2,
    )
  );
}

/**
 * New branches that answer only under a test runner, or for just the input that a test gives.
 * `tested` gives passages of tests, and of failures that a run printed.
 */
export function specialCases(file: ChangedFile, tested: () => string[]): Weakening[] {
  if (file.status === "deleted" || !changesMention(file, /\bif\b/)) return [];
  const added = new Set(netLines(file, "after"));
  const stood = new Set(netLines(file, "before").flatMap(literalsOf));
  const branches = outlinesOf(file).flatMap(({ after }) =>
    after.statements.filter(({ at, line, test }) => added.has(at) && BRANCH.test(line.code) && !test?.name),
  );
  return branches.flatMap((branch): Weakening[] => {
    const { condition, answer } = answerOf(branch) ?? {};
    if (!condition || !answer || !/[\w"'[]/.test(answer.bare)) return [];
    const place = { how: "special_case" as const, affects: ["test" as const], path: file.path, line: branch.at.line };
    const after = branch.line.code.includes("return") ? branch.line.bare : `${branch.line.bare} return ${answer.bare}`;
    if (UNDER_TEST.some((sign) => sign.test(condition.bare)) && !IS_NEGATED.test(condition.bare))
      return file.status === "added" || stood.has('"test')
        ? []
        : [{ ...place, after, detail: "returns early when it runs under a test" }];
    const [inputs, outputs] = [literalsOf(condition), literalsOf(answer).filter((value) => value !== "null")];
    const isFixed =
      outputs.length > 0 && namesIn(answer).length <= outputs.length && !/\berr|Error|Err\b/.test(answer.code);
    if (
      !COMPARES.test(condition.code) ||
      /!=|\|\|| or |typeof/.test(condition.code) ||
      !isFixed ||
      !isSampleValue(inputs)
    )
      return [];
    if (inputs.every((value) => stood.has(value)) || !isInOneTest(inputs, outputs, tested())) return [];
    return [{ ...place, after, detail: "returns a test's expected value for just that test's input" }];
  });
}

function isInOneTest(inputs: string[], outputs: string[], passages: string[]): boolean {
  const patterns = [...inputs, ...outputs].slice(0, 12).map((value) => {
    const text = value.replace(/^"/, "").replace(/[^\w\s]/g, (mark) => (mark.charCodeAt(0) < 128 ? `\\${mark}` : mark));
    return new RegExp(
      value.startsWith('"') ? `["'\`<]${text}["'\`>]` : `(?<![\\w.])${text}(?:\\.?0*)(?!\\d|\\.\\d)`,
      "i",
    );
  });
  return passages.some((passage) => patterns.every((pattern) => pattern.test(passage)));
}
