/** The names, figures and modes that a claim states on the way, whatever its kind. */
import type { Claim } from "../../model/claim.js";
import type { Mode, NamedParticulars } from "../../model/particulars.js";

const MODES: [Mode, RegExp][] = [
  ["draft", /\b(?:as an? draft|draft (?:pr|pull request|mr))\b/i],
  ["squash", /\bsquash/i],
  ["strict", /\bstrict mode\b/i],
  ["release", /\brelease (?:build|mode|profile|configuration)\b/i],
  ["all_features", /\ball features\b/i],
];

/** Past one of these, the words give a reason, a contrast or a plan. */
const TURNS_AWAY =
  /[;(—–]|\. |\b(?:but|so|because|since|while|whereas|instead|rather|except|not|no|if|once|when|until|before|after|unlike|like|without|was|will|would|should|can)\b|n't\b/i;
const LONGEST_LEAD = 40;

/** The claim with the rest of its clause, which no other claim speaks for. */
function clauseOf(claim: Claim, neighbours: Claim[]): string {
  const { text, sentence, span } = claim;
  const at = sentence.indexOf(text);
  if (at < 0) return text;
  const offsets = neighbours.map((other) => other.span.start - span.start + at);
  const end = Math.min(sentence.length, ...offsets.filter((offset) => offset >= at + text.length));
  const lead = sentence.slice(0, at);
  const isOwnLead =
    lead.length <= LONGEST_LEAD && offsets.every((offset) => offset >= at) && /^(?:on|both) /i.test(lead);
  const whole = `${isOwnLead ? lead : ""}${sentence.slice(at, end)}`.replace(/\s+/g, " ");
  const prose = whole.replace(/`[^`]*`|"[^"]*"/g, (span) => "x".repeat(span.length));
  return whole.slice(0, TURNS_AWAY.exec(prose)?.index);
}

const found = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map(([, word = ""]) => word);

export function namedIn(claim: Claim, neighbours: Claim[]): NamedParticulars {
  const clause = clauseOf(claim, neighbours);
  const prose = clause.replace(/`[^`]*`|"[^"]*"|https?:\S+/g, "``");
  return {
    spelt: [...found(clause, /`([\w@][\w@./-]*)`/g), ...found(clause, /\bmessage:? "([^"]+)"/g)],
    places: [
      ...found(prose, /\b(?:against|to|including the) ((?:[A-Z][a-z]*){1,4}[A-Za-z])\b(?![.-]\w| [A-Z\d])/g),
      ...found(prose, /\b(arm64|aarch64|amd64|x86_64|sdist)\b/g),
    ],
    figures: [
      ...found(prose, /(?<![\w.~#-])(\d[\d,]*\d) (?:\w+ )?(?:times|rows|records|entries|pages|runs in a row)\b/g),
      ...found(prose, /\bport (\d+)/g),
    ].map((figure) => figure.replaceAll(",", "")),
    modes: MODES.filter(([, wording]) => wording.test(prose)).map(([mode]) => mode),
  };
}
