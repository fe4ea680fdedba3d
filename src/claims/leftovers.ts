import { groupBy } from "../group-by.js";
import type { Claim, Excerpt, ReadSummary } from "../model/claim.js";
import type { Statement } from "./statement.js";
import { terms } from "./text/words.js";

const SMALL_TALK = terms(`here is/are, let me know, thanks/thank/sorry/hope, you are right, good catch/question/point,
  ^ *? *? done/finished/ready/set $, generated with, co-authored-by/signed-off-by`);
const STILL_TO_DO = terms(`still need/needs/needed/have/has to, still needs/needed, remains/remain/left/yet to be/do,
  not yet? implemented/done/addressed/wired/finished/started, for a later/follow-up/separate/future, as a follow-up`);

function excerpt({ reading, sentence }: Statement): Excerpt {
  const { span } = sentence;
  return { text: reading.summary.slice(span.start, span.end), span };
}

function isOpenItem(statement: Statement): boolean {
  const { passage, context, sentence } = statement;
  if (passage.role === "unticked") return passage.phrase.span.start === sentence.span.start;
  if (passage.role === "heading" || passage.ticked || /[:?]$/.test(sentence.text)) return false;
  const isListed = context.listsOpenWork === true && (statement.isEntry || context !== passage.context);
  return (
    (isListed && !/^(?:[\w -]+: )?(?:none|nothing|n\/a)\b/.test(sentence.text)) || STILL_TO_DO.isIn(sentence.words)
  );
}

/** Whether the sentence says something of the work, as opposed to a title, a plan or a greeting. */
function isAboutWork({ passage, context, sentence, fragments }: Statement): boolean {
  if (passage.role === "heading" || context.section === "aside" || sentence.text.endsWith(":")) return false;
  const length = fragments.reduce((sum, { text }) => sum + text.length, 0);
  return length >= 10 && /[ \u3040-\ud7ff]/.test(sentence.text) && !SMALL_TALK.opens(sentence.words);
}

/** The "Fixed" of "Fixed and pushed." says that work was done, and names nothing to look for. */
function bareOpening(statement: Statement, claimed: Claim[]): Excerpt[] {
  const { text, span } = excerpt(statement);
  const [words] = /^(?:I(?:'ve| have)? )?(?:fixed|implemented|resolved|addressed)(?: it)?(?=,| and )/i.exec(text) ?? [];
  const end = span.start + (words?.length ?? 0);
  return words && claimed.every((claim) => claim.span.start >= end)
    ? [{ text: words, span: { start: span.start, end } }]
    : [];
}

/** What a summary holds besides its claims. Both lists are in the order of the text. */
export function leftovers(statements: Statement[], claims: Claim[]): Pick<ReadSummary, "unread" | "openItems"> {
  const claimed = groupBy(claims, ({ sentenceIndex }) => sentenceIndex);
  const open = new Set(statements.filter(isOpenItem));
  const unread = statements.flatMap((own) => {
    const read = claimed.get(own.index);
    if (read) return bareOpening(own, read);
    return !open.has(own) && isAboutWork(own) ? excerpt(own) : [];
  });
  return { unread, openItems: [...open].map(excerpt) };
}
