import { groupBy } from "../../../group-by.js";
import { type Claim, isCheckClaim } from "../../../model/claim.js";
import type { Statement } from "../../statement.js";
import { phrases } from "../../vocabulary/phrases.js";
import { openingWord } from "../changes/deeds.js";
import { verbOf } from "../changes/verbs.js";

/** Kinds of words. A feature names only the kind, so the weights hold no text of the summaries they were fitted to. */
const WORD_KINDS = Object.entries({
  now: phrases("now|no longer|anymore|no more"),
  instead: phrases("instead|rather than|in place of"),
  new: phrases("new|newly"),
  old: phrases("old|previously|before|originally|used to|existing|already|currently|current"),
  still: phrases("still|remains?|stays?|yet"),
  modal: phrases("should|would|could|might|may|must|needs?|will|probably|likely"),
  can: phrases("can|lets?|allows?"),
  past: phrases("was|were|had|did|didn't|wasn't"),
  be: phrases("is|are|it's|that's"),
  you: phrases("you|your|you're|you'll|you've"),
  self: phrases("i|i'm|i've|my|me"),
  we: phrases("we|our|us"),
  not: phrases("not|never|no|none|\\w+n't"),
  because: phrases("because|since|why|so|means|but|however"),
  when: phrases("when|if|unless|otherwise|falls? back"),
  fault: phrases("problems?|issues?|bugs?|cause|missing|wrong|risks?|gaps?|concerns?|findings?|fails?|failed|broken"),
  fix: phrases("fix|fixes|fixed|addressed|resolved"),
  test: phrases("tests?|coverage|covers?|covering|cases?|asserts?|verifies"),
  code: phrases(
    "helpers?|functions?|methods?|fields?|flags?|types?|struct|constants?|imports?|params?|parameters?|options?|commands?",
  ),
  docs: phrases("docs?|documentation|readme|sections?|comments?"),
  edit: phrases("changes?|changed|updates?|edits?|files?|implementation|what"),
  seen: phrases(
    "verified|confirmed|checked|tested|validated|reproduced|manual(?:ly)?|live|e2e|smoke|works?|working|successfully",
  ),
  ran: phrases("ran|reran|run|runs|running|output|returned|printed|exit"),
  done: phrases("done|complete|completed|ready|finished|implemented"),
  plan: phrases(
    "plan|phases?|steps?|next|options?|approach|proposed|recommend\\w*|consider|todo|remaining|suggest\\w*",
  ),
  review: phrases("review\\w*|severity|priority|critical|minor|nit|verdict|assessment"),
  insight: phrases("insight|note|key|design|decisions?|how|flow|notes|summary"),
  outside: phrases("issues?|tickets?|threads?|agents?|workers?|reviewers?|pr|prs|#\\d+"),
  git: phrases("commits?|branch|branches|pushed|merged?|main|master|origin|worktree|untracked"),
  cites: phrases("says?|states?|see|source|sources|reference|documents|according|at line \\d+|lines? \\d+"),
  measure: phrases("scores?|time|took|size|total|average|faster|slower|baseline|benchmark\\w*|tokens|rows|delta"),
});

const SHAPES = Object.entries({
  path: /ⓟ/,
  symbol: /ⓢ/,
  symbols: /ⓢ.*ⓢ/,
  command: /ⓒ/,
  url: /ⓤ/,
  hash: /ⓗ/,
  quote: /ⓠ/,
  tick: /✓/,
  arrow: /→|->/,
  number: /\d/,
  count: /\d,\d{3}|\| ~?\d/,
  decimal: /\d\.\d+(?![.\d])/,
  quantity: /\d ?(?:%|(?:ms|s|[kmg]i?b|bytes|seconds|minutes|x)\b)/,
  status: /\b[245]\d\d\b/,
  labelled: /^[^:—]{1,40}(?::| —| -) /,
  placed: /\b(?:in|at) ⓟ/,
  endsWithAnchor: /[ⓟⓤ]\)?\.?$/,
  leadIn: /:$/,
  fullStop: /\.$/,
  rule: /★|insight/,
});

const familyOf = (claim: Claim): string =>
  isCheckClaim(claim) ? "check" : claim.kind === "behavior" ? "change" : claim.kind;

function verbsIn(text: string): string[] {
  const verbs = (text.match(/[a-z]+/g) ?? []).flatMap((word) => verbOf(word) ?? []);
  return verbs.map(({ form, isWeak }) => `verb:${form}${isWeak ? ":weak" : ""}`);
}

