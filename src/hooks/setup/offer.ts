import { createInterface } from "node:readline/promises";
import { type Agent, CLIENT_NAMES } from "../agents.js";
import { type AgentUse, findAgentUse, isUsed } from "./detect.js";
import { findProject, setUpHook } from "./index.js";
import { registrations } from "./places.js";

const sign = ({ marker }: AgentUse): string => (marker ? `${marker} is here` : "it has sessions here");

export async function usedAgents(repo: string | undefined): Promise<Agent[]> {
  return (await findAgentUse((await findProject(repo)).root)).filter(isUsed).map(({ agent }) => agent);
}

async function withoutHook(repo: string | undefined): Promise<AgentUse[]> {
  const project = await findProject(repo);
  const used = (await findAgentUse(project.root)).filter(isUsed);
  const registered = await Promise.all(used.map(({ agent }) => registrations(agent, project)));
  return used.filter((_, index) => registered[index]?.length === 0);
}

/** Asks at a terminal. Elsewhere it changes nothing, and names the commands. */
export async function offerHooks(repo: string | undefined, say: (lines: string[]) => void): Promise<void> {
  const offers = await withoutHook(repo);
  if (offers.length === 0) return;
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    const commands = offers.map((use) => `  claim-audit init --hook ${use.agent.padEnd(12)}  # ${sign(use)}`);
    return say(["", "To audit each answer of the agents that this project uses, register their hooks:", ...commands]);
  }
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    for (const use of offers) {
      const question = `\nAudit each answer of ${CLIENT_NAMES[use.agent]} (${sign(use)})? [y/N] `;
      // Ctrl+C and Ctrl+D reject it.
      const answer = await terminal.question(question).catch(() => undefined);
      if (answer === undefined) return;
      if (/^y/i.test(answer.trim())) say(await setUpHook({ agent: use.agent, repo }));
    }
  } finally {
    terminal.close();
  }
}
