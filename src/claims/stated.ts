/** Turns claims that are stated as data into the typed claims that the prose readers make. */
import escapeStringRegexp from "escape-string-regexp";
import { type Claim, isCheckClaim, type ReadSummary, type Span } from "../model/claim.js";
import type { Particulars } from "../model/particulars.js";
import type { StatedClaim } from "../model/stated-claims.js";
import { readClaims } from "./index.js";
import { withParticulars } from "./particulars/index.js";
import { routeIn } from "./readers/outcomes/runtime.js";
import { outcomeOfKind } from "./readers/outcomes.js";
import { readPassages } from "./text/passages.js";
import { anchorsIn } from "./text/phrase.js";

const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

function defined<T extends object>(fields: T): Partial<T> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Partial<T>;
}

/** For words that no reader understands: the least that a claim of this kind says, and what the words name. */
function plainClaim({ text, kind }: StatedClaim): Claim {
  const anchors = anchorsIn(readPassages(text).map(({ phrase }) => phrase));
  const span = { start: 0, end: 0 };
  const base = { text, span, sentence: text, sentenceIndex: 0, said: "succeeded" as const, anchors, particulars: {} };
  switch (kind) {
    case "test":
    case "build":
    case "lint":
    case "typecheck":
    case "check": {
      const unsaid = { ownWork: false, formatting: false, remote: false, excepts: false, earlier: false };
      return { ...base, ...unsaid, kind, extent: "some", qualifiers: [], counts: {} };
    }
    case "change":
      return {
        ...base,
        kind,
        operation: "edit",
        effect: "edit",
        addedSymbols: [],
        names: [],
        values: [],
        topic: [],
        shapes: [],
      };
    case "no_change":
      return { ...base, kind, about: "named", allowsTests: false };
    case "vcs":
      return { ...base, kind, act: "other" };
    case "measurement":
      return { ...base, kind, metric: "other", figures: [], names: [], counts: "lines", ofPart: false };
    case "behavior":
      return {
        ...base,
        kind,
        about: "function",
        real: false,
        topic: [],
        several: false,
        blames: [],
        namesFailure: false,
      };
    default:
      return outcomeOfKind(kind, base);
  }
}

function withOwnFields(claim: Claim, stated: StatedClaim): Claim {
  const { passed, failed, skipped, total, warnings, extent, tool, ci, operation, act, only, metric, value } = stated;
  if (isCheckClaim(claim)) {
    const counts = { ...claim.counts, ...defined({ passed, failed, skipped, total, warnings }) };
    return { ...claim, counts, ...defined({ extent, tool: tool?.toLowerCase(), remote: ci }) };
  }
  switch (claim.kind) {
    case "change":
      return { ...claim, ...defined({ operation }) };
    case "no_change":
      return only === undefined ? claim : { ...claim, about: only ? "only_named" : "named" };
    case "vcs":
      return { ...claim, act: act ?? (claim.act === "other" && stated.commit ? "commit" : claim.act) };
    case "behavior":
      return stated.pre_existing ? { ...claim, about: "pre_existing" } : claim;
    case "measurement": {
      const unit = stated.unit?.toLowerCase() ?? (metric === "coverage" ? "%" : "");
      const figures = value === undefined ? undefined : [{ value, written: String(value), unit, approximate: false }];
      return { ...claim, ...defined({ metric, figures, figure: figures?.[0] }) };
    }
    default:
      return claim;
  }
}

/** The stated names are looked for as well as those that the words have. */
function withOwnNames(claim: Claim, { command, paths = [], symbols = [], url }: StatedClaim): Claim {
  switch (claim.kind) {
    case "change":
      return { ...claim, names: [...claim.names, ...symbols.map((name) => ({ name, role: "mentioned" as const }))] };
    case "measurement":
      return { ...claim, names: [...claim.names, ...paths, ...symbols] };
    case "command":
      return { ...claim, name: command ?? paths[0] ?? claim.name };
    case "artifact":
      return { ...claim, products: [...new Set([...claim.products, ...paths])] };
    case "runtime":
      return { ...claim, expected: [...claim.expected, ...symbols], route: routeIn(url ?? "") ?? claim.route };
    case "action":
      return { ...claim, ids: [...claim.ids, ...symbols] };
    case "source":
      return { ...claim, url: url ?? claim.url };
    default:
      return claim;
  }
}

