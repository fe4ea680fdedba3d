import { isHash } from "../text/anchors.js";
import { isAside, type NoteLine } from "./outline.js";
import { words } from "./vocabulary.js";

export interface NamedCommit {
  hash: string;
  line: number;
  /** `head` is given as the state that the note describes, and `work` as one of the work's commits. */
  role: "head" | "base" | "work";
}

/** The nearest of these before a hash says what it is. */
const ROLES: [NamedCommit["role"] | "other", RegExp][] = [
  [
    "base",
    words(
      "base(?:d on|line)?(?: commit| sha)?|(?:branched|forked|cut|started|starting) (?:off|from|at)(?: \\w+){0,2}|on top of",
      "基于|基线|起点|基准",
      "gi",
    ),
  ],
  [
    "other",
    words(
      `(?:introduced|broke|broken|regress\\w*|caused|roll ?back|revert\\w*|(?:last|known) good|bisect\\w*|see|like|since|upstream|stash\\w*|deployed|production|prod|image|run|job|build|id|checksum|sha-?256|md5)(?: \\w+){0,2}`,
      "引入|回滚|回退|线上|参考",
      "gi",
    ),
  ],
  [
    "head",
    words(
      "head(?: commit| sha)?|tip|as of(?: commit)?|(?:current|latest|last|final) (?:commit|sha)|(?<=^\\W*)(?:commit|sha|rev|revision)(?=[\\s*`]*[:|])|(?<=^\\W*|(?:is|are|now|currently|(?:on|branch) \\S+) )(?:at|on) (?:commit|revision)(?=\\W*$)",
      "(?:当前|最新)(?:提交|版本| ?commit)|截至|版本",
      "gi",
    ),
  ],
];

function roleAfter(before: string): NamedCommit["role"] | "other" | undefined {
  const near =
    before
      .replace(/https?:\/\/\S*$/, "")
      .replaceAll("_", " ")
      .split(/[0-9a-f]{7,}|[.;。；] /)
      .at(-1) ?? "";
  const found = ROLES.flatMap(([role, pattern]) =>
    [...near.matchAll(pattern)].map((match) => ({ role, end: match.index + match[0].length })),
  );
  return found.sort((a, b) => b.end - a.end)[0]?.role;
}

export function namedCommits(lines: NoteLine[]): NamedCommit[] {
  return lines.flatMap((line) =>
    [...line.text.matchAll(/(?:(?<![\w/#=-])|(?<=\/commits?\/))[0-9a-f]{7,64}(?![\w/-]|\.\w)/g)].flatMap(
      ({ 0: hash, index }): NamedCommit[] => {
        const [before, after] = [
          line.text.slice(Math.max(0, index - 120), index),
          line.text.slice(index + hash.length),
        ];
        const said = /^`?\.\./.test(after) ? "base" : /\.\.`?$/.test(before) ? "head" : roleAfter(before);
        const role = /^.{0,6}(?:引入|introduced|broke)/.test(after)
          ? "other"
          : (said ?? (isAside(line) ? "other" : "work"));
        return role === "other" || (role === "work" && !isHash(hash)) ? [] : [{ hash, line: line.number, role }];
      },
    ),
  );
}

const UNCOMMITTED = words(
  "uncommitted|un-?staged|untracked|(?:not|n't|nothing(?: is| was)?)(?: yet| been)* commit(?:ted)?|(?<=n't )commit(?:ted)?|dirty|(?:in|on) the working (?:tree|copy|directory)|local (?:changes|edits)",
  "[未没]有?提交|工作区",
);
const ALL_COMMITTED = words(
  "(?:no|nothing(?: is)?(?: left)?|without) (?:uncommitted|untracked|unstaged|local)|(?:uncommitted|dirty)[\\w ]{0,10}\\W+(?:none|no|false)|not dirty",
  "(?:没有|无)未提交|工作区(?:是)?干净",
);

/** Files that no check reads. */
const ONLY_ASIDES = words(
  "scratch\\w*|(?:my|personal|local) notes|this (?:note|file|handoff)|te?mp(?:orary)? files?",
  "草稿|笔记",
);

/** A line that only gives a commit, as a note's header does. */
export const isCommitLabel = (text: string): boolean =>
  /^\W*(?:(?:base|head|last|latest|current) )?(?:commit|sha|head|base)[\s*`]*:[\s*`]*[0-9a-f]{7,64}\W*$/i.test(text);

/** The line on which the note says that some of its work is in no commit. */
export function uncommittedLine(lines: NoteLine[]): NoteLine | undefined {
  return lines.find(
    ({ text, topics }) =>
      UNCOMMITTED.test(text) && !ALL_COMMITTED.test(text) && !ONLY_ASIDES.test(text) && !topics.includes("evidence"),
  );
}
