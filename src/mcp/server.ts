/** `claim-audit mcp`. No tool takes a path or runs a command. */
import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";
import packageJson from "../../package.json" with { type: "json" };
import { CHAIN_NAMES } from "../card/focus.js";
import { makeCard } from "../card/index.js";
import { renderCard } from "../card/render.js";
import { explanation } from "../explain.js";
import { statedClaimSchema } from "../model/stated-claims.js";
import { render } from "../report/formats/index.js";
import { oneLine } from "../text/inert.js";
import { maskSecrets } from "../text/secrets.js";
import { auditDraft, sessionOfCaller } from "./draft.js";

const annotations = { readOnlyHint: true, idempotentHint: true, openWorldHint: false };

const AUDIT = {
  title: "Audit a summary",
  description:
    "Check a draft of your closing summary against this session's commands and the repository's diff, before you " +
    "report that work is done. Returns the claims that the evidence does not back, and the next check to run.",
  inputSchema: z.strictObject({
    summary: z.string().describe("The summary, as you would give it to the user."),
    claims: z
      .array(statedClaimSchema)
      .optional()
      .describe(
        "Exactly what you claim, which helps in any language. What the summary claims beyond it is audited too.",
      ),
    base: z.string().optional().describe("The commit that the work started from, if the report asks for it."),
  }),
  annotations,
};

const EXPLAIN = {
  title: "Explain a code",
  description: "Say what a reason, status or finding in an audit means, and how to settle it.",
  inputSchema: z.strictObject({ code: z.string().optional().describe("Such as stale_run. Left out, all are listed.") }),
  annotations,
};

const CARD = {
  title: "Make a breakpoint card",
  description:
    "After a failure, say how far this repository's newest session got, where it first broke, and the next safe check.",
  inputSchema: z.strictObject({
    tool: z.string().optional().describe("The tool or program that the work needed."),
    chain: z.enum(CHAIN_NAMES).optional().describe("The stages to follow. Left out, they are chosen from the session."),
    idle: z.number().positive().default(300).describe("The longest silence that is not reported, in seconds."),
  }),
  annotations,
};

/** A failure goes to the model as the tool's answer, so that it can correct its call. */
async function answer(work: () => Promise<{ text: string; data?: object }>): Promise<CallToolResult> {
  try {
    const { text, data } = await work();
    return { content: [{ type: "text", text }], ...(data && { structuredContent: { ...data } }) };
  } catch (error) {
    const text = oneLine(maskSecrets(error instanceof Error ? error.message : String(error)));
    return { content: [{ type: "text", text }], isError: true };
  }
}

function createServer(repo: string): McpServer {
  const server = new McpServer({ name: packageJson.name, version: packageJson.version });
  server.registerTool("audit", AUDIT, (draft) =>
    answer(async () => {
      const report = await auditDraft(repo, draft);
      return { text: await render(report, "table", { colour: false, width: 120 }), data: report };
    }),
  );
  server.registerTool("explain", EXPLAIN, ({ code }) => answer(async () => ({ text: explanation(code) })));
  server.registerTool("card", CARD, ({ idle, ...options }) =>
    answer(async () => {
      const card = await makeCard({ ...options, idleSeconds: idle, repo, session: await sessionOfCaller(repo) });
      return { text: await renderCard(card, "yaml"), data: card };
    }),
  );
  return server;
}

/** Serves until standard input ends. */
export function serve(repo: string): void {
  serveStdio(() => createServer(repo));
}
