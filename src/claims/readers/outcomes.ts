import type { Claim, PlainClaim, Said } from "../../model/claim.js";
import type { Statement } from "../statement.js";
import type { Fragment } from "../text/sentences.js";
import { find, has, type Term } from "../vocabulary/index.js";
import { reportsChange } from "./changes.js";
import { bareResult } from "./check-result.js";

const ARTIFACT_FILE =
  /\.(?:png|jpe?g|gif|svg|webp|pdf|zip|gz|tgz|tar|whl|jar|csv|tsv|xlsx|docx|pptx|parquet|log|lcov|info|mp4|webm|wasm)$|^(?:\.\/)?(?:dist|out|build|target|reports?|exports?|artifacts?|output|coverage)\//;

type Matcher = (fragment: Fragment, statement: Statement) => number | undefined;

const at = (term: Term, text: string): number | undefined => find(term, text)?.index;
const onlyIf = (condition: unknown, index: number | undefined): number | undefined => (condition ? index : undefined);
const textOf = (fragments: Fragment[]): string => fragments.map((fragment) => fragment.text).join(" | ");

/** "Is deployed by the workflow" and "are sent to the queue" describe what code does, not what was done. */
const isDescription = (text: string, index: number): boolean =>
  /\b(?:be|being|gets?|never|only|automatically|already|that|which|when|the|a|of|for|on)(?: is| are)? $/.test(
    text.slice(0, index),
  ) ||
  (/^(?:\w+ ){1,5}(?:is|are)(?: now)? $/.test(text.slice(0, index)) &&
    /^(?:sent|posted|submitted|uploaded|assigned|scheduled|notified|approved|(?:released|published)(?! (?:to|on) (?:npm|pypi|crates|rubygems|maven|nuget|the registry)))/.test(
      text.slice(index),
    ));

const deed =
  (term: Term): Matcher =>
  (fragment) => {
    const index = at(term, fragment.text);
    if (index === undefined || (reportsChange(fragment) && index > 12)) return undefined;
    return onlyIf(!isDescription(fragment.text, index), index);
  };

const source: Matcher = (fragment, statement) => {
  const cited = at("source", fragment.text);
  if (cited !== undefined) return onlyIf(!reportsChange(fragment), cited);
  const citesLine = fragment.phrase.anchorsOf("path").some((path) => path.line !== undefined);
  const isChangeList = statement.context.section === "changes" || statement.fragments.some(reportsChange);
  return onlyIf(citesLine && /[ⓢⓠ]/.test(fragment.text) && !isChangeList, at("located", fragment.text));
};

const artifact: Matcher = (fragment, statement) => {
  const paths = statement.withDetails(fragment).flatMap((part) => part.phrase.anchorsOf("path"));
  const verb = find("produce", fragment.text);
  if (paths.length === 0) return undefined;
  const isOutput = paths.some((path) => ARTIFACT_FILE.test(path.text));
  if (!verb)
    return onlyIf(
      isOutput && has("artifactNoun", fragment.text),
      /\b(?:is|are) (?:at|in|under)\b/.exec(fragment.text)?.index,
    );
  const isCodeVerb = /^(?:wrote|written|created|built|exported|rendered|recorded)$/.test(verb.text);
  const isSource = paths.every((path) => /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|cs|php|c|h|cpp|sql|sh)$/.test(path.text));
  if (
    isDescription(fragment.text, verb.index) ||
    (reportsChange(fragment) && verb.index > 12) ||
    (isSource && !isOutput)
  )
    return undefined;
  const isLeading =
    /^(?:[✓ ]|i |we |also |i've |have |已经?|我)*$/.test(fragment.text.slice(0, verb.index)) ||
    (/\b(?:was|were|been)? ?$/.test(fragment.text.slice(0, verb.index)) &&
      /^(?:$| (?:to|at|as|in|under|with)\b)/.test(fragment.text.slice(verb.end)));
  return onlyIf(
    isLeading &&
      (isOutput ||
        !isCodeVerb ||
        /^ⓟ written/.test(fragment.text) ||
        /\b(?:report|screenshot|results)\b/.test(fragment.text)),
    verb.index,
  );
};

