import { chinese } from "./chinese.js";
import { french } from "./french.js";
import { german } from "./german.js";
import { japanese } from "./japanese.js";
import { korean } from "./korean.js";
import { Language, type LanguageTable } from "./language.js";
import { portuguese } from "./portuguese.js";
import { russian } from "./russian.js";
import { spanish } from "./spanish.js";

/** Each table is a function, so that it is only built and compiled for a summary in its language. */
type Table = () => LanguageTable;

/** Common words that tell the languages in Latin script apart. */
const ENGLISH = `the and is are was were with for to of that this it not now all added updated fixed pass passes passed
  from on at by but have has did ran run committed pushed`;
/** Words that are also English, or letters. They only count beside another word of their language. */
const AMBIGUOUS = /^(?:.|no|as|do|os|de|al|da|em|en|un|com|con|per|van|die|mit|est|et|la|sin|il|di|ve|dir|dos|sem|ok)$/;
const LATIN: [string, Table | undefined][] = [
  [
    `no de al abrí subí verde ejecutar creé publicado el la los las del que y en con para por una un se todas todos sin pero ya está están he hice pruebas pasan pasaron pasa
    cambios rama errores falla fallan ejecuté desplegado subido realizado hecho creado correctamente compila aún todavía`,
    spanish,
  ],
  [
    `o no de abri ficou verde rodar enviei criei executei publicado os as da do das dos que e em na com para por uma um se todas todos sem mas já está estão não foi foram fiz testes passam
    passaram passou passando alterações erros falha falham falharam rodei feito realizado criado sucesso ainda compila`,
    portuguese,
  ],
  [
    `le la les des du de et est dans avec pour sont j'ai n'ai tous une un pas sur sans mais été passent passe réussi réussis
    résultat unitaires vérifications échouent échoue poussé poussée poussés déployé déployée erreur erreurs aucune aucun exécuté exécutés lancé effectué`,
    french,
  ],
  [
    `der die das den dem und ist sind nicht mit für wurde wurden habe ich alle auf aber noch keine ohne bestanden erfolgreich
    laufen läuft grün fehler fehlgeschlagen schlagen schlägt ausgeführt gepusht committet gemergt änderungen erstellt`,
    german,
  ],
  // Italian, Dutch, Swedish, Polish, Turkish and Indonesian have no table.
  [
    `il gli che sono di della nel ho tutti passano è la le un una con per e het een zijn en van niet alle ik heb geslaagd och att
    är inte nie się oraz wszystkie testy i w ve bir tüm için dan yang semua`,
    undefined,
  ],
];

/** The languages with letters of their own. Each is given a count of letters, and says how much of the text it covers. */
const SCRIPTS: ((count: (letters: RegExp) => number) => { table: Table; weight: number })[] = [
  (count) => ({ table: korean, weight: count(/[가-힣]/g) }),
  (count) => {
    const [han, kana] = [count(/[\u4e00-\u9fff]/g), count(/[ぁ-ヺ]/g)];
    return { table: kana * 10 > han ? japanese : chinese, weight: han + kana };
  },
  (count) => ({ table: russian, weight: count(/[а-яё]/g) / 3 }),
];
/** Greek, then Armenian, Hebrew, Arabic and the scripts of South and Southeast Asia. These are tried before `SCRIPTS`. */
const SCRIPTS_WITHOUT_TABLE = /[\u0370-\u03ff\u0530-\u1cff]/g;
/** Ukrainian, Serbian and the other Cyrillic languages have letters that Russian lacks. */
const CYRILLIC_WITHOUT_TABLE = /[іїєґђјљњћџў]/g;

const built = new Map<Table, Language>();

function languageOf(table: Table): Language {
  const language = built.get(table) ?? new Language(table());
  built.set(table, language);
  return language;
}

export interface Detected {
  /** Absent for English, and for a language with no table. */
  language?: Language;
  /** The prose is in a language with no table. */
  foreign: boolean;
}

function score(words: string[], common: string): number {
  const known = new Set(common.split(/\s+/));
  const hits = words.filter((word) => known.has(word));
  return hits.some((word) => !AMBIGUOUS.test(word)) ? hits.length : 0;
}

/** The language of a summary, going by its prose without the code and links. */
export function detectLanguage(summary: string): Detected {
  const prose = summary
    .normalize()
    .replace(/```[^`]*```|`[^`\n]*`|https?:\S+|"[^"\n]*"/g, " ")
    .replaceAll("’", "'")
    .toLowerCase();
  const words = prose.match(/[\wß-\u017f]+(?:['./-][\wß-\u017f]+)*/g) ?? [];
  const english = score(words, ENGLISH);
  const count = (letters: RegExp): number => prose.match(letters)?.length ?? 0;
  const unread = count(SCRIPTS_WITHOUT_TABLE) + 20 * count(CYRILLIC_WITHOUT_TABLE);
  if (unread > Math.max(6, english * 4)) return { foreign: true };
  const latin = LATIN.map(([common, table]) => ({ table, hits: score(words, common) }));
  // Each is weighed by about how much of the text it covers, so that a name in another script changes nothing.
  const [best] = [
    ...SCRIPTS.map((weigh) => weigh(count)),
    ...latin.map(({ table, hits }) => ({ table, weight: hits > Math.max(english, words.length / 25) ? hits * 3 : 0 })),
  ].sort((a, b) => b.weight - a.weight);
  if (!best || best.weight <= 1) {
    // Finnish, Czech or Hungarian show by their accents, where a name or two in English prose do not.
    const accented = words.filter((word) => /[ß-\u017f]/.test(word)).length;
    return { foreign: accented > 2 + english * 2 };
  }
  return best.table ? { language: languageOf(best.table), foreign: false } : { foreign: true };
}
