import { kindOfTool, recogniseCommand } from "../../evidence/runners/index.js";
import type { CheckClaim } from "../../model/claim.js";
import type { Phrase } from "../text/phrase.js";
import { find, has, starts, type Term } from "../vocabulary/index.js";

/** The place in a fragment where a check is named. */
export interface Mention {
  kind: CheckClaim["kind"];
  index: number;
  end: number;
  by: "command" | "tool" | "noun";
  tool?: string;
  formatting?: boolean;
  /** The word has everyday meanings too, as "format" and "types" have. */
  weak?: boolean;
}

const NOUNS: [Term, CheckClaim["kind"]][] = [
  ["typecheckNoun", "typecheck"],
  ["formatNoun", "lint"],
  ["lintNoun", "lint"],
  ["testNoun", "test"],
  ["buildNoun", "build"],
  ["checkNoun", "check"],
  ["everythingNoun", "check"],
];

const WEAK =
  /^(?:types|typing|typescript|format(?:ting)?|validations?|verification|pipeline|check|gate|spec|vet|regressions|检查)$/;

function checkNamedBy(command: string): Pick<Mention, "kind" | "formatting"> | undefined {
  const kinds = command.split(/ ?(?:&&|;) ?/).flatMap((part) => {
    const check = recogniseCommand(part.split(/ ?[|>]/)[0]?.split(" ") ?? []);
    const kind = check?.kinds[0] ?? (check?.composite ? ("check" as const) : undefined);
    return check && kind && !check.inert ? [{ kind, formatting: check.formats }] : [];
  });
  return new Set(kinds.map(({ kind }) => kind)).size > 1 ? { kind: "check" } : kinds[0];
}

function byCommand(phrase: Phrase): Mention | undefined {
  for (const { text, index } of [...phrase.anchorsOf("command"), ...phrase.anchorsOf("symbol")]) {
    const isSymbol = phrase.anchorAt(index)?.type === "symbol";
    // A script is often named without its runner: `lint:fix` passes.
    const isScript =
      /^(?:[a-z]+(?::[a-z\d-]+)+|lint|build|test|type-?check|check-types|lint(?:Debug|Release)|(?:spotless|ktlint)Check|integrationTest)$/.test(
        text,
      ) && index === 0;
    const named = isSymbol && !isScript ? undefined : checkNamedBy(isSymbol ? `npm run ${text}` : text);
    if (named) return { ...named, index, end: index + 1, by: "command", weak: isSymbol };
  }
  return undefined;
}

/** A script of the project's that is named by its path, with a result after it. */
function byScript(phrase: Phrase): Mention | undefined {
  const { type, text = "" } = phrase.anchorAt(0) ?? {};
  const isReported =
    type === "path" && /\.sh$|^\.\/[^.]+$/.test(text) && /^ⓟ (?:pass|succe|fail|is (?:green|clean))/.test(phrase.text);
  const named = isReported ? checkNamedBy(text) : undefined;
  return named && { ...named, index: 0, end: 1, by: "tool" };
}

function byTool(phrase: Phrase): Mention | undefined {
  // A tool that needs a subcommand to run is often named without one.
  for (const { text, index } of [...phrase.anchorsOf("symbol"), ...phrase.anchorsOf("command")]) {
    const named = text.includes("-") ? kindOfTool(text) : undefined;
    if (named) return { ...named, index, end: index + 1, by: "tool" };
  }
  for (const match of phrase.text.matchAll(/(?<![\w-])[a-z][a-z-]+[a-z\d](?![\w-])/g)) {
    const known = kindOfTool(match[0]);
    if (!known) continue;
    const formatting = recogniseCommand([match[0]])?.formats;
    return { ...known, formatting, index: match.index, end: match.index + match[0].length, by: "tool" };
  }
  return undefined;
}

function byNoun(text: string): Mention | undefined {
  const found = NOUNS.flatMap(([term, kind]): Mention[] => {
    const word = find(term, text);
    return word
      ? [
          {
            kind,
            index: word.index,
            end: word.end,
            by: "noun",
            formatting: term === "formatNoun",
            weak: WEAK.test(word.text),
          },
        ]
      : [];
  }).sort((a, b) => a.index - b.index || b.end - a.end);
  return found.reduce<Mention | undefined>((head, next) => {
    if (!head) return next;
    if (next.index < head.end) return head;
    // In "lint tests" and "test build" the last noun is the head; in "lint check" it adds nothing.
    const isAdjacent =
      /^(?: (?:now|still|all))? ?$/.test(text.slice(head.end, next.index)) &&
      next.kind !== "check" &&
      head.kind !== "typecheck";
    return isAdjacent ||
      (head.kind === "check" && next.kind !== "check" && !has("failure", text.slice(head.end, next.index))) ||
      (head.weak && !next.weak && next.kind !== "check")
      ? next
      : head;
  }, undefined);
}

export function findMention(phrase: Phrase): Mention | undefined {
  const command = byCommand(phrase);
  const tool = byScript(phrase) ?? byTool(phrase);
  const noun = byNoun(phrase.text);
  const named = command ?? tool;
  const known = command ? undefined : find("knownFailure", phrase.text);
  if (known) return { kind: named?.kind ?? noun?.kind ?? "test", index: known.index, end: known.end, by: "noun" };
  const untested = (named ?? noun) ? undefined : find("untested", phrase.text);
  if (untested && !has("runtime", phrase.text))
    return { kind: "test", index: untested.index, end: untested.end, by: "noun" };
  if (!named) return noun;
  // "The Jest suite" and "tests in Jest" are one mention, which runs to the later word.
  if (noun?.kind === named.kind || (noun?.kind === "check" && noun.index < named.index)) {
    const isFollowed = noun.index > named.index && noun.index - named.end > 12;
    if (!isFollowed) return { ...named, weak: false, index: noun.index, end: noun.end };
  }
  // In "the eslint plugin tests pass" the tool is only a name.
  const isHeadedByTests =
    noun?.kind === "test" &&
    starts("testNoun", phrase.text.slice(named.end).replace(/^(?: [\w-]+)?? (?=tests?\b)/, ""));
  return isHeadedByTests ? noun : named;
}
