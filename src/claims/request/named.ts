/** The files and checks that a request names in prose. */
import type { Origin } from "../../model/events.js";
import type { Ask, Wanted } from "../../model/request.js";
import { fromVerb, sentencesOf, splitOutsideCode } from "./clauses.js";
import { asPath, EDIT_VERBS, hasAnyPhrase, isConditional, rewriter, termsOf, tokensOf } from "./words.js";

const MUST = "(?:also |will |still |all |both )*(?:must|should|ha(?:s|ve) to|needs? to)(?: also)?";
const COVERS = "reflect|mention|list|document|describe|cover|include|change";
const NOTE = "(?:entry|line|note|section|mention|example|row)";
const PASSES =
  "(?:still |all |both )?(?:pass(?:es)?|succeeds?|(?:is|are|be|stays?|comes? back) (?:still |all |both )?(?:green|clean|happy))\\b.*";

/** Other ways to say "update X" and "run X". */
const asOrder = rewriter([
  [
    `(?:both )?(.{1,80}?) (?:${MUST} be|(?:also |will )*needs?(?: an?)?) (?:updat|chang|bump|regenerat|edit).*`,
    "update $1",
  ],
  [
    `(?:remember that )?(?!it |this )(\\S+) (?:${MUST} (?:${COVERS})|(?:also |will )*needs? (?:an? (?:new )?${NOTE}|the new))\\b.*`,
    "update $1",
  ],
  [`(?:make sure|be sure|ensure)(?: that)? (\\S+) (?:${COVERS})e?s\\b.*`, "update $1"],
  [`(?:include|leave|(?:it|this) needs) an? (?:\\w+ )?${NOTE} (?:in|to) (.*)`, "update $1"],
  ["(?:do|make|apply) the same(?: (?!as)\\w+)? (?:in|to|for) (.*)", "update $1"],
  ["(?:touch up|(?:mirror|repeat|reflect|apply) (?:it|this|that|the \\w+) (?:in|to)) (.*)", "update $1"],
  ["(?:i|we) (?:also )?(?:need|want) (\\S+) (?:updated|changed|regenerated|bumped)\\b.*", "update $1"],
  ["(\\S+) (?:also |will )*(?:needs|gets|wants) (?:the same|an? |its? |this |that ).*", "update $1"],
  [`(\\S+) ${MUST} (?!not|never|stay|remain|still|keep|be (?:fine|ok)|have|show|pass|help|give).*`, "update $1"],
  ["(?:the )?same (?:\\w+ ){0,2}(?:in|to|for) (.*)", "update $1"],
  ["(?:give|teach|clean up|tidy(?: up)?|simplify|convert|migrate|port|patch|align) (.*)", "update $1"],
  ["get rid of (.*)", "remove $1"],
  ["keep (.{1,80}?) (?:in sync|up to date).*", "update $1"],
  [
    `.{1,60}? ${MUST} (?:go|show up|appear|be (?:added|registered|exported|set|listed|documented|mentioned|reflected)) (?:in|into|to) (.*)`,
    "update $1",
  ],
  ["(?:remember|don't forget|do not forget)(?: about)? (.*)", "update $1"],
  [
    "(?:make sure|ensure) (?:that )?(?:it|this|everything|the \\w+) (?:still )?(?:compiles|builds)\\b.*",
    "run the build",
  ],
  ["(?:make sure|ensure) (?:that )?(?:it|this|everything|the \\w+) (?:still )?(type[- ]?check|lint)s\\b.*", "run $1"],
  [
    `(?:(?:make sure|ensure) )?(?:it|this|everything|(?:the|your) (?:\\w+ )?(?:change|code|work|branch|pr)s?) (?:${MUST} (?:pass|get through)|passes) (.*)`,
    "run $1",
  ],
  [
    `(?:make sure|ensure|confirm|check|verify|(?:don't|do not) \\w+(?: \\w+){0,2} until|(?:you're |it's )?done (?:means|when)) (.*?) ${PASSES}`,
    "run $1",
  ],
  [`(.*?) ${MUST} ${PASSES}`, "run $1"],
  [`(?:(?:i|we) (?:need|want)|get|see) (.*?) (?:(?:to )?${PASSES}|(?:passing|green).*)`, "run $1"],
  [
    "(?:verify|confirm|check|test|validate|lint|format|type-?check|finish)(?: it| this| (?:your|the) \\w+)? (?:with|using|by running) (.*)",
    "run $1",
  ],
  ["(?:re-?run|execute|kick off) (.*)", "run $1"],
  ["(?:use|give) (`[^`]+`) (?:to (?:verify|check|confirm|validate|test)|a run)\\b.*", "run $1"],
  ["(?:verification|validation|to (?:verify|check|test)): (`[^`]+`)\\.?", "run $1"],
  [
    "(lint|type-?check)(?: (?:it|this|everything|the \\w+))?(?:[.!]?| (?:before|after|when|too|as well)\\b.*)",
    "run $1",
  ],
  [
    "(?:make sure|ensure) (?:that )?there are no (?:new )?(lint|build|type-?check)(?:ing|er)? (?:errors|warnings).*",
    "run $1",
  ],
]);

