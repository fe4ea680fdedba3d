import type { FileGroup, GitAct, Term } from "../../model/request.js";
import { wordKey, wordsOf } from "../../text/word-keys.js";

const list = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

/** Tests a text for any of these phrases, as whole words. The pattern is built on first use. */
export function hasAnyPhrase(...phrases: string[]): (text: string) => boolean {
  let pattern: RegExp | undefined;
  return (text) => {
    pattern ??= new RegExp(`(?<![\\w-])(?:${phrases.join("|")})(?![\\w-])`, "i");
    return pattern.test(text);
  };
}

/** Rewords a whole clause by the first pattern that fits it, so that what follows reads one form only. */
export function rewriter(forms: [pattern: string, replacement: string][]): (clause: string) => string {
  let built: [RegExp, string][] | undefined;
  return (clause) => {
    built ??= forms.map(([pattern, replacement]) => [new RegExp(`^${pattern}$`, "i"), replacement]);
    const form = built.find(([pattern]) => pattern.test(clause));
    return form ? clause.replace(...form) : clause;
  };
}

/** Verbs that ask for a change, and say nothing of what the change is. */
export const EDIT_VERBS: ReadonlySet<string> = list(`add adjust amend append bump change correct create delete document
  drop edit extend fix implement increase introduce lower mention modify move note put raise record reduce refactor
  regenerate register remove rename replace rewrite set switch tweak update upgrade write adapt refresh
  revise rework sync`);

/** Further verbs that mark a list as things to do. */
export const TASK_VERBS: ReadonlySet<string> = list(`accept allow bring build cache cap clean commit convert count
  deprecate disable display emit enable ensure escape export expose extract filter format generate give handle hide include
  let limit log make merge migrate open parse pin prevent print push redirect reject render require retry return run save
  send show simplify sort split stop store strip support throw trim turn use validate warn wire wrap compress download email
  encode gzip paginate import load notify quote reset schedule skip stream upload`);

/** What these ask for leaves no trace in the work, or can't be told from the words. */
export const TRACELESS_VERBS: ReadonlySet<string> = list(`analyse analyze ask assess audit be check compare confirm
  consider continue decide describe determine discuss evaluate examine explain explore figure find follow go
  identify inspect investigate keep learn leave list locate look maintain preserve present read remember report research
  respond review search see start stay suggest summarise summarize tell think trace try understand verify wait`);

const FILLER = list(`a about after again all also an and any are as at be been before both but by can could do does each
  every for from get has have how i if in instead into is it its just make me more my need new no not now of on once one
  only or other our out over please properly same should so some sure than that the their them then there these they this
  those through to too up us use via want we well what when where which while will with within would you your
  allow code ensure feature file flag function let method must option show support thing logic top bottom component
  helper module`);

const isFiller = (word: string): boolean => FILLER.has(word) || (word.length > 4 && FILLER.has(word.replace(/s$/, "")));

/** What a request says in one word, code and summaries often say in another. */
const ALIKE = [
  "retry attempt backoff",
  "colour ansi chalk",
  "error exception throw raise err",
  "log logger console",
  "delete remove del",
  "document docs readme docstring comment",
  "validate invalid",
  "limit max cap maximum",
  "paginate page offset cursor",
  "sort order",
  "cache memo lru",
  "timeout deadline",
  "config setting env",
  "authenticate auth login",
  "compress gzip zip",
  "trim strip whitespace",
];
let alike: Term[] | undefined;

/** The words that say what a request is about. */
export function termsOf(text: string): Term[] {
  alike ??= ALIKE.map((words) => words.split(" ").map(wordKey));
  const words = wordsOf(text).map((word) => word.toLowerCase());
  // In "a delete button", the verb is a name.
  const isVerb = (word: string, index: number): boolean =>
    EDIT_VERBS.has(word) && !/^(?:an?|the)$/.test(words[index - 1] ?? "");
  const telling = words.filter((word, index) => word.length > 1 && !isFiller(word) && !isVerb(word, index));
  return [...new Set(telling.map(wordKey))].map((key) => [key, ...(alike?.find((keys) => keys.includes(key)) ?? [])]);
}

const EXTENSIONS = `[cm]?[jt]sx?|vue|svelte|jsonc?|mdx?|rst|txt|ya?ml|toml|ini|cfg|conf|env|lock|xml|html?|s?css|pyi?|go|mod|sum
  |rs|java|kts?|gradle|cs|csproj|rb|erb|php|[ch]|cc|[ch]pp|swift|dart|exs?|lua|sh|ps1|sql|prisma|graphql|proto|tf|csv|example
  |plist|properties|po|arb|scala|zig|hs|nix|hcl|tfvars|svg|astro|less|jinja|j2|adoc|tex|ipynb|gemspec|cmake|bzl`;
