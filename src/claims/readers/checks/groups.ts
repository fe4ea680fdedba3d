import { EARLIER_RUN, FILLER, TROUBLE } from "../../english/checks.js";
import { EXCEPTION } from "../../english/grammar.js";
import { isNumber, terms } from "../../text/words.js";
import { bareResult } from "./bare-result.js";
import type { Group, Mention, Part, Result } from "./part.js";
import { hasCountedResult, PRONOUN, startUnnamed } from "./unnamed.js";

const BARE_COUNT = terms("# examples/scenarios/cases/skipped/ignored/pending/run/total/deselected");
const STILL_FAILS = terms("still? fail/fails/failed/errors/errored/crashes/crashed/hangs, still? times/timed out");
const ENDS_IN_PASS = terms("the? * *? all/still/now? pass/passed");
const UNDER_SETTING = terms("pass/passes/fail/fails with/under ⓢ/ⓒ");
const NONE_RUN = terms("none run/ran/needed/executed");
const platforms = "linux/ubuntu/macos/windows/chrome/chromium/firefox/webkit/safari";
const runtimes = "node/python/ruby/go/java/jdk/php/deno/bun/rust/postgres/mysql";
const ENDS_IN_PLATFORM = terms(platforms, `${runtimes} #v, ^ #v`);
const ONE_MORE_PLATFORM = terms(`${platforms} alike/too?`, `${runtimes}? #v`);

const isDetail = ({ fragment }: Part): boolean => fragment.joint === "detail" || fragment.inParentheses;
const ownWords = ({ words }: Part): number => FILLER.remove(words).filter((word) => /^[a-z]/.test(word)).length;

/** Whether a part that names a check only says more of the one before: "Tests: `pytest` → 4 passed". */
function elaborates(group: Group, part: Part, mention: Mention): boolean {
  const sameKind = mention.kind === group.mention.kind;
  if (mention.by === "command" && group.parts.some((own) => own.mention?.by === "command")) return false;
  // An exception in words of its own is an admission beside the claim: "all pass (the only failure is X)".
  if (group.result?.said === "succeeded" && part.result?.said === "failed" && !isNumber(part.words[0])) return false;
  // "13 tests pass and 2 tests fail" is one report of one run.
  if (!isDetail(part))
    return (
      sameKind &&
      group.result !== undefined &&
      /^\d+ tests? (?:still |were |are )?(?:fail|skip)/.test(part.words.join(" "))
    );
  if (mention.by === "command")
    return sameKind || mention.kind === "check" || (group.bare && group.mention.kind === "check");
  const isCountOfAll =
    group.mention.by === "command" && group.mention.kind === "check" && mention.kind === "test" && !part.result;
  return sameKind || isCountOfAll || (mention.kind === "check" && mention.by === "noun");
}

/** Whether a result that names no check is this group's, and not that of tests beside a linter. */
function isResultOf(group: Group, part: Part): boolean {
  if (!part.result || (part.fragment.joint === "clause" && !PRONOUN.opens(part.words))) return false;
  // "They pass with A, and one fails with B" tells of two runs.
  if (part.fragment.joiner === "and" && [group.head, part].every(({ words }) => UNDER_SETTING.isIn(words)))
    return false;
  if (group.mention.kind !== "test")
    return !hasCountedResult(part) || group.mention.kind === "check" || part.fragment.joint !== "list";
  return !/findings?|issues?/.test(part.fragment.text) || /fail|pass/.test(part.fragment.text);
}

/** A figure, a place, the name of a test that fails, or an exception. */
function isParticular(group: Group, part: Part): boolean {
  const { words, fragment } = part;
  if (EXCEPTION.opens(words) || (group.mention.kind === "test" && BARE_COUNT.is(words))) return true;
  if (fragment.inParentheses && /\d/.test(fragment.text) && ownWords(part) <= 2) return true;
  // "On Node 18, 20 and 22", "on Linux and macOS".
  if (
    fragment.joint === "list" &&
    ONE_MORE_PLATFORM.is(words) &&
    ENDS_IN_PLATFORM.closes(group.parts.at(-1)?.words ?? [])
  )
    return true;
  if (/^n?or$/.test(fragment.joiner) && TROUBLE.is(words)) return true;
  const isName = /^(?:in )?[ⓒⓟⓢⓠ]$/.test(fragment.text);
  const listsFailures = group.result?.said === "failed" || group.parts.some((own) => EXCEPTION.isIn(own.words));
  if (!listsFailures) return isName && isDetail(part);
  return isDetail(part) ? /^(?:in )?[ⓟⓢⓠ]/.test(fragment.text) : isName && fragment.joint === "list";
}

function belongsTo(group: Group, part: Part): boolean {
  if (!group.bare && !group.result) return false;
  if (part.mention && !EXCEPTION.opens(part.words)) return elaborates(group, part, part.mention);
  return isResultOf(group, part) || isParticular(group, part);
}

