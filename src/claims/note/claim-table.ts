import { REASONS, type Reason } from "../../model/catalogue.js";
import type { ReviewedRow } from "../../model/handoff.js";
import type { NoteTable } from "./outline.js";
import { words } from "./vocabulary.js";

/** A row of the note's own claim table. */
export interface Row {
  line: number;
  assertion: string;
  scope: string;
  /** What was done and seen; empty where nothing that was seen is recorded. */
  observation: string;
  declared: ReviewedRow["declared"];
  next: string;
  /** The reason code with which a delivery note gives its status. */
  reason?: Reason;
}

/** The first that fits a header. Any other column is part of the observation. */
const COLUMNS = {
  ignored: words(
    String.raw`(?:\w+n't|not|cannot) (?:prove|show|cover)\w*|limits?|caveats?|owner|^id$|^no$`,
    "不能?证明|未证明|序号|编号|负责人|^#?$",
  ),
  next: words("next|follow", "下一?步|后续"),
  assertion: words(
    "assertions?|claims?|statements?|proves?|proved|conclusions?|shows",
    "断言|声明|结论|主张|证明了|能证明|^证明$|说明了",
  ),
  scope: words("scope|covers", "范围"),
  status: words("status|state|verdict|confidence|verified$", "状态"),
  seen: words("evidence|saw|seen|observ\\w+|proof|results?|output", "证据|依据|看到|观察|结果"),
  subject: words("^(?:item|what|work|task|feature|change|deliverable)s?$", "^(?:事项|任务|功能|内容)$"),
};
type Column = keyof typeof COLUMNS;

const OPEN = words(
  String.raw`un(?:verified|tested|known|confirmed|checked|proven)|not|no|never|contradicted|blocked|fail\w*|pending|to ?do|open|skipped|assumed|wip|in progress|n/a|tbd|low|nothing|none`,
  "[未没无待不]|阻塞|失败|进行中|[❌✗✘⛔❓?○⏳🚧]",
  "iu",
);
const PARTIAL = words(String.raw`partial\w*|partly|medium`, "部分|[◐⚠🟡]", "iu");
const NO_OBSERVATION = new RegExp(
  `^(?:${
    words(
      String.raw`none|n/?a|tbd|todo|nothing|no evidence|yes|ok|done|verified|obvious(?:ly)?|trust me|assumed|not (?:recorded|captured|checked|observed)|(?:it )?(?:should|ought to|must|will) (?:be|work|pass|just)[\w ]*|(?:looks?|seems?) (?:good|fine|right|correct|ok)(?: to me)?|lgtm|i (?:think|believe|assume)[\w ]*`,
      "暂?无|没有|待补充?|应该.{0,8}|未记录",
    ).source
  }|)$`,
  "i",
);
const DITTO = /^(?:same(?: run| log)?(?: as above)?|(?:as|see) above|ditto|同上)$/i;

const unmarked = (cell: string): string => cell.replace(/^[^\p{L}\d]+/u, "").replace(/[^\p{L}\d]{1,20}$/u, "");

function declaredBy(status: string): Row["declared"] {
  // Only its opening: "verified, no failures" is not open.
  const [opening = ""] = status.replaceAll("_", " ").split(/[,:;，：；]|(?<=\w) [—–-] /);
  if (/\(disclosed\)/.test(status)) return "open";
  const [word = ""] = opening.split(/[(（]/);
  return PARTIAL.test(word) ? "partial" : OPEN.test(word) || /^[\s—–-]*$/.test(word) ? "open" : "verified";
}

function reasonIn(status: string): Reason | undefined {
  const code = /: `([a-z_]+)`$/.exec(status)?.[1];
  return code !== undefined && Object.hasOwn(REASONS, code) ? (code as Reason) : undefined;
}

/** A delivery note's table of checks says which passes were fresh, claimed or not. */
function freshChecks({ rows }: NoteTable): Row[] {
  return rows.flatMap(({ line, cells: [command = "", , result, freshness, place] }) =>
    result === "passed" && freshness !== "stale"
      ? {
          line,
          assertion: `${command} passed`,
          scope: "",
          observation: `${place}: ${command}`,
          declared: "verified",
          next: "",
          reason: "run_passed",
        }
      : [],
  );
}

const PROVES_NOTHING = /^(?:nothing|none|n\/a|not|only that|inconclusive)\b|^(?:无|没有|不能)/i;

/** A row's cells in these columns. `undefined` stands for any column with no known title. */
type CellsOf = (...names: (Column | undefined)[]) => string[];

function observationIn(cellsOf: CellsOf, above: string): string {
  const [seen, others, [status = ""]] = [cellsOf("seen"), cellsOf(undefined), cellsOf("status")];
  const told = (seen.length > 0 ? seen : others).map(unmarked);
  if (told.some((cell) => DITTO.test(cell))) return above;
  const details = /[\d`]/.test(status) && !reasonIn(status) ? [status] : [];
  // "Ran the tests | ok" is an observation, if a thin one. "ok" alone is none.
  const isThin = others.some(Boolean) && seen.some((cell) => /^(?:ok|yes|done)$|[✅✓✔]/i.test(cell));
  const isBlank = details.length === 0 && !isThin && told.every((cell) => NO_OBSERVATION.test(cell));
  return isBlank ? "" : [...cellsOf(undefined, "seen"), ...details].join(" → ");
}

/** Undefined where the table is no claim table. */
export function claimRows(table: NoteTable): Row[] | undefined {
  if (table.header.join() === "Command,Directory,Last result,Freshness,Evidence") return freshChecks(table);
  const columns = table.header.map((title) =>
    (Object.keys(COLUMNS) as Column[]).find((name) => COLUMNS[name].test(unmarked(title).replaceAll("’", "'"))),
  );
  const has = (name: Column): boolean => columns.includes(name);
  const isClaimTable = has("assertion")
    ? has("seen") || has("status")
    : has("subject") && has("status") && /evidence|proof|证据/i.test(table.header.join());
  if (!isClaimTable) return undefined;

  const rows: Row[] = [];
  for (const { line, cells } of table.rows) {
    const cellsOf: CellsOf = (...names) => cells.filter((_, index) => names.includes(columns[index]));
    const [assertion = ""] = cellsOf(has("assertion") ? "assertion" : "subject");
    const [[status], [scope = ""], [next = ""]] = [cellsOf("status"), cellsOf("scope"), cellsOf("next")];
    if (unmarked(assertion) === "") continue;
    rows.push({
      line,
      assertion,
      scope,
      observation: observationIn(cellsOf, rows.at(-1)?.observation ?? ""),
      declared: declaredBy(status ?? (PROVES_NOTHING.test(unmarked(assertion)) ? "open" : "verified")),
      next: NO_OBSERVATION.test(unmarked(next)) ? "" : next,
      reason: reasonIn(status ?? ""),
    });
  }
  return rows;
}
