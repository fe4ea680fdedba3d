/** Splits PowerShell into words, operators and bracketed groups. The backslash is an ordinary character there. */

export interface Token {
  kind: "word" | "string" | "group" | "operator" | "redirect";
  /** As written. */
  text: string;
  /** A word or string without its quotes; what stands inside a group's brackets. */
  value: string;
}

const STRING = String.raw`@'\r?\n[\s\S]*?(?:\n'@|$)|@"\r?\n[\s\S]*?(?:\n"@|$)|'(?:[^']|'')*'?|"(?:[^"\x60]|\x60[\s\S]|"")*"?`;
const SPACE = /(?:[^\S\n]|`\r?\n|<#[\s\S]*?(?:#>|$)|#.*)*/y;
const OPERATOR = /&&|\|\||[;\n|&]/y;
const REDIRECT = /[\d*]?>(?:&\d|>)?/y;
const OPENING = /[$@]?\(|@?\{/y;
const WORD = new RegExp(String.raw`(?:${STRING}|\$\{[^}]*\}?|\x60[^\r\n]|[^\s;|&(){}>\x60])+|[\s\S]`, "y");
const WHOLE_STRING = new RegExp(`^(?:${STRING})$`);
const PIECE = new RegExp(STRING, "g");
const BRACKET = new RegExp(String.raw`${STRING}|\x60.|(?<=\s)#.*|[(){}]`, "g");
const ESCAPES: Record<string, string> = { n: "\n", r: "", t: "\t" };

function unquoted(piece: string): string {
  if (piece.startsWith("@")) return piece.replace(/^@.\r?\n|\r?\n.@$/g, "");
  if (piece.startsWith("'")) return piece.slice(1, -1).replaceAll("''", "'");
  return piece.slice(1, -1).replace(/`([\s\S])|"(")/g, (_, escaped, quote) => quote ?? ESCAPES[escaped] ?? escaped);
}

function matchAt(pattern: RegExp, source: string, index: number): string {
  pattern.lastIndex = index;
  return pattern.exec(source)?.[0] ?? "";
}

function groupEnd(source: string, start: number): number {
  let depth = 0;
  BRACKET.lastIndex = start;
  for (let found = BRACKET.exec(source); found; found = BRACKET.exec(source)) {
    if (found[0] === "(" || found[0] === "{") depth += 1;
    else if ((found[0] === ")" || found[0] === "}") && --depth === 0) return BRACKET.lastIndex;
  }
  return source.length;
}

function tokenAt(source: string, index: number): Token {
  const operator = matchAt(OPERATOR, source, index);
  if (operator) return { kind: "operator", text: operator, value: operator };
  const redirect = matchAt(REDIRECT, source, index);
  if (redirect) return { kind: "redirect", text: redirect, value: redirect };
  const opening = matchAt(OPENING, source, index);
  if (opening) {
    const text = source.slice(index, groupEnd(source, index));
    return { kind: "group", text, value: text.slice(opening.length, -1) };
  }
  const text = matchAt(WORD, source, index);
  return { kind: WHOLE_STRING.test(text) ? "string" : "word", text, value: text.replace(PIECE, unquoted) };
}

export function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  for (let index = matchAt(SPACE, source, 0).length; index < source.length; ) {
    const token = tokenAt(source, index);
    tokens.push(token);
    index += token.text.length;
    index += matchAt(SPACE, source, index).length;
  }
  return tokens;
}

/** The runs of tokens between those that `isSeparator`, each with the separator before it. */
export function split(tokens: Token[], isSeparator: (token: Token, index: number) => boolean): [string, Token[]][] {
  const parts: [string, Token[]][] = [["", []]];
  for (const [index, token] of tokens.entries()) {
    if (token.kind === "operator" && isSeparator(token, index)) parts.push([token.text, []]);
    else if (token.text !== "\n") parts.at(-1)?.[1].push(token);
  }
  return parts.filter(([, part]) => part.length > 0);
}
