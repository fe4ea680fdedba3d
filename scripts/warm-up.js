// Writes the caches of bin/load.js. They hold the functions and patterns that have run, so the common kinds of audit are run first.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { load } from "../bin/load.js";
import { writeTypicalSession } from "./bench/typical-session.js";

const folder = mkdtempSync(join(tmpdir(), "claim-audit-warm-"));
const transcript = writeTypicalSession(join(folder, "run.jsonl"));
const example = ["--diff", "examples/discount/change.diff", "--log", "examples/discount/log.jsonl", "--no-git"];
const { main, answerHook, saveCaches } = load(false);
for (const args of [
  ["--transcript", transcript, "--no-git", "--format", "json"],
  ["examples/handoff/note.md", "--transcript", transcript, "--no-git"],
  ["examples/discount/overclaiming.md", ...example],
  ["examples/discount/honest.md", ...example],
])
  await main(["node", "claim-audit", ...args]);
// The hook asks git, which a machine that only builds may lack.
await answerHook({ client: "claude-code", moment: "stop", transcript, cwd: folder, payload: {} }).catch(() => {});
rmSync(folder, { recursive: true });
saveCaches();
process.exitCode = 0;
