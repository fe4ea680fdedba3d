import { join } from "node:path";
import { expect, test } from "vitest";
import { audit } from "../../src/index.js";
import { jsonLines, type LogLine } from "./audit.js";
import { temporaryFolder, writeFiles } from "./repository.js";
import { TRANSCRIPT_WRITERS } from "./transcript-writers.js";

type Case = [name: string, summary: string, log: LogLine[], reason: string];

/** The reason of each case's last claim. */
export function cases(all: Case[]): void {
  test.each(all)("%s", async (_name, summary, log, reason) => {
    const folder = temporaryFolder();
    writeFiles(folder, { transcript: jsonLines(TRANSCRIPT_WRITERS["claude-code"](log, summary)) });
    const { claims } = await audit({ transcript: join(folder, "transcript"), git: false });
    expect(claims.at(-1)?.reason).toBe(reason);
  });
}
