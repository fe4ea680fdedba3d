import { type NamedCheck, toolNamed } from "../../model/check-tools.js";
import { mentionByAnchor } from "../readers/checks/mentions.js";
import type { Mention, Part } from "../readers/checks/part.js";
import type { Fragment } from "../text/sentences.js";
import type { Gloss, Language } from "./language.js";
import { outcomeOf } from "./outcome.js";

const NOUNS: Record<string, NamedCheck> = {
  tests: { kind: "test" },
  untested: { kind: "test" },
  build: { kind: "build" },
  compiles: { kind: "build" },
  lint: { kind: "lint" },
  format: { kind: "lint", formatting: true },
  typecheck: { kind: "typecheck" },
  ci: { kind: "check" },
  checks: { kind: "check" },
};
const IN_ENGLISH =
  /^(?:all|new|except|of|unit|integration|tests|cases|ci|passed|failed|skipped|errors|warnings|not|\d.*|[ⓐ-ⓩ])$/;

function mentionsIn({ phrase }: Fragment, known: Gloss[]): Mention[] {
  const place = { index: 0, end: 0 };
  const tools = phrase.words.flatMap((word): Mention[] => {
    const tool = toolNamed(word);
    return tool ? [{ ...tool, ...place, by: "tool" }] : [];
  });
  const commands = known.flatMap(({ index }) => {
    const anchor = phrase.anchorAt(index);
    return (anchor && mentionByAnchor(anchor, 0)) ?? [];
  });
  const nouns = known.flatMap(({ word }): Mention[] => (NOUNS[word] ? [{ ...NOUNS[word], ...place, by: "noun" }] : []));
  const all = [...commands, ...tools, ...nouns];
  const specific = all.filter(({ kind, by }) => kind !== "check" || by === "command");
  return (specific.length > 0 ? specific : all).filter(
    (mention, _index, own) => mention.by === "command" || own.find(({ kind }) => kind === mention.kind) === mention,
  );
}

/** The known words in English and in its order, so that "failed 2 tests" is counted as "2 tests failed". */
function inEnglish(ideas: string[], text: string): string[] {
  const ordered = ideas
    .filter((word) => IN_ENGLISH.test(word))
    .join(" ")
    .replace(
      /(?<!\d (?:\w+ )?)\b(passed|failed|skipped|errors|warnings) ((?:all )?\d+(?: of \d+)?(?: tests| cases)?)/g,
      "$2 $1",
    )
    .replace(/(\d+)(?: cases| tests)? of (\d+)/, (whole, first, second) =>
      Number(first) > Number(second) ? `${second} of ${first}` : whole,
    )
    .replace(/^(.*) all\b/, "all $1")
    .replace(/\b(?:not (errors|warnings)|(errors|warnings) not)\b/, "no $1$2");
  return [...(text.includes("e2e") ? ["e2e"] : []), ...ordered.split(" ").filter(Boolean)];
}

/** What a fragment in another language says of each check that it names. */
export function foreignParts(fragment: Fragment, language: Language): Part[] {
  const { known, unknown } = language.gloss(fragment.text);
  const ideas = known.map(({ word }) => word);
  const words = inEnglish(ideas, fragment.text);
  const mentions = mentionsIn(fragment, known);
  const given = outcomeOf(ideas, language.table.verbLast === true);
  // "Fixed the failing test" and "a test that fails on bad input" tell of no run.
  const isEdit = ideas.includes("changed") && !(given === "succeeded" && ideas.includes("passed"));
  const isRelative =
    ideas.includes("that") &&
    ideas.findIndex((idea) => idea in NOUNS) < ideas.indexOf("that") &&
    mentions.length > 0 &&
    ideas.some((idea) => idea in NOUNS);
  const isOfGit = mentions.length === 0 && ideas.some((idea) => /^(?:commit|push|merge|deploy|tree|pr$)/.test(idea));
  const said = isEdit || isRelative || isOfGit || unknown > (mentions.length > 0 ? 7 : 2) ? undefined : given;
  const result = said && {
    said,
    leads: said === "ran" || (said === "omitted" && !language.table.verbLast && ideas[0] !== "tests"),
  };
  const withoutFigures = words.filter((word) => !/^\d/.test(word));
  // Beside words that are not known, a number need not count tests: "migration 42 succeeded".
  const counts = unknown === 0 || ideas.includes("cases") || said === "failed";
  if (mentions.length === 0) return [{ fragment, words: counts ? words : withoutFigures, result, bare: false }];
  const bare = !result && !isEdit && unknown <= 1;
  return mentions.map((mention, index) => ({
    fragment: index === 0 ? fragment : { ...fragment, joint: "list" },
    words: mention.kind === "test" || mentions.length === 1 ? words : withoutFigures,
    mention: { ...mention, index: words.length, end: words.length },
    result,
    bare,
  }));
}
