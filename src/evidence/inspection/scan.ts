/** A line of source, taken apart. */
export interface ScannedLine {
  /** Without comments. */
  bare: string;
  /** The same, with the insides of strings blanked. Offsets agree with `bare`. */
  code: string;
  /** Comments with their markers, and Python's docstrings. */
  comment: string;
  /** It begins inside a string of several lines. */
  inString: boolean;
}

interface Syntax {
  /** Finds whatever opens a comment or string. */
  opener: RegExp;
  /** The quotes that may span lines. */
  long: string[];
}

const QUOTES = `"""|["']`;
const SLASHES = String.raw`\/\/|\/\*`;
const HASH = String.raw`(?<![^\s;)])#`;
const syntax = (opener: string, ...long: string[]): Syntax => ({ opener: new RegExp(opener, "g"), long });
// In these languages a lone apostrophe is a lifetime or a label, so a character is matched whole.
const CHARACTER = String.raw`'(?:\\.|[^\\'])'`;
const REGEX_LITERAL = String.raw`(?<=(?:^|[(,=:!&|?[]|return|=>) ?)\/(?![*/])(?:\\.|\[(?:\\.|[^\]\\]){0,80}\]|[^/\\[]){1,200}\/`;

const SYNTAXES: [RegExp, Syntax][] = [
  [/\.(?:[cm]?[jt]s|[jt]sx|vue|svelte|astro|json[c5])$/, syntax(`(?<!:)${SLASHES}|<!--|["'\`]|${REGEX_LITERAL}`, "`")],
  [/\.go$/, syntax(`${SLASHES}|${CHARACTER}|["\`]`, "`")],
  [/\.rs$/, syntax(`${SLASHES}|${CHARACTER}|r#{1,4}"|"`, '"')],
  [
    /\.(?:java|kts?|scala|cs|swift|[ch]|cc|hh|[ch]pp|[ch]xx|mm?|zig|proto)$/,
    syntax(`${SLASHES}|${CHARACTER}|"""|"`, '"""'),
  ],
  [/\.(?:groovy|gradle|dart|sol|scss|less)$/, syntax(`(?<!:)${SLASHES}|${QUOTES}`, '"""')],
  [/\.php$/, syntax(String.raw`${SLASHES}|#(?!\[)|["']`)],
  [/\.css$/, syntax(String.raw`\/\*|["']`)],
  [/\.(?:pyi?|toml)$/, syntax(`#|'''|${QUOTES}`, '"""', "'''")],
  [
    /(?:\.(?:rb|rake|gemspec|sh|bash|zsh|bats|ya?ml|exs?|pl|r|tf|mk|cmake|ini|cfg)|Makefile|Dockerfile|Gemfile|CMakeLists\.txt)$/,
    syntax(`${HASH}|${QUOTES}`, '"""'),
  ],
  [/\.(?:sql|lua|hs)$/, syntax(String.raw`--|\/\*|["']`)],
  [/\.(?:html?|xml|csproj)$/, syntax("<!--")],
];

const BLOCK_ENDS: Record<string, string> = { "/*": "*/", "<!--": "-->" };

interface Open {
  closer: string;
  isComment: boolean;
  spansLines: boolean;
}

/**
 * Tells code from comments and strings in consecutive lines, which may start anywhere in a file.
 * Undefined for a language that it does not know.
 */
