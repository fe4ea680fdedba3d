import { roleOf as fileRole } from "../../evidence/file-roles.js";
import type { ChangeClaim, Claim, PathMention } from "../../model/claim.js";
import type { Statement } from "../statement.js";
import type { Fragment } from "../text/sentences.js";
import { type Found, find, has, starts, WORDS } from "../vocabulary/index.js";
import { NUMBER, numberValue } from "./counts.js";

const LEAD =
  /^(?:[✓•\d. ]|(?:i|we|i've|we've|have|had|also|just|then|now|successfully|finally|additionally|first|so|here's what|that|this (?:pr|change|patch|commit|mr))\b|我们?|已经?|还|也|同时|此外)*/;
const PASSIVE = /\b(?:was|were|been|is now|are now|now|got) (?:\w+ly |also )?$|^(?:ⓟ|ⓢ) $/;
const ADDED_TESTS = new RegExp(
  `${WORDS.addVerb} (${NUMBER}) (?:(?:new|more|unit|regression|additional) )*(?:tests|test cases|specs)(?! (?:files|suites))`,
);
const NEW_SYMBOL = /^ ?(?:(?:an?|the|new|helper|function|method|class|type|shared|small|private|exported|了|一个) ?)*ⓢ/;
const FILE_OBJECT =
  /^ ?(?:(?:an?|the|new|old|unused|obsolete|legacy|stale|empty|files?|module|folder|directory|both|了|文件) ?)*ⓟ/;

/** The verb by which a fragment reports a change, if it does. */
function deedOf(fragment: Fragment, statement: Statement): Found | undefined {
  const { text } = fragment;
  const lead = LEAD.exec(text)?.[0].length ?? 0;
  const past = find("changeVerb", text);
  if (past && !has("negation", text.slice(0, past.index)) && !/^ no /.test(text.slice(past.end))) {
    const before = text.slice(0, past.index);
    const endsInVerb = /^(?:$| (?:to|in|from|with|for|accordingly|as)\b)/.test(text.slice(past.end));
    const isState =
      /\b(?:is|are|be|being|already|that|which|who|when)(?: \w+ly| not)? $/.test(before) ||
      /^(?:set|made|split|limited|defined|declared|used|included|configured|enabled|disabled|exposed|imported|applied)$/.test(
        past.text,
      );
    const isChinese = past.text > "\u2fff";
    if (
      past.index <= lead ||
      /\b(?:i|we)(?:'ve| have)?(?: \w+)? $/.test(before) ||
      isChinese ||
      (!isState && (PASSIVE.test(before) || (endsInVerb && before.split(" ").length <= 7)))
    )
      return past;
  }
  const present = find("changeVerbPresent", text);
  const isListed =
    statement.context.section === "changes" ||
    /^this (?:pr|change|patch|commit|mr)/.test(text) ||
    statement.fragments[0]?.text === "ⓟ" ||
    statement.context.section === "commits";
  if (present && present.index <= lead && isListed && present.end < text.length) return present;
  // Any other verb in the past tense that opens a report: "Plumbed it through", "Sanitized the body".
  const regular = /^[a-z-]{3,}ed(?= (?!by|from|to|in|on|with|for|as|at)\S)/.exec(text.slice(lead))?.[0];
  const opensReport =
    fragment.joint !== "list" ||
    statement.fragments.some((other) => starts("changeVerb", other.text.replace(LEAD, "")));
  if (regular && opensReport && !fragment.inParentheses && !starts("otherDeed", regular))
    return { index: lead, end: lead + regular.length, text: regular };
  return find("changeGerund", text) ?? find("changeNoun", text);
}

/** Each act is one verb with what it acts on. A label before the first verb belongs to it. */
function splitActs(statement: Statement): Fragment[][] {
  const acts: Fragment[][] = [];
  let previous: Fragment | undefined;
  for (const fragment of statement.open) {
    const act = acts.at(-1);
    const isAdjacent =
      statement.fragments[statement.fragments.indexOf(fragment) - 1] === previous || fragment.joint === "close";
    const hasDeed = act?.some((part) => deedOf(part, statement));
    const restarts =
      !fragment.inParentheses &&
      hasDeed &&
      fragment.joint === "list" &&
      deedOf(fragment, statement) !== undefined &&
      !act?.every((part) => part.text.split(" ").length === 1);
    if (!act || !isAdjacent || restarts || fragment.joint === "clause") acts.push([fragment]);
    else act.push(fragment);
    previous = fragment;
  }
  return acts;
}

function roleOf(fragment: Fragment, index: number, deed: Found | undefined): PathMention["role"] {
  const before = fragment.text.slice(deed?.end ?? 0, index + 1);
  const after = fragment.text.slice(index + 1);
  if (!deed) return undefined;
  if (index < deed.index)
    return /^(?:the |in |在 ?)?ⓟ/.test(fragment.text) && !has("reference", fragment.text.slice(0, deed.index))
      ? "place"
      : undefined;
  if (FILE_OBJECT.test(before) && before.indexOf("ⓟ") === before.length - 1) {
    // In "added `dist/` to `.gitignore`" and "removed the `docs/` paths" the first path is content.
    const isWhole =
      /^(?:$| (?:to [a-z]+(?! ⓟ)|with|so|accordingly|as|for|file|directory|folder|entirely|too|which|that|and|covering|containing|in line|up to date)\b|[\p{Script=Han}])/u.test(
        after,
      );
    return (isWhole && !/^ to (?:the |its )?(?:[\w-]+ ){0,3}(?:list|ignore|paths|config|ⓢ|ⓟ)/.test(after)) ||
      has("moveVerb", deed.text)
      ? "subject"
      : undefined;
  }
  if (/^ ?ⓟ$/.test(before)) return "subject";
  const isPlaced =
    /\b(?:in|into|to|inside|within|under|at|across|from) (?:the |a |new |file |both )*ⓟ$|[在到] ?ⓟ$/.test(before);
  const isValue =
    /\b(?:from|to) (?:the )?ⓟ$/.test(before) &&
    !has("addVerb", deed.text) &&
    !has("deleteVerb", deed.text) &&
    !has("moveVerb", deed.text);
  const isOrigin = /\bfrom (?:the )?ⓟ$/.test(before) && !has("deleteVerb", deed.text);
  const refers =
    has("reference", before.replace(/\b(?:with|for|by|as)\b/g, "")) ||
    /\bto [a-z]+ .*\b(?:in|from|to|at) /.test(before.replace(/\bto (?:the|an?|\d\S*|ⓢ) /g, ""));
  // In "tests for `parse` in `parser.ts`" the path is where `parse` is.
  const placesTopic =
    /\b(?:tests?|coverage|docs?|documentation|examples?|benchmarks?|cases?) (?:for|of|around|on) .* in (?:the )?ⓟ$/.test(
      before,
    ) && fileRole(fragment.phrase.anchorAt(index)?.text ?? "") === "source";
  return isPlaced && !placesTopic && !isValue && !isOrigin && !refers ? "place" : undefined;
}

function pathsOf(act: Fragment[], statement: Statement): PathMention[] {
  const mentions: PathMention[] = [];
  const isListed = statement.context.listsFiles || act.some((fragment) => deedOf(fragment, statement));
  let carried: PathMention["role"];
  let deed: Found | undefined;
  for (const fragment of act) {
    const own = deedOf(fragment, statement);
    const previous = act[act.indexOf(fragment) - 1];
    for (const { text, line, index } of fragment.phrase.anchorsOf("path")) {
      const isAlone = /^[✓ ]*ⓟ$/.test(fragment.text);
      let role = roleOf(fragment, index, own);
      if (isAlone && /\bnew file$/.test(previous?.text ?? "")) role = "subject";
      else if (isAlone && fragment.joint === "list") role = carried;
      else if (isAlone && (!previous || /^(?:new )?files?$/.test(previous.text) || previous.text === deed?.text))
        role = isListed && (statement.isEntry || act.length > 1) ? "subject" : undefined;
      else if (
        isAlone &&
        fragment.inParentheses &&
        previous &&
        deed &&
        !has("reference", previous.text.replace(/\b(?:with|for|by|as)\b/g, ""))
      )
        role = "place";
      else if (!own && /^(?:ⓢ in )?ⓟ now \w+/.test(fragment.text) && index <= 5) role = "place";
      mentions.push({ path: text, line, role });
      carried = role;
    }
    if (!fragment.text.endsWith("ⓟ") && !fragment.inParentheses) carried = undefined;
    deed = own ?? deed;
  }
  return mentions;
}

function operationOf(act: Fragment[], statement: Statement, paths: PathMention[]): ChangeClaim["operation"] {
  const subjects = paths.filter((mention) => mention.role === "subject");
  const text = act
    .map((fragment) => fragment.text)
    .join(" | ")
    .replace(LEAD, "");
  if (subjects.length === 0) return "edit";
  if (
    /^(?:deleted|removed) (?:\| )?(?:the |old |unused |obsolete |legacy |files? )*ⓟ(?! (?:from|in|import|reference|entry|entries|path))|^ⓟ (?:\| |was |has been |directory |file )?(?:deleted|removed)$|^删除了? ?ⓟ$/.test(
      text,
    )
  )
    return "delete";
  if (/^(?:moved|renamed) (?:\| )?ⓟ (?:to|\|) ⓟ/.test(text)) return "move";
  if (/\bnew file\b|^created (?:\| )?ⓟ|^ⓟ \| (?:new|created)(?: \||$)|^新建了? ?ⓟ/.test(text)) return "create";
  return text.startsWith("ⓟ") && !act.some((fragment) => deedOf(fragment, statement))
    ? (statement.context.operation ?? "edit")
    : "edit";
}

/** Whether the act reports a change: plainly, or only if the change holds what it names. */
function standingOf(act: Fragment[], statement: Statement, paths: PathMention[]): "stated" | "doubtful" | undefined {
  const { context, reading, passage } = statement;
  const text = act.map((fragment) => fragment.text).join(" ");
  const hasDeed = act.some((fragment) => deedOf(fragment, statement));
  const namesChangedFile = paths.some(({ path }) => reading.hints.isChangedPath(path));
  const isLeadIn = passage.role === "heading" || statement.sentence.text.endsWith(":");
  if (/^(?:which|because|since)$/.test(act[0]?.joiner ?? "")) return undefined;
  if (isLeadIn && !/[ⓟⓢ]/.test(text)) return undefined;
  if (hasDeed) return text.includes(" ") || paths.length > 0 ? "stated" : undefined;
  if (paths.some((mention) => mention.role)) return "stated";
  if (context.section === "unchanged" || has("negation", text.replace("no longer", "").split(/[ⓟⓢ]/)[0] ?? ""))
    return undefined;
  const isHead = statement.isEntry && act[0] === statement.fragments[0];
  if (isHead && /^[✓ ]*ⓟ$/.test(act[0]?.text ?? "") && context.section !== "checks") return "stated";
  if (namesChangedFile) return context.section !== "checks" || /\b(?:new|tests?)\b/.test(text) ? "doubtful" : undefined;
  const isListed =
    (isHead && context.section !== "checks") || (context.section === "changes" && act[0] === statement.fragments[0]);
  return isListed &&
    act.some((fragment) =>
      fragment.phrase
        .anchorsOf("symbol")
        .some(({ text: symbol }) => !symbol.startsWith("-") && reading.hints.isChangedText(symbol)),
    )
    ? "doubtful"
    : undefined;
}

export function readChanges(statement: Statement): Claim[] {
  const claims: Claim[] = [];
  let heading: PathMention[] = statement.context.paths.map(({ path }) => ({ path }));
  for (const act of splitActs(statement)) {
    const own = pathsOf(act, statement);
    const standing = standingOf(act, statement, own);
    if (!standing) continue;
    // Beneath a file's name, other paths are what the change to that file is about.
    const paths =
      heading.length > 0
        ? [
            ...heading,
            ...own.map((mention) =>
              mention.role === "subject" && act[0]?.text === "ⓟ" ? mention : { ...mention, role: undefined },
            ),
          ]
        : own;
    if (/^[✓ ]*ⓟ$/.test(act[0]?.text ?? "") && claims.length === 0) {
      heading = own.slice(0, 1).map(({ path }) => ({ path }));
      for (const mention of own.slice(1)) if (act[1]?.joint !== "list") mention.role = undefined;
    }
    const text = act.map((fragment) => fragment.text).join(" ");
    const ownsUp =
      has("ownsUp", text) &&
      /\b(?:marked|skipped|disabled|commented out)\b|跳过/.test(text) &&
      (/\b(?:tests?|specs?|examples?|cases?)\b|[ⓢⓠⓟ] as|测试/.test(text) ||
        own.some(({ path }) => fileRole(path) === "test"));
    // With no verb, the claim is the name; what follows only describes the thing.
    const lastName = Math.max(
      act.findIndex((fragment) => /[ⓟⓢ]/.test(fragment.text)),
      act.findLastIndex(({ phrase }) =>
        phrase.anchorsOf("path").some((path) => statement.reading.hints.isChangedPath(path.text)),
      ),
    );
    const named = standing === "doubtful" ? act.slice(0, lastName + 1) : act;
    const base = {
      ...statement.describe(named, ownsUp ? "omitted" : "succeeded"),
      anchors: statement.describe(act, "succeeded").anchors,
    };
    const addedSymbols = act.flatMap((fragment) => {
      const deed = deedOf(fragment, statement);
      const named = deed && has("addVerb", deed.text) ? NEW_SYMBOL.exec(fragment.text.slice(deed.end)) : null;
      return deed && named ? [fragment.phrase.anchorAt(deed.end + named[0].length - 1)?.text ?? ""] : [];
    });
    // "Add a retry" may as well be a step of a plan, unless it stands in a list of changed files.
    const deeds = act.flatMap((fragment) => deedOf(fragment, statement) ?? []);
    const isUnsure =
      statement.passage.role === "heading" ||
      (!statement.context.listsFiles &&
        deeds.length > 0 &&
        deeds.every((deed) => starts("changeVerbPresent", deed.text) && !/s$|^set$/.test(deed.text))) ||
      (deeds.length > 0 &&
        deeds.every((deed) => deed.text.endsWith("ed") && !has("changeVerb", deed.text) && !deed.text.includes(" ")));
    if (isUnsure) for (const mention of paths) mention.role = undefined;
    const testCount = ADDED_TESTS.exec(text)?.[1];
    claims.push({
      ...base,
      kind: "change",
      doubtful: standing === "doubtful",
      anchors: { ...base.anchors, paths },
      operation: operationOf(act, statement, paths),
      addedSymbols: isUnsure ? [] : addedSymbols,
      addedTests: testCount === undefined ? undefined : numberValue(testCount),
    });
    statement.take(act);
  }
  return claims;
}

/** Whether the fragment opens with a verb of change, which other readers then leave to this one. */
export function reportsChange(fragment: Fragment): boolean {
  return starts("changeVerb", fragment.text.replace(LEAD, ""));
}
