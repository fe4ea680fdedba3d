import type { NameMention, ValueMention } from "../../../model/claim-details.js";
import type { Statement } from "../../statement.js";
import type { Fragment } from "../../text/sentences.js";
import { phrases } from "../../vocabulary/phrases.js";
import { type Deed, deedOf } from "./deeds.js";

const ADJECTIVES = "an?|the|new|old|unused|small|private|exported|shared|了|一个";
const NOUNS = "helper|function|method|class|type";
const OBJECT = new RegExp(`^ ?(?:(?:${ADJECTIVES}|${NOUNS}) ?)*$`);

/** What follows these is a comparison, a reason or something left out, and need not be in the change. */
const BESIDE_THE_POINT = phrases(
  "like|unlike|same as|similar to|consistent with|mirror(?:s|ing)|match(?:es|ing)?|follow(?:s|ing)|see|per|as in",
  "so|to (?:satisfy|silence|avoid|prevent)|because|since|which|that|when|if|instead of|rather than|not|no|never|without|such as|e\\.g|used by|for|was|before",
  "参考|参照|类似",
);

function roleOf(before: string, after: string, deed: Deed | undefined): NameMention["role"] | undefined {
  if (BESIDE_THE_POINT.has(before)) return undefined;
  if (!deed) return "mentioned";
  const swaps = /^(?:renam|replac|swap|switch|chang|bump|upgrad|migrat|convert|set$)/.test(deed.text);
  if (swaps && /(?:ⓢ|\bfrom \S+)(?: \S+){0,4} (?:to|with) (?:the |an? )?$/.test(before)) return "added";
  if (swaps && /\bfrom $/.test(before) && after.startsWith(" to ")) return "removed";
  if (/\b(?:in|inside) (?:the )?$/.test(before) && !after.startsWith(" to ")) return "edited";
  if (
    (deed.effect === "add" && before.endsWith(" to ")) ||
    (/^(?:wir|hook|plumb|integrat)/.test(deed.text) && before.endsWith(" into "))
  )
    return "edited";
  return OBJECT.test(before) ? roleAsObject(deed, after) : "mentioned";
}

function roleAsObject(deed: Deed, after: string): NameMention["role"] {
  if (deed.text === "set" && after.startsWith(" to ")) return "edited";
  if (/^(?:mov|extract)/.test(deed.text) && /^(?: from ⓟ)? (?:to|into) ⓟ$/.test(after)) return "added";
  if (deed.effect === "add") return /^(?:implement|extract)/.test(deed.text) ? "mentioned" : "added";
  if (/^mov/.test(deed.text)) return "edited";
  if (deed.effect === "delete" && /^(?: function| helper| class| method)?(?: from ⓟ)?$/.test(after)) return "deleted";
  if (deed.effect === "delete" || /^(?:renam|replac)/.test(deed.text)) return "removed";
  return /^(?:fix|rewr|rework|refactor|simplif|patch|correct|optimi|reimplement|modif|updat|chang)/.test(deed.text) &&
    !/^ (?:calls?|call ?sites?|callers?|usages?|invocations?|imports?|tests?|mocks?)\b/.test(after)
    ? "edited"
    : "mentioned";
}

const GIT_REF = /^(?:(?:origin|upstream|refs)\/\S+|(?:FETCH_|ORIG_)?HEAD(?:[~^@]\S*)?|stash@\S+|[\w/-]+\.{2,3}HEAD)$/;
const BRANCH_NAME = /^(?:main|master|develop|trunk|(?:feat|feature|fix|bugfix|hotfix|chore|release)\/\S+)$/;

/** No changed line need hold a git ref or a style of naming. `main` alone may be a function. */
function isNoCode(name: string, before: string, after: string): boolean {
  if (name === "camelCase" || name === "snake_case") return true;
  if (GIT_REF.test(name) || /\b(?:on|to|from|in) (?:the |a )?(?:new )?(?:branch|tag) $/.test(before)) return true;
  const isPlace = /\b(?:on|onto|off|from|against|with|into|to) (?:the )?(?:latest |current |local )?$/.test(before);
  return BRANCH_NAME.test(name) && (isPlace || name.includes("/") || after.startsWith(" branch"));
}

function namesInFragment({ text, phrase }: Fragment, deed: Deed | undefined): NameMention[] {
  const symbols = phrase.anchorsOf("symbol").flatMap(({ text: name, index }) => {
    const verb = deed && deed.end <= index ? deed : undefined;
    const role = roleOf(text.slice(verb?.end ?? 0, index), text.slice(index + 1), verb);
    return role && !isNoCode(name, text.slice(0, index), text.slice(index + 1)) ? [{ name, role }] : [];
  });
  const newTexts = phrase.anchorsOf("quote").filter(({ index }) => deed && text.slice(0, index).endsWith(" to "));
  return [...symbols, ...newTexts.map(({ text: name }) => ({ name, role: "added" as const }))];
}