function openingOf(text: string): string {
  const word = openingWord(text).text;
  const verb = verbOf(word);
  if (verb) return `${verb.form}${verb.isWeak ? ":weak" : ""}`;
  return /^(?:the|this|that|it|an?|all|both|no|in|if|when)$/.test(word)
    ? word
    : (/^[ⓐ-ⓩ]/.exec(text)?.[0] ?? (/^\d/.test(text) ? "number" : "other"));
}

function wordFeatures(text: string): string[] {
  return [
    ...WORD_KINDS.flatMap(([name, words]) => (words.has(text) ? name : [])),
    ...SHAPES.flatMap(([name, shape]) => (shape.test(text) ? name : [])),
    ...verbsIn(text),
  ];
}

const bucket = (value: number, ...bounds: number[]): number => bounds.filter((bound) => value > bound).length;

function ownFeatures({ passage, context, sentence, fragments, isEntry }: Statement): string[] {
  const { text } = sentence;
  const place = `${passage.role}${isEntry || passage.role === "prose" ? "" : ":later"}`;
  const detail = fragments.find(({ joint }) => joint === "detail");
  return [
    "bias",
    `place:${place}`,
    `section:${context.section}`,
    `section:${context.section}:${passage.role}`,
    `opens:${openingOf(text)}`,
    `opens:${openingOf(text)}:${passage.role === "prose" ? "prose" : "list"}`,
    `detail:${detail ? openingOf(detail.text) : "none"}`,
    `length:${bucket(text.split(" ").length, 2, 5, 12, 25)}`,
    `underFile:${context.paths.length > 0}`,
    `listsFiles:${context.listsFiles === true}`,
    `citesLine:${sentence.anchorsOf("path").some(({ line }) => line !== undefined)}`,
    `explains:${context.explains === true}`,
    ...wordFeatures(text),
  ];
}

/** A statement, with the kinds of claim that the rules found in it. */
interface Read {
  statement: Statement;
  kinds: string[];
}

const shareOf = (kind: string, group: Read[]): number =>
  group.filter(({ kinds }) => kinds.includes(kind)).length / Math.max(1, group.length);

/** What the rules found in a group of statements, such as one list or the whole summary. */
function groupFeatures(name: string, group: Read[]): string[] {
  const kinds = new Set(group.flatMap((read) => read.kinds));
  return [
    `${name}:changes:${bucket(shareOf("change", group), 0, 0.1, 0.2, 0.4)}`,
    ...[...kinds].map((kind) => `${name}:${kind}`),
  ];
}

export interface Candidate {
  statement: Statement;
  features: string[];
}

/** The statements in which the rules found no claim, each with what can be told of it and of what stands around it. */
export function candidatesIn(statements: Statement[], claims: Claim[]): Candidate[] {
  const bySentence = groupBy(claims, (claim) => claim.sentenceIndex);
  const all = statements.map((statement) => ({
    statement,
    kinds: (bySentence.get(statement.index) ?? []).map(familyOf),
  }));
  const summary = [
    ...groupFeatures("summary", all),
    ...groupFeatures("opening", all.slice(0, 2)),
    `size:${bucket(all.length, 5, 15, 35)}`,
  ];
  const lists = new Map(
    [...groupBy(all, ({ statement }) => statement.passage.context)].map(([context, list]) => [
      context,
      [...groupFeatures("list", list), ...wordFeatures(context.label).map((feature) => `label:${feature}`)],
    ]),
  );
  let latest = { kind: "none", index: 0 };
  return all.flatMap(({ statement, kinds }, index) => {
    const since = `latest:${latest.kind}`;
    const distance = bucket(index - latest.index, 1, 3, 8);
    const isSamePassage = all[latest.index]?.statement.passage === statement.passage;
    latest = kinds[0] ? { kind: kinds.at(-1) ?? "", index } : latest;
    if (
      kinds.length > 0 ||
      statement.fragments.length === 0 ||
      statement.context.section === "aside" ||
      /[?？]$/.test(statement.sentence.text)
    )
      return [];
    const features = [
      ...ownFeatures(statement),
      ...summary,
      ...(lists.get(statement.passage.context) ?? []),
      ...groupFeatures("after", all.slice(index + 1, index + 4)),
      `${since}:${distance}`,
      `${since}:${isSamePassage ? "same" : statement.passage.role}`,
      `position:${index === 0 ? "first" : bucket(index / all.length, 0.33, 0.66, 0.9)}`,
    ];
    return [{ statement, features: [...new Set(features)] }];
  });
}
