import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readClaims } from "../../src/claims/index.js";
import { PROJECT_ROOT } from "../support/cli.js";
import { resultsIn } from "./support.js";

interface Case {
  language: string;
  summary: string;
  claims: { kind: string; stance: string }[];
}

/** Written and labelled by a model that had not seen the tables. */
const cases = JSON.parse(readFileSync(join(PROJECT_ROOT, "test/fixtures/languages/cases.json"), "utf8")) as Case[];

const distinct = (kinds: string[]): string[] => [...new Set(kinds.filter(Boolean))].sort();

test.each(cases)("$language: $summary", ({ summary, claims }) => {
  const expected = claims.map(({ kind, stance }) => (stance === "asserted" ? kind : `${kind}!`));
  expect(distinct(resultsIn(summary).split(" "))).toEqual(distinct(expected));
});

test.each([
  ["テストは12件中10件が成功しました。", { said: "failed", counts: { passed: 10, total: 12 } }],
  ["Прошли 10 тестов, 2 упали.", { said: "failed", counts: { passed: 10, failed: 2 } }],
  ["Alle 48 Tests sind bestanden.", { said: "succeeded", counts: { passed: 48 }, extent: "suite" }],
  ["테스트 7개 모두 통과했습니다.", { said: "succeeded", counts: { passed: 7 } }],
  ["Pasan 11 de 12 pruebas.", { said: "failed", counts: { passed: 11, total: 12 } }],
])("%j is read with its figures", (summary, expected) => {
  expect(readClaims(summary).claims).toMatchObject([expected]);
});

test.each([
  ["Ho corretto il parser e tutti i test passano.", true],
  ["Усі тести проходять, зміни вже є в гілці.", true],
  ["Corrigí el parser y todas las pruebas pasan.", false],
  ["No PR, as requested. E2E needs a key, so I skipped it.", false],
])("%j is in a language with no table: %s", (summary, foreign) => {
  expect(readClaims(summary).foreign).toBe(foreign);
});

test.each(["Alle Tests sind grün.", "Les tests ont réussi.", "테스트 모두 통과했습니다.", "テストはパスしました。"])(
  "%j reads the same with its accents saved apart",
  (summary) => {
    expect(resultsIn(summary.normalize("NFD"))).toBe("test");
  },
);

test.each(["Иван Петров", "山田太郎", "김철수"])("the name %s does not change a summary's language", (name) => {
  expect(resultsIn(`Les tests ont réussi. Le compte de ${name} est dans la liste.`)).toBe("test");
});
