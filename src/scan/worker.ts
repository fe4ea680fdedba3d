/** The process that audits shares, one at a time. */
import type { GateOptions } from "../verdicts/gate.js";
import { auditFile } from "./audit-file.js";
import type { FileResult } from "./file-result.js";
import type { Share } from "./files.js";

export interface Request {
  share: Share;
  gate: GateOptions;
}

/** A word for each turn audited, then the share's result. */
export type Answer = "turn" | FileResult;

/** It fails once the scan has been killed, and then there is nobody to work for. */
function tell(answer: Answer): Promise<void> {
  return new Promise((resolve) =>
    process.send?.(answer, (error: Error | null) => (error ? process.exit(1) : resolve())),
  );
}

process.on("message", async ({ share, gate }: Request) => tell(await auditFile(share, gate, () => tell("turn"))));