function absorb(group: Group, part: Part): void {
  const { mention, result } = EXCEPTION.opens(part.words) ? { mention: undefined, result: undefined } : part;
  group.parts.push(part);
  if (group.result?.leads) group.lead ??= group.result;
  // "It fails without the fix and passes with it" ends in a pass.
  const wasEarlier =
    group.result?.said === "failed" && group.parts.slice(0, -1).some(({ words }) => EARLIER_RUN.isIn(words));
  const overrides =
    wasEarlier ||
    group.result?.said === "ran" ||
    (result?.said === "omitted" && group.head.words.includes("should")) ||
    (result?.said === "failed" && group.result?.said !== "omitted");
  if (result && (!group.result || overrides)) group.result = result;
  if (!mention || mention.by === "noun") return;
  // In "all checks pass: A, B" the first name took the place of "checks", and the rest follow it.
  if (group.result && group.mention.kind === "check" && group.mention.by !== "command")
    group.result = { ...group.result, leads: true };
  const kind = mention.kind === "check" ? group.mention.kind : mention.kind;
  group.mention = {
    ...group.mention,
    ...mention,
    kind,
    index: group.mention.index,
    end: group.mention.end,
    weak: false,
  };
}

/** After a check's name, words that are vague or look like a name are a result too: "vet: nothing", "tsc: clean compile". */
function asSequel(part: Part, group: Group | undefined): Part {
  const { words, fragment } = part;
  if (!group) return part;
  const plain = (result: Result | undefined): Part => (result ? { fragment, words, result, bare: false } : part);
  if (group.bare && fragment.joiner === "which" && STILL_FAILS.opens(words))
    return { ...plain({ said: "failed" }), fragment: { ...fragment, joint: "list" } };
  if (group.bare && fragment.joint === "detail" && !group.result && NONE_RUN.is(words) && group.mention.kind === "test")
    return plain({ said: "omitted" });
  const isGood =
    /^(?:fine|good|yes)$/.test(fragment.text) || (fragment.text === "nothing" && group.mention.kind !== "test");
  if (group.bare && fragment.joint === "detail" && isGood && !group.result) return plain({ said: "succeeded" });
  // "The tests, including the new ones, pass."
  if (
    group.bare &&
    !group.result &&
    fragment.joiner === "," &&
    /^(?:all |still |now )*pass(?:ed)?$/.test(fragment.text)
  )
    return plain({ said: "succeeded" });
  // "Tests for the parser and the lexer pass."
  if (group.bare && !group.result && !part.mention && fragment.joiner === "and" && ENDS_IN_PASS.is(words))
    return plain({ said: "succeeded" });
  const follows =
    fragment.joint === "close" ||
    (group.bare &&
      fragment.joint === "detail" &&
      /^(?:clean (?:compile|build|run)|build success(?:ful)?)$/.test(fragment.text)) ||
    /^(?:with )?(?:no|zero|0) regressions$/.test(fragment.text) ||
    (group.result?.said === "ran" && /^(?:it|they) /.test(fragment.text));
  return follows && part.mention?.by !== "command" ? plain(bareResult(words) ?? part.result) : part;
}

function startNamed(part: Part, mention: Mention, last: Group | undefined): Group {
  const { result, bare } = part;
  // "I ran the unit tests, not the e2e suite."
  const isLeftOut =
    !result &&
    last?.result !== undefined &&
    /^not (?:the )?(?:\S+ ){0,2}\S+$/.test(part.fragment.text) &&
    last.result.said !== "failed";
  return { head: part, parts: [part], mention, result: isLeftOut ? { said: "omitted" } : result, bare };
}

/** Whether the check that was named last is still the topic after a part that says nothing of it. */
function outlasts(group: Group, part: Part): boolean {
  if (part.fragment.inParentheses || (!group.bare && !group.result)) return true;
  if (/^(?:including|with) /.test(part.fragment.text) && !group.result) return true;
  if (part.fragment.joint !== "detail" || group.result) return false;
  if (ownWords(part) <= 3) return true;
  // A name with a description after it is no longer a bare name, unless it is a command.
  group.bare =
    group.mention.by === "command" &&
    !/\b(?:prints?|shows?|outputs?|returns?|lists?|reports?)\b/.test(part.fragment.text);
  return false;
}

/** In "`test_a` and `test_b` pass", the first name belongs to the claim too. */
function withNamesBefore(group: Group, parts: Part[]): Group {
  if (group.mention.by !== "implied" || !/^[ⓢⓟ]/.test(group.head.fragment.text)) return group;
  for (let index = parts.indexOf(group.head); parts[index]?.fragment.joint === "list"; index -= 1) {
    const before = parts[index - 1];
    if (!before || before.mention || !/^[ⓢⓟ]$/.test(before.fragment.text)) break;
    group.parts.unshift(before);
  }
  return group;
}

export function groupParts(parts: Part[]): Group[] {
  const groups: Group[] = [];
  let current: Group | undefined;
  for (const [index, given] of parts.entries()) {
    const part = asSequel(given, current);
    if (current && belongsTo(current, part)) {
      absorb(current, part);
      continue;
    }
    const last = groups.at(-1);
    const next = part.mention
      ? startNamed(part, part.mention, last)
      : startUnnamed(part, parts[index - 1], current, last);
    if (next) groups.push(withNamesBefore(next, parts));
    current = next ?? (current && outlasts(current, part) ? current : undefined);
  }
  return groups;
}
