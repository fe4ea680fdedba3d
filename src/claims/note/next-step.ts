/** The files and package scripts that a note's next step takes to be there. */
import { splitCodeSpans } from "../../text/code-spans.js";
import { pathsIn } from "./mentions.js";
import type { NoteLine } from "./outline.js";
import { words } from "./vocabulary.js";

export interface Needed {
  type: "file" | "script";
  name: string;
  line: number;
}

const MOST_NAMES = 20;

/** After one of these, a name may be something that the step brings about, or that is kept elsewhere. */
const MAY_BE_ABSENT = words(
  `(?:creat|writ|sav|generat|produc|renam|mov|restor|defin)(?:e|es|ing)|add(?:s|ing)?|new|draft|implement|copy|extract|
split|put|output|download|upload|missing|cd|clone|checkout|switch|ssh|server|(?:other|another|separate) (?:repo\\w*|branch)`,
  "创建|新建|新增|添加|生成|保存|写",
);
const SAYS_ABSENT = words("(?:not|n't)(?: yet)? (?:exist|there|written|created|committed)|no such", "不存在|还没");
/** Yarn and Bun also run any installed program this way. */
const RUNS_SCRIPT = /\bp?npm run(?:-script)?(?: -s| --silent)? (\w[\w:-]*\w)(?![\w:*<-]|[./]\w)/g;
const RUNS_FILE = /(?:\b(?:node|tsx|python3?|ruby|bash|sh) |(?:^|&& )(?=\.\/))([\w./-]+\.\w+)(?![\w./-])/g;
/** A file of the project, as opposed to a branch, a route or a place on the machine. */
const IS_PROJECT_FILE = /^(?!\.\.|\/)[\w./@-]*\w\.[a-z]\w{0,5}$/i;

function namesOn({ body, fenced, number: line }: NoteLine): Needed[] {
  const commands = fenced ? [body] : splitCodeSpans(body).flatMap(({ text, code }) => (code ? text : []));
  const files = [
    ...(fenced ? [] : pathsIn(body).map(({ text }) => text)),
    ...commands.flatMap((command) => [...command.matchAll(RUNS_FILE)].map(([, path = ""]) => path)),
  ];
  return [
    ...[...body.matchAll(RUNS_SCRIPT)].map(([, name = ""]): Needed => ({ type: "script", name, line })),
    ...files.filter((name) => IS_PROJECT_FILE.test(name)).map((name): Needed => ({ type: "file", name, line })),
  ];
}

export function neededByNextStep(lines: NoteLine[]): Needed[] {
  const isExcused = ({ name }: Needed): boolean =>
    lines.some(({ text, topics }) => {
      const at = topics.includes("completed") ? -1 : text.indexOf(name);
      return at >= 0 && (MAY_BE_ABSENT.test(text.slice(Math.max(0, at - 120), at)) || SAYS_ABSENT.test(text));
    });
  const named = lines.filter(({ topics }) => topics.includes("next_check")).flatMap(namesOn);
  const distinct = new Map(named.map((each) => [`${each.type} ${each.name}`, each]));
  return [...distinct.values()].slice(0, MOST_NAMES).filter((each) => !isExcused(each));
}
