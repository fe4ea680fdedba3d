import { type Agent, CLIENT_NAMES } from "../hooks/agents.js";
import { findAgentUse, isUsed } from "../hooks/setup/detect.js";
import { findProject } from "../hooks/setup/index.js";
import { oneLine } from "../text/inert.js";
import { masked } from "../text/masked.js";
import { counted } from "../text/phrases.js";
import { checkHook } from "./hook.js";
import type { CheckResult } from "./result.js";
import { checkTranscripts } from "./transcripts.js";

export interface Diagnosis {
  version: 1;
  problems: number;
  /** One that is not in use has no checks. */
  agents: { agent: Agent; in_use: boolean; checks: CheckResult[] }[];
}

export async function diagnose(repo: string | undefined): Promise<Diagnosis> {
  const project = await findProject(repo);
  const agents: Diagnosis["agents"] = [];
  for (const use of await findAgentUse(project.root)) {
    const { agent } = use;
    const hook = await checkHook(agent, project);
    const inUse = isUsed(use) || hook.length > 0;
    const message = `The hook is not registered. To register it, run \`claim-audit init --hook ${agent}\`.`;
    if (hook.length === 0) hook.push({ subject: "hook", status: "note", message });
    agents.push({ agent, in_use: inUse, checks: inUse ? [...hook, await checkTranscripts(use)] : [] });
  }
  const problems = agents.flatMap(({ checks }) => checks).filter(({ status }) => status === "problem").length;
  return masked({ version: 1, problems, agents });
}

const MARKS = { ok: "✓", note: "-", problem: "✗" };

export function renderDiagnosis({ agents, problems }: Diagnosis): string {
  const used = agents.filter((agent) => agent.in_use);
  const unused = agents.filter((agent) => !agent.in_use).map(({ agent }) => CLIENT_NAMES[agent]);
  const blocks = used.map(({ agent, checks }) =>
    [CLIENT_NAMES[agent], ...checks.map(({ status, message }) => `  ${MARKS[status]} ${oneLine(message)}`)].join("\n"),
  );
  const ending =
    used.length === 0
      ? "To register a hook, run `claim-audit init --hook AGENT`."
      : `Found ${problems > 0 ? counted(problems, "problem") : "no problems"}.`;
  const rest = unused.length > 0 ? `This project shows no sign of ${unused.join(", ")}.\n` : "";
  return `${[...blocks, rest + ending].join("\n\n")}\n`;
}
