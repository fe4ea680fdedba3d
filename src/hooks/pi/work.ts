/** Loaded on first use, so that the extension adds little to Pi's start. */
import { recheck } from "../../recheck/index.js";
import { renderRecheck } from "../../recheck/table.js";
import { render } from "../../report/formats/index.js";
import { auditInSession } from "../review.js";
import { heldSession, type PiContext } from "./api.js";
import { readSession } from "./session.js";

const PLAIN = { colour: false, width: 120 };

export async function auditDraft(context: PiContext, summary: string): Promise<string> {
  return render(await auditInSession(summary, await readSession(heldSession(context)), context.cwd), "table", PLAIN);
}

export async function runRequiredChecks(context: PiContext, abort: AbortSignal | undefined): Promise<string> {
  return renderRecheck(
    await recheck({ repo: context.cwd, session: await readSession(heldSession(context)), abort }),
    PLAIN,
    true,
  );
}
