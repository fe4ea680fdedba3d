import { anyOf } from "../../text/patterns.js";
import type { Language } from "../runners/types.js";
import type { ViewLine } from "./views.js";

/** How tests are written in each language. Patterns read a line whose strings are blanked. */

export interface Declaration {
  /** Empty where it stands on the next line. */
  name: string;
  /** It holds tests, and is not one. */
  isGroup: boolean;
  /** What stands before the name: `it.skip`, `xdescribe`. */
  call: string;
}

const JS_CALL =
  /^\s*(?:await |void )?((?:[xf]?(?:it|test|specify|describe|context|suite)|t\.test|Deno\.test)(?:\.(?:skip|only|todo|fixme|fails|failing|ignore|concurrent|serial|sequential|parallel|describe|each|for|skipIf|runIf|if))*)\s*[(`<]/;
const BLOCK_CALL =
  /^\s*(?:RSpec\.)?([xf]?(?:it|specify|scenario|test|describe|context|feature)|@test)[ (]\s*(?=["'A-Z])/;
const SUBTEST = /^\s*(t\.Run|(?:DOCTEST_)?TEST_CASE|SCENARIO|[XFP]?(?:It|Describe|Context))\((?=")/;

const FUNCTIONS: Partial<Record<Language, RegExp>> = {
  python: /^\s*(?:async )?def (test\w*)\(/,
  go: /^func (?:\([^)]*\) )?((?:Test(?!Main\b)|Fuzz)\w*)\(/,
  ruby: /^\s*def (test_\w+)/,
  php: /\bfunction (test\w+)\(/,
  swift: /\bfunc (test\w+)\(/,
  c: /^\s*(?:TYPED_)?TEST(?:_[FP])?\(\w+, ?(\w+)/,
  shell: /^(test_\w+) ?\(\)/,
};

/** Makes a test of the function below it. */
export const TEST_ANNOTATION = anyOf([
  /#\[(?:\w+::)?(?:test|rstest|test_case|wasm_bindgen_test|Test)\b/,
  /@(?:Parameterized|Repeated)?Test\b|\[(?:Fact|Theory|Test|TestCase|(?:Data)?TestMethod)\b/,
]);
export const ANNOTATION = /^\s*(?:@(?!test )|#\[|\[[A-Z])/;
const ANNOTATED_FUNCTION = /\b(?:fn|fun|func|function|void|Task) (\w+|`[^`]+`) ?[(<]/;
const TEST_CLASS = /^\s*(?:[a-z]+ ){0,3}class (Test\w*|\w*(?:Tests?|TestCase|Spec|IT)\b)/;

export const PARAMETRISED = anyOf([
  /\.(?:each|for)\b|parametrize|parameterized|Parameterized|RepeatedTest/,
  /\[(?:Theory|TestCase|DataRow)|rstest|test_case|#\[case|[dD]ataProvider|TEST_P|arguments:/,
]);
export const LOOP = /^\s*(?:for|foreach|while)\b|\.(?:forEach|each|each_with_index|map)\b/;
export const CONDITION = /\b(?:if|unless|else|elif|except|catch|rescue|case|when|guard)\b|&&|\|\||Err\(|None =>/;

export const SKIP_CALL = /^x|^[XP][A-Z]|\.(?:skip|todo|fixme|fails|failing|ignore|skipIf|runIf|if)\b/;
export const FOCUS_CALL = /^f|^F[A-Z]|\.only\b/;
/** Among a test's arguments. */
export const SKIP_OPTION = /[{,] ?((?:skip|todo|ignore): ?(?! |false)[^,}]{0,60}[^\s,}]|:skip\b)/;
export const FOCUS_OPTION = /[{,] ?((?:only|focus): ?true|:focus\b)/;
export const SKIP_ANNOTATION = anyOf([
  /@(?:pytest\.)?mark\.(?:skip(?:if)?|xfail)\b/,
  /@(?:unittest\.)?(?:skip(?:If|Unless)?|expectedFailure)\b|#\[(?:ignore|should_panic)\b/,
  /#\[cfg_attr\(.*ignore|@(?:Disabled\w*|Ignore)\b|\[(?:Ignore|Explicit)\b|\bSkip ?=/,
  /\benabled ?= ?false|\.disabled\b/,
]);
export const SKIP_STATEMENT = anyOf([
  /\b(?:[tb]|T\(\))\.Skip(?:f|Now)?(?=\()/,
  /\b(?:this|t|ctx|context|test|pytest)\.(?:skip|fixme|xfail)(?=\()|\bself\.skipTest/,
  /\braise (?:unittest\.)?SkipTest|\bmarkTest(?:Skipped|Incomplete)|\bXCTSkip\w*/,
  /\bGTEST_SKIP|\bAssert\.(?:Ignore|Inconclusive)|\bassume(?:True|False|That)(?=\()/,
  /(?<=^\s{0,40})(?:skip|pending)(?=$| ?["'(]| if| unless)/,
  /^pytestmark ?=.*\.(?:skip\w*|xfail)/,
]);
/** The marker itself takes a condition. */
export const CONDITIONAL_MARKER = /if\b|If|Unless|assume|cfg_attr|Disabled[A-Z]|: ?(?!true|["'`])\S/;

export function declarationIn(
  line: Pick<ViewLine, "bare" | "code">,
  language: Language,
  annotated: boolean,
): Declaration | undefined {
  const { code, bare } = line;
  const called = language === "js" ? JS_CALL.exec(code) : (BLOCK_CALL.exec(code) ?? SUBTEST.exec(code));
  if (called && language !== "python") {
    const call = called[1] ?? "";
    const rest = code.slice(called[0].length);
    // Playwright's `test.skip(condition, reason)` is a statement inside a test.
    if (/^test\.(?:skip|fixme)$/.test(call) && /^[^"'`]/.test(rest)) return undefined;
    const curried = /\.(?:each|for|skipIf|runIf|if)$/.test(call);
    const nameAt = curried ? code.search(/[)`]\(["'`]/) : called[0].length;
    const name = nameAt < 0 ? "" : (firstString(line, nameAt + (curried ? 1 : 0)) ?? /^[\w.:]+/.exec(rest)?.[0] ?? "");
    return { name, call, isGroup: /describe|context|suite|feature/i.test(call) };
  }
  const name = FUNCTIONS[language]?.exec(code)?.[1] ?? (annotated ? ANNOTATED_FUNCTION.exec(bare)?.[1] : undefined);
  if (name) return { name: name.replaceAll("`", ""), call: "", isGroup: false };
  const group = TEST_CLASS.exec(code)?.[1];
  return group ? { name: group, call: "", isGroup: true } : undefined;
}

export function firstString({ code, bare }: Pick<ViewLine, "bare" | "code">, from = 0): string | undefined {
  const found = /(["'`]) *\1/.exec(code.slice(from));
  return found ? bare.slice(from + found.index + 1, from + found.index + found[0].length - 1) : undefined;
}
