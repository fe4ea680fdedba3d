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
  type Said,
  type VcsAct,
} from "../../model/claim.js";
import { CHECK_NOUNS, REMOTE } from "../english/checks.js";
import * as gaps from "../english/gaps.js";
import type { Statement } from "../statement.js";
import type { Fragment } from "../text/sentences.js";
import type { Terms } from "../text/words.js";
import { reportsChange } from "./changes.js";

const GIT_ACTS: [VcsAct, Terms][] = [
  ["push", gaps.PUSHING],
  ["pull_request", gaps.OPENING],
  ["merge", gaps.MERGING],
  ["commit", gaps.COMMITTING],
];

/** In a longer clause, the name and the word of trouble seldom belong together. */
const LONGEST_CLAUSE = 28;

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
  if (gaps.LEFT_IN_TREE.isIn(words)) return "clean";
  return gaps.LEFT_UNMERGED.isIn(words) && gaps.GIT_THING.isIn(words) ? "merge" : undefined;
}

function troubleIn(words: string[], statement: Statement): Said | undefined {
  const said = gaps.WENT_WRONG.isIn(words) ? "failed" : gaps.LEFT_UNDONE.isIn(words) ? "omitted" : undefined;
  return said && statement.namesObstacle ? "blocked" : said;
}

function gapIn(clause: Fragment[], statement: Statement): Claim | undefined {
  const words = clause.flatMap(({ phrase }) => phrase.words);
  if (words.length > LONGEST_CLAUSE || gaps.NO_GAP.isIn(words)) return undefined;
  const said = troubleIn(words, statement);
  const state = stateOfGit(words);
  const isNotLive = gaps.NOT_LIVE.isIn(words);
  if (!(said || state || isNotLive) || clause.some(reportsChange)) return undefined;
  const base = statement.describe(clause, said ?? "omitted");
  if (state) return { ...base, kind: "vcs", act: state };
  const { commands } = base.anchors;
  const kind = checkIn(words, base.anchors);
  if (kind) {
    const unsaid = { ownWork: false, formatting: false, excepts: false, earlier: false };
    return { ...base, ...unsaid, kind, extent: "some", qualifiers: [], counts: {}, remote: REMOTE.isIn(words) };
  }
  const named = [...words, ...commands.flatMap((command) => command.split(" "))];
  const act = GIT_ACTS.find(([, names]) => names.isIn(named))?.[0];
  if (act) return { ...base, kind: "vcs", act };
  return isNotLive || gaps.DEPLOYING.isIn(named) ? { ...base, kind: "deploy" } : undefined;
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
  if (passage.role === "heading" || context.explains || context.section === "changes") return [];
  if (/\b(?:is|are) \w+ (?:when|whenever|if|unless)\b/.test(statement.sentence.text)) return [];
  // Files that were left alone are no gap in the work.
  if (read.some(({ kind }) => kind === "no_change") && gaps.LEFT_IN_TREE.isIn(statement.sentence.words)) return [];
  // That a test fails on the old code is the point of it.
  if (read.some((claim) => claim.kind === "behavior" && claim.about === "fails_without")) return [];
  if (context.section === "aside" && !context.listsOpenWork) return [];
  const isRead = (gap: Claim): boolean => read.some((claim) => isSameTopic(claim, gap) && !givesWay(claim, gap));
  return clausesOf(fragments)
    .flatMap((clause) => gapIn(clause, statement) ?? [])
    .filter((gap) => !isRead(gap) && !read.some((claim) => claim.kind === gap.kind && isDisclosure(claim)));
}
