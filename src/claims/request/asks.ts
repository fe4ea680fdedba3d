/** What one item of a list or a plan asks for. */
import type { Origin } from "../../model/events.js";
import type { Ask, Wanted } from "../../model/request.js";
import { fromVerb, sentencesOf } from "./clauses.js";
import { verbOf } from "./lists.js";
import { namedAsks } from "./named.js";
import {
  asGroup,
  hasAnyPhrase,
  isConditional,
  isNegated,
  leadingAct,
  TRACELESS_VERBS,
  termsOf,
  tokensOf,
} from "./words.js";

const LONGEST_ITEM = 40;

/** It says how to do the work, or what must stay true, and is no piece of the work. */
const isManner = hasAnyPhrase(
  "^(?:use|prefer) .*(?:names|naming|style|conventions?|patterns?|practices?|existing|same)",
  "still|remains?|stays?|continues? to|unchanged|backwards?[- ]compatib\\w+|regressions?(?! tests?)|^nothing|^everything|works?",
);

const NAME =
  /`([^`]{2,80})`|"([^"]{2,60})"|(--\w[\w-]*|\b[A-Za-z][a-z\d]*(?:[A-Z_][a-z\d]+|_[A-Z\d]+)+\b|\b\w+\.[a-z]\w+|\b\d{3,}\b)/g;
/** Line numbers say where, and not what. */
const LOCATOR = /\(?\b(?:lines? |L)~?\d[\d ,–-]*\)?|(?<=\w):\d[\d,–-]*/g;

function wantedByItem(text: string, whole: string): Wanted {
  const found = leadingAct(text);
  const isWholeAct = /^(?:$|[.,]|and|it|to|the (?:change|branch|work)|changes)/.test(found?.rest ?? "");
  if (found && isWholeAct && /^(?:commit|push|pull_request)$/.test(found.act)) return { type: "git", act: found.act };
  const [object = ""] = text
    .replace(/^(?:add|write|update|extend) /i, "")
    .split(/ (?:for|to|that|covering|with|on|about|of|in)\b|\.$/);
  const group = asGroup(object);
  if (group) return { type: "files", group };
  const names = [...whole.matchAll(NAME)].map(([, code, quoted, bare]) =>
    (code ?? quoted ?? bare ?? "").replace(/\(.*/, ""),
  );
  return { type: "item", names: names.filter(Boolean), isRemoval: /^(?:remove|delete|drop)$/.test(verbOf(text)) };
}

/** "Be sorted by date" goes on from "It should:", and "Audit trail for downloads" opens with a noun. */
const isTraceless = (text: string): boolean =>
  TRACELESS_VERBS.has(verbOf(text)) &&
  !/^(?:be \w+ed|\w+ (?:trail|log|page|box|bar|button|endpoint|field|view))\b/i.test(text);

/** Nothing, where the item is not plainly a piece of work. */
export function itemAsks(whole: string, origin: Origin): Ask[] {
  const [first = ""] = sentencesOf(whole);
  // An example of input and output is met by logic that need not name it.
  if (/→|[-=]>/.test(first)) return [];
  const text = fromVerb(first);
  if (isConditional(whole) || tokensOf(text).length > LONGEST_ITEM) return [];
  const named = namedAsks(whole, origin, /^(?:`[^`]+ [^`]+`|no |zero )/i.test(text));
  if (named.length > 0) return named;
  const isQuestion = first.endsWith("?") && text === first;
  const isRemark =
    /^(?:i|we|it|this|that|yes|yep|all|existing|run|test|manual\w*)\b/i.test(text) && !/\b(?:should|must)\b/.test(text);
  const isRule = isNegated(tokensOf(text).slice(0, 2).join(" ")) || isManner(text);
  // An item that ends in a colon is a heading for those under it.
  if (whole.endsWith(":") || isQuestion || isRemark || isRule || isTraceless(text)) return [];
  const terms = termsOf(text.replace(LOCATOR, " "));
  return terms.length > 0 ? [{ text, origin, wanted: wantedByItem(text, whole.replace(LOCATOR, " ")), terms }] : [];
}

/** A step of the agent's own plan. Unlike a request, it counts even where it is only to look at something. */
export function stepAsks(text: string, origin: Origin): Ask[] {
  // An agent plans to describe something in a file, and never to describe a file to itself.
  const asks = itemAsks(text.replace(/^(?:describe|explain)(?= .* in )/i, "Document"), origin).map((ask) => ({
    ...ask,
    text,
  }));
  const terms = termsOf(text.replace(/^\S+/, ""));
  const isCheck =
    /^(?:verify|check|test|run|confirm|review|audit)$/.test(verbOf(text)) && terms.length > 1 && !isConditional(text);
  return asks.length === 0 && isCheck ? [{ text, origin, wanted: { type: "item", names: [] }, terms }] : asks;
}
