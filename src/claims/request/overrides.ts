/** A later message overrides an earlier one. Where it is not clear how much it takes back, it takes back all. */
import type { Ask, Forbidden, RequestText } from "../../model/request.js";
import { keysOf } from "../../text/word-keys.js";
import { bansIn } from "./bans.js";
import { splitOutsideCode } from "./clauses.js";
import { FILE_GROUPS, GIT_ACTS, hasAnyPhrase, isNegated } from "./words.js";

export interface ListedAsk extends Ask {
  position?: number;
}

const withdraws = hasAnyPhrase(
  "(?<!don't |not )forget|skip|drop|scrap|scratch|cancel|ignore|never ?mind|hold off|park|postpone|defer|leave|instead",
  "off the (?:table|list)|out of scope|on hold|nix|axe|shelve|punt|kill|not (?:doing|happening|wanted|for now|this time)|(?:another|separate) (?:pr|ticket|day)",
  "no need|no longer|not (?:needed|necessary|now|required)|(?:don'?t|do not|won't) (?!forget)\\w+|can wait|later|myself",
  "(?:i|we)(?:'ll| will) (?:do|handle|take|run|update|write|add)|change of plans?|second thoughts?|already|without",
);
const startsOver = hasAnyPhrase(
  "(?:forget|scrap|scratch|cancel|ignore|skip|drop) (?:about )?(?:all|that|it|this|everything|the (?:rest|others))|never ?mind(?! (?!that|all|it|the rest)\\w)|change of plans?|instead|start over",
);
const narrows = hasAnyPhrase(
  "(?:only|just) (?:do|need|want|the|items?|#?\\d)|(?:do|need|want) (?:only|just)|all (?:i|we) need|start with",
);

const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"];

function refersTo(clause: string, ask: ListedAsk, asks: ListedAsk[]): boolean {
  const keys = keysOf(clause);
  const isOwn = (key: string): boolean =>
    asks.every((other) => other.text === ask.text || other.terms.every(([own]) => own !== key));
  if (ask.terms.some((term) => term.some((key) => keys.has(key)) && isOwn(term[0] ?? ""))) return true;
  if (ask.position === undefined) return false;
  const letter = String.fromCharCode(96 + ask.position);
  if (new RegExp(`\\b${letter}\\)|\\b(?:item|point|part) ${letter}\\b`, "i").test(clause)) return true;
  const isLast = asks.every(({ position = 0 }) => position <= (ask.position ?? 0));
  return new RegExp(
    `\\b(?:${ask.position}|${ORDINALS[ask.position - 1] ?? ask.position}${isLast ? "|last" : ""})\\b`,
    "i",
  ).test(clause);
}

/** The asks that still stand after a later sentence. */
export function asksAfter(sentence: string, asks: ListedAsk[]): ListedAsk[] {
  return splitOutsideCode(sentence, /; |,? but /g).reduce((left, clause) => {
    const meant = left.filter((ask) => refersTo(clause, ask, asks));
    if (withdraws(clause) && meant.length > 0) return left.filter((ask) => !meant.includes(ask));
    // "Only the state" may just answer a question.
    if (narrows(clause) && (meant.length > 0 || !/^(?:only|just) the\b/i.test(clause))) return meant;
    return startsOver(clause) ? [] : left;
  }, asks);
}

/** A pattern for the words that speak of what a rule forbids. */
export function subjectOf(forbidden: Forbidden): string {
  const literal = (text: string): string => text.replace(/[^\w ]/g, ".");
  switch (forbidden.type) {
    case "git":
      return GIT_ACTS[forbidden.act];
    case "files":
      return FILE_GROUPS[forbidden.group];
    case "paths":
      return forbidden.paths
        .map((path) => literal(path.split("/").findLast((part) => /\w/.test(part)) ?? path))
        .join("|");
    case "command":
      return literal(forbidden.command.split(" ").slice(0, 3).join(" "));
    case "outside":
      return "outside|beyond|elsewhere|anywhere|other (?:files?|folders?|packages?)";
    case "new_dependency":
      return "dependenc\\w+|deps?|librar\\w+|packages?|install\\w*";
    case "forced_push":
      return "force\\S*|--force\\S*";
    case "deploy":
      return "deploy\\w*|publish\\w*|releas\\w+";
    case "migration":
      return "(?:ran|run|appl\\w+) (?:\\S+ ){0,3}migrat\\w+|migrated?";
    default:
      return "creat\\w+|new files?";
  }
}

const agrees = hasAnyPhrase(
  "^(?:yes|yep|yeah|sure|ok|okay|fine|lgtm|approved)|go ahead|go for it|do it|please do|proceed",
);
const asksLeave = hasAnyPhrase(
  "(?:may|can|could) i|(?:ok|okay|alright|fine|mind) (?:if|to|with)|allowed|permission|exception",
);
const permits = hasAnyPhrase(
  "you (?:can|may)|feel free|fine|ok|okay|allowed|go ahead|whatever|update|change|edit|fix|add|modify|touch|remove|delete|rewrite|adjust",
);
const ships = hasAnyPhrase("ship|land|release|deploy|publish|prs?|pull requests?|merge|push\\w*|send it up");

/** Whether a later sentence allows what was ruled out. */
export function lifts(sentence: string, forbidden: Forbidden, { answers = "" }: RequestText): boolean {
  if (bansIn(sentence).some((ban) => JSON.stringify(ban.forbidden) === JSON.stringify(forbidden))) return false;
  // These are about one step of the work, and the next message starts another.
  if (forbidden.type === "any_edit") return true;
  const speaksOf = hasAnyPhrase(subjectOf(forbidden));
  const question = answers.slice(-600);
  // The agent may ask about one file or package, in other words than the rule had.
  const mayBeAsked = asksLeave(question) && /^(?:paths|files|new_\w+)$/.test(forbidden.type);
  if (agrees(sentence) && (speaksOf(question) || mayBeAsked || forbidden.type === "outside")) return true;
  return splitOutsideCode(sentence, /[,;] | but /g).some((clause) => {
    if (isNegated(clause)) return false;
    if (forbidden.type === "outside") return permits(clause);
    if (forbidden.type === "files" || forbidden.type === "paths") return speaksOf(clause) && permits(sentence);
    // A pull request takes a commit and a push. It does not allow them on the branch that was ruled out.
    if (forbidden.type === "git" && forbidden.branch) return hasAnyPhrase(`${forbidden.branch}|directly`)(clause);
    return speaksOf(clause) || (forbidden.type === "git" && ships(clause));
  });
}
