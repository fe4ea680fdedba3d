import { atif } from "./atif.js";
import { claudeCode } from "./claude-code/index.js";
import { codexRollout } from "./codex/rollout.js";
import { codexStream } from "./codex/stream.js";
import { copilot } from "./copilot/index.js";
import { cursor } from "./cursor.js";
import { cursorLog } from "./cursor-log.js";
import type { TranscriptFormat } from "./format.js";
import { geminiSession } from "./gemini/session.js";
import { geminiStream } from "./gemini/stream.js";
import { openCode } from "./opencode/index.js";
import { pi } from "./pi/index.js";

export const FORMATS: TranscriptFormat[] = [
  claudeCode,
  codexRollout,
  codexStream,
  copilot,
  pi,
  geminiSession,
  geminiStream,
  openCode,
  atif,
  cursor,
  cursorLog,
];
