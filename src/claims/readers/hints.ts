/** Wordings and anchors that give away a claim of a kind too rare for the model of descriptions to learn. */
import type { Claim } from "../../model/claim.js";
import type { Statement } from "../statement.js";
import { phrases } from "../vocabulary/phrases.js";
import { reportsChange } from "./changes.js";

const OPENS = "^(?:[✓ ]|i |i've |we |also |then )*";

const CITES = phrases(
  "(?:docs|documentation|rfc(?: \\d+)?|spec|standard|changelog|manual)(?: \\w+ly| also)? (?:requires?|describes?|defines?|shows?|mentions?|calls? out|warns?)",
  "documents that|^per the (?:\\w+ )?(?:changelog|readme|spec|rfc)|^(?:sources?|references?): .*[ⓤⓟ]",
  "ⓟ (?:at |on )?lines? \\d+ [a-z]+s|lines? \\d+(?:[-–]\\d+)? (?:of|in) ⓟ",
);
const PRODUCTS =
  "reports?|screenshots?|recordings?|pdfs?|apks?|binar(?:y|ies)|wheels?|tarballs?|archives?|artifacts?|installer|videos?|gifs?|charts?|logs?";
const PRODUCED = phrases(
  `(?:${PRODUCTS})(?: \\w+){0,3} (?:saved|written|generated|regenerated|produced|captured|exported|rebuilt)`,
  `(?:${PRODUCTS})(?:(?: is| are)(?: available)? (?:at|in|under|here:?)| at|:) [ⓟⓢ]`,
  `(?:${OPENS}|run )(?:generated|produced|captured|exported|rebuilt|built|saved)(?: \\S+){0,3} (?:${PRODUCTS})`,
  `${OPENS}(?:regenerated|rebuilt|exported \\d+)(?= .*ⓟ)`,
);
const RAN = phrases(
  `${OPENS}(?:re-?)?(?:ran|executed|grepped|searched|scanned|downloaded|queried)(?= \\S)`,
  "(?:checked|confirmed|verified|inspected|validated|generated)(?: \\S+){0,6} (?:with|via|using) ⓒ",
  "(?:script|command|migrations?|install|backfill|import|sync|dry[- ]run)(?: \\S+)? (?:ran|succeeded|finished|completed|applies cleanly)",
  "ⓒ (?:now |still )?(?:found|finds|returns|returned|shows|showed|reports|reported) (?:no|0|zero|nothing|only)",
  "(?:grep|search|scan)(?: \\S+){0,4} (?:found|finds|returns|returned|shows|confirms|clean)",
);
const OBSERVED = phrases(
  "(?:works|worked|working) (?:correctly|fine|great|perfectly|properly|locally|again|as expected)|(?:all|both) (?:work|working|running)(?=[.,!]|$)",
  "(?:is|are|'s) (?:now |\\w+ and )?(?:working|polling|responding|serving|reachable|healthy)(?=[.,!:]| and| —|$)",
  "(?:fix|(?<!how )it|everything|flow|feature) (?:works|worked)(?=[.,!:]| —|$)",
  "logs? (?:now )?(?:shows?|showed|confirms?)|came back with|http 20\\d|200 ok|(?:i|we) (?:\\w+ )?reproduced",
  "(?:verified|confirmed|tested) (?:locally|live|manually|in the (?:browser|app|ui))|(?:live|real) (?:run|test|request|call) \\w+ed",
);
const MEASURED = phrases(
  `${OPENS}(?:found|processed|scanned|indexed|imported|mined|counted|measured|collected|loaded) ~?\\d\\d+`,
  "net:? [-+−]?~?\\d+|\\d+ (?:fewer|more) lines|\\d+ (?:lines )?(?:→|->|to) ~?\\d+ lines",
  "\\d+ (?:out )?of \\d+ (?!tests?|checks?|tasks?|phases?|steps?)\\w+s (?:were|are|had|have)",
  "0\\.\\d\\d+ (?:→|->|to|vs) 0\\.\\d+|\\d+(?:\\.\\d+)? ?[x×] (?:faster|slower|smaller|speedup)",
  "from ~?[\\d.]+ ?[kmg]i?b? to ~?[\\d.]+ ?[kmg]i?b?|\\d+% (?:faster|slower|smaller|fewer|less|reduction)",
);
const ACTED = phrases(
  "(?:issue|ticket|thread|tracker item)s?(?: ⓢ| #\\d+)? (?:is|are|was|were) (?:now )?(?:closed|resolved)",
  `${OPENS}(?:re-?)?(?:triggered|dispatched|launched|spawned|restarted|forwarded)(?= \\S)`,
);

const OWN_PAGE = /localhost|127\.0\.0\.1|\/(?:pull|commit|actions|releases|compare|merge_requests)\b/;

/** A line of a file or a page is cited in a summary's account of how things are. */
function cites({ sentence, fragments, context, reading }: Statement): boolean {
  if (context.section === "changes" || fragments.some(reportsChange) || /\bnow\b/.test(sentence.text)) return false;
  const written = reading.summary.slice(sentence.span.start, sentence.span.end + 200);
  const citesLine = sentence.anchorsOf("path").some(({ line }) => line !== undefined);
  const citesPage = /^see (?:\[[^\]]*\]\()?https?:/i.test(written) && !OWN_PAGE.test(written);
  if (sentence.text.startsWith("see ")) return citesLine || citesPage;
  return fragments.length > 0 && (CITES.has(sentence.text) || (citesLine && /\(ⓟ\)\.?$/.test(sentence.text)));
}

/** The kind that a sentence's wording points to, unless a claim of that kind was `read` in it already. */
export function kindHintedAt(statement: Statement, read: Claim[]): Claim["kind"] | undefined {
  const { passage, context, fragments } = statement;
  if (passage.role === "heading" || context.section === "aside") return undefined;
  if (read.length === 0 && cites(statement)) return "source";
  const text = fragments
    .map((part) => `${part.joiner.replace(/^(?![,:;])/, " ")} ${part.text}`)
    .join("")
    .trim();
  if (context.explains || /\b(?:not|never|if|when|would|should|failed)\b|n't/.test(text)) return undefined;
  const isEdit = fragments.some(reportsChange);
  const isChecked = read.some((claim) => "extent" in claim || claim.kind === "vcs");
  const hints: [Claim["kind"], boolean][] = [
    ["artifact", PRODUCED.has(text) && !/\bnow\b|^(?:add|fix|remov|updat)/.test(text)],
    ["measurement", MEASURED.has(text)],
    ["command", !isChecked && RAN.has(text)],
    ["runtime", !isChecked && !isEdit && OBSERVED.has(text)],
    ["action", ACTED.has(text)],
  ];
  return hints.find(([kind, holds]) => holds && !read.some((claim) => claim.kind === kind))?.[0];
}
