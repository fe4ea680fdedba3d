import { BUNDLE_WORDS, wordsOfName } from "../../../model/check-tools.js";
import type { CheckCommand, CheckKind } from "../types.js";
import { words } from "./arguments.js";
import { kindOfTool } from "./tools/index.js";

export type NameMeaning = Pick<CheckCommand, "kinds" | "composite" | "fixes" | "formats">;

const KIND_WORDS: Record<CheckKind, readonly string[]> = {
  test: words("test tests spec specs e2e unit unittests runtests integration coverage cov smoke"),
  build: words("build rebuild compile bundle assemble"),
  lint: words("lint linter linting vet style checkstyle detekt spotless pmd spotbugs fmt format formatting"),
  typecheck: words("typecheck typechecks typechecking types typing"),
};
const FORMAT_WORDS = words("fmt format formatting prettier black spotless gofmt rustfmt");
const BUNDLE_MODIFIERS = words("all full fast quick local run fix strict pr and");
const FIX_WORDS = words("fix write apply autofix");
/** With one of these, a name is about a check's surroundings: `test:setup`, `clean-build`, `gen:types`. */
const CHORE_WORDS =
  words(`setup teardown prepare install deps clean seed reset migrate up down start stop serve server dev
  deploy publish gen generate codegen report open help list init create update upload sync`);

function kindOfWord(word: string): CheckKind | undefined {
  const kinds = Object.keys(KIND_WORDS) as CheckKind[];
  return kinds.find((kind) => KIND_WORDS[kind].includes(word)) ?? kindOfTool(word)?.kind;
}

function kindsOfWords(parts: string[]): CheckKind[] {
  const named = [...new Set(parts.flatMap((word) => kindOfWord(word) ?? []))];
  const [first, second] = named;
  if (first === undefined || parts.includes("and")) return named;
  // `test:types` and `test:lint` are filed under a wider word; `build:test` and `lint:tests` say what is worked on.
  if ((first === "test" || first === "lint") && (second === "typecheck" || second === "lint")) return [second];
  return [first];
}

/** What the name of a script, target or task says that it checks. Undefined where it names no check. */
export function meaningOfName(name: string): NameMeaning | undefined {
  const parts = wordsOfName(name.slice(0, 200)).filter(Boolean);
  const kinds = kindsOfWords(parts);
  const leads = kindOfWord(parts[0] ?? "");
  const chores = parts.filter((word) => CHORE_WORDS.includes(word));
  // After a check's own word these name what is checked: `build:dev`, `test:server`, `lint:deps`.
  const onlyObjects = leads && (leads !== "test" || chores.every((word) => /^(?:server|dev|sync|upload)$/.test(word)));
  if (chores.length > 0 && !onlyObjects) return undefined;
  const fixWord = parts.some((word) => FIX_WORDS.includes(word));
  if (kinds.length === 0) {
    const isBundle =
      parts.some((word) => BUNDLE_WORDS.includes(word)) &&
      parts.every((word) => BUNDLE_WORDS.includes(word) || BUNDLE_MODIFIERS.includes(word));
    if (isBundle) return { kinds, composite: true, ...(fixWord && { fixes: true }) };
    if (parts.join() === "fix") return { kinds: ["lint"], fixes: true };
    return parts.some((word) => /^(?:check|verify|validate)$/.test(word)) ? { kinds } : undefined;
  }
  if (!kinds.includes("lint")) return { kinds };
  const formats = parts.some((word) => FORMAT_WORDS.includes(word));
  const onlyLooks = parts.some((word) => /^(?:check|verify|ci|lint|test|diff)$/.test(word));
  return { kinds, ...(formats && { formats }), ...((fixWord || (formats && !onlyLooks)) && { fixes: true }) };
}

/** The meaning of several targets in one call. */
export function joinMeanings(meanings: NameMeaning[]): NameMeaning {
  const lints = meanings.filter((meaning) => meaning.kinds.includes("lint"));
  return {
    kinds: [...new Set(meanings.flatMap((meaning) => meaning.kinds))],
    ...(meanings.some((meaning) => meaning.composite) && { composite: true }),
    ...(meanings.some((meaning) => meaning.fixes) && { fixes: true }),
    ...(lints.length > 0 && lints.every((meaning) => meaning.formats) && { formats: true }),
  };
}
