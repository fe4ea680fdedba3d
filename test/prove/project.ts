import type { ProveReport } from "../../src/prove/model.js";
import { type CliOptions, cli } from "../support/cli.js";
import type { TestRepository } from "../support/repository.js";

export function proveIn(
  { root }: TestRepository,
  args: string[],
  options: CliOptions = {},
): ProveReport & { status: number | null } {
  const { status, stdout, stderr } = cli(["prove", "--format", "json", ...args], { cwd: root, ...options });
  if (stdout === "") throw new Error(stderr);
  return { ...JSON.parse(stdout), status };
}

export const BUGGY = "export const round = (n) => Math.floor(n);\n";
export const FIXED = "export const round = (n) => Math.round(n);\n";

/** A test file for Node's runner, with one test for each name and assertion. */
export function nodeTests(tests: Record<string, string>, imports = 'import { round } from "../src/round.js";'): string {
  const bodies = Object.entries(tests).map(([name, body]) => `test("${name}", () => {\n  ${body}\n});\n`);
  return ['import assert from "node:assert";', 'import test from "node:test";', imports, ...bodies].join("\n");
}

export const WHOLE = { "keeps whole numbers": "assert.equal(round(2), 2);" };
export const HALF = { "rounds half up": "assert.equal(round(2.5), 3);" };
export const START = {
  "package.json": '{ "type": "module", "scripts": { "test": "node --test" } }',
  ".gitignore": "node_modules/\ndist/\n.env\n",
  "src/round.js": BUGGY,
  "test/round.test.js": nodeTests(WHOLE),
};
export const FIX = { "src/round.js": FIXED, "test/round.test.js": nodeTests({ ...WHOLE, ...HALF }) };
export const NODE = ["--", "node", "--test"];
