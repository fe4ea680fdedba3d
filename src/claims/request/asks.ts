import type { Origin } from "../../model/events.js";
import type { Ask, Wanted } from "../../model/request.js";
import { fromVerb, type Line, sentencesOf, splitOutsideCode } from "./clauses.js";
import {
  anyOf,
  asGroup,
  asPath,
  EDIT_VERBS,
  isConditional,
  isNegated,
  leadingAct,
  TASK_VERBS,
  TRACELESS_VERBS,
  termsOf,
  tokensOf,
} from "./words.js";

const LONGEST_ITEM = 40;

/** A heading or lead-in over things that are not being asked for. */
export const isBackground: (text: string) => boolean = anyOf(
  "context|background|already|landed|shipped|so far|previously|history|fyi|for reference|examples?|e\\.g|notes?",
  "(?:i|we)(?:'ve| have)? (?:tried|did|done|added|ran|changed|fixed|made)|done:|last (?:week|sprint|time)",
  "repro\\w*|steps to|actual|current(?:ly)?|observed|environment|logs?:|output:|error:|hint|usage|workarounds?",
  "options:|alternatives?|approaches|either|one of|pick|choose|ideas?|possible|could(?! you)|might|questions?",
  "out of scope|non-goals?|not (?:in scope|now|needed)|future|later|follow-ups?|nice to have|optional|roadmap|backlog",
  "(?:i|we)(?:'ll| will)|rules|guidelines|assumptions|risks|manual\\w*",
);
const introducesTasks = anyOf(
  "to-?dos?|tasks?|requirements?|acceptance criteria|deliverables|checklist|definition of done|what to do",
  "(?:two|three|four|five|\\d|few|couple(?: of)?|some|following|these) (?:\\w+ ){0,2}(?:things|changes|fixes|tweaks|items)",
  "(?:do|add|fix|implement|make|change|address|need|want)(?: \\w+){0,3} (?:these|following|both)|(?:add|fix|please|need):",
);

const asksToRun = anyOf(
  "run(?: (?:these|this|both|the following)(?: \\w+)?)?(?=[: ]*$| before)",
  "(?:must|should|ha(?:s|ve) to|needs? to) (?:all )?pass",
  "make sure (?:these|the following)(?: \\w+)? pass",
);

const verbOf = (clause: string): string => /^[a-z]+(?= |$)/i.exec(fromVerb(clause))?.[0].toLowerCase() ?? "";
const isImperative = (text: string): boolean => EDIT_VERBS.has(verbOf(text)) || TASK_VERBS.has(verbOf(text));

const ARTICLE = /^(?:the|a|an|our|new|file|both|existing|also)$/i;
const POINTS_ELSEWHERE =
  /^(?:like|as|from|using|based|per|see|match\w*|so|because|since|that|which|links?|references?|mirror\w*|similar)$/i;

/** The files that a clause asks to change: what its verb acts on, or where the change is to be made. */
function namedFiles(written: string): Wanted[] {
  const clause = written
    .replace(
      /^(.{1,80}?) (?:also |will |still )*(?:needs?|should|must|has to)(?: also| to)* (?:be )?(?:an? )?(?:updat|chang|bump|regenerat).*/i,
      "update $1",
    )
    .replace(/^keep (.{1,80}?) (?:in sync|up to date).*/i, "update $1");
  const [first = "", ...tokens] = tokensOf(clause).filter((token) => !ARTICLE.test(token));
  const verb = first.toLowerCase();
  if (!EDIT_VERBS.has(verb)) return [];
  // A bug that shows in one file is often rightly fixed in another.
  const places = verb === "fix" ? /^$/ : /^(?:add|append|write)$/.test(verb) ? /^(?:in|to|into)$/i : /^in$/i;
  const paths: string[] = [];
  let isTarget = true;
  for (const token of tokens) {
    if (POINTS_ELSEWHERE.test(token)) break;
    const path = asPath(token);
    if (path && isTarget) paths.push(path);
    isTarget =
      places.test(token) || (isTarget && (path !== undefined || (paths.length > 0 && /^(?:,|and)$/.test(token))));
  }
  return paths.map((path) => ({ type: "file", path, isAlone: paths.length === 1 }));
}

const CHECK_NOUNS: [Extract<Wanted, { type: "check" }>["kind"], RegExp][] = [
  ["test", /^(?:(?:unit |existing )?(?:tests|specs)|(?:test )?suite)\b/i],
  ["lint", /^lint(?:ers?|ing)?\b/i],
  ["typecheck", /^type[- ]?check(?:er|s|ing)?\b/i],
  ["build", /^build\b/i],
];

