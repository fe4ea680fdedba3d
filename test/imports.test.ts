import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

const SHARED = ["model", "text", "group-by", "input-error"];
const AUDIT = ["sources", "claims", "evidence", "report", "verdicts", "chain", "config", "receipts"];
const COMMANDS = ["card", "handoff", "recheck", "prove", "scan"];

/** What each folder of `src/` may import, beside the shared types and plumbing. No import runs back up. */
const MAY_IMPORT: Record<string, string[]> = {
  sources: [],
  claims: [],
  evidence: [],
  report: [],
  verdicts: ["evidence"],
  chain: ["evidence", "verdicts"],
  config: ["sources", "evidence"],
  receipts: ["sources", "evidence"],
  audit: AUDIT,
  ...Object.fromEntries(COMMANDS.map((command) => [command, [...AUDIT, "audit"]])),
  explain: ["report", "handoff"],
  hooks: [...AUDIT, "audit", ...COMMANDS],
  mcp: [...AUDIT, "audit", ...COMMANDS, "explain"],
  doctor: [...AUDIT, "audit", "hooks"],
  index: [...AUDIT, "audit", ...COMMANDS],
  cli: [...AUDIT, "audit", ...COMMANDS, "explain", "hooks", "mcp", "doctor"],
};

const folderOf = (path: string): string => path.split(/[/.]/)[0] ?? "";

test("no import runs against the layers", () => {
  const files = readdirSync("src", { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"));
  const upward = files.flatMap((file) => {
    const path = file.replaceAll("\\", "/");
    const own = folderOf(path);
    const allowed = own === "model" ? [own] : [own, ...SHARED, ...(MAY_IMPORT[own] ?? [])];
    return [...readFileSync(`src/${path}`, "utf8").matchAll(/(?:from |import\()"(\.[^"]+\.js)"/g)]
      .map(([, target = ""]) => posix.join(posix.dirname(path), target))
      .filter((target) => !allowed.includes(folderOf(target)))
      .map((target) => `${path} imports ${target}`);
  });
  expect(files.length).toBeGreaterThan(100);
  expect(upward).toEqual([]);
});
