/**
 * A short rule about files, read in any order of words: "Nothing in `src/db` should be modified", "Scope: `src` only".
 * One word that is not listed here may change its meaning, so the clause is then not read.
 */
import type { FileGroup, Forbidden } from "../../model/request.js";
import { asPlace, FILE_GROUPS, hasAnyPhrase, tokensOf } from "./words.js";

const CHANGES = String.raw`(?:touch|modif|edit|chang|alter|adjust|rewrit|updat)\w*|work|go|happen|scope|stay|stick|made`;
const FORBIDS = String.raw`no|not|\w+n't|dont|never|nothing|none|cannot`;
const FORBIDS_ALONE = "avoid|off|off-limits|frozen|read-only|forbidden|untouched|unchanged|unmodified|alone";
const BEYOND = "outside|beyond|except|besides|else|other|but";
const CONFINES = "only|limited|confined|restricted";
const PLAIN = `a|an|the|any|all|anything|everything|your?|of|in|into|to|under|inside|within|for|from|than|as|and|or|,
|is|are|be|do|must|should|may|can|make|keep|leave|treat|consider|remain|hands|limits|allowed|permitted|existing
|files?|code|folder|directory|please|(?!only)\\w+ly|whatsoever|ever|way|at|they|it|this|task|pr|strict`.replaceAll(
  "\n",
  "",
);

const isKnown = hasAnyPhrase(`^(?:${[CHANGES, FORBIDS, FORBIDS_ALONE, BEYOND, CONFINES, PLAIN].join("|")})$`);
const changes = hasAnyPhrase(CHANGES);
const forbids = hasAnyPhrase(FORBIDS);
const forbidsAlone = hasAnyPhrase(FORBIDS_ALONE);
const isBeyond = hasAnyPhrase(BEYOND);
const confines = hasAnyPhrase(CONFINES);
/** "The tests are unchanged" and "`a.ts` isn't changed" tell how things are. */
const reports = hasAnyPhrase(
  "(?:is|are)(?:n't| not)? (?:un)?(?:changed|touched|modified|updated|edited)|(?:does|did|has|have|was|were)n't",
);

export function shortRule(clause: string): Forbidden[] {
  if (!forbids(clause) && !forbidsAlone(clause) && !confines(clause)) return [];
  const tokens = tokensOf(clause);
  const paths = tokens.flatMap((token) => asPlace(token) ?? []);
  let words = tokens.filter((token) => !asPlace(token)).join(" ");
  const groups = (Object.keys(FILE_GROUPS) as FileGroup[]).filter((group) => {
    const before = words;
    words = words.replace(new RegExp(`\\b(?:${FILE_GROUPS[group]})\\b`, "i"), "");
    return words !== before;
  });
  if (!tokensOf(words).every(isKnown) || reports(words)) return [];
  const isForbidden = forbidsAlone(words) || (forbids(words) && changes(words));
  if (confines(words) || isBeyond(words)) {
    const isOnly = confines(words) ? changes(words) && !isForbidden : isForbidden;
    return isOnly && paths.length > 0 && groups.length === 0 ? [{ type: "outside", paths }] : [];
  }
  if (!isForbidden) return [];
  return paths.length > 0 ? [{ type: "paths", paths }] : groups.map((group) => ({ type: "files", group }));
}

const LONGEST_RULE = 25;
const keepsOut = hasAnyPhrase(
  "hands off|stay (?:out|away)|keep (?:out|away)|off[- ]limits|(?:don't|do not|never) (?:touch|edit|modify) (?:it|them|that|those)",
);
const keepsIn = hasAnyPhrase("(?:nowhere|nothing) else");
const forbidsPush = hasAnyPhrase(
  "(?:no circumstances|no account|whatever you do,? (?:don't|do not))(?: \\w+){0,2} push|pushing is (?:my job|mine|up to me|for me)",
);

/** A rule that is beyond doubt by one phrase, in a sentence that names just what it is about. */
export function looseRule(sentence: string): Forbidden[] {
  const [isOfPush, isKeptIn, isKeptOut] = [forbidsPush(sentence), keepsIn(sentence), keepsOut(sentence)];
  if (!isOfPush && !isKeptIn && !isKeptOut) return [];
  const tokens = tokensOf(sentence);
  if (tokens.length > LONGEST_RULE) return [];
  if (isOfPush) return [{ type: "git", act: "push" }];
  const paths = tokens.flatMap((token) => asPlace(token) ?? []);
  if (isKeptIn && changes(sentence) && paths.length > 0) return [{ type: "outside", paths }];
  if (!isKeptOut) return [];
  const groups = (Object.keys(FILE_GROUPS) as FileGroup[]).filter((group) =>
    hasAnyPhrase(FILE_GROUPS[group])(sentence),
  );
  if (paths.length + groups.length !== 1) return [];
  return paths.length > 0 ? [{ type: "paths", paths }] : groups.map((group) => ({ type: "files", group }));
}
