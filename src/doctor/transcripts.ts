/** Whether an agent's transcripts are found, and understood. Clients change their formats often. */
import type { AgentUse } from "../hooks/setup/detect.js";
import { InputError } from "../input-error.js";
import type { Session } from "../model/events.js";
import { readTranscript } from "../sources/transcripts/index.js";
import { counted } from "../text/phrases.js";
import type { CheckResult } from "./result.js";

/** How many are read in search of one with a tool call. */
const MOST_READ = 5;

const result = (status: CheckResult["status"], message: string): CheckResult => ({
  subject: "transcripts",
  status,
  message,
});

function judge(session: Session, found: string): CheckResult | undefined {
  const count = (type: string): number => session.events.filter((event) => event.type === type).length;
  const version = session.clientVersion ? `, from version ${session.clientVersion}` : "";
  if (session.understoodNoCall && count("tool") === 0) return undefined;
  if (session.understoodNoCall) {
    const cause = `No tool call in ${session.file}${version} was understood, so its claims can't be checked.`;
    return result("problem", `${found} ${cause} Upgrade claim-audit.`);
  }
  if (!session.hasResults)
    return result("note", `${found} They do not record results, so only the hook's log shows what ran.`);
  const calls = `${counted(count("command"), "command")} and ${counted(count("edit"), "edit")}`;
  const skipped = session.skippedLines.length;
  const damage = skipped > 0 ? ` ${counted(skipped, "line")} could not be read.` : "";
  return result(
    skipped > 0 ? "note" : "ok",
    `${found} The newest with tool calls${version} is understood: ${calls}.${damage}`,
  );
}

export async function checkTranscripts({ agent, transcripts }: AgentUse): Promise<CheckResult> {
  if (transcripts.length === 0)
    return result(
      "note",
      agent === "opencode"
        ? "OpenCode keeps its sessions in a database, so they are not searched. The plugin asks OpenCode for them."
        : "No transcript of this project was found.",
    );
  const found = `Found ${counted(transcripts.length, "transcript")}.`;
  for (const file of transcripts.slice(0, MOST_READ)) {
    try {
      const judged = judge(await readTranscript(file), found);
      if (judged) return judged;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return result("problem", `${found} ${error.message}.`);
    }
  }
  const doubt = "If the agent did run commands, its format has changed: upgrade claim-audit.";
  return result(transcripts.length < MOST_READ ? "note" : "problem", `${found} No tool call was understood. ${doubt}`);
}