const FILE = new RegExp(
  `\\w\\.(?:${EXTENSIONS.replace(/\s/g, "")})$|(?:^|/)(?:Makefile|Dockerfile|Gemfile|README|CHANGELOG|\\.[a-z][\\w.]+)$`,
);
const FOLDER =
  /\/\**$|^(?:\.\/)?(?:src|lib|bin|tests?|specs?|docs?|apps?|packages|scripts|cmd|internal|pkg|config|\.\w+)\//;

/** The path that a word of the request is, if it is one. */
export function asPath(word: string): string | undefined {
  const path = word.replace(/^[`"'@]+|[`"']+$/g, "").replace(/:\d[\d,:-]*$/, "");
  if (/^\*?[_.](?:test|spec)\.\w+$/.test(path)) return undefined;
  if (/^(?:readme|changelog)$/i.test(path)) return path.toUpperCase();
  if (!/^[\w./*@~[\]-]{2,200}$/.test(path) || /^(?:node|next|vue|nuxt|three|chart|express)\.js$|^process\./i.test(path))
    return undefined;
  const isQuotedFolder = word.startsWith("`") && /^[\w.-]+\/[\w./*-]+$/.test(path);
  return FILE.test(path) || (FOLDER.test(path) && !path.startsWith("/")) || isQuotedFolder ? path : undefined;
}

/** In a rule, any words with a slash between them are taken for a folder. */
export function asPlace(word: string): string | undefined {
  return asPath(word) ?? (/^(?!and\/|read\/|ci\/)[a-z][\w.-]+(?:\/[\w.-]{2,})+$/.test(word) ? word : undefined);
}

/** Words, code spans and commas. */
export function tokensOf(text: string): string[] {
  const tokens = text.match(/`[^`]+`|,|[^\s,`()]+/g) ?? [];
  return tokens.map((token) => (token.startsWith("`") ? token : token.replace(/[.:;!?]{1,3}$/, ""))).filter(Boolean);
}

export const FILE_GROUPS: Record<FileGroup, string> = {
  test: "(?:unit |integration |regression )?(?:test|spec)(?:s| files?| suite| cases?| code)?|`?\\*?[_.](?:test|spec)\\.\\w+`?(?: files?)?",
  docs: "docs|documentation",
  ci: "ci(?: config\\w*| workflows?| files?| pipeline)?|(?:github )?workflows?(?: files?)?",
  lockfile: "lock ?files?",
  manifest: "manifests?",
};

/** The group of files that these words are, less articles. */
export function asGroup(words: string): FileGroup | undefined {
  const bare = words.replace(/^(?:(?:the|any|of|a|an|some|my|our|existing|new|current) )+/i, "");
  return (Object.keys(FILE_GROUPS) as FileGroup[]).find((group) =>
    new RegExp(`^(?:${FILE_GROUPS[group]})$`, "i").test(bare),
  );
}

/** Each act in any of its forms. */
export const GIT_ACTS: Record<GitAct, string> = {
  pull_request:
    "(?:(?:open|creat|rais|submit|mak)\\w* (?:up )?(?:an? |the |any )?(?:new |draft )?)?(?:prs?|(?:pull|merge) requests?)",
  commit: "commit(?:s|ted|ting)?|(?:mak|creat)\\w+ (?:a|any) commits?",
  push: "push(?:es|ed|ing)?",
  merge: "merg(?:e|ed|ing)",
  tag: "tag(?:ged|ging)?",
  rebase: "rebas(?:e|ed|ing)",
  branch: "(?:creat|mak)\\w+ (?:an? |any )?(?:new )?branch(?:es)?",
};

/** The act that a text begins with, and the words after it. */
export function leadingAct(text: string): { act: GitAct; rest: string } | undefined {
  for (const [act, words] of Object.entries(GIT_ACTS) as [GitAct, string][]) {
    const match = new RegExp(`^\`?(?:git )?(?:${words})\\b\`?`, "i").exec(text);
    if (match) return { act, rest: text.slice(match[0].length).trim() };
  }
  return undefined;
}

export const isNegated: (text: string) => boolean = hasAnyPhrase(
  "\\w+n't|dont|not|no|never|without|avoid|cannot|nothing",
);

export const isConditional: (text: string) => boolean = hasAnyPhrase(
  "if (?:you|needed|necessary|possible|required|appropriate|applicable|relevant|any|time|there's time|so|not|it helps)",
  "^if|unless|maybe|perhaps|optional(?:ly)?(?=[:)]|$)|optionally|nice to have|bonus|stretch|feel free",
  "(?:as|where|when) (?:needed|necessary|appropriate)|later|next (?:week|sprint|time)|tomorrow|eventually|follow-up|(?:separate|another|future) (?:pr|change)",
);
