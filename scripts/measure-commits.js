// Audits each commit message of a repository against its own diff, and against the diff of another commit.
//
//   npm run bundle && node scripts/measure-commits.js [--repo DIR] [--misses] [REVISIONS]
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { audit } from "../dist/index.js";

const { values, positionals } = parseArgs({
  options: { repo: { type: "string", default: "." }, misses: { type: "boolean" } },
  allowPositionals: true,
});
const git = (...args) => execFileSync("git", args, { cwd: values.repo, encoding: "utf8", maxBuffer: 1 << 30 });

const folder = mkdtempSync(join(tmpdir(), "commits-"));
const commits = git("rev-list", "--no-merges", ...(positionals.length > 0 ? positionals : ["HEAD"]), "--")
  .trim()
  .split("\n")
  .map((hash) => {
    const diff = join(folder, `${hash}.diff`);
    writeFileSync(diff, git("show", "--format=", "--no-color", "--no-ext-diff", hash));
    return { diff, message: git("log", "-1", "--format=%B", hash) };
  });

const isBacked = ({ claims }) => claims.some(({ kind, status }) => kind === "change" && status === "verified");
const tally = { unread: 0, failed: 0, "backed by its own diff": 0, "backed by another's": 0 };
for (const [index, { message, diff }] of commits.entries()) {
  const own = await audit({ summary: message, diff, git: false });
  // Neighbouring commits often continue each other, so the other one is half the history away.
  const far = commits[(index + Math.floor(commits.length / 2)) % commits.length];
  const other = await audit({ summary: message, diff: far.diff, git: false });
  const found = [own.claims.length === 0, own.gate.outcome === "failed", isBacked(own), isBacked(other)];
  for (const [column, name] of Object.keys(tally).entries()) {
    tally[name] += Number(found[column]);
    if (values.misses && found[column] !== (column === 2))
      console.log(`${column === 2 ? "not " : ""}${name}: ${message.split("\n")[0]}`);
  }
}
rmSync(folder, { recursive: true });
const share = (count) => `${((100 * count) / commits.length).toFixed(1)}% (${count})`;
console.log(
  `${commits.length} commits: ${Object.entries(tally)
    .map(([name, count]) => `${name} ${share(count)}`)
    .join(", ")}`,
);
