/** The old commands of a very large file are not even parsed at first. That must change nothing in the report. */
import { join } from "node:path";
import { expect, test } from "vitest";
import { audit, type Report } from "../../src/index.js";
import { skimTranscript } from "../../src/sources/transcripts/skim.js";
import { jsonLines, ROOT, vitest } from "../support/audit.js";
import { temporaryFolder, writeFiles } from "../support/repository.js";

type Entry = [type: "user" | "assistant", content: object[], more?: object];

let calls = 0;

function call(name: string, input: object, content = "", result: object = {}): Entry[] {
  const id = `toolu_${calls++}`;
  return [
    ["assistant", [{ type: "tool_use", id, name, input }]],
    ["user", [{ tool_use_id: id, type: "tool_result", content }], result],
  ];
}

const shell = (command: string, output = "", result?: object): Entry[] => call("Bash", { command }, output, result);
const edit = (file_path: string, more?: object): Entry[] =>
  call("Edit", { file_path, old_string: "const rate = 1;", new_string: "const discount = 2;" }, "", more);
const says = (type: Entry[0], text: string): Entry => [type, [{ type: "text", text }]];

const LISTING = "a line of a long listing\n".repeat(650);
const LOOKS = Array.from({ length: 1600 }, (_, index) => shell(`ls folder${index}`, LISTING)).flat();
const WORK = [...edit(`${ROOT}/src/cart.ts`), ...shell("npm test", vitest(12))];
const LAST_TURN = [says("user", "Carry on."), ...WORK];

/** As Claude Code stores them. A record's folder is where the shell is once the record has been written. */
function stored(entries: Entry[]): string {
  let cwd = ROOT;
  return jsonLines(
    entries.map(([type, content, more], index) => {
      cwd = (more as { cwd?: string } | undefined)?.cwd ?? cwd;
      const parentUuid = index > 0 ? `record${index - 1}` : null;
      const message = { role: type, content };
      return { parentUuid, isSidechain: false, type, message, uuid: `record${index}`, cwd, ...more };
    }),
  );
}

/** Only a file that is named as JSON Lines is skimmed, so the other name gives the report to compare with. */
async function auditBothWays(entries: Entry[], summary: string): Promise<Report> {
  const folder = temporaryFolder();
  const text = stored([...entries, says("assistant", summary)]);
  writeFiles(folder, { "session.jsonl": text, "session.whole": text });
  expect(text.length).toBeGreaterThan(24 << 20);
  const reportOn = (name: string): Promise<Report> => audit({ transcript: join(folder, name), git: false });
  const [skimmed, whole] = [await reportOn("session.jsonl"), await reportOn("session.whole")];
  expect(JSON.stringify(skimmed)).toBe(JSON.stringify(whole).replaceAll("session.whole", "session.jsonl"));
  return skimmed;
}

const wasCut = ({ notes }: Report): boolean => notes.some((note) => note.includes("older ones were not read"));

test("an early run is still found when a claim needs it", async () => {
  const report = await auditBothWays([...shell("npx eslint ."), ...LOOKS, ...LAST_TURN], "Lint is clean.");
  expect([report.claims.map(({ reason }) => reason), wasCut(report)]).toEqual([["stale_run"], false]);
});

test("a last turn that reaches back into the skimmed part is read in full", async () => {
  const turn = [says("user", "Go."), ...shell("git push --force"), ...LOOKS, ...WORK];
  const report = await auditBothWays([...edit(`${ROOT}/a.ts`), ...shell("ls"), ...turn], "All tests pass.");
  expect(report.findings.map(({ code }) => code)).toContain("scope_expanded");
});

test("every early edit is kept, however it was recorded", async () => {
  const [[, editCall] = says("user", ""), editResult = says("user", "")] = edit(`${ROOT}/src/beside-thinking.ts`);
  const early: Entry[] = [
    says("user", "Start."),
    ...edit(`${ROOT}/src/plain.ts`),
    ["assistant", [{ type: "thinking", thinking: "One record can hold two blocks." }, ...editCall]],
    editResult,
    ...shell("./generate", "", { toolUseResult: { bashEditDiff: { changedFiles: [`${ROOT}/src/by-command.ts`] } } }),
    ...shell("apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: src/by-patch.ts\n+export {};\n*** End Patch\nEOF"),
    ...shell("cd web", "", { cwd: `${ROOT}/web` }),
    ...edit("relative.ts"),
    ...shell("cd ..", "", { cwd: ROOT }),
  ];
  const report = await auditBothWays([...early, ...LOOKS, ...LAST_TURN], "All tests pass.");
  expect(wasCut(report)).toBe(true);
  expect(report.changes.map(({ path }) => path)).toEqual([
    "src/plain.ts",
    "src/beside-thinking.ts",
    "src/by-command.ts",
    "src/by-patch.ts",
    "web/relative.ts",
    "src/cart.ts",
  ]);
});

test("an old command that is run again by its name is known", async () => {
  const failed = call("Bash", { rerun: "b1" }, vitest(11, ["test/cart.test.ts > adds"]));
  const early = shell("npm test", `${vitest(12)}\n[rerun: b1]`);
  const report = await auditBothWays([...early, ...LOOKS, ...LAST_TURN, ...failed], "All tests pass.");
  expect(report.claims.map(({ reason }) => reason)).toEqual(["run_failed"]);
});

test("a short answer after work that was passed over is the summary, and no mere acknowledgement", async () => {
  const screenshots = Array.from({ length: 9 }, () => call("Read", { file_path: "/tmp/page.png" }, "A".repeat(1e6)));
  const summary = says("assistant", "Changed the cart.\n\nAll tests pass.");
  const sentBack = says("user", "Stop hook feedback:\nLook at the page.");
  const entries = [...LOOKS, ...LAST_TURN, summary, sentBack, ...shell("ls"), ...screenshots.flat()];
  expect((await auditBothWays(entries, "The page looks right.")).summary.text).toBe("The page looks right.");
});

test("the old calls are left out, and what was said before one does not become the end of a turn", async () => {
  const folder = temporaryFolder();
  const early = [says("user", "Start."), says("assistant", "Let me look."), ...shell("ls"), says("assistant", "Done.")];
  writeFiles(folder, { "session.jsonl": stored([...early, says("user", "More."), ...LOOKS, ...LAST_TURN]) });
  const { events, skimmed } = await skimTranscript(join(folder, "session.jsonl"));
  const said = events.flatMap((event) => (event.type === "message" && event.role === "assistant" ? event : []));
  expect(skimmed?.calls).toBeGreaterThan(1000);
  expect(said.map(({ text, endsTurn }) => [text, endsTurn])).toEqual([
    ["Let me look.", false],
    ["Done.", true],
  ]);
});
