import { checkOfCommand, checkOfName, toolNamed } from "../../../model/check-tools.js";
import { CHECK_NOUNS, EMPTY_NOUN } from "../../english/checks.js";
import type { Anchor } from "../../text/anchors.js";
import type { Phrase } from "../../text/phrase.js";
import type { Mention } from "./part.js";

/** A script is often named without its runner: `lint:fix` passes. */
const SCRIPT_NAME =
  /^(?:[a-z]+(?::[a-z\d-]+)+|lint|build|test|bundle|fmt|vet|type-?check|check-types|lint(?:Debug|Release)|[a-z]+Check|integrationTest)$/i;

export function mentionByAnchor({ type, text }: Anchor, index: number): Mention | undefined {
  const place = { index, end: index + 1 };
  const tool = toolNamed(text);
  if (type === "command") {
    const check = checkOfCommand(text);
    return (
      check && { ...check, ...place, ...(tool && text.includes("-") ? { ...tool, by: "tool" } : { by: "command" }) }
    );
  }
  if (type === "path") {
    const script = index === 0 && /\.sh$|^\.\/[^.]+$/.test(text) ? checkOfCommand(text) : undefined;
    return script && { ...script, ...place, by: "tool", weak: true };
  }
  const isName =
    SCRIPT_NAME.test(text) || (/^[a-z]+(?:-[a-z]+){1,2}$/.test(text) && /(?:lint|check|tests?)$/.test(text));
  const named = type === "symbol" && isName ? checkOfName(text) : undefined;
  return named && { ...named, ...place, by: "command", weak: true };
}

function mentionAt(phrase: Phrase, index: number): Mention | undefined {
  const { words } = phrase;
  const anchor = phrase.anchorOfWord(index);
  if (anchor) return mentionByAnchor(anchor, index);
  const word = words[index] ?? "";
  const pair = toolNamed(`${word} ${words[index + 1]}`);
  const tool = pair ?? toolNamed(word);
  if (tool) return { ...tool, index, end: index + (pair ? 2 : 1), by: "tool" };
  const script = word.includes(":") && SCRIPT_NAME.test(word) ? checkOfName(word) : undefined;
  if (script) return { ...script, index, end: index + 1, by: "noun" };
  for (const { names, ...noun } of CHECK_NOUNS) {
    const end = names.endAt(words, index);
    if (end !== undefined) return { ...noun, index, end, by: "noun" };
  }
  return undefined;
}

/** Names side by side are one: "the Jest suite", "lint check". In "lint tests" the last noun decides. */
function compound(first: Mention, second: Mention): Mention {
  const whole = { index: first.index, end: second.end, weak: first.weak && second.weak };
  const [named, other] = second.by !== "noun" ? [second, first] : [first, second];
  if (named.by !== "noun" && (other.kind === named.kind || other.kind === "check" || named.by === "command"))
    return { ...named, ...whole, kind: named.kind === "check" ? other.kind : named.kind };
  const isFirstMain =
    second.kind === "check" || (second.weak && !first.weak) || (first.kind === "typecheck" && second.kind !== "test");
  return { ...(isFirstMain ? first : second), ...whole };
}

/** Every check that a phrase names, in order. */
export function findMentions(phrase: Phrase): Mention[] {
  const mentions: Mention[] = [];
  for (let index = 0; index < phrase.words.length; index += 1) {
    const last = mentions.at(-1);
    const mention = last && index < last.end ? undefined : mentionAt(phrase, index);
    if (!mention) continue;
    const gap = last && phrase.words.slice(last.end, index);
    // In "the tests compile" the second name is the verb.
    const isVerb =
      last?.by === "noun" &&
      /^(?:tests compile[sd]?|tests build|tests type-?check)$/.test(phrase.words.slice(index - 1, index + 1).join(" "));
    const isApart = isVerb || phrase.text.charAt(phrase.startOfWord(index) - 1) === "/";
    // In "the eslint plugin tests" the tool is only a name.
    const isNameOfTests =
      last?.by === "tool" &&
      mention.kind === "test" &&
      gap?.length === 1 &&
      !/^(?:and|in|on|with|✓|ok|clean|pass\w*)$/.test(gap[0] ?? "");
    const isSame = gap && !isApart && (EMPTY_NOUN.skip(gap) === gap.length || isNameOfTests);
    if (last && isSame) mentions[mentions.length - 1] = compound(last, mention);
    else mentions.push(mention);
  }
  return mentions;
}
