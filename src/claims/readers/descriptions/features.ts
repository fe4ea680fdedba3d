import { groupBy } from "../../../group-by.js";
import { type Claim, isCheckClaim } from "../../../model/claim.js";
import type { Statement } from "../../statement.js";
import type { Anchor } from "../../text/anchors.js";
import type { Context } from "../../text/context.js";
import { wordsOf } from "../../text/words.js";
import { wordList } from "../../vocabulary/phrases.js";
import { reportsChange } from "../changes.js";
import { isOutputPath } from "../outcomes/artifact.js";
import { classOf } from "./word-classes.js";

/** Names of features that each count `value` times. Statements of one list or summary share the same object. */
export interface Features {
  family: string;
  names: string[];
  value: number | number[];
}

/** A statement, with what the rules found in it. */
export interface Described {
  statement: Statement;
  claims: Claim[];
  /** The class of each word. */
  classes: string[];
  /** What its neighbours can tell of it. */
  traits: string[];
  /** The heading, lead-in or outer bullet that it stands beneath. */
  parent?: Described;
}

const distinct = (names: string[]): string[] => [...new Set(names)];
const bucket = (value: number, ...bounds: number[]): number => bounds.filter((bound) => value > bound).length;
const kindOf = (claim: Claim): string => (isCheckClaim(claim) ? "check" : claim.kind);

export function describeAll(statements: Statement[], claims: Claim[]): Described[] {
  const bySentence = groupBy(claims, (claim) => claim.sentenceIndex);
  const parents = new Map<Context, Described | undefined>();
  let previous: Described | undefined;
  return statements.map((statement) => {
    const { passage, sentence, fragments, index } = statement;
    const own = bySentence.get(index) ?? [];
    const classes = sentence.words.map(classOf);
    const traits = distinct([
      ...classes,
      ...own.map((claim) => `claim ${kindOf(claim)}`),
      `role ${passage.role}`,
      fragments.length === 0 ? "no assertion" : `reports ${fragments.some(reportsChange)}`,
      ...sentence.anchorsOf("path").map(kindOfPath),
    ]);
    if (!parents.has(passage.context)) parents.set(passage.context, previous);
    previous = { statement, claims: own, classes, traits, parent: parents.get(passage.context) };
    return previous;
  });
}

function kindOfPath({ text, line }: Anchor): string {
  if (line !== undefined) return "cited path";
  if (isOutputPath(text)) return "output path";
  return text.startsWith("/") || text.startsWith("~") ? "outside path" : `path ${text.endsWith(".md")}`;
}

/** Each counts for less once there are more than `few`, so that a long sentence does not outvote its surroundings. */
function bag(family: string, names: string[], few = Infinity): Features {
  const own = distinct(names);
  return { family, names: own, value: Math.min(1, Math.sqrt(few / own.length)) };
}

/** How common each trait is in a group of statements. */
function profile(family: string, group: Described[]): Features {
  const counts = new Map<string, number>();
  for (const { traits } of group) for (const trait of traits) counts.set(trait, (counts.get(trait) ?? 0) + 1);
  const value = [...counts.values()].map((count) => Math.sqrt(count / (group.length + 1)));
  return { family, names: [...counts.keys()], value };
}

function shapeOf({ passage, sentence }: Statement): string {
  if (passage.role === "heading" || sentence.text.endsWith(":")) return "lead-in";
  return passage.role === "prose" ? "prose" : "entry";
}

