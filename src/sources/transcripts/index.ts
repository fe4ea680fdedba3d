import { InputError } from "../../input-error.js";
import type { Session } from "../../model/events.js";
import { identifier, object, parseJson } from "../../text/json.js";
import { readSessionOrLines } from "./detect.js";
import { NotATranscript } from "./not-a-transcript.js";

const AGENTS = "Claude Code, Codex CLI, Copilot CLI, Pi, Gemini CLI, OpenCode, Cursor or ATIF";

/** Reads an agent's transcript, in whichever supported format its content shows. */
export async function readTranscript(file: string): Promise<Session> {
  const read = await readSessionOrLines(file);
  if (!Array.isArray(read)) return read;
  const first = read.find((line) => line.trim() !== "")?.trim() ?? "";
  const record = object(parseJson(first));
  if ("command" in record || ["edit", "tool", "tools"].includes(identifier(record.type))) {
    throw new NotATranscript(file, "it is a command log, not a transcript", "pass it with --log");
  }
  if (!first.startsWith("{")) {
    throw new NotATranscript(
      file,
      "it is plain text, not a transcript",
      "pass a terminal capture or CI log with --log",
    );
  }
  if (parseJson(first) === undefined && parseJson(read.join("\n")) === undefined) {
    throw new InputError(file, "its JSON is cut off or malformed", "export it again, straight to a file");
  }
  throw new NotATranscript(file, "it is not in a known transcript format", `give a transcript of ${AGENTS}`);
}
