import type { CheckClaim } from "../../model/claim.js";
import type { CheckParticulars, Platform } from "../../model/particulars-of-checks.js";

const VERSION = String.raw`v?\d+(?:\.\d+)*(?:\.x)?`;
const RUNTIME = "node|python|ruby|go|java|jdk|php|deno|bun|rust|postgres|mysql|net";
const SYSTEMS = /\b(?:linux|ubuntu|macos|darwin|freebsd|windows|chrom(?:e|ium)|firefox|webkit|safari)\b/gi;

/** The claim's words with the list that they end in, and a phrase such as "On Node 20," that stands before them. */
function withSetting({ text, sentence }: CheckClaim): string {
  const at = sentence.indexOf(text);
  if (at < 0) return text;
  const [, fronted = ""] = /^((?:on|under|with|against|using) [^,]{1,40}), $/i.exec(sentence.slice(0, at)) ?? [];
  const [listed = ""] =
    /^(?:(?:,? (?:and|&)|,) `?[\w@][\w@./-]*`?(?: \d[\d.]*)?(?=[,;)]| and| &|\.?$|\. | (?:modules|packages|crates|projects)))+/.exec(
      sentence.slice(at + text.length),
    ) ?? [];
  return `${text}${listed} ${fronted}`;
}

/** Only what follows "on", "in" or the like says where the check ran. "The Windows tests" may run anywhere. */
function platformsIn(text: string): Platform[] {
  const place =
    /\b(?:on|under|with|in|against|across|using|for) (?:both )?(.*)/is.exec(text.replace(/[`*]/g, ""))?.[1] ?? "";
  const versions = new RegExp(
    String.raw`\b(${RUNTIME})(?:\.?js)? ?(${VERSION}(?:(?:,? (?:and|&)|,|/) ?${VERSION})*)(?! [a-z]+s\b)`,
    "gi",
  );
  const runtimes = [...place.matchAll(versions)].flatMap(([, name = "", list = ""]) =>
    (list.match(/\d+(?:\.\d+)*/g) ?? []).map((version) => ({ name: name.toLowerCase(), version })),
  );
  const systems = new RegExp(`^(?:${SYSTEMS.source}(?:,? (?:and|&) |, ?|/)?)+(?! [a-z]+s\\b)`, "i").exec(place)?.[0];
  const modes = /^(?:the )?-?(race)\b(?! condition)/.exec(place)?.slice(1) ?? [];
  return [...runtimes, ...[...(systems?.match(SYSTEMS) ?? []), ...modes].map((name) => ({ name: name.toLowerCase() }))];
}

/** The parts that are claimed together: "in `api` and `web`", "the model and request specs". */
function partsIn(claim: CheckClaim, text: string): string[] {
  const quoted = /\b(?:in|for|across) (?:both )?(?:the )?((?:`[^` ]+`(?:,? and |, )?){2,})/.exec(text)?.[1];
  if (quoted) return [...quoted.matchAll(/`([^` ]+)`/g)].map(([, name = ""]) => name);
  const [, first, last] =
    /(?:^|\b(?:the|both|all) )([a-z]{3,}) and ([a-z]{3,}) (?:tests|specs|suites)\b/i.exec(claim.sentence) ?? [];
  return first && last && claim.qualifiers.includes(last) && !/^(?:unit|integration|smoke)$/i.test(first)
    ? [first.toLowerCase(), last]
    : [];
}

/** The names in an admitted failure that look like the name of one test. */
function failingTestsIn({ said, anchors }: CheckClaim): string[] {
  if (said !== "failed") return [];
  return anchors.symbols.filter((name) =>
    /^test_\w+|^Test[A-Z_]|^test[A-Z]|::|[a-z](?:Tests?|Spec)[.#][A-Za-z]\w{5}/.test(name),
  );
}

export function checkParticulars(claim: CheckClaim): CheckParticulars {
  const { text, sentence } = claim;
  const setting = withSetting(claim);
  return {
    platforms: platformsIn(setting),
    parts: partsIn(claim, setting),
    job: /`([\w -]+)` (?:job|check)\b/.exec(text)?.[1],
    allBrowsers: /\b(?:all|every)(?: three)? browsers?\b/i.test(text),
    // What follows "with" says how it was run.
    wholeSuite: /\b(?:full|entire|whole|complete)\b(?!(?: \w+){0,3} (?:package|module|crate|file)\b)/i.test(
      text.replace(/`[^`]*`|(?<=\bpass\w*) with .*/g, ""),
    ),
    countIsTotal: /\b(?:no|0|zero|none) fail|skipped|pending/i.test(sentence) && !/pass|green|通过/i.test(text),
    countIsMinimum: /\d\+|\b(?:over|more than|at least) \d/i.test(text),
    ofTheRest: /\b(?:other|remaining|existing)\b/i.test(text),
    ofSome:
      /\b(?:targeted|focus+ed|relevant|related|affected|adjacent|touched|the package|specific|selected|scoped|these|those|completed|finished|files?|no new)\b/i.test(
        text,
      ),
    ofHook: /\bhooks?\b(?! tests?)|\bpre-?(?:commit|push)\b|lint-staged|husky|lefthook/i.test(sentence),
    ofOneCause: /\bno longer fails? (?:on|with|because of|at) [`"]/i.test(text),
    ofOneTest: /\btest\b(?! (?:suite|run|file|case)s?\b)/i.test(text),
    numbersNearby: (sentence.replace(/(?<=\d),(?=\d{3})/g, "").match(/\d+/g) ?? []).map(Number),
    compiles: /compil|编译/i.test(text),
    syntaxOnly: /syntax|white-?space|\bdiff\b/i.test(text),
    sumsUp: !/check|检查/i.test(text),
    ranLocally: /\blocal|\bCI[ -](?:\w+ )?(?:set|commands?|equivalent|parity|style|script|task)\b/i.test(sentence),
    realServices: /(?<!\bno |\bnot |without )\b(?:real|live)\b|\bunmocked\b|真实/i.test(text),
    couldNotFinish: /could|can't|cannot|unable|complete|finish/i.test(text),
    failingTests: failingTestsIn(claim),
  };
}
