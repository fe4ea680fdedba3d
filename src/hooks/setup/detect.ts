/** Which agents a project is worked on with. */
import { recentTranscripts } from "../../sources/transcripts/discover.js";
import { FORMATS } from "../../sources/transcripts/formats.js";
import { forEachLine } from "../../sources/transcripts/lines.js";
import { object, parseJson } from "../../text/json.js";
import { AGENTS, type Agent } from "../agents.js";
import { markerOf } from "./places.js";

export interface AgentUse {
  agent: Agent;
  /** A file or folder of the agent's in the project. */
  marker?: string;
  /** Newest first. */
  transcripts: string[];
}

const MOST_TRANSCRIPTS = 200;
const HEAD_LINES = 100;

/** By the first record that a reader knows, else by the folder that the file is in. Formats are named after agents. */
async function agentOf(file: string): Promise<Agent | undefined> {
  let format: string | undefined;
  await forEachLine(file, (bytes, start, end, line) => {
    const record = object(parseJson(bytes.toString("utf8", start, end)));
    format = FORMATS.find(({ recognises }) => recognises(record))?.name;
    return format !== undefined || line >= HEAD_LINES;
  }).catch(() => {});
  const maker = format?.split("-")[0] ?? [...file.matchAll(/[\\/]\.(\w+)(?=[\\/])/g)].at(-1)?.[1];
  return AGENTS.find((agent) => agent.split("-")[0] === maker);
}

/** Every agent, with the signs that it is used here. */
export async function findAgentUse(root: string): Promise<AgentUse[]> {
  const files = await recentTranscripts([root], process.env, MOST_TRANSCRIPTS);
  const writers = await Promise.all(files.map(agentOf));
  return AGENTS.map((agent) => ({
    agent,
    marker: markerOf(agent, root),
    transcripts: files.filter((_, index) => writers[index] === agent),
  }));
}

export function isUsed({ marker, transcripts }: AgentUse): boolean {
  return marker !== undefined || transcripts.length > 0;
}
