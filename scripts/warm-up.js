// Writes the code cache. It holds the functions that have run, so the common audits are run first.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CACHE, load } from "../bin/load.js";
import { writeTranscript } from "./bench/inputs.js";

const folder = mkdtempSync(join(tmpdir(), "claim-audit-warm-"));
const transcript = ["--transcript", writeTranscript(join(folder, "run.jsonl"), 1)];
const example = ["--diff", "examples/discount/change.diff", "--log", "examples/discount/log.jsonl"];
const { main, script } = load(null);
for (const args of [
  [...transcript, "--format", "json"],
  ["examples/handoff/note.md", ...transcript],
  ["examples/discount/overclaiming.md", ...example],
  ["examples/discount/honest.md", ...example],
])
  await main(["node", "claim-audit", ...args, "--no-git"]);
rmSync(folder, { recursive: true });
writeFileSync(CACHE, script.createCachedData());
process.exitCode = 0;
