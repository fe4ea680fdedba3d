import { stemOf } from "../../evidence/paths.js";
import type { CheckClaim } from "../../model/claim.js";
import { remembered } from "../../text/remembered.js";

export const NOUNS: Record<CheckClaim["kind"], string> = {
  test: "test run",
  build: "build",
  lint: "lint run",
  typecheck: "type check",
  check: "check",
};

const squashed = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, "");

/** The usual names of a project's suites, and what shows that a run is of one. */
export const SUITES: Record<string, RegExp> = {
  e2e: /e2e|end.?to.?end|playwright|cypress|selenium|browser|acceptance|system/i,
  integration: /[Ii]nteg|INTEG|\bit\b|(?<!UN)IT\b|failsafe|e2e|E2E/,
  smoke: /smoke/i,
  unit: /unit/i,
};

/** The words that a claim picks its tests by. */
export function namesOf(claim: CheckClaim): string[] {
  const { paths, symbols, quotes } = claim.anchors;
  return [
    ...claim.qualifiers.filter((word) => !/^(?:go|rust|python|java|js)$/.test(word)),
    ...paths.map(({ path }) => stemOf(path.replace(/\/$/, ""))),
    ...symbols.map((symbol) => symbol.replace(/^@[\w.-]+\//, "")),
    ...quotes,
  ].filter((name) => squashed(name).length > 1);
}

/** A name in any spelling, from the start of a word: "forms" is in `FormsTest` and `LoginForm`, and not in "transform". */
const patternOf = remembered((name): RegExp => {
  const [first = "", ...rest] = squashed(name).replace(/(?<=...)s$/, "");
  const others = rest.map((letter) => `[^a-zA-Z\\d]{0,3}[${letter}${letter.toUpperCase()}]`).join("");
  return new RegExp(`(?:(?<![a-z])${first}|${first.toUpperCase()})${others}`);
});

export function mentions(text: string, name: string): boolean {
  if (name !== "unit" && SUITES[name]) return SUITES[name].test(text);
  const parts = name.split("::").filter((part) => part !== "tests");
  return parts.every((part) => patternOf(part).test(text));
}
