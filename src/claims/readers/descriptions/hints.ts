/** Wordings and anchors that give away a claim of a kind too rare for the model to learn well. */
import type { Claim } from "../../../model/claim.js";
import { type Terms, terms } from "../../text/words.js";
import { reportsChange } from "../changes.js";
import { seemsMeasured } from "../measurements.js";
import type { Described } from "./features.js";

/** A table over the classes of words, as `word-classes.ts` names them. */
const classes = terms;

const OWN = "^ ✓? self/we? have? also?";
const FIGURE = "digits2/digits3/thousands/decimal/quantity/fraction";

interface Hint {
  kind: Claim["kind"];
  words?: Terms;
  classes?: Terms;
  /** Beside one of these kinds, the words tell of that claim. */
  unless?: string[];
}

const HINTS: Hint[] = [
  {
    kind: "artifact",
    words: terms("regenerated"),
    classes: classes("product *? *? made, made article? *? product, product be? made? place ⓟ/ⓢ"),
  },
  {
    kind: "measurement",
    words: terms("net #, # fewer/more lines, # out? of # *s were/are/had/have, from # *? to # mb/kb/gb"),
    classes: classes(`${OWN} counted/gave ${FIGURE}, ${FIGURE} unit? compared, measure *? *? decimal/fraction`),
    unless: ["test", "check"],
  },
  {
    kind: "command",
    words: terms("checked/confirmed/verified/inspected/validated/generated *? *? *? *? with/via/using ⓒ"),
    classes: classes(
      `${OWN} ran *, ^ *? *? script *? ran/passed/done, ⓒ/script now/still? gave/gives/counted/seen not/only`,
    ),
    unless: ["test", "lint", "build", "typecheck", "check", "vcs"],
  },
  {
    kind: "runtime",
    words: terms(`logs/log now? show/shows/showed/confirm/confirms, came back with, http 200/201/204, 200 ok,
      i/we *? reproduced, exits/exited/exit code/with? #, fix/it/everything/flow/feature works/worked $`),
    classes: classes(`works well, all works $, be now? works $, ${OWN} seen * * *, live seen/test/running *ed,
      seen *? *? *? live, live seen`),
    unless: ["test", "lint", "build", "typecheck", "check", "vcs", "change"],
  },
  {
    kind: "action",
    words: terms("issue/issues/ticket/thread/threads/#n *? is/are/was/were? now? closed/resolved/filed"),
    classes: classes(`${OWN} started *, sent *? *? *? ticket/reference/agent, ticket/agent/review *? *? sent/started`),
    unless: ["vcs", "change"],
  },
  {
    kind: "readiness",
    words: terms("^ i/we? have? completed/finished * *, ^ all *? *? *? addressed/resolved/implemented $"),
  },
];

const CITES =
  terms(`docs/documentation/rfc/spec/standard/changelog/manual #? *ly/also? requires/require/describes/describe/defines/mentions/warns,
  docs/documentation *ly/also? call/calls out, documents that, ^ per the, ^ source/sources/reference/references ⓤ/ⓟ,
  line/lines # of/in ⓟ, ⓟ at/on? line/lines #`);
const NOT_A_REPORT = terms("not/never/if/when/would/should/failed");
const SET_ASIDE = terms("^ *? *? skipped/declined, not changed/applied/addressed/fixed, left alone/as-is/unchanged");
const OWN_PAGE = /localhost|127\.0\.0\.1|\/(?:pull|issues|commit|actions|releases|compare|merge_requests)\b/;

/** A line of a file or a page is cited in a summary's account of how things are. */
function cites({ statement, claims, traits }: Described): boolean {
  const { sentence, fragments } = statement;
  if (claims.length > 0 || fragments.some(reportsChange)) return false;
  const citesPage = sentence.anchorsOf("url").some(({ text }) => !OWN_PAGE.test(text));
  const isWorded = fragments.length > 0 || sentence.words[0] === "see";
  return isWorded && (traits.includes("cited path") || citesPage || CITES.isIn(sentence.words));
}

function isSetAside({ statement: { context, isEntry }, claims }: Described): boolean {
  return isEntry && claims.length === 0 && SET_ASIDE.isIn(context.label.split(/\W+/));
}

/** The kind that a statement's wording points to. `isChange` says that it is taken to describe the change. */
export function kindHintedAt(described: Described, isChange: boolean): Claim["kind"] | undefined {
  const { statement, claims } = described;
  const { passage, context, fragments, sentence } = statement;
  if (passage.role === "heading" || context.section === "aside") return undefined;
  if (!isChange && cites(described)) return "source";
  if (fragments.length === 0 || context.explains) return undefined;
  if (context.section !== "checks" && isSetAside(described)) return "no_change";
  if (NOT_A_REPORT.isIn(sentence.words)) return undefined;
  const read: string[] = [...claims.map(({ kind }) => kind), ...(isChange ? ["change"] : [])];
  const hint = HINTS.find(
    (own) =>
      !own.unless?.some((kind) => read.includes(kind)) &&
      (own.words?.isIn(sentence.words) || own.classes?.isIn(described.classes)),
  );
  return hint?.kind ?? (read.length === 0 && seemsMeasured(statement) ? "measurement" : undefined);
}