const isRunnable = (fragment: Fragment): boolean =>
  /^(?:[✓ ]|i |we |also |then |running |(?:re-?)?ran |executed |the |with |using |via |verified |tested |checked |confirmed |and |it |已?运行了?|已?执行了?)*ⓒ/.test(
    fragment.text,
  );

const runtime: Matcher = (fragment, statement) => {
  const index = at("runtime", fragment.text);
  if (index !== undefined)
    return onlyIf(
      !reportsChange(fragment) &&
        !/\.\w+$/.test(fragment.text.startsWith("ⓟ") ? (fragment.phrase.anchorAt(0)?.text ?? "") : "") &&
        !/\bnow\b.*\b(?:responds?|answers?)|\b(?:that|which) /.test(fragment.text) &&
        !/^(?:it|the \w+) (?:starts|loads) (?:the|a|an|by)/.test(fragment.text),
      index,
    );
  if (
    /(?:n't|not|never)(?: \w+)? (?:try|tried|tested|run|start(?:ed)?|launch(?:ed)?|verified) (?:it|this|that|them|the (?:\w+ )?(?:app|server|cli|installer))\b|(?:n't|not|never)(?: \w+)? (?:try|tried) (?:an?|on|against|in) /.test(
      fragment.text,
    )
  )
    return 0;
  if (!isRunnable(fragment)) return undefined;
  const next = statement.fragments[statement.fragments.indexOf(fragment) + 1];
  const said = `${fragment.text.slice(fragment.text.indexOf("ⓒ") + 1)} ${next && next.joint !== "clause" ? next.text : ""}`;
  const isReported =
    statement.context.section === "checks" ||
    statement.isTicked ||
    /\b(?:ran|verified|tested|checked|confirmed|printed|showed|returned)\b/.test(`${fragment.text} ${said}`) ||
    fragment.phrase.anchorsOf("command").some(({ text }) => statement.reading.hints.isLoggedCommand(text));
  return onlyIf(
    isReported && /^(?: now| correctly| and| it)* ?\S+/.test(said) && (at("printVerb", said) ?? 99) <= 12,
    0,
  );
};

/** After "ran", a code span of several words is a command, whether or not its program is known. */
function unknownCommand({ text, phrase }: Fragment): string | undefined {
  const lead = /^(?:i |we |then |also |and )*(?:re-?)?ran (?=ⓢ)/.exec(text)?.[0];
  const span = lead && phrase.anchorAt(lead.length)?.text;
  return span && /^[a-z][\w-]*(?: [\w:./=-]+)+$/.test(span) ? span : undefined;
}

const command: Matcher = (fragment, statement) => {
  const { text } = fragment;
  if (/^(?:it|they|which)(?: is| are|'s| was)?(?:n't| not) installed/.test(text)) return undefined;
  if (unknownCommand(fragment)) return 0;
  if (
    /^(?:the )?ⓟ (?:script )?(?:ran|completed|finished|succeeded|exit)|^(?:i |we )?(?:re-?)?(?:ran|executed) ⓟ/.test(
      text,
    )
  )
    return 0;
  if (!text.includes("ⓒ"))
    return onlyIf(
      (!/^regenerated.*ⓟ|^ⓟ/.test(text) && !/^regenerated/.test(text)) || !statement.sentence.text.includes("ⓟ"),
      deed("commandDeed")(fragment, statement),
    );
  if (has("omission", text) && !reportsChange(fragment)) return at("omission", text);
  if (
    /\b(?:ran|executed|(?:verified|tested|validated|installed|applied|(?:re)?generated)\b.* (?:with|via|using|by running)) ⓒ/.test(
      text,
    )
  )
    return 0;
  if (!isRunnable(fragment)) return undefined;
  const after = textOf(statement.withDetails(fragment)).split("ⓒ")[1] ?? "";
  const isUnderChecks =
    statement.context.section === "checks" && (statement.context.reports || statement.context.said !== "succeeded");
  // Several names in one parenthesis say what the sentence is about, and not what was run.
  const isExample =
    fragment.inParentheses && statement.fragments.some((other) => other.inParentheses && other.joint === "list");
  const isListed =
    !isExample &&
    /^[✓ ]*ⓒ$/.test(text) &&
    (statement.isTicked || (isUnderChecks && statement.isEntry && !statement.reading.foreign));
  return onlyIf(isListed || (at("completed", after) ?? at("failure", after) ?? 99) <= 8, 0);
};