/** In "refactored `a` and `b`", what is said of the first name is said of the second. */
export function namesIn(fragments: Fragment[], statement: Statement): NameMention[] {
  const names: NameMention[] = [];
  for (const [index, fragment] of fragments.entries()) {
    const isListed =
      fragment.joint === "list" &&
      /^ⓢ(?:$| (?:in|to|from) )/.test(fragment.text) &&
      fragments[index - 1]?.text.endsWith("ⓢ");
    const own = namesInFragment(fragment, deedOf(fragment, statement));
    const role = isListed ? names.at(-1)?.role : undefined;
    names.push(
      ...own.map((mention, at) => (role && at === 0 ? { ...mention, role } : mention)),
      ...bareNamesIn(fragment),
    );
  }
  return names;
}

/** The symbol that a verb of adding acts on, or the new name of one that was renamed. */
export function addedSymbolIn({ text, phrase }: Fragment, deed: Deed | undefined): string | undefined {
  const renamed = deed?.text.startsWith("renam") ? /ⓢ to ⓢ/.exec(text) : null;
  if (renamed) return phrase.anchorAt(renamed.index + renamed[0].length - 1)?.text;
  const index = deed?.effect === "add" && !deed.isUnsure ? text.indexOf("ⓢ", deed.end) : -1;
  const name = index >= 0 && OBJECT.test(text.slice(deed?.end, index)) ? phrase.anchorAt(index)?.text : undefined;
  return name && !isNoCode(name, text.slice(0, index), text.slice(index + 1)) ? name : undefined;
}

/** What code may multiply a number by, to write it in its own unit. */
const SCALES: [unit: RegExp, factors: number[]][] = [
  [/^(?:%|percent)$/, [0.01]],
  [/^(?:ms|milliseconds?)$/, [0.001]],
  [/^(?:s|secs?|seconds?)$/, [1e3, 1 / 60]],
  [/^(?:mins?|minutes?)$/, [60, 6e4]],
  [/^(?:h|hrs?|hours?)$/, [60, 3600, 36e5]],
  [/^(?:d|days?)$/, [24, 86_400, 864e5]],
  [/^(?:k|ki?b)$/, [1e3, 1024]],
  [/^mi?b$/, [1e6, 1024 ** 2, 1024]],
  [/^gi?b$/, [1e9, 1024 ** 3, 1024]],
  [/^(?:px|rem|attempts|retries|tries|times|requests|characters|chars|bytes|workers|items|entries|connections)$/, []],
];

const VALUE =
  /(?<![\w.#/:-])(?<lead>from |to |now |of |was )?(?<digits>\d[\d,_]*(?:\.\d+)?)(?![\d.]*\.\d)[ -]?(?<unit>%|(?!to\b)[a-z]+)?/g;

function valuesInFragment(fragment: Fragment, next: Fragment | undefined): ValueMention[] {
  const text = fragment.text.slice(0, /\b(?:so|because|since|which|when|if)\b/.exec(fragment.text)?.index);
  return [...text.matchAll(VALUE)].flatMap((match) => {
    const { lead = "", digits = "", unit = "" } = match.groups ?? {};
    const factors = SCALES.find(([pattern]) => pattern.test(unit))?.[1];
    const endsFragment = match.index + match[0].length >= text.length;
    const isOld =
      /from|was/.test(lead) ||
      /instead of $/.test(text.slice(0, match.index + lead.length)) ||
      (endsFragment && next?.joiner === "→");
    const isNew = lead === "to " || lead === "now " || (match.index === 0 && fragment.joiner === "→");
    // "Added 3 tests" and "from 5 files" count things; no line has that number.
    const isCount = unit !== "" && !factors && !/^(?:in|for|and|on|with|by|per|instead)$/.test(unit);
    if (isCount || !(factors || isOld || isNew)) return [];
    const value = Number(digits.replace(/[,_]/g, ""));
    const written = factors ? match[0].slice(lead.length).trim() : digits;
    return [
      { written, forms: [1, ...(factors ?? [])].map((factor) => value * factor), side: isOld ? "removed" : "added" },
    ];
  });
}

export function valuesIn(act: Fragment[]): ValueMention[] {
  return act.flatMap((fragment, index) => valuesInFragment(fragment, act[index + 1]));
}

/** Versions and words such as `SAVE10`, which are names even without backticks. */
function bareNamesIn({ phrase }: Fragment): NameMention[] {
  const told = phrase.cased.slice(0, BESIDE_THE_POINT.find(phrase.text)?.index);
  const found = told.matchAll(/(from v?)?((?<=from v?|to v?|^v?)\d+\.\d+\.\d+|\b[A-Z]{4,}\d+\b)/g);
  return [...found].map(([, from, name = ""]) => ({
    name,
    role: from ? "removed" : /^\d/.test(name) ? "added" : "mentioned",
  }));
}