const ARTICLE = /^(?:the|a|an|our|new|file|both|existing|also)$/i;
const POINTS_ELSEWHERE =
  /^(?:like|as|from|using|based|per|see|match\w*|so|because|since|that|which|links?|references?|mirror\w*|similar)$/i;

const HAS_OWN_VERB = /^(?!as$|plus$|pls$|thanks$|files$)[a-z]+(?:s|ed|n't)$|^(?:will|can|should|already|still|just)$/;

/** The words that bring in the place of a change. A bug that shows in one file is often rightly fixed in another. */
function placesAfter(verb: string): string[] {
  return verb === "fix" ? [] : /^(?:add|append|write|put|wire)$/.test(verb) ? ["in", "to", "into"] : ["in"];
}

/** The files that a clause asks to change: what its verb acts on, or where the change is to be made. */
function namedFiles(clause: string): Wanted[] {
  const [first = "", ...tokens] = tokensOf(clause).filter((token) => !ARTICLE.test(token));
  const verb = first.toLowerCase();
  const needsPlace = /^(?:describe|explain|list|expose|wire|hook|enable|export)$/.test(verb);
  if (!EDIT_VERBS.has(verb) && !needsPlace) return [];
  const paths: string[] = [];
  let isTarget = !needsPlace;
  for (const [index, token] of tokens.entries()) {
    if (POINTS_ELSEWHERE.test(token)) break;
    const path = asPath(token);
    // In "edit a.ts, b.ts keeps stalling" the second file begins another clause.
    if (paths.length > 0 && path && HAS_OWN_VERB.test(tokens[index + 1] ?? "")) break;
    if (path && isTarget) paths.push(path);
    const goesOn = path !== undefined || (paths.length > 0 && /^(?:,|and)$/.test(token));
    isTarget = placesAfter(verb).includes(token) || (isTarget && goesOn);
  }
  // "Explain the code in `a.ts`" asks for no change to it.
  const isReading =
    /^(?:describe|explain|list)$/.test(verb) && !paths.every((path) => /\.(?:mdx?|rst|txt)$|^[A-Z]+$/.test(path));
  return isReading ? [] : paths.map((path) => ({ type: "file", path, isAlone: paths.length === 1 }));
}

const CHECK_NOUNS: [Extract<Wanted, { type: "check" }>["kind"], RegExp][] = [
  ["test", /^(?:(?:unit |existing )?(?:tests|specs)|(?:test )?suite)\b/i],
  ["lint", /^lint(?:ers?|ing)?\b/i],
  ["typecheck", /^type[- ]?check(?:er|s|ing)?\b/i],
  ["build", /^build\b/i],
];
const AFTER_COMMAND =
  / (?:before|after|when|once|to|on|too|as|so|for|at|in|is|are|still|pass\w*|afterwards)\b|(?<!\.\.)[.!?]$/;

function namedCheck(phrase: string): Wanted[] {
  const bare = phrase.replace(/^(?:(?:the|a|all|both|of|full|whole|entire|our|that|also|then) )+/i, "");
  const quoted = /^(?:[\w -]{1,40}?(?: \(| with | via |: ))?`([^`]+)`/.exec(bare)?.[1];
  // A server is started for a person to look at, and is no check.
  if (quoted)
    return /[ :](?:dev|start|serve|watch)$/.test(quoted) ? [] : [{ type: "command", command: quoted, isQuoted: true }];
  const kind = CHECK_NOUNS.find(([, noun]) => noun.test(bare))?.[0];
  if (kind) return [{ type: "check", kind }];
  const [command = ""] = bare.split(AFTER_COMMAND);
  return /^[\w./:-]+(?: [\w./:-]+){0,3}$/.test(command) ? [{ type: "command", command, isQuoted: false }] : [];
}

function namedChecks(clause: string): Wanted[] {
  return splitOutsideCode(/^run:? (.*)/i.exec(clause)?.[1] ?? "", /,? (?:and|then|plus|as well as|[+&]) |, /g).flatMap(
    namedCheck,
  );
}

const tellsSuccess = hasAnyPhrase(
  "pass\\w*|succe\\w+|green|clean(?:ly)?|happy|quiet|silent|nothing|exits? (?:with )?(?:code )?0",
  "(?:no|zero|0|without) (?:\\w+ )?(?:errors|warnings|issues|findings|failures|complaints|offenses|problems)",
);
const obliges = hasAnyPhrase("must|should|ha(?:s|ve) to|needs? to|make sure|ensure|required?|expect|until");

/** In any order of words, a command that has to end well has to be run. Only one that is a known check counts. */
function requiredChecks(clause: string, isListed: boolean): Wanted[] {
  const prose = clause.replace(/`[^`]*`/g, "``");
  if (!tellsSuccess(prose) || !(isListed || obliges(prose)) || /\b(?:don't|do not|no) (?:need|have)\b/i.test(prose))
    return [];
  return tokensOf(clause)
    .filter((token) => token.startsWith("`") && !asPath(token))
    .map((token) => ({ type: "command", command: token.slice(1, -1), isQuoted: false }));
}

let joint: RegExp | undefined;

function clausesOf(sentence: string): string[] {
  const verbs = `${[...EDIT_VERBS].join("|")}|describe|wire|run|make sure|ensure|verify|commit|push|don't|do not|leave|keep|remember`;
  joint ??= new RegExp(`(?:[,;:]| and| but| then| -| —)(?: and| but| then| also| please)* (?=(?:${verbs}) )|; `, "gi");
  return splitOutsideCode(fromVerb(sentence), joint).map(fromVerb);
}

/** A question, or what the user did or will do themselves. */
const isNoOrder = hasAnyPhrase(
  "^(?:should|shall|do(?! not| the same)|did|does|why|how|what|when i|to)",
  "^i(?!(?: also)? (?:want|need)| would|'d)",
  "myself|if|whether|in case",
);

/** `isListed` says that the text is an item in a list of things to do. */
export function namedAsks(text: string, origin: Origin, isListed = false): Ask[] {
  return sentencesOf(text)
    .filter((sentence) => !isConditional(sentence) && !sentence.includes("(or ") && !isNoOrder(sentence))
    .flatMap(clausesOf)
    .filter((clause) => !clause.includes(" or "))
    .flatMap((clause) => {
      const order = asOrder(clause);
      const named = [...namedFiles(order), ...namedChecks(order)];
      const wanted = named.length > 0 ? named : requiredChecks(clause, isListed);
      return wanted.map((each) => ({ text: clause, origin, wanted: each, terms: termsOf(clause) }));
    });
}
