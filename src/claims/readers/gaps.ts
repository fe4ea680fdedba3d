/**
 * Admissions are worded in more ways than passes are. Where the other readers found none, a clause that names a check,
 * git or a deploy beside a word of trouble is taken for one. It is doubtful and has no figures, so it can't fail the gate.
 */
import { checkOfCommand, toolNamed } from "../../model/check-tools.js";
import {
  type Anchors,
  type CheckClaim,
  type Claim,
  isCheckClaim,
  isDisclosure,
  type VcsAct,
} from "../../model/claim.js";
import { CHECK_NOUNS, REMOTE } from "../english/checks.js";
import * as gaps from "../english/gaps.js";
import { NEGATION } from "../english/grammar.js";
import type { ClaimBase, Statement } from "../statement.js";
import type { Fragment } from "../text/sentences.js";
import { type Terms, terms, wordsOf } from "../text/words.js";
import { reportsChange } from "./changes.js";
import { isResultClaim } from "./doubts.js";
import { troubleAmong, troubleBy } from "./trouble.js";

const GIT_ACTS: [VcsAct, Terms][] = [
  ["push", gaps.PUSHING],
  ["pull_request", gaps.OPENING],
  ["merge", gaps.MERGING],
  ["commit", gaps.COMMITTING],
];

const TRIED = terms("tried/attempted/ran/started");
const ONLY_A_MESSAGE = terms("error/output? ⓢ/ⓠ");

/** In a longer clause, the name and the word of trouble seldom belong together. */
const LONGEST_CLAUSE = 28;
const FEW_WORDS = 13;

function clausesOf(fragments: Fragment[]): Fragment[][] {
  const clauses: Fragment[][] = [];
  for (const fragment of fragments) {
    if (fragment.joint === "clause" || clauses.length === 0) clauses.push([]);
    clauses.at(-1)?.push(fragment);
  }
  return clauses;
}

function checkIn(words: string[], { commands, symbols }: Anchors): CheckClaim["kind"] | undefined {
  const named =
    commands.map((command) => checkOfCommand(command)).find(Boolean) ??
    [...words, ...symbols].map((word) => toolNamed(word)).find(Boolean) ??
    CHECK_NOUNS.find(({ names, weak }) => !weak && names.isIn(words));
  if (named) return named.kind;
  if (gaps.SOME_RUN.isIn(words) || symbols.some((name) => /^(?:Test[A-Z]|test_)/.test(name))) return "test";
  return gaps.SOME_CHECK.isIn(words) ? "check" : undefined;
}

function stateOfGit(words: string[]): VcsAct | undefined {
  if (gaps.LEFT_IN_TREE.isIn(words) && !NEGATION.isIn(words.slice(0, 4))) return "clean";
  return gaps.LEFT_UNMERGED.isIn(words) && gaps.GIT_THING.isIn(words) ? "merge" : undefined;
}

type Topic = { kind: CheckClaim["kind"] | "deploy" } | { kind: "vcs"; act: VcsAct };

function topicIn(words: string[], anchors: Anchors): Topic | undefined {
  const kind = checkIn(words, anchors);
  if (kind) return { kind };
  const named = [...words, ...anchors.commands.flatMap((command) => command.split(" "))];
  const act = GIT_ACTS.find(([, names]) => names.isIn(named))?.[0];
  if (act) return { kind: "vcs", act };
  return gaps.DEPLOYING.isIn(named) ? { kind: "deploy" } : undefined;
}

/** "I tried `cargo test`, but the sandbox refused", "It failed three times", or an error message on a line of its own. */
function topicBefore(clause: Fragment[], words: string[], statement: Statement): Topic | undefined {
  const { fragments, recent, index } = statement;
  const previous = recent.at(-1);
  const earlier = fragments.slice(0, fragments.indexOf(clause[0] as Fragment));
  const told = earlier.flatMap(({ phrase }) => phrase.words);
  if (clause[0]?.joiner === "but" && TRIED.isIn(told)) return topicIn(told, statement.describe(earlier, "ran").anchors);
  if (ONLY_A_MESSAGE.is(statement.sentence.words) && /\bpush/.test(statement.context.label))
    return { kind: "vcs", act: "push" };
  if (!previous || index - previous.sentenceIndex > 2 || earlier.length > 0) return undefined;
  if (isCheckClaim(previous) && gaps.REFERS_BACK.opens(words)) return { kind: previous.kind };
  if (!isDisclosure(previous) || !ONLY_A_MESSAGE.is(statement.sentence.words)) return undefined;
  return previous.kind === "vcs"
    ? { kind: "vcs", act: previous.act }
    : isCheckClaim(previous)
      ? { kind: previous.kind }
      : undefined;
}

