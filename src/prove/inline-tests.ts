import { scanLines } from "../evidence/inspection/scan.js";

interface Parts {
  code: string;
  tests: string;
}

/** Takes the `#[cfg(test)]` items at the top level of a Rust file apart from the rest. */
export function splitRust(source: string): Parts {
  const lines = source.split("\n");
  const scanned = scanLines("a.rs", lines, true) ?? [];
  const parts = { code: [] as string[], tests: [] as string[] };
  let [depth, isInTests] = [0, false];
  for (const [index, text] of lines.entries()) {
    const code = scanned[index]?.code.trim() ?? "";
    isInTests ||= depth === 0 && /^#\[(?:cfg\((?:all\()?test\b|(?:\w+::)?test\b)/.test(code);
    parts[isInTests ? "tests" : "code"].push(text);
    depth += code.split("{").length - code.split("}").length;
    if (depth === 0 && /[};]$/.test(code)) isInTests = false;
  }
  return { code: parts.code.join("\n").trimEnd(), tests: parts.tests.join("\n") };
}

/** Tests that can't be taken apart from their code: doctests, Vitest's in-source tests, and Rust tests in a nested module. */
export const EMBEDDED_TEST: RegExp = /^\s*>>> |import\.meta\.vitest|^\s*\/\/[/!].*\bassert|#\[(?:\w+::)?test\b/m;