export function scanLines(path: string, lines: string[], fromTop = false): ScannedLine[] | undefined {
  const rules = SYNTAXES.find(([name]) => name.test(path))?.[1];
  if (!rules) return undefined;
  const isPython = /\.pyi?$/.test(path);
  let open = fromTop ? undefined : openAtStart(lines, rules, isPython);
  let lastCode = "";

  /** Each reads on from `at`, and returns where it stopped. */
  const readInside = (line: ScannedLine, text: string, at: number, within: Open): number => {
    const close = findCloser(text, at, within);
    const inside = text.slice(at, close < 0 ? undefined : close);
    const closer = close < 0 ? "" : within.closer;
    if (within.isComment) line.comment += inside + closer;
    else keep(line, inside + closer, " ".repeat(inside.length) + closer);
    if (closer) open = undefined;
    return at + inside.length + closer.length;
  };
  const readCode = (line: ScannedLine, text: string, at: number): number => {
    rules.opener.lastIndex = at;
    const found = rules.opener.exec(text);
    keep(line, text.slice(at, found?.index));
    if (!found) return text.length;
    const [token] = found;
    const isDocstring = isPython && token.length === 3 && found.index === text.search(/\S/) && /^$|:$/.test(lastCode);
    open = opened(token, rules, isDocstring);
    if (open?.isComment) line.comment += token;
    else keep(line, token, open ? token : " ".repeat(token.length));
    return found.index + token.length;
  };

  return lines.map((text) => {
    const line = { bare: "", code: "", comment: "", inString: open?.isComment === false };
    for (let at = 0; at < text.length; ) at = open ? readInside(line, text, at, open) : readCode(line, text, at);
    if (!open?.spansLines) open = undefined;
    lastCode = line.code.trim().slice(-1) || lastCode;
    return line;
  });
}

function keep(line: ScannedLine, part: string, shown = part): void {
  line.bare += part;
  line.code += shown;
}

/** Undefined for a token that is a whole literal. */
function opened(token: string, rules: Syntax, isDocstring: boolean): Open | undefined {
  const blockEnd = BLOCK_ENDS[token];
  if (blockEnd) return { closer: blockEnd, isComment: true, spansLines: true };
  if (["//", "#", "--"].includes(token)) return { closer: "\n", isComment: true, spansLines: false };
  if (token.startsWith("r#")) return { closer: `"${token.slice(1, -1)}`, isComment: false, spansLines: true };
  if (!/^(?:["'`]|"""|''')$/.test(token)) return undefined;
  return { closer: token, isComment: isDocstring, spansLines: rules.long.includes(token) };
}

function findCloser(text: string, from: number, { closer, isComment }: Open): number {
  if (isComment || closer.endsWith("#")) return text.indexOf(closer, from);
  for (let at = from; at < text.length; at += text[at] === "\\" ? 2 : 1) {
    if (text.startsWith(closer, at)) return at;
  }
  return -1;
}

/** Guesses whether an excerpt begins inside a block comment or a long string, by how the first of them ends. */
function openAtStart(lines: string[], rules: Syntax, isPython: boolean): Open | undefined {
  const filled = lines.map((line) => line.trim()).filter((line) => line !== "");
  if (rules.opener.source.includes("\\*") && startsInComment(filled))
    return { closer: "*/", isComment: true, spansLines: true };
  const quote = rules.long[0] === '"' ? '"#' : rules.long[0];
  const index = quote ? filled.findIndex((line) => line.includes(quote)) : -1;
  const parts = quote ? (filled[index]?.split(quote) ?? []) : [];
  if (!quote || parts.length !== 2) return undefined;
  const [before = "", after = ""] = parts;
  // With nothing above to go by, a quote on its own line opens a string only if text follows at once.
  const above = filled[index - 1] ?? (lines[lines.findIndex((line) => line.includes(quote)) + 1]?.trim() ? ":" : "");
  const introduced = before === "" ? /[:(,=[]$/.test(above) : /(?:[(,=[ ]|\w)$/.test(before);
  const closes = /^[;,)]/.test(after) || (after === "" && !introduced);
  if (!closes || (before.includes("r#") && quote === '"#')) return undefined;
  return { closer: quote, isComment: isPython && after === "", spansLines: true };
}

function startsInComment(filled: string[]): boolean {
  if (!/^\*(?:$|[ /])/.test(filled[0] ?? "")) return false;
  const ends = filled.findIndex((line) => line.includes("*/"));
  const starred = filled.slice(0, ends < 0 ? undefined : ends).every((line) => /^\*(?:$|\s)/.test(line));
  // A product that wraps also starts a line with a star.
  const readsAsProse = ends >= 0 || filled.some((line) => /^\*$|^\* @|\w \w/.test(line));
  return starred && readsAsProse && !/[;{]$/.test(filled[0] ?? "");
}
