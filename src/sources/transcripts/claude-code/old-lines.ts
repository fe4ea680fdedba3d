/** Tells, without parsing a line, whether a first look at a very long session can do without it. */

const MAIN_AGENT = String.raw`^\{"parentUuid":"[\w-]*","isSidechain":false,[^{]*\{`;
const ROUTINE_NOTE = '(?<="attachment":.)"type":"(?:hook_success|task_reminder)"';
const FIRST_BLOCK = String.raw`(?<="message":.)[^{]*\{`;
const THINKING = '"type":"thinking"';
const CALL = String.raw`"type":"tool_use","id":"([\w-]+)","name":"(?:Bash|Read|Grep|Glob|WebFetch|WebSearch|TodoWrite)"`;
const RESULT = String.raw`(?:"type":"tool_result",)?"tool_use_id":"([\w-]+)"`;
const OPENING = new RegExp(`${MAIN_AGENT}(?:${ROUTINE_NOTE}|${FIRST_BLOCK}(?:${THINKING}|${CALL}|${RESULT}))`);

/** Each of these in a line means that it has to be parsed. A rare first letter is quicker to search for. */
const NEEDED = {
  // Text or a call after the first block, which is rare. Inside a string, the quote would be escaped.
  secondBlock: Buffer.from('},{"t'),
  // A command that applies a patch is an edit too.
  patch: Buffer.from("Begin Patch"),
  // The key `bashEditDiff` lists the files that a command changed.
  changedFiles: Buffer.from('EditDiff"'),
};

type OldLine = { holds: "aside" } | { holds: "call" | "result"; id: string };

/** What a line holds, where that is no edit, message or subagent. `unread` has the ids of calls that were passed over. */
export function needlessLine(opening: string, line: () => Buffer, unread: ReadonlySet<string>): OldLine | undefined {
  const match = OPENING.exec(opening);
  if (!match) return undefined;
  const { 1: callId, 2: resultId } = match;
  if (resultId !== undefined)
    return unread.has(resultId) && !line().includes(NEEDED.changedFiles)
      ? { holds: "result", id: resultId }
      : undefined;
  const bytes = line();
  if (bytes.includes(NEEDED.secondBlock)) return undefined;
  if (callId === undefined) return { holds: "aside" };
  return bytes.includes(NEEDED.patch) ? undefined : { holds: "call", id: callId };
}
