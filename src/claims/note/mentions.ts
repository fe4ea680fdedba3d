import { splitCodeSpans } from "../../text/code-spans.js";
import { type Anchor, classifyCode, classifyWord } from "../text/anchors.js";

const URL = /\b[a-z][a-z+]{1,10}:\/\/[^\s)>\]]+/g;
const LINK = /\[[^\][\n]*\]\((?:<([^>\n]+)>|([^\s()#]+(?:#L\d+)?))[^()\n]*\)/g;
/** Chinese prose touches a path with no space, so its characters count only after a slash. */
const WORD =
  /(?:[A-Z]:\\)?(?:[\p{Script=Latin}\p{Mn}\d_.~/\\@*-]|(?<=[/\\][^\s，。、；]{0,40})\p{Script=Han}(?=[\p{Script=Han}\w-]{0,40}\.\w)){2,300}(?::\d+(?:-\d+)?|#L\d+)?/gu;

function decoded(target: string): string {
  try {
    return decodeURI(target);
  } catch {
    return target;
  }
}

/** Results are often kept under endings that no source has. */
function asResultFile(text: string): Anchor | undefined {
  const [, path, line] = /^([^\s*]+\.(?:tap|out|ndjson|trx|har|cast))(?::(\d+))?$/.exec(text) ?? [];
  return path ? { type: "path", text: path, line: line ? Number(line) : undefined } : undefined;
}

/** The paths in some Markdown: in code spans, as the targets of links, and bare. Not those inside commands. */
export function pathsIn(markdown: string): Anchor[] {
  const quoted = (text: string): Anchor => asResultFile(text) ?? classifyCode(text);
  const targets = [...markdown.matchAll(LINK)].map(([, angled, plain = ""]) => quoted(decoded(angled ?? plain)));
  const rest = splitCodeSpans(markdown.replace(LINK, " ")).flatMap(({ text, code }) =>
    code
      ? quoted(text)
      : (text.replace(URL, " ").replaceAll("\\_", "_").match(WORD) ?? [])
          .map((word) => word.replace(/^\*+|[.*]{1,5}$/g, ""))
          .flatMap((word) => asResultFile(word) ?? classifyWord(word) ?? []),
  );
  return [...targets, ...rest].filter(({ type, text }) => type === "path" && !text.includes("://"));
}
