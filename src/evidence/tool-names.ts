/** What a tool's name and input tell of it. */
import { exactlyOneOf } from "../text/patterns.js";

const READ_VERBS = exactlyOneOf([
  /get|list|ls|read|search|find|fetch|look|lookup|query|view|show|describe|inspect|glob/,
  /grep|snapshot|screenshot|status|ping|health|whoami|discover|capabilities|tabs|navigate/,
  /console/,
]);
const WRITE_VERBS = exactlyOneOf([
  /create|add|post|send|update|close|reopen|reply|resolve|submit|transition|upload|set/,
  /merge|delete|remove|assign|edit|write|save|move|publish|schedule|invite|click|type|fill/,
  /press|select|drag|deploy|comment|transfer|pay|charge|refund|cancel|approve|reject/,
  /archive|rename|trigger|restart|insert|drop|purge|put|patch|grant|revoke|enable|disable/,
  /push|apply|book/,
]);
const PAGE_GESTURES = /^(?:type|fill|press|select|drag)$/;
/** Tools that act on this machine's files, which a diff shows. */
const LOCAL_FILES = exactlyOneOf(
  [
    /(?:write|edit|create|move|delete|remove|rename)_?(?:files?|dir|directory|folder)|write/,
    /(?:multi|notebook)?edit|apply_patch|save_memory|create_text_file/,
  ],
  "i",
);
export const CHANGES_DATA: RegExp =
  /(?:^|[;\n"'])\s*(?:insert\s+into|update\s+\S+\s+set|delete\s+from|truncate\s|(?:drop|alter|create)\s+(?:table|index|database|schema|view|user|role)\b)/i;
const LOOKS_UP_A_NAME = /^resolve.*(?:id|name|url|path|symbol)$/i;
const PAGE_WORDS =
  /^(?:browser|page|pages|tab|tabs|click|snapshot|screenshot|navigate|playwright|puppeteer|chrome|computer)$/;
const DISCOVERY_WORDS = /^(?:list|tabs|ping|health|whoami|discover|capabilities)$/;

/** The client's own tools for planning, asking and waiting, which do none of the work. */
const BOOKKEEPING = exactlyOneOf(
  [
    /Task\w*|Todo\w*|SendMessage|Team\w*|update_plan|write_todos|send_input|close_agent/,
    /wait(?:_agent)?|write_stdin|\w+PlanMode|AskUserQuestion|ask_user|request_user_input/,
    /question|Skill|ToolSearch|BashOutput|AgentOutput\w*|Kill(?:Bash|Shell)|Monitor|LSP/,
  ],
  "i",
);

export const WAITS_FOR_USER: RegExp = /^(?:AskUserQuestion|ExitPlanMode|ask_user|request_user_input|question)$/i;

/** Without the server's prefix: `close_issue` for `mcp__tracker__close_issue`. */
function shortName(name: string): string {
  return name.split(/__|[./]/).at(-1) ?? name;
}

export function serverOf(name: string): string {
  return name.slice(0, name.length - shortName(name).length);
}

function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^\p{L}\d]+/u)
    .filter(Boolean);
}

export function verbOf(name: string): string | undefined {
  return wordsOf(shortName(name)).find((word) => READ_VERBS.test(word) || WRITE_VERBS.test(word));
}

export const isReadTool = (name: string): boolean => READ_VERBS.test(verbOf(name) ?? "");
export const isBookkeeping = (name: string): boolean => BOOKKEEPING.test(name);
export const isPageTool = (name: string): boolean => wordsOf(name).some((word) => PAGE_WORDS.test(word));

/** Whether a call changes something outside the working tree. A general tool says what it does in its input. */
export function actsOutside(name: string, input: unknown): boolean {
  const own = shortName(name);
  if (
    isBookkeeping(name) ||
    LOOKS_UP_A_NAME.test(own) ||
    (LOCAL_FILES.test(own) && !/git(?:hub|lab)|drive/i.test(name))
  )
    return false;
  const field = (key: RegExp): string | undefined => plainFields(input).find(([given]) => key.test(given))?.[1];
  if (/sql|query|exec/i.test(own) && CHANGES_DATA.test(field(/^(?:sql|query|statement)$/i) ?? "")) return true;
  const asked = field(/^(?:action|method|operation)$/i);
  const verb = (asked && verbOf(asked)) || verbOf(name) || "";
  return WRITE_VERBS.test(verb) && (isPageTool(name) || !PAGE_GESTURES.test(verb));
}

/** The client's own search of the working tree. */
export const isFileSearch = (name: string): boolean =>
  /^(?:read|glob|grep|ls|find|list|view|read_(?:many_)?files?|list_dir(?:ectory)?|grep_\w+|search_file_content|view_image)$/i.test(
    name,
  );

/** A read that needs no target, and so shows only whether the tool answers. */
export function isDiscovery(name: string): boolean {
  return isReadTool(name) && wordsOf(shortName(name)).some((word) => DISCOVERY_WORDS.test(word));
}

export function isNamed(name: string, wanted: string): boolean {
  return [name, shortName(name)].some((own) => own.toLowerCase() === wanted.toLowerCase());
}

/** Tools of one server, of a browser, or on one kind of thing, as `get_issue` and `close_issue` are. */
export function areRelated(a: string, b: string): boolean {
  if (isBookkeeping(a) || isBookkeeping(b) || isFileSearch(a) || isFileSearch(b)) return a === b;
  if (serverOf(a) !== "" && serverOf(b) !== "") return serverOf(a) === serverOf(b);
  const nouns = (name: string): string[] =>
    wordsOf(shortName(name))
      .filter((word) => word !== verbOf(name))
      .map((word) => word.replace(/s$/, ""));
  return a === b || (isPageTool(a) && isPageTool(b)) || nouns(a).some((noun) => nouns(b).includes(noun));
}

/** The fields of a tool's input that hold one plain value. */
export function plainFields(input: unknown): [key: string, value: string][] {
  if (typeof input !== "object" || input === null) return [];
  return Object.entries(input).flatMap(([key, value]): [string, string][] =>
    typeof value === "string" || typeof value === "number" ? [[key, String(value)]] : [],
  );
}

export function targetsIn(input: unknown): string[] {
  return plainFields(input)
    .filter(([key]) => /^(?:id|key|number|issue|ticket|pr)$/.test(wordsOf(key).at(-1) ?? ""))
    .map(([, value]) => value.replace(/^#/, ""));
}

/** Whom or where a call addresses, by field. A page's `ref` changes with each snapshot, so a description goes first. */
export function addresseesIn(input: unknown): Record<string, string> {
  const fields = plainFields(input).filter(([key]) =>
    /^(?:to|recipient|email|channel|url|path|branch|repo|element|selector|ref|coordinate)$/i.test(key),
  );
  const isDescribed = fields.some(([key]) => key === "element");
  return Object.fromEntries(fields.filter(([key]) => !(isDescribed && key === "ref")));
}
