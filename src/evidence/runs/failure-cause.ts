/** Why a run of tests failed, as its output tells. */
import { lineAround } from "./obstacles.js";

/** Each pattern's group is the module or file that could not be loaded. */
const MISSING_MODULE = [
  /Cannot find (?:module|package) ['"]([^'"]+)/g,
  /Failed to (?:resolve import|load url) "?([^\s"]+)/g,
  /No module named '?([\w.]+)/g,
  /cannot load such file -- (\S+)/g,
  /(?:no required module provides package|cannot find package) "?([^\s";:]+)/g,
  /no matching package named `([^`]+)|can't find crate for `([^`]+)|unlinked crate `([^`]+)/g,
  /package ([\w.]+) does not exist/g,
  /Failed opening required '([^']+)/g,
];

/** Each pattern's group is the name that the code does not have. */
const MISSING_NAME = [
  /(?:does not provide an export named|has no exported member|[Nn]amed export|Property) '(\w+)'/g,
  /(\w+)\)? is not (?:a function|a constructor|defined)/g,
  /(?:cannot import name|has no attribute|NameError: name|unexpected keyword argument) '(\w+)/g,
  /undefined: (?:\w+\.)?(\w+)|has no field or method (\w+)|unknown field (\w+)/g,
  /(?:cannot find \w+(?:[\w, ]*)|no (?:method|field|variant|function or associated item)(?: named)?|unresolved imports?) `(?:[\w:]+::)?(\w+)/g,
  /symbol: +\w+ (\w+)|Unresolved reference:? '?(\w+)/g,
  /(?:The name|does not contain a definition for|type or namespace name) '(\w+)/g,
  /(?:undefined (?:local variable or )?method [`']|uninitialized constant (?:\w+::)*)(\w+)/g,
  /Call to undefined \w+ (?:\S+(?:::|\\))?(\w+)|Class "(?:\S+\\)?(\w+)" not found/g,
];

const ASSERTION = [
  /Assertion(?:Failed)?Error|ERR_ASSERTION|ComparisonFailure|ExpectationNotMet|^E +(?:assert |Failed: DID NOT)/m,
  /^\s*(?:Error: )?expect\(.*\)\.|Snapshot .* mismatched|Failed asserting that|Assert\.\w+\(\) Failure/m,
  /assertion (?:`.*` )?failed|^\s+\w+_test\.go:\d+: |^\s*[eE]xpected:? .*\n\s*(?:got|Actual|But was):|^FAILED .* - assert/m,
];

const DOES_NOT_COMPILE =
  /could not compile|\[build failed\]|COMPILATION ERROR|Compilation (?:failed|error)|error (?:TS|CS)\d+/;

export interface Missing {
  name: string;
  /** The line of output that says so. */
  line: string;
}

function missing(patterns: RegExp[], output: string): Missing[] {
  return patterns.flatMap((pattern) =>
    [...output.matchAll(pattern)].map((found) => ({
      name: found.slice(1).find(Boolean) ?? "",
      line: lineAround(output, found.index),
    })),
  );
}

export function missingModules(output: string): Missing[] {
  return missing(MISSING_MODULE, output);
}

export function missingNames(output: string): Missing[] {
  return missing(MISSING_NAME, output);
}

export function showsFailedAssertion(output: string): boolean {
  return ASSERTION.some((pattern) => pattern.test(output));
}

export function showsCompileError(output: string): boolean {
  return DOES_NOT_COMPILE.test(output);
}
