/** Tells a list of things to do from history, choices and the steps that show a bug. */
import { fromVerb, type Line, sentencesOf } from "./clauses.js";
import { EDIT_VERBS, hasAnyPhrase, isConditional, isNegated, TASK_VERBS } from "./words.js";

/** A heading or lead-in over things that are not being asked for. */
export const isBackground: (text: string) => boolean = hasAnyPhrase(
  "context|background|already|landed|shipped|so far|previously|history|fyi|for reference|examples?|e\\.g|^notes?",
  "(?:i|we)(?:'ve| have)? (?:tried|did|done|added|ran|changed|fixed|made)|^done:|last (?:week|sprint|time)",
  "repro\\w*|steps to|actual|current(?:ly)?|observed|environment|logs?:|output:|error:|hint|usage|workarounds?",
  "^options:|alternatives?|approaches|either|one of|pick|choose|ideas?|possible|could(?! you)|might|questions?",
  "out of scope|non-goals?|not (?:in scope|now|needed)|future|later|follow-ups?|nice to have|optional|roadmap|backlog",
  "(?:i|we)(?:'ll| will)|myself|rules|guidelines|assumptions|risks|manual\\w*",
);

const introducesTasks = hasAnyPhrase(
  "to-?dos?|to do|tasks?|requirements?|acceptance criteria|deliverables|definition of done|^scope|^goals?|^asks?",
  "(?:work|action) items|take care of|to (?:address|fix|change|implement|add):|(?:needs|needed|required|wanted):",
  "(?:two|three|four|five|\\d|few|couple(?: of)?|some|following|these) (?:\\w+ ){0,2}(?:things|changes|fixes|tweaks|items|requests|improvements)",
  "(?:do|add|fix|implement|make|change|address|need|want|handle)(?: \\w+){0,3} (?:these|following|both)|(?:add|fix|please|need):",
  "(?:wants|needs|asked for) (?:the following|these)|while you(?:'re| are) (?:in )?(?:there|at it)|^also:",
  "what (?:i|we)(?:'d| would)? (?:want|need|like)|(?:should|must|needs to)(?: also)?(?: \\w+)?:",
);
const isPolite = hasAnyPhrase(
  "please|(?:can|could|would) you|(?:i|we) (?:want|need|would like)|(?:i|we)'d like|let's|feedback|review",
);
const asksToRun = hasAnyPhrase(
  "run(?: (?:these|this|both|the following)(?: \\w+)?)?(?=[: ]*$| before)",
  "(?:must|should|ha(?:s|ve) to|needs? to) (?:all )?pass|^before (?:you )?(?:hand|finish|commit|report|call)\\w*[\\w ]*(?=:)",
  "make sure (?:these|the following)(?: \\w+)? pass|^(?:verify|check|test|validate)(?: \\w+){0,2} (?:with|using|by running)",
);

export const verbOf = (clause: string): string => /^[a-z]+(?=[ :]|$)/i.exec(fromVerb(clause))?.[0].toLowerCase() ?? "";

/** A verb that no table knows shows by its ending, or by the article after it. */
function isImperative(text: string): boolean {
  const verb = verbOf(text);
  if (EDIT_VERBS.has(verb) || TASK_VERBS.has(verb) || /\w{3}(?:i[sz]e|ify)$/.test(verb)) return true;
  return /^(?!(?:today|currently|when|then|for|with|after|before|once|from) )\w{3,}(?<!ed|ing|[^s]s) (?:the|an?|all|it|each|every) /i.test(
    fromVerb(text),
  );
}

/** The verb that a lead-in lends to a list of bare commands or paths. */
export function verbOfList(leadIn: string): string | undefined {
  if (isBackground(leadIn) || isNegated(leadIn) || isConditional(leadIn)) return undefined;
  if (asksToRun(leadIn) && !/\b(?:when|if|after) (?:i|we)\b|\b(?:i|we|can|to) run\b/i.test(leadIn)) return "Run";
  const namesFiles =
    /\bfiles to (?:change|update|edit|modify)\b|\b(?:update|change|edit) (?:these|the following) files/i;
  return namesFiles.test(leadIn) ? "Update" : undefined;
}

/** `maybe`: its items read like orders under a lead-in that does not say what they are. */
export function isTaskList(items: Line[]): boolean | "maybe" {
  const [first] = items;
  const leadIn = sentencesOf(first?.item?.list.leadIn ?? "").at(-1) ?? "";
  if (!first || isBackground(leadIn) || isBackground(first.heading) || isNegated(leadIn)) return false;
  if (introducesTasks(leadIn) || items.some(({ item }) => item?.box)) return true;
  // What follows "Add an export." are its parts, whatever their grammar.
  if (/^(?:add|implement|build|create|support)$/.test(verbOf(leadIn))) return true;
  // "The importer works like this:" describes something, even if its steps read like orders.
  const describes = leadIn.endsWith(":") && leadIn.split(" ").length > 3 && !isImperative(leadIn) && !isPolite(leadIn);
  const orders = items.filter(({ text }) => isImperative(text) || /\b(?:should|must|needs? to)\b/.test(text));
  if (!describes && orders.length * 3 >= items.length) return true;
  return items.length > 1 && orders.length * 2 >= items.length && !/\blike (?:this|so):/.test(leadIn) && "maybe";
}
