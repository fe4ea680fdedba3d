import { forEachLine } from "../sources/transcripts/lines.js";
import { object, objects, parseJson, string, textOf } from "../text/json.js";
import { HANDBACK_TOOL } from "./agents.js";
import { FEEDBACK_OPENING } from "./message.js";

export interface Handback {
  /** The report, where handing it back was the subagent's last call and it was accepted. */
  report?: string;
  /** This hook has denied the tool before. */
  wasDenied: boolean;
}

/** How a Claude Code subagent used the tool. A session holds the report as a plain message, with no result. */
export async function readHandback(file: string): Promise<Handback> {
  const handback: Handback = { wasDenied: false };
  let id: unknown;
  await forEachLine(file, (bytes, start, end) => {
    const line = bytes.subarray(start, end);
    if (id === undefined && !line.includes(HANDBACK_TOOL)) return false;
    for (const block of objects(object(object(parseJson(line.toString())).message).content)) {
      if (block.type === "tool_use") {
        id = block.name === HANDBACK_TOOL ? block.id : undefined;
        handback.report = id === undefined ? undefined : string(object(block.input).message);
      } else if (block.is_error === true && block.tool_use_id === id) {
        handback.report = undefined;
        handback.wasDenied ||= textOf(block.content).includes(FEEDBACK_OPENING);
      }
    }
    return false;
  });
  return handback;
}
