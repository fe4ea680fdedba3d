/** Tells, without parsing a line, whether a first look at a very long session can do without it. */

const MAIN_AGENT = String.raw`^\{"parentUuid":"[\w-]*","isSidechain":false,[^{]*\{`;
const ROUTINE_NOTE = '(?<="attachment":.)"type":"(?:hook_success|task_reminder)"';
const FIRST_BLOCK = String.raw`(?<="message":.)[^{]*\{`;
const THINKING = '"type":"thinking"';
/** The reader needs none of these to follow edits and subagents. */
const CALL = String.raw`"type":"tool_use","id":"([\w-]+)","name":"(?:Bash|Read|Grep|Glob|WebFetch|WebSearch|TodoWrite)"`;
const RESULT = String.raw`(?:"type":"tool_result",)?"tool_use_id":"([\w-]+)"`;
const OPENING = new RegExp(`${MAIN_AGENT}(?:${ROUTINE_NOTE}|${FIRST_BLOCK}(?:${THINKING}|${CALL}|${RESULT}))`);

/** A record nearly always holds one block. Inside a string, the quote would be escaped. */
const SECOND_BLOCK = Buffer.from('},{"t');
/** The end of the key `bashEditDiff`, which lists what a command edited. A rare first letter is quicker to search for. */
const FILES_CHANGED = Buffer.from('EditDiff"');

/** What the line holds, where it can be passed over. `unread` keeps the id of such a call until its result comes. */
export function needlessLine(
  opening: string,
  line: () => Buffer,
  unread: Set<string>,
): "call" | "result" | "aside" | undefined {
  const match = OPENING.exec(opening);
  if (!match) return undefined;
  const { 1: callId, 2: resultId } = match;
  if (resultId !== undefined)
    return unread.has(resultId) && !line().includes(FILES_CHANGED) && unread.delete(resultId) ? "result" : undefined;
  if (line().includes(SECOND_BLOCK)) return undefined;
  if (callId === undefined) return "aside";
  unread.add(callId);
  return "call";
}
