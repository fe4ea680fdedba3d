import { InputError } from "../../input-error.js";
import { object } from "../../text/json.js";
import { DEADLINE_SECONDS, MOST_SECONDS } from "../agents.js";
import { reviewWithin } from "../deadline.js";
import { failureNotice } from "../failure.js";
import type { Review } from "../review.js";
import { heldSession, type Pi, type PiContext, SETTINGS_KEY } from "./api.js";
import type { PiTurn } from "./thread.js";
import { TOOLS } from "./tools.js";

const NAME = "claim-audit";
/** scripts/bundle.js puts it beside this code. */
const THREAD = new URL("./pi-thread.js", import.meta.url);

/** It can be listed both for the user and for the project, and Pi refuses two tools of one name. */
function isFirstCopy(pi: Pi): boolean {
  const roll = { isTaken: false };
  pi.events.emit(`${NAME}:loaded`, roll);
  if (roll.isTaken) return false;
  pi.events.on(`${NAME}:loaded`, (later) => Object.assign(later as object, { isTaken: true }));
  return true;
}

async function review(pi: Pi, context: PiContext, wasSentBack: boolean): Promise<Review | undefined> {
  try {
    const { block, timeout = DEADLINE_SECONDS } = object(pi.getSettings?.()[SETTINGS_KEY]);
    if (typeof timeout !== "number" || timeout <= 0 || timeout > MOST_SECONDS)
      throw new InputError(`${SETTINGS_KEY}.timeout`, "it is not a number of seconds", "give one such as 60");
    const turn: PiTurn = { held: heldSession(context), cwd: context.cwd, maySendBack: !wasSentBack && block === true };
    return await reviewWithin(timeout, THREAD, turn);
  } catch (error) {
    return { action: "warn", message: failureNotice(error) };
  }
}

function warn(pi: Pi, context: PiContext, message: string): void {
  pi.appendEntry(NAME, { version: 1, message });
  if (context.hasUI) context.ui.notify(message, "warning");
  else process.stderr.write(`${message}\n`);
}

export default function claimAudit(pi: Pi): void {
  if (!isFirstCopy(pi)) return;
  for (const tool of TOOLS) pi.registerTool(tool);
  // Pi has no limit of its own on continuations.
  let wasSentBack = false;
  pi.on("agent_settled", () => {
    wasSentBack = false;
  });
  pi.on("agent_before_settle", async (event, context) => {
    if (event.outcome !== "completed") return undefined;
    const result = await review(pi, context, wasSentBack);
    if (result?.action === "warn") warn(pi, context, result.message);
    if (result?.action !== "send_back") return undefined;
    wasSentBack = true;
    const note = { type: "custom_message", customType: NAME, content: result.message, display: true };
    // What is returned replaces other extensions' entries.
    return { entries: [...event.entries, note], continue: true };
  });
}