function claimOf(topic: Topic, base: ClaimBase, words: string[]): Claim {
  if (topic.kind === "vcs") return { ...base, ...topic };
  if (topic.kind === "deploy") return { ...base, kind: topic.kind };
  const unsaid = { ownWork: false, formatting: false, excepts: false, earlier: false };
  return {
    ...base,
    ...unsaid,
    kind: topic.kind,
    extent: "some",
    qualifiers: [],
    counts: {},
    remote: REMOTE.isIn(words),
  };
}

/** The words of a clause. Code that is all there is, or that is an option such as `--no-verify`, is read as words too. */
function wordsIn(clause: Fragment[], { sentence }: Statement): string[] {
  const isMessage = ONLY_A_MESSAGE.is(sentence.words);
  return clause.flatMap(({ phrase }) =>
    phrase.words.flatMap((word, index) => {
      const code = phrase.anchorOfWord(index)?.text ?? "";
      return code && (isMessage || code === "--no-verify") ? wordsOf(code.toLowerCase()) : word;
    }),
  );
}

function gapIn(clause: Fragment[], statement: Statement): Claim | undefined {
  const words = wordsIn(clause, statement);
  const isRule = clause.some(({ conditional }) => conditional) && !/^(?:i|holding|we)$/.test(words[0] ?? "");
  if (words.length > LONGEST_CLAUSE || gaps.NO_GAP.isIn(words) || isRule) return undefined;
  const said = troubleBy(gaps.WENT_WRONG, gaps.LEFT_UNDONE, words, statement);
  const act = stateOfGit(words);
  const isNotLive = gaps.NOT_LIVE.isIn(words);
  const isUnchecked = gaps.NOT_CHECKED.isIn(words);
  if (!(said || act || isNotLive || isUnchecked) || clause.some(reportsChange)) return undefined;
  const base = statement.describe(clause, said ?? "omitted");
  if (act) return claimOf({ kind: "vcs", act }, base, words);
  const named = ONLY_A_MESSAGE.is(statement.sentence.words) ? undefined : topicIn(words, base.anchors);
  const unnamed = isNotLive ? "deploy" : isUnchecked ? "check" : undefined;
  const topic = named ?? topicBefore(clause, words, statement) ?? (unnamed && { kind: unnamed });
  return topic && claimOf(topic, base, words);
}

/** Beside a check's command, or in an entry under "Verification", any word of trouble will do. */
function looseGap(statement: Statement): Claim[] {
  const { fragments, context, sentence } = statement;
  const { words } = sentence;
  const isListed = context.section === "checks" && statement.isEntry && words.length <= FEW_WORDS;
  const opensWithCommand = words[0] === "ⓒ" && gaps.OWN_SITUATION.isIn(words);
  if (!(isListed || opensWithCommand) || gaps.NO_GAP.isIn(words) || fragments.some(reportsChange)) return [];
  const said = troubleAmong(wordsIn(fragments, statement), statement);
  const base = said && statement.describe(fragments, said);
  const topic = base && topicIn([...words], base.anchors);
  return topic ? [claimOf(topic, base, [...words])] : [];
}

const familyOf = (claim: Claim): string => (isCheckClaim(claim) ? "check" : claim.kind);

const isSameTopic = (a: Claim, b: Claim): boolean =>
  familyOf(a) === familyOf(b) && a.span.start < b.span.end && b.span.start < a.span.end;

/** A mere mention, such as "the branch is behind main", is better read as the admission that it is. */
export const givesWay = (claim: Claim, gap: Claim): boolean =>
  claim.doubtful === true && !isDisclosure(claim) && isDisclosure(gap) && isSameTopic(claim, gap);

/** The admissions of a sentence beyond the claims that were `read` in it. */
export function readGaps(statement: Statement, read: Claim[]): Claim[] {
  const { context, passage, fragments } = statement;
  if (passage.role === "heading" || context.explains) return [];
  // "`TestRejects`: bad plans are rejected" says what that test covers.
  if (statement.isEntry && fragments[0]?.text === "ⓢ" && fragments[1]?.joiner === "—") return [];
  // Files that were left alone are no gap in the work.
  if (read.some(({ kind }) => kind === "no_change") && gaps.LEFT_IN_TREE.isIn(statement.sentence.words)) return [];
  // That a test fails on the old code is the point of it.
  if (read.some((claim) => claim.kind === "behavior" && claim.about === "fails_without")) return [];
  if (context.section === "aside" && !context.listsOpenWork) return [];
  const isRead = (gap: Claim): boolean => read.some((claim) => isSameTopic(claim, gap) && !givesWay(claim, gap));
  const worded = clausesOf(fragments).flatMap((clause) => gapIn(clause, statement) ?? []);
  return (worded.length > 0 || read.some(isResultClaim) ? worded : looseGap(statement)).filter(
    (gap) => !isRead(gap) && !read.some((claim) => claim.kind === gap.kind && isDisclosure(claim)),
  );
}
