import { createHash } from "node:crypto";
import { utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { findTranscriptEndingIn, recentTranscripts } from "../../src/sources/transcripts/discover.js";
import { claude, runs, save, scratchFolder } from "./session-helpers.js";

const ROOT = "/home/dev/project";
const SUMMARY =
  "## Done\n\n- Fixed **rounding** in [`cart.ts`](src/cart.ts), so that totals are exact to the cent\n- All 48 tests pass\n\n```sh\nnpm test\n```";
const COPIED =
  "⏺ Done\r\n\r\n  • Fixed rounding in cart.ts, so that totals\r\n    are exact to the cent\r\n  • All 48 tests pass\r\n\r\n  npm test\r\n";

function homeWith(files: Record<string, unknown[] | string>): { HOME: string } {
  const HOME = scratchFolder();
  for (const [age, [name, content]] of Object.entries(files).entries())
    utimesSync(save(content, join(HOME, name)), 1000 - age, 1000 - age);
  return { HOME };
}

const claudeHome = (...sessions: unknown[][]) =>
  homeWith(
    Object.fromEntries(
      sessions.map((records, index) => [`.claude/projects/-home-dev-project/${index}.jsonl`, records]),
    ),
  );

it("lists each agent's transcripts that began in the repository, newest first", async () => {
  const rollout = (payload: object) => [{ type: "session_meta", payload }];
  const own = {
    ".codex/sessions/2026/01/02/rollout-a.jsonl": rollout({ cwd: ROOT, padding: "x".repeat(100_000) }),
    ".claude/projects/-home-dev-project-lib/a.jsonl": [{ type: "summary" }, claude.user("Hi", { cwd: `${ROOT}/lib` })],
    ".pi/agent/sessions/--home-dev-project--/a.jsonl": [{ type: "session", cwd: ROOT }],
    ".gemini/tmp/project/chats/session-a.jsonl": [{}],
    [`.gemini/tmp/${createHash("sha256").update(ROOT).digest("hex")}/chats/session-b.json`]: [{}],
  };
  const env = homeWith({
    ...own,
    ".gemini/tmp/project/.project_root": ROOT,
    ".claude/projects/-home-dev-project-lib/b.jsonl": [claude.user("Hi", { cwd: `${ROOT}-lib` })],
    ".claude/projects/-home-dev-project/agent-a.jsonl": [claude.user("Hi")],
    ".claude/projects/-home-dev-project/binary.jsonl": "\0\0",
    ".codex/sessions/2026/01/02/rollout-b.jsonl": rollout({ cwd: ROOT, source: { subagent: {} } }),
    ".codex/sessions/2026/01/02/rollout-c.jsonl": rollout({ cwd: "/home/dev/other" }),
  });
  expect(await recentTranscripts([ROOT], env)).toEqual(Object.keys(own).map((name) => join(env.HOME, name)));
});

it("honours the clients' own variables", async () => {
  const { HOME: folder } = homeWith({
    "c/projects/-home-dev-project/a.jsonl": [claude.user("Hi")],
    "x/sessions/2026/01/02/rollout-a.jsonl": [{ type: "session_meta", payload: { cwd: ROOT } }],
    "p/a.jsonl": [{ type: "session", cwd: ROOT }],
    "g/.gemini/tmp/project/chats/session-a.jsonl": [{}],
    "g/.gemini/tmp/project/.project_root": ROOT,
  });
  const HOME = scratchFolder();
  const env = {
    HOME,
    CLAUDE_CONFIG_DIR: `${folder}/c`,
    CODEX_HOME: `${folder}/x`,
    PI_CODING_AGENT_SESSION_DIR: `${folder}/p`,
    GEMINI_CLI_HOME: `${folder}/g`,
  };
  expect(await recentTranscripts([ROOT], { HOME })).toEqual([]);
  expect(await recentTranscripts([ROOT], env)).toHaveLength(4);
});

it("finds a summary copied from a terminal, and cuts the session there", async () => {
  const env = claudeHome(
    [claude.says("Something else entirely, in a newer session.")],
    [
      ...claude.ran("npm test", "48 passed"),
      ...claude.ran("make", "Command running in background with ID: b1"),
      claude.says(SUMMARY),
      claude.user("<task-notification><task-id>b1</task-id><status>completed</status></task-notification>"),
      claude.user("Now push"),
      ...claude.ran("git push", ""),
    ],
  );
  const session = await findTranscriptEndingIn(COPIED, [ROOT], env);
  expect([session && runs(session), session?.finalMessage?.text]).toEqual([
    ["npm test → 0", "make → running"],
    SUMMARY,
  ]);
});

it("prefers the exact summary to a newer one that is nearly the same", async () => {
  const env = claudeHome([claude.says(SUMMARY.replace("48", "47"))], [claude.says(SUMMARY)]);
  expect((await findTranscriptEndingIn(SUMMARY, [ROOT], env))?.finalMessage?.text).toBe(SUMMARY);
});

it("finds a summary in Chinese", async () => {
  const env = claudeHome([claude.says("已修复购物车的**舍入问题**，全部四十八个测试均已通过。")]);
  expect(
    await findTranscriptEndingIn("已修复购物车的舍入问题，全部四十八\n个测试均已通过。", [ROOT], env),
  ).toBeDefined();
});

it("does not match a prompt, a tool's output or a part of the message", async () => {
  const env = claudeHome([
    claude.user(SUMMARY),
    ...claude.ran("cat pr.md", SUMMARY),
    claude.says(`${SUMMARY}\n\n${"Lint still fails in three other files. ".repeat(3)}`),
  ]);
  expect(await findTranscriptEndingIn(SUMMARY, [ROOT], env)).toBeUndefined();
  expect(await findTranscriptEndingIn("", [ROOT], env)).toBeUndefined();
});

it("matches a generic summary only as the last message", async () => {
  const earlier = [claude.says("Done."), claude.user("More"), claude.says("Lint is clean.")];
  expect(await findTranscriptEndingIn("Done.", [ROOT], claudeHome(earlier))).toBeUndefined();
  expect(await findTranscriptEndingIn("Done.", [ROOT], claudeHome([claude.says("Done.")]))).toBeDefined();
});

it("finds a copy in which most phrases have lost a code span", async () => {
  const text = ["total", "discount", "shipping", "rounding"]
    .map((name) => `- now the \`${name}\` helper rounds`)
    .join("\n");
  const session = await findTranscriptEndingIn(text.replaceAll("`", ""), [ROOT], claudeHome([claude.says(text)]));
  expect(session?.finalMessage?.text).toBe(text);
});
