// Writes the caches of bin/load.js. They hold the functions and patterns that have run, so common audits are run first.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { load } from "../bin/load.js";
import { writeRepository } from "./bench/inputs.js";
import { writeTypicalSession } from "./bench/typical-session.js";

const folder = mkdtempSync(join(tmpdir(), "claim-audit-warm-"));
const transcript = writeTypicalSession(join(folder, "run.jsonl"));
const { main, answerHook, saveCaches } = load(false);
const audit = (...args) => main(["node", "claim-audit", ...args]);

await audit("--transcript", transcript, "--no-git", "--format", "json");
const example = ["--diff", "examples/discount/change.diff", "--log", "examples/discount/log.jsonl", "--no-git"];
await audit("examples/discount/overclaiming.md", ...example);
await audit("examples/discount/honest.md", ...example);
// A machine that only builds may lack git.
if (spawnSync("git", ["--version"]).status === 0) {
  await audit("--transcript", transcript, "--repo", writeRepository(join(folder, "repository"), 10));
  await answerHook({ client: "claude-code", moment: "stop", transcript, cwd: folder, payload: {} });
}
rmSync(folder, { recursive: true });
saveCaches();
process.exitCode = 0;