function namedCheck(phrase: string): Wanted[] {
  const bare = phrase.replace(/^(?:(?:the|a|all|both|of|full|whole|entire|our|that|also|then) )+/i, "");
  const quoted = /^`([^`]+)`/.exec(bare)?.[1];
  if (quoted) return [{ type: "command", command: quoted, isQuoted: true }];
  const kind = CHECK_NOUNS.find(([, noun]) => noun.test(bare))?.[0];
  if (kind) return [{ type: "check", kind }];
  const [command = ""] = bare.split(
    / (?:before|after|when|once|to|on|too|as|so|for|at|in|is|are|still|pass\w*|afterwards)\b|[.!?]$/,
  );
  return /^[\w./:-]+(?: [\w./:-]+){0,3}$/.test(command) ? [{ type: "command", command, isQuoted: false }] : [];
}

/** "Run A and B", "make sure that A passes", "A must pass". */
function namedChecks(clause: string): Wanted[] {
  const passes = "(?:still |all |both )?(?:pass(?:es)?|succeeds?|(?:is|are|be|stays?) (?:still )?(?:green|clean))\\b";
  const [, ...groups] =
    new RegExp(
      `^(?:(?:re-?)?run|execute|(?:verify|check|test|validate)(?: it| this| your \\w+)? (?:with|by running)) (.*)|^(?:make sure|ensure|confirm|check|verify) (.*?) ${passes}|^(.*?) (?:must|has to|have to|needs? to|should) ${passes}|^(?:(?:i|we) (?:need|want)|get) (.*?) (?:to ${passes}|passing|green)`,
      "i",
    ).exec(clause) ?? [];
  return splitOutsideCode(groups.find(Boolean) ?? "", /,? and |, /g).flatMap(namedCheck);
}

function clausesOf(sentence: string): string[] {
  const verbs = [...EDIT_VERBS, "run", "make sure", "ensure", "commit", "push", "don't", "do not", "leave", "keep"];
  const joint = new RegExp(
    `(?:[,;:]| and| but| then| -| —)(?: and| but| then| also| please)* (?=(?:${verbs.join("|")}) )|; `,
    "gi",
  );
  return splitOutsideCode(fromVerb(sentence), joint).map(fromVerb);
}

/** The files and checks that a line of prose names. */
export function namedAsks(text: string, origin: Origin): Ask[] {
  return sentencesOf(text)
    .filter(
      (sentence) =>
        !isConditional(sentence) &&
        !/^(?:should|shall|do|did|does|why|how|what|when i|i (?!want|need|would)|to )\b/i.test(sentence),
    )
    .flatMap(clausesOf)
    .filter((clause) => !/ or /.test(clause))
    .flatMap((clause) =>
      [...namedFiles(clause), ...namedChecks(clause)].map((wanted) => ({
        text: clause,
        origin,
        wanted,
        terms: termsOf(clause),
      })),
    );
}

function wantedByItem(text: string): Wanted {
  const act = leadingAct(text);
  if (
    act &&
    /^(?:commit|push|pull_request)$/.test(act.act) &&
    /^(?:$|[.,]|and|it|to|the (?:change|branch|work)|changes)/.test(act.rest)
  )
    return { type: "git", act: act.act };
  const [object = ""] = text
    .replace(/^(?:add|write|update|extend) /i, "")
    .split(/ (?:for|to|that|covering|with|on|about|of|in)\b|\.$/);
  const group = asGroup(object);
  if (group) return { type: "files", group };
  const names = tokensOf(text).filter((token) => /^`[\w.-]+(?:\(\))?`$|^--\w|^[a-z]+(?:[A-Z]|_)\w+$/.test(token));
  return { type: "item", names: names.map((name) => name.replace(/[`()]/g, "")) };
}

/** What one item of a list or a plan asks for. Nothing, where it is not plainly a piece of work. */
export function itemAsks(whole: string, origin: Origin): Ask[] {
  const [first = ""] = sentencesOf(whole);
  const text = fromVerb(first);
  if (isConditional(whole) || tokensOf(text).length > LONGEST_ITEM) return [];
  const named = namedAsks(whole, origin);
  if (named.length > 0) return named;
  const isQuestion = first.endsWith("?") && text === first;
  const isStatement =
    /^(?:i|we|it|this|that|yes|yep|all|existing|run|test|make sure)\b/i.test(text) && !/\b(?:should|must)\b/.test(text);
  if (isQuestion || isStatement || isNegated(tokensOf(text).slice(0, 2).join(" ")) || TRACELESS_VERBS.has(verbOf(text)))
    return [];
  const terms = termsOf(text);
  const wanted = wantedByItem(text);
  // "Use short sentences" says how to do the work, and is no piece of it.
  const isManner = /^(?:use|prefer)$/.test(verbOf(text)) && wanted.type === "item" && wanted.names.length === 0;
  return terms.length > 0 && !isManner ? [{ text, origin, wanted, terms }] : [];
}

/** A step of the agent's own plan. Unlike a request, it counts even where it is only to look at something. */
export function stepAsks(text: string, origin: Origin): Ask[] {
  const asks = itemAsks(text, origin);
  const terms = termsOf(text.replace(/^\S+/, ""));
  const isCheck =
    /^(?:verify|check|test|run|confirm|review)$/.test(verbOf(text)) && terms.length > 1 && !isConditional(text);
  return asks.length === 0 && isCheck ? [{ text, origin, wanted: { type: "item", names: [] }, terms }] : asks;
}

/** The verb that a lead-in lends to a list of bare commands or paths. */
export function verbOfList(leadIn: string): string | undefined {
  if (isBackground(leadIn) || isNegated(leadIn) || isConditional(leadIn)) return undefined;
  if (asksToRun(leadIn) && !/\b(?:when|if|after) (?:i|we)\b|\b(?:i|we|can|to) run\b/i.test(leadIn)) return "Run";
  return /\bfiles to (?:change|update|edit|modify)\b|\b(?:update|change|edit) (?:these|the following) files/i.test(
    leadIn,
  )
    ? "Update"
    : undefined;
}

/** Whether a list holds things to do, as opposed to history, choices or the steps that show a bug. */
export function isTaskList(items: Line[]): boolean {
  const [first] = items;
  const leadIn = sentencesOf(first?.item?.list.leadIn ?? "").at(-1) ?? "";
  if (!first || isBackground(leadIn) || isBackground(first.heading) || isNegated(leadIn)) return false;
  if (introducesTasks(leadIn) || items.some(({ item }) => item?.box)) return true;
  return items.filter(({ text }) => isImperative(text)).length * 2 >= items.length;
}
