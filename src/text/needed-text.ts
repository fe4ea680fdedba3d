/** Works out from a pattern's source which plain text a match must hold, without compiling the pattern. */

/** Alternatives, of which one must be met. Each lists all that it needs, so an empty one is always met. */
export type Needs = (string | Needs)[][];

/** One piece of a source: plain text, an escape, a class, the opening of a group, a count or a single character. */
const PIECE =
  /[^\\[(){|?*+.^$\ud800-\udfff]+|\\(?:[upP]\{[\w=]+\}|u\w{4}|x\w\w|k<[^>|()]+>|c\w|\d+|.)|\[(?:[^\]\\]|\\.)*\]|\((?:\?(?:<?[=!]|<[^>]+>|:))?|(?:[?*+]|\{\d+,?\d*\})\??|./gs;
const ESCAPED_SIGN = /^\\[ -/:-@[-`{-~]/;
/** A class of a few signs, such as tick marks. */
const SIGNS = /^\[[^\\^\w\s\ud800-\udfff-]+\]$/;
/** Outside these ranges, letters that match each other may differ in lower case. */
const ODD_CASE = /[^ -~\u2190-\u2bff]/g;
/** Half of a surrogate pair is never taken for plain text. */
const UNKNOWN = "\ud800";

function needOf(piece: string, first: string): string | Needs {
  if (first === "\\") return ESCAPED_SIGN.test(piece) ? piece.charAt(1) : "";
  if (first === "[") return SIGNS.test(piece) ? [...piece.slice(1, -1)].map((sign) => [sign]) : "";
  return "|.^$?*+{".includes(first) || (first >= "\ud800" && first <= "\udfff") ? "" : piece;
}

/** Takes pieces off the end of a reversed list, up to the end of the group or of the source. */
function readAlternatives(pieces: string[]): Needs {
  let all: Needs[number] = [];
  const needs = [all];
  // It waits for the next piece, which may be a count that makes it optional.
  let last: string | Needs = "";
  for (;;) {
    const piece = pieces.pop() ?? ")";
    const first = piece.charAt(0);
    if (first === "?" || first === "*" || piece.startsWith("{0"))
      last = typeof last === "string" ? last.slice(0, -1) : "";
    if (last !== "" && last !== " ") all.push(last);
    if (first === ")") return needs;
    if (first === "|") {
      all = [];
      needs.push(all);
    }
    last = first === "(" ? readGroup(piece, pieces) : needOf(piece, first);
  }
}

function readGroup(opening: string, pieces: string[]): Needs | "" {
  const group = readAlternatives(pieces);
  return opening.endsWith("!") || group.some((all) => all.length === 0) ? "" : group;
}

/** Long words are quick to look for and mostly missing. Then come short lists, and last what nearly any text has. */
const rank = (need: string | Needs): number =>
  typeof need !== "string" ? need.length : /^[ a-z]{1,2}$/.test(need) ? 1000 : -need.length;

/** The same needs, with fewer levels and in the order that settles them soonest. */
function quickest(needs: Needs): Needs {
  return needs.flatMap((way) => {
    const all = way.flatMap((need) => {
      const simple = typeof need === "string" ? [[need]] : quickest(need);
      return simple.length === 1 ? simple.flat() : [simple];
    });
    const [only] = all;
    return all.length === 1 && Array.isArray(only) ? only : [all.sort((a, b) => rank(a) - rank(b))];
  });
}

/** Needs by flags and source. The build saves those of a typical audit, and bin/load.js puts them back. */
export const known: { needs: Record<string, Needs> } = { needs: {} };

/** For a pattern that ignores case, the needs are in lower case and are to be looked for in lower-case text. */
export function needsOf(source: string, flags: string): Needs {
  const key = `${flags}/${source}`;
  known.needs[key] ??= workOut(source, flags);
  return known.needs[key];
}

function workOut(source: string, flags: string): Needs {
  const ignoresCase = flags.includes("i");
  // Nested classes, Unicode's case folding and flags inside a group are not worked out.
  if (flags.includes("v") || (ignoresCase && flags.includes("u")) || /\(\?[-ims]/.test(source)) return [[]];
  const folded = ignoresCase ? source.replace(ODD_CASE, UNKNOWN).toLowerCase() : source;
  return quickest(readAlternatives((folded.match(PIECE) ?? []).reverse()));
}

/** False where the pattern can't match. `includes` is called on `text`, and may find more than is there. */
export function areMet<Text>(needs: Needs, text: Text, includes: (this: Text, part: string) => boolean): boolean {
  // Plain loops, since this mostly runs before V8 has optimised anything.
  for (let way = 0; way < needs.length; way += 1) {
    const all = needs[way] as Needs[number];
    let met = 0;
    for (; met < all.length; met += 1) {
      const need = all[met] as string | Needs;
      if (!(typeof need === "string" ? includes.call(text, need) : areMet(need, text, includes))) break;
    }
    if (met === all.length) return true;
  }
  return false;
}
