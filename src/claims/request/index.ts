import { groupBy } from "../../group-by.js";
import type { Origin } from "../../model/events.js";
import type { Ban, Request, RequestText } from "../../model/request.js";
import { itemAsks } from "./asks.js";
import { bansIn } from "./bans.js";
import { type Line, linesOf, sentencesOf } from "./clauses.js";
import { isBackground, isTaskList, verbOfList } from "./lists.js";
import { namedAsks } from "./named.js";
import { asksAfter, type ListedAsk, lifts } from "./overrides.js";
import { admits } from "./summary.js";
import { termsOf } from "./words.js";

export { stepAsks } from "./asks.js";
export { readAnswer } from "./summary.js";

/** A longer request is a design document, whose lists are not all things to do. */
const MOST_ASKS = 25;
/** Rules further back than this are not looked for, so that a long session stays quick. */
const MOST_MESSAGES = 30;

/** A task file has lines of its own. A message stands on one line of its transcript. */
type Locate = (line: Line) => Origin;

function asksIn(lines: Line[], locate: Locate): ListedAsk[] {
  const tops = lines.filter(({ item }) => item && !item.isNested);
  const lists = new Map([...groupBy(tops, ({ item }) => item?.list)].map(([list, items]) => [list, isTaskList(items)]));
  return lines.flatMap((line): ListedAsk[] => {
    const { item, text, heading } = line;
    if (!item) return isBackground(heading) ? [] : namedAsks(text, locate(line));
    const verb = verbOfList(item.list.leadIn);
    if (verb && /^(?:`[^`]+`|\S+)(?:$|:| [-—(])/.test(text)) return namedAsks(`${verb} ${text}`, locate(line));
    const isWanted = lists.get(item.list);
    if (!isWanted || item.isNested || item.box === "ticked") return [];
    const unsureList = isWanted === "maybe" ? item.list : undefined;
    return itemAsks(text, locate(line)).map((ask) => ({ ...ask, position: item.position, unsureList }));
  });
}

function bansOf(lines: Line[], locate: Locate): Omit<Ban, "isAdmitted">[] {
  return lines.flatMap((line) => {
    const leadIn = line.item?.list.leadIn ?? "";
    // "Do not:" or "Don't touch:" over a list is the start of each item.
    const text = /^(?:please )?(?:do not|don't|never)(?: \w+)?:$/i.test(leadIn)
      ? `${leadIn.slice(0, -1)} ${line.text}`
      : line.text;
    return sentencesOf(text).flatMap((sentence) => bansIn(sentence).map((ban) => ({ ...ban, origin: locate(line) })));
  });
}

const lasts = ({ forbidden }: Pick<Ban, "forbidden">): boolean =>
  !/^(?:outside|any_edit|new_file)$/.test(forbidden.type);

function distinct<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(keyOf(item)), item])).values()];
}

/** Reads what is explicitly asked for and ruled out. `texts` are oldest first, and a later one overrides an earlier. */
export function readRequest(texts: RequestText[], summary: string, taskFile: string | undefined): Request {
  let asks: ListedAsk[] = [];
  let bans: Omit<Ban, "isAdmitted">[] = [];
  const prose: string[] = [];
  for (const message of texts.filter(
    ({ role }, index) => role === "current" || index >= texts.length - MOST_MESSAGES,
  )) {
    const { role, origin } = message;
    const lines = linesOf(message.text);
    const locate: Locate = ({ line }) => (origin.file === taskFile ? { ...origin, line: line + 1 } : origin);
    for (const sentence of asks.length + bans.length > 0 ? lines.flatMap(({ text }) => sentencesOf(text)) : []) {
      asks = asksAfter(sentence, asks);
      bans = bans.filter(({ forbidden }) => !lifts(sentence, forbidden, message));
    }
    if (role !== "amendment") bans.push(...bansOf(lines, locate).filter((ban) => role === "current" || lasts(ban)));
    if (role !== "current") continue;
    const own = asksIn(lines, locate);
    if (own.length <= MOST_ASKS) asks.push(...own);
    prose.push(...lines.filter(({ item }) => !item).map(({ text }) => text));
  }
  return {
    asks: distinct(asks, ({ wanted, text }) => (wanted.type === "item" || wanted.type === "files" ? text : wanted)),
    bans: distinct(bans, ({ forbidden }) => forbidden).map((ban) => ({
      ...ban,
      isAdmitted: admits(summary, ban.forbidden),
    })),
    topic: new Set(termsOf(prose.join(" ")).map(([key = ""]) => key)),
  };
}