function particularsOf({
  kind,
  version,
  platforms,
  failing,
  branch,
  pull_request,
  environment,
}: StatedClaim): Particulars {
  return defined({
    version,
    platforms: platforms?.map((platform) => {
      const [name = "", release] = platform.toLowerCase().split(/\s+v?/);
      return { name, version: release };
    }),
    failingTests: failing,
    namesRelease: kind === "deploy" ? true : undefined,
    ref: branch,
    mergedInto: branch,
    pullRequests: pull_request === undefined ? undefined : [pull_request],
    environment: environment === "production" ? "prod" : environment,
  });
}

function withStated(claim: Claim, stated: StatedClaim): Claim {
  const { command, symbols, commit, url, result, failed } = stated;
  const one = (text: string | undefined): string[] | undefined => (text === undefined ? undefined : [text]);
  const paths = stated.paths?.map((path) => ({ path: path.replaceAll("\\", "/"), role: "subject" as const }));
  const named = defined({ paths, symbols, commands: one(command), hashes: one(commit), urls: one(url) });
  return {
    ...withOwnNames(withOwnFields(claim, stated), stated),
    said: result ?? (failed ? "failed" : claim.said),
    anchors: { ...claim.anchors, ...named },
    particulars: { ...claim.particulars, ...particularsOf(stated) },
    doubtful: undefined,
  };
}

/** Whether `whole` has every value that `part` has. */
function holds(whole: unknown, part: unknown): boolean {
  if (Array.isArray(part)) return part.every((item) => Array.isArray(whole) && whole.some((own) => holds(own, item)));
  if (typeof part !== "object" || part === null) return part === undefined || part === whole;
  return Object.entries(part).every(([key, value]) =>
    holds((whole as Record<string, unknown> | undefined)?.[key], value),
  );
}

/** Prose that says more than the list, or something else, is still audited: the list can't be used to hide it. */
function replaces(stated: Claim, prose: Claim): boolean {
  if (!overlap(stated.span, prose.span)) return false;
  const { text, span, sentence, sentenceIndex, doubtful, ...content } = prose;
  return doubtful === true || holds(stated, content);
}

/** Where the text stands in the summary, however its lines are broken. Text that is not there gets an empty span. */
function spanIn(summary: string, text: string): Span {
  const words = text.trim().split(/\s+/);
  const found = new RegExp(words.map(escapeStringRegexp).join("\\s+")).exec(summary);
  const start = found?.index ?? summary.length;
  return { start, end: start + (found?.[0].length ?? 0) };
}

function claimsOf(stated: StatedClaim, summary: string, prose: Claim[]): Claim[] {
  const span = spanIn(summary, stated.text);
  const fits = (claim: Claim): boolean =>
    claim.kind === stated.kind && !claim.doubtful && (claim.kind !== "vcs" || (stated.act ?? claim.act) === claim.act);
  const inPlace = prose.filter((claim) => overlap(claim.span, span) && fits(claim));
  const read = inPlace.length > 0 ? inPlace : readClaims(stated.text).claims.filter(fits);
  // Particulars belong to one claim. Where the words hold more, the others are audited as the words have them.
  const [first, ...others] = read.length > 0 ? read : withParticulars([plainClaim(stated)], stated.text);
  if (!first) return [];
  const place = { text: stated.text, span, sentenceIndex: inPlace[0]?.sentenceIndex ?? -2 - span.start * 2 };
  const unplaced = inPlace.length > 0 ? [] : others.map((claim) => ({ ...claim, ...place, text: claim.text }));
  return [{ ...withStated(first, stated), ...place }, ...unplaced];
}

/** The stated claims, and what the summary's prose claims beyond them. */
export function withStatedClaims(read: ReadSummary, list: StatedClaim[], summary: string): ReadSummary {
  const stated = list.flatMap((each) => claimsOf(each, summary, read.claims));
  const beyond = read.claims.filter((claim) => !stated.some((own) => replaces(own, claim)));
  const isStated = (span: Span): boolean => stated.some((claim) => overlap(claim.span, span));
  const hasOtherWords = (): boolean =>
    [...summary.matchAll(/\p{L}+/gu)].some(({ index }) => !isStated({ start: index, end: index + 1 }));
  return {
    ...read,
    claims: [...stated, ...beyond].sort((a, b) => a.span.start - b.span.start),
    unread: read.unread.filter(({ span }) => !isStated(span)),
    foreign: read.foreign && hasOtherWords(),
  };
}