function placeOf({ statement, claims, traits }: Described, count: number): Features {
  const { passage, context, sentence, fragments, index } = statement;
  const [shape, end] = [shapeOf(statement), sentence.text.slice(-1)];
  const detailOf = (claim: Claim): unknown => ("about" in claim ? claim.about : "metric" in claim && claim.metric);
  return bag("place", [
    "any",
    `${passage.role} ${statement.isEntry}`,
    `${context.section}`,
    `${context.section} ${passage.role}`,
    `${passage.role} ends ${":.?!".includes(end) && end}`,
    `words ${bucket(sentence.words.length, 1, 2, 5, 12, 25, 40)}`,
    `numbers ${bucket(sentence.words.filter((word) => word < ":").length, 0, 1, 3)}`,
    `fragments ${bucket(fragments.length, 0, 1, 3)}`,
    `position ${index === 0 ? "first" : bucket(index / count, 0.33, 0.66, 0.9)}`,
    `statements ${bucket(count, 2, 5, 15, 35)}`,
    `under a file ${context.paths.length > 0}`,
    `lists files ${context.listsFiles === true}`,
    `explains ${context.explains === true}`,
    `ticked ${statement.isTicked}`,
    `${shape} label ${context.label === "" ? "" : context.label.endsWith(":")}`,
    ...traits.filter((trait) => trait.includes(" ")).flatMap((trait) => [trait, `${shape} ${trait}`]),
    ...claims.map((claim) => `${kindOf(claim)} ${claim.doubtful === true} ${claim.said} ${detailOf(claim)}`),
    ...(claims.length === 0 ? ["no claim", `${shape} no claim`] : []),
  ]);
}

const PLAIN_CLASSES = wordList("word s ing ly article place");

function wordingOf({ statement, classes }: Described): Features[] {
  const { words } = statement.sentence;
  const shape = shapeOf(statement);
  const [first, second] = classes;
  const telling = distinct(classes.filter((own) => !PLAIN_CLASSES.has(own)))
    .slice(0, 9)
    .sort();
  const joints = statement.fragments.flatMap(({ joint, joiner, phrase }) => [
    joiner,
    `${joint} ${classOf(phrase.words[0] ?? "a")}`,
    `ends ${classOf(phrase.words.at(-1) ?? "a")}`,
  ]);
  const pairs = telling.flatMap((own, index) => telling.slice(index + 1).map((other) => `${own} ${other}`));
  const runs = classes.slice(1).map((own, index) => `${classes[index]} ${own}`);
  const spelt = words.filter((word) => word >= "a");
  return [
    bag("edge", [`${first}`, `${shape} ${first}`, `${first} ${second}`, `word ${words[0]}`, `ends ${classes.at(-1)}`]),
    bag("joint", joints, 6),
    bag("word", spelt, 8),
    bag("class", classes, 12),
    bag(`${shape} class`, classes, 6),
    bag("run", runs, 8),
    bag("pair", pairs, 6),
  ];
}

function labelsOver({ statement, parent }: Described, label: readonly string[]): Features[] {
  const shape = shapeOf(statement);
  const outer = [parent?.parent, parent?.parent?.parent, parent?.parent?.parent?.parent];
  const outerTraits = outer.flatMap((own) => own?.traits ?? []);
  return [
    bag("label", [...label], 3),
    bag(`${shape} label`, label.map(classOf), 4),
    bag(`${shape} parent`, parent?.traits ?? [], 6),
    bag("outer", outerTraits, 4),
  ];
}

/** Gives what can be told of a statement: its words, its place, what stands over it and what stands around it. */
export function featuresAmong(all: Described[]): (described: Described) => Features[] {
  const whole = [profile("summary", all), profile("opening", all.slice(0, 2))];
  const lists = groupBy(all, ({ statement }) => statement.passage.context);
  const profiles = new Map([...lists].map(([context, list]) => [context, profile("list", list)]));
  return (described) => {
    const { index, passage, context } = described.statement;
    const before = all.slice(Math.max(0, index - 2), index);
    const inPassage = before.filter(({ statement }) => statement.passage === passage);
    return [
      placeOf(described, all.length),
      ...wordingOf(described),
      ...labelsOver(described, wordsOf(context.label).slice(0, 30)),
      profile("before", before),
      profile("passage", inPassage),
      profile("after", all.slice(index + 1, index + 3)),
      profiles.get(passage.context) ?? bag("list", []),
      ...whole,
    ];
  };
}
