/** The words for test results in other languages, in which home-made runners print their totals. */
const WORDS: [english: string, others: string][] = [
  [
    "failed",
    "未通过|不通过|不合格|失败|失敗|실패|fehlgeschlagene?|[ée]chou[ée]s?|[ée]checs?|fallid[oa]s?|fallaron|falharam|falhou|falhas?|fallit[oi]|провалено|упало|не пройдено",
  ],
  [
    "passed",
    "通过|通過|成功|合格|통과|성공|bestanden|erfolgreich|r[ée]ussis?|pasaron|pasad[oa]s|aprobad[oa]s|exitos[oa]s|passaram|passou|aprovados|superati|passati|пройдено|успешно|прошло",
  ],
  ["skipped", "跳过|跳過|スキップ|건너뜀|übersprungen|ignor[ée]s|omitid[oa]s|ignorados|saltati|пропущено"],
  ["total", "总计|总数|合計|总共|전체|gesamt|totale|всего"],
];

const ANY_WORD = new RegExp(WORDS.map(([, others]) => `(${others})`).join("|"), "gi");
const LONGEST_TOTALS = 120;

/** A test on a whole output, for whether any line could be translated. */
export const MAY_BE_FOREIGN: RegExp = new RegExp(WORDS[1]?.[1] ?? "", "i");

/** The line with those words in English, and without the counter words and wide marks around them. */
export function inEnglish(line: string): string {
  if (line.length > LONGEST_TOTALS) return line;
  const english = line.replace(ANY_WORD, (_, ...groups: unknown[]) => ` ${WORDS[groups.findIndex(Boolean)]?.[0]} `);
  if (english === line) return line;
  return english
    .replace(/(?<=\d) ?(?:[个個项件개](?:测试|用例)?|pruebas?|testes?|тест[а-я]*)/g, " ")
    .replace(/：/g, ": ")
    .replace(/[，、；]/g, ", ")
    .replace(/ +(?=[ :,]|$)/g, "")
    .replace(/(^|[,:] |^ )(passed|failed|skipped|total) (?=\d)/g, "$1$2: ")
    .trim();
}