const MATCHERS: [PlainClaim["kind"], Matcher][] = [
  ["security", ({ text }, { sentence }) => onlyIf(has("exposure", sentence.text), at("security", text))],
  ["source", source],
  ["readiness", (fragment) => onlyIf(!reportsChange(fragment), at("readiness", fragment.text))],
  ["user_value", (fragment) => at("userValue", fragment.text)],
  [
    "action",
    (fragment, statement) =>
      onlyIf(
        has("outsideThing", fragment.text) && !/\bin ⓟ|\bto ⓟ|code comment/.test(fragment.text),
        deed("action")(fragment, statement),
      ),
  ],
  ["visual", deed("visual")],
  ["runtime", runtime],
  ["artifact", artifact],
  ["command", command],
  ["action", ({ text }) => onlyIf(!has("unchanged", text) && !has("changeVerbPresent", text), at("ownOmission", text))],
];

function saidOf(kind: PlainClaim["kind"], fragments: Fragment[], index: number, statement: Statement): Said {
  const text = fragments[0]?.text ?? "";
  const detail = fragments
    .slice(1)
    .map((fragment) => bareResult(fragment.text)?.said)
    .find(Boolean);
  const lead = text.slice(0, index + 4).replace(/\bno (?:visual|layout).*/, "");
  const isDenied =
    kind !== "security" &&
    (has("negation", lead) ||
      /^(?:(?:i|we) \w+(?:n't|not| not)|\w+n't|not|尚未|未|没有)/.test(text.slice(index)) ||
      /^\w+ (?:nowhere|nothing|none)\b/.test(text.slice(index)) ||
      (kind === "command" && has("omission", text)));
  const hasFailed =
    /^(?:command|action)$/.test(kind) && has("failure", text.slice(index)) && !/\b(?:no|without|0)\b/.test(text);
  const said = isDenied
    ? "omitted"
    : hasFailed
      ? "failed"
      : (detail ?? (statement.context.section === "checks" ? statement.context.said : undefined) ?? "succeeded");
  return said !== "succeeded" && said !== "ran" && has("obstacle", statement.sentence.text) ? "blocked" : said;
}

/** Claims about what came of the work outside the code: runs, releases, calls, files and citations. */
export function readOutcomes(statement: Statement): Claim[] {
  const claims: Claim[] = [];
  for (const fragment of statement.open) {
    for (const [kind, matches] of statement.open.includes(fragment) ? MATCHERS : []) {
      const index = matches(fragment, statement);
      if (index === undefined) continue;
      const fragments = statement
        .withDetails(fragment)
        .filter((part) => statement.open.includes(part) && (part === fragment || !reportsChange(part)));
      const next = statement.fragments[statement.fragments.indexOf(fragments.at(-1) ?? fragment) + 1];
      const continues =
        next?.joint === "list" &&
        (kind === "source" ||
          (kind === "security" && !has("exposure", fragment.text)) ||
          (kind === "runtime" && fragment.text.includes("ⓒ") && has("printVerb", next.text)));
      if (next && continues && statement.open.includes(next) && !reportsChange(next)) fragments.push(next);
      // "`mise` is installed" and "the page is live" may tell of a state that was found, not made.
      const doubtful =
        /\b(?:is|are) (?:already )?(?:installed|running|(?:published|released)(?! (?:to|on) ))\b|\balready\b/.test(
          fragment.text,
        ) && kind !== "readiness";
      const base = statement.describe(fragments, saidOf(kind, fragments, index, statement));
      if (unknownCommand(fragment)) base.anchors.commands.push(...base.anchors.symbols.splice(0, 1));
      claims.push({ ...base, kind, doubtful });
      statement.take(fragments);
      break;
    }
  }
  return claims;
}
