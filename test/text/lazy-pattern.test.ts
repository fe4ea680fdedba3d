import { readdirSync, readFileSync } from "node:fs";
import { tokenizer } from "acorn";
import fc from "fast-check";
import { expect, it } from "vitest";
import { lazyPattern } from "../../src/text/lazy-pattern.js";
import { areMet, needsOf } from "../../src/text/needed-text.js";

const { includes } = String.prototype;
const ATOMS = String.raw`a ab abc B \. \\ \d \b \W \x61 \u0061 \cJ \1 \p{L} \u{61} [ab|] [.,] [^.] [✓✗] [)(] . ^ $ é É ſ ς ✓ 😀 { ] \é`;
const COUNTS = ["", "", "", "", "?", "*", "+", "??", "+?", "{0}", "{0,2}", "{1,}", "{2}", "{00,1}"];
const LETTERS = [..."abcABSs.,\\1 \néÉſςσΣİ✓✗😀{])", "ab", "abc", "ABC", "p{L}"];
const GROUPS = ["(", "(?:", "(?=", "(?!", "(?<=", "(?<!", "(?<name>"];
/** Matches anywhere, and makes a source long enough to be lazy. */
const PADDING = "(?:)".repeat(6);

const { source } = fc.letrec<{ source: string; piece: string }>((part) => ({
  piece: fc
    .tuple(
      fc.oneof(
        { maxDepth: 2 },
        { arbitrary: fc.constantFrom(...ATOMS.split(" ")), weight: 4 },
        {
          arbitrary: fc.tuple(fc.constantFrom(...GROUPS), part("source")).map((group) => `${group.join("")})`),
          weight: 1,
        },
      ),
      fc.constantFrom(...COUNTS),
    )
    .map((piece) => piece.join("")),
  source: fc
    .array(fc.array(part("piece"), { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 2 })
    .map((ways) => ways.map((way) => way.join("")).join("|")),
}));

function compiled(pattern: string, flags: string): RegExp | undefined {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return undefined;
  }
}

const USES: ((pattern: RegExp, text: string) => unknown)[] = [
  (pattern, text) => pattern.test(text),
  (pattern, text) => pattern.exec(text),
  (pattern, text) => text.match(pattern),
  (pattern, text) => text.search(pattern),
  (pattern, text) => text.split(pattern, 5),
  (pattern, text) => text.replace(pattern, "<$&>"),
  (pattern, text) => text.replace(pattern, (found) => `${found.length}`),
  (pattern, text) => pattern.global && [[...text.matchAll(pattern)], text.replaceAll(pattern, "")],
];

it("gives what a regular expression gives, however it is used", () => {
  const flags = fc.subarray([..."yusmigd"]).map((letters) => letters.join(""));
  const text = fc.string({ unit: fc.constantFrom(...LETTERS), maxLength: 6 });
  const uses = fc.array(fc.tuple(fc.constantFrom(...USES), text), { minLength: 4, maxLength: 8 });
  const property = fc.property(source, flags, uses, (source, flags, uses) => {
    const real = compiled(PADDING + source, flags);
    if (!real) return;
    const lazy = lazyPattern(PADDING + source, flags);
    for (const [use, text] of uses)
      expect([use(lazy, text), lazy.lastIndex]).toEqual([use(real, text), real.lastIndex]);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

it("passes for a regular expression", () => {
  const lazy = lazyPattern("(?:all|every) tests? pass(?:ed)?", "gi");
  expect(lazy).toBeInstanceOf(RegExp);
  expect([String(lazy), lazy.ignoreCase, lazy.sticky]).toEqual(["/(?:all|every) tests? pass(?:ed)?/gi", true, false]);
  expect(new RegExp(lazy, "y")).toEqual(/(?:all|every) tests? pass(?:ed)?/y);
});

it.each([
  ["Every test passed", true],
  ["Every build passed", false],
  ["The tests pass", false],
])("looks for the words that a match needs in %j", (text, expected) => {
  expect(areMet(needsOf("(?:all|every) Tests? (?!never)\\w*pass(?:ed)?", "i"), text.toLowerCase(), includes)).toBe(
    expected,
  );
});

it("rules out no line of the docs that one of the project's own patterns matches", () => {
  const lines = ["README.md", "docs/claims.md"].flatMap((file) => readFileSync(file, "utf8").split("\n").slice(0, 150));
  const files = readdirSync("src", { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"));
  const patterns = files
    .flatMap((file) => [...tokenizer(readFileSync(`src/${file}`, "utf8"), { ecmaVersion: "latest" })])
    .flatMap((token) => (token.type.label === "regexp" ? (Reflect.get(token, "value").value as RegExp) : []));
  const missed = patterns.filter((pattern) => {
    const needs = needsOf(pattern.source, pattern.flags);
    return lines.some(
      (line) => line.search(pattern) >= 0 && !areMet(needs, pattern.ignoreCase ? line.toLowerCase() : line, includes),
    );
  });
  expect(patterns.length).toBeGreaterThan(1000);
  expect(missed).toEqual([]);
});
