/** The thread in which the Pi extension audits a turn, so that it can be stopped and Pi stays responsive. */
import { parentPort, workerData } from "node:worker_threads";
import { type EndedTurn, reviewTurn } from "../review.js";
import type { HeldSession } from "./api.js";
import { readSession } from "./session.js";

export type PiTurn = Pick<EndedTurn, "cwd" | "maySendBack"> & { held: HeldSession };

const { held, ...turn }: PiTurn = workerData;
const session = await readSession(held);
const summary = session.finalMessage?.text;
parentPort?.postMessage(summary === undefined ? undefined : await reviewTurn({ ...turn, session, summary }));
