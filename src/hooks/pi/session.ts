import { InputError } from "../../input-error.js";
import type { Session } from "../../model/events.js";
import { readRecords } from "../../sources/transcripts/detect.js";
import { objects } from "../../text/json.js";
import type { HeldSession } from "./api.js";

export async function readSession({ name, records }: HeldSession): Promise<Session> {
  const session = await readRecords(name, objects(records));
  if (!session) throw new InputError(name, "it is not in a known transcript format", "update claim-audit");
  return session;
}
