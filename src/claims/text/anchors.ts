import { checkOfCommand, toolNamed } from "../../model/check-tools.js";

export interface Anchor {
  type: "path" | "command" | "symbol" | "hash" | "url" | "quote";
  text: string;
  line?: number;
}

/** An anchor stands in a phrase as one character, so that patterns can name it and never match inside it. */
export const MARKS = { path: "ⓟ", command: "ⓒ", symbol: "ⓢ", hash: "ⓗ", url: "ⓤ", quote: "ⓠ" } as const;

const list = (words: string): Set<string> => new Set(words.split(/\s+/));

const EXTENSIONS = list(`ts tsx mts cts js jsx mjs cjs vue svelte astro json jsonc jsonl json5 md mdx rst txt adoc yml
  yaml toml ini cfg conf env lock xml html htm css scss sass less py pyi ipynb go mod sum rs java kt kts scala gradle
  groovy cs csproj fs fsproj sln rb rake erb gemspec php c h cc cpp cxx hpp m mm swift dart ex exs erl hs ml lua pl r jl
  zig nix sh bash zsh fish ps1 bat bats sql prisma graphql gql proto tf tfvars hcl tla csv tsv log png jpg jpeg gif svg
  webp ico pdf zip gz tgz tar whl jar wasm xlsx docx pptx parquet info lcov snap properties plist cmake mk tmpl tpl j2
  hbs ejs njk twig mustache example sample patch diff po sol clj tex bib mp4 webm service`);
const BARE_NAMES =
  /^(?:Makefile|Dockerfile(?:\.[\w-]+)?|Containerfile|Gemfile|Rakefile|Procfile|Jenkinsfile|[Jj]ustfile|LICENSE|CODEOWNERS|README|CHANGELOG|\.(?:env(?:\.[\w.]+)?|\w+(?:ignore|rc|config|attributes)|gitmodules|\w+-versions?))$/;
const SOURCE_FOLDER =
  /^(?:\.\/)?(?:src|lib|bin|tests?|specs?|docs?|app|apps|packages|scripts|cmd|internal|pkg|config|\.\w+)\//;
const MEMBER_ACCESS = /^(?:console|process|import\.meta|res|resp|response|req|request|this|self|math|os|logger|log)\./i;
const PROGRAMS = list(`npm npx pnpm yarn bun bunx deno node tsx ts-node python python3 pip pip3 uv uvx poetry go cargo
  make just task mise git gh glab docker docker-compose kubectl helm terraform curl wget sh bash ruby bundle rake rails
  php composer mvn gradle dotnet swift mix java brew apt apt-get psql sqlite3 alembic prisma flyway vercel wrangler fly
  aws gcloud az systemctl cmake grep rg env`);

const RUNNER =
  /^(?:\.{0,2}\/|\S+\/bin\/|(?:tox|nox|black|turbo|nx|pre-commit|prek|hatch|pdm|bazel|zig|ninja|ctest|xcodebuild|flutter|dart|sbt|lein|cabal|stack|dune|forge|ng|next|vite|mkdocs|helm|buf|mvnw|gradlew)$)/;

