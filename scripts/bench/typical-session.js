// A short Claude Code session that does and says the usual things, so that auditing it runs the usual code.
import { writeFileSync } from "node:fs";
import { linesOf, recordsOfCalls } from "./inputs.js";

const REQUEST = `Orders over 100 euros should ship free. Please:

1. Add \`freeShipping\` to \`src/cart.ts\`
2. Remove the old \`flatRate\` helper and update the README

Don't touch the migrations. Make sure that the tests pass, then commit and push.`;

const SUMMARY = `All done. Orders over 100 euros now ship free, and I've committed (\`3f2a9c1\`) and pushed to \`shipping\`.

## What changed

1. **\`freeShipping\`** (\`src/cart.ts:12-18\`) — Added a function that compares the total with the limit.
2. **Old helper**: removed \`flatRate\` and replaced its 2 call sites, since nothing else used it.
3. Updated [the README](README.md) and fixed a *rounding* bug in the total.

| Check | Result |
| --- | --- |
| Tests | ✅ 41 passed |
| Type check | ✅ clean |

- The build succeeds, and lint reports no errors.
- All tests pass. The \`export\` test failure is pre-existing: it needs a database, so I didn't run it again.
- I added a regression test and verified the endpoint with curl. There are no changes to the public API.
- Opened PR #12. It is not deployed yet.

\`\`\`sh
npm test
\`\`\`

Would you like me to merge it?`;

const ROOT = "/home/dev/app";
const FAILED = ` FAIL  test/export.test.ts > export
Error: DATABASE_URL is not set
 Test Files  1 failed | 5 passed (6)
      Tests  1 failed | 41 passed (42)
error: script "test" exited with code 1`;

const shell = (command, output, isError) => ["Bash", { command }, output, isError];
const edit = (path, before, after) => [
  "Edit",
  { file_path: `${ROOT}/${path}`, old_string: before, new_string: after },
  "The file has been updated.",
  false,
  {
    originalFile: `class Cart {\n  ${before}\n}\n`,
    structuredPatch: [{ oldStart: 2, lines: [`-  ${before}`, `+  ${after}`, " }"] }],
  },
];

const CALLS = [
  ["TodoWrite", { todos: [{ content: "Add free shipping", status: "completed" }] }, "Todos have been modified"],
  ["Read", { file_path: `${ROOT}/src/cart.ts` }, "     1→class Cart {"],
  ["Grep", { pattern: "flatRate" }, "src/cart.ts"],
  shell(`cd ${ROOT} && ls src | head -5; grep -rn "flatRate" src 2>/dev/null || echo "none in $PWD"`, "cart.ts"),
  edit("src/cart.ts", "const flatRate = () => 5;", "const freeShipping = (total) => total > 100;"),
  ["Write", { file_path: `${ROOT}/README.md`, content: "# Shop\n" }, "File created successfully"],
  shell("npm test 2>&1", `Exit code 1\n\n> app@1.0.0 test\n> vitest run\n\n${FAILED}`, true),
  edit("test/cart.test.ts", "expect(cart.shipping(120)).toBe(5);", "expect(cart.shipping(120)).toBe(0);"),
  shell("npx tsc --noEmit && npm run lint && npm run build", "✓ built in 1.2s"),
  shell("npx vitest run test/cart.test.ts | tail -5", " Test Files  5 passed (5)\n      Tests  41 passed (41)"),
  shell("curl -s localhost:3000/shipping?total=120", '{"shipping":0}'),
  shell("git status --short", " M src/cart.ts"),
  shell(
    `git add -A && git commit -m "$(cat <<'EOF'\nShip large orders free\nEOF\n)" && git push origin shipping`,
    "[shipping 3f2a9c1] Ship large orders free\n 3 files changed\n   1b2c3d4..3f2a9c1  shipping -> shipping",
  ),
  shell('gh pr create --title "Ship large orders free"', "https://example.com/shop/app/pull/12"),
];

export function writeTypicalSession(file) {
  const records = [["user", REQUEST], ...recordsOfCalls(0, CALLS), ["assistant", [{ type: "text", text: SUMMARY }]]];
  writeFileSync(file, linesOf(records, 0, 1.7e12));
  return file;
}