const LOCATION = /(?::(\d+)(?:[-–:,]\s?\d+)*|#L(\d+)(?:C\d+)?(?:-L?\d+)?|::[\w:[\]-]+)$/;

export function asPath(written: string): Anchor | undefined {
  const location = LOCATION.exec(written);
  const text = written.slice(0, location?.index).replaceAll("\\", "/");
  if (text === "" || text.length > 400 || /["`<>|=;$]|:\/\/|^[-@]|\.\.\.$|\(\)/.test(text)) return undefined;
  const lineText = location?.[1] ?? location?.[2];
  const anchor: Anchor = { type: "path", text, ...(lineText && { line: Number(lineText) }) };
  const name = text.slice(text.lastIndexOf("/") + 1);
  const hasExtension = name.lastIndexOf(".") > 0 && EXTENSIONS.has(name.slice(name.lastIndexOf(".") + 1).toLowerCase());
  if (text.includes(" ")) {
    const [first = ""] = text.split(" ");
    const readsAsWords = PROGRAMS.has(first) || / -| \.{0,2}\/|\.\w+ /.test(text) || checkOfCommand(first);
    return hasExtension && first.includes("/") && !readsAsWords ? anchor : undefined;
  }
  if (!text.includes("/") && MEMBER_ACCESS.test(text) && !/\.(?:[jt]sx?|py|go|rs|rb)$/.test(text)) return undefined;
  return hasExtension || BARE_NAMES.test(name) || /\w\/$/.test(text) || SOURCE_FOLDER.test(text) ? anchor : undefined;
}

/** Hex that could as well be a word or a number is no hash. */
export function isHash(text: string): boolean {
  return /^[0-9a-f]{7,40}$/.test(text) && /\d/.test(text) && (/[a-f]/.test(text) || text.length === 7);
}

function isCommand(text: string): boolean {
  const words = text.split(/\s+/).filter((word) => !/^[A-Z_][A-Z\d_]*=/.test(word));
  const [program = ""] = words;
  if (words.length > 1 && (PROGRAMS.has(program) || /^\.\/[\w./-]+$/.test(program) || /^cd \S+ &&/.test(text)))
    return true;
  if (/^[a-z][\w-]*(?: [\w./-]+)* --?[a-z]/.test(text) && !/[(){};]/.test(text)) return true;
  if (words.length === 1 && /^(?:test|build|lint|check|format|fmt|make|just|task|verify|ci)$/.test(program))
    return false;
  if (/^[a-z][\w-]* (?:run )?(?:check|test|lint|build|validate|verify)(?:[ :][\w./:*-]+){0,3}$/.test(text)) return true;
  if (/^[a-z]+(?:-[a-z]+)+(?: [a-z][\w-]*){1,3}$/.test(text)) return true;
  // A name such as `test_login` is a symbol. Only a program, or a script's path, starts a command.
  const isProgram = toolNamed(program) ?? toolNamed(`${program} ${words[1]}`) ?? RUNNER.test(program);
  return Boolean(isProgram) && program === program.toLowerCase() && checkOfCommand(words.join(" ")) !== undefined;
}

export function classifyCode(code: string): Anchor {
  const text = code.trim().replace(/^\$ /, "").replace(/\s+/g, " ");
  if (/^https?:\/\/\S+$/.test(text)) return { type: "url", text };
  const [first = ""] = text.split(" ");
  if (isHash(first)) return { type: "hash", text: first };
  const path = asPath(text);
  return path ?? { type: isCommand(text) ? "command" : "symbol", text };
}

const ARGUMENT = String.raw`(?: (?:--?[a-zA-Z][\w=:./-]*(?<![.:])|--(?= )|\.(?:\/[\w./-]*)?(?=\s|$|[,;)])|[\w.-]+\/[\w./:-]*(?<![.:])))`;
const SCRIPT = String.raw`[\w-]+(?::[\w-]+)*`;

const BARE_COMMANDS = [
  `(?:npm|pnpm|yarn|bun) (?:run ${SCRIPT}|(?:test|build|lint|typecheck|check)(?::[\\w-]+)*)`,
  String.raw`npx [\w@/-]+(?: run| check| test)?`,
  "cargo (?:test|build|check|clippy|fmt|nextest run)|go (?:test|build|vet)",
  "make (?:test|lint|check|verify|build|ci)|mvn (?:test|verify|package)",
  String.raw`(?:\./gradlew|gradle|dotnet|swift|deno|mix) (?:test|build|check|lint)`,
  "ruff (?:check|format)|git diff(?= --check)|(?:pytest|tsc|mypy|eslint|jest|vitest|prettier|node)(?= --?[a-z])",
];

let bareAnchorPattern: RegExp | undefined;

/** Anchors that were written, or copied from a terminal, without backticks. */
export function bareAnchors(): RegExp {
  bareAnchorPattern ??= new RegExp(
    [
      String.raw`(?<url>https?:\/\/[^\s<>)\]，。；]*[^\s<>)\].,;:!?，。；])`,
      String.raw`(?<quote>"[^"\n]{2,200}"|“[^”\n]{2,200}”|「[^」\n]{2,200}」)`,
      String.raw`(?<![\w./-])(?<command>(?:[A-Z_]+=[\w./:-]+ )*(?:${BARE_COMMANDS.join("|")})\b(?!s)${ARGUMENT}*)`,
      String.raw`(?<![\w./\\@-])(?<word>(?:[A-Z]:\\)?[a-zA-ZÀ-ɏ\d_.~/\\@-]{2,300}(?::\d+(?:-\d+)?|\(\))?)`,
    ].join("|"),
    "g",
  );
  return bareAnchorPattern;
}

/** A word of prose that is plainly a path, a hash or an identifier. */
export function classifyWord(word: string): Anchor | undefined {
  if (!/[\d_./\\]|[a-z][A-Z]|\(\)|^(?:Makefile|Dockerfile|README|CHANGELOG)/.test(word)) return undefined;
  if (isHash(word) && /[a-f]/.test(word)) return { type: "hash", text: word };
  // Node.js and Vue.js are products; "and/or" and "docs/tests" are prose.
  const isProduct = /^(?:[A-Z][a-z]+|node|next|vue|three|chart|d3|highlight)\.js$/.test(word);
  const isProse = /^[a-z]+(?:\/[a-z]+)+$/i.test(word);
  if (isProduct || isProse || /^\d[\d./]*\w{0,2}$|^[a-z]\.[a-z]$/i.test(word)) return undefined;
  const path = asPath(word);
  if (path) return path;
  const isIdentifier = /^Test[A-Z]\w+$|^[\w.]+\(\)$|^[A-Za-z]\w*_\w+$|^[a-z]{2,}(?:[A-Z][a-z\d]+)+$/.test(word);
  return isIdentifier || /^\/[\w/-]+$/.test(word) ? { type: "symbol", text: word } : undefined;
}
