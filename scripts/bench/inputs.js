import { execFileSync } from "node:child_process";
import { appendFileSync, closeSync, mkdirSync, openSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";

const source = (seed, lines) =>
  Array.from({ length: lines }, (_, line) => `export const value${seed}_${line} = compute(${line}, "item");`).join(
    "\n",
  );

/** Each call as its two records in a Claude Code session. */
export function* recordsOfCalls(number, calls) {
  for (const [index, [name, input, output, isError, details]] of calls.entries()) {
    const id = `toolu_${number}_${index}`;
    yield ["assistant", [{ type: "tool_use", id, name, input }]];
    yield [
      "user",
      [{ type: "tool_result", tool_use_id: id, content: output, is_error: isError }],
      { toolUseResult: details ?? { stdout: output, stderr: "" } },
    ];
  }
}

/** One turn of a Claude Code session: a read, an edit, a search, a test run and a summary. */
function* turn(number) {
  const path = `/home/dev/app/src/module${number % 200}.ts`;
  const calls = [
    ["Read", { file_path: path }, source(number, 120)],
    [
      "Edit",
      { file_path: path, old_string: source(number, 4), new_string: source(number + 1, 6) },
      "The file has been updated.",
    ],
    ["Bash", { command: `grep -rn value${number} src | head -20` }, source(number, 20)],
    ["Bash", { command: "npm test 2>&1 | tail -5" }, " Test Files  12 passed (12)\n      Tests  140 passed (140)\n"],
  ];
  yield ["user", `Change module ${number}`];
  yield* recordsOfCalls(number, calls);
  yield ["assistant", [{ type: "text", text: `Updated \`src/module${number % 200}.ts\`.\n\n- All 140 tests pass.` }]];
}

const RECORDS_IN_TURN = 10;

export function linesOf(records, first, began) {
  const lines = records.map(([type, content, more], index) => {
    const record = first + index;
    const place = {
      parentUuid: record === 0 ? null : `u${record - 1}`,
      isSidechain: false,
      cwd: "/home/dev/app",
      sessionId: "bench",
    };
    const timestamp = new Date(began + index * 1000).toISOString();
    const message = { role: type, content };
    return JSON.stringify({ ...place, version: "2.1.0", type, message, uuid: `u${record}`, timestamp, ...more });
  });
  return `${lines.join("\n")}\n`;
}

const linesOfTurn = (number, began) => linesOf([...turn(number)], number * RECORDS_IN_TURN, began);

export function writeTranscript(file, bytes) {
  const descriptor = openSync(file, "w");
  for (let [number, written] = [0, 0]; written < bytes; number++) {
    written += writeSync(descriptor, linesOfTurn(number, 1.7e12 + number * RECORDS_IN_TURN * 1000));
  }
  closeSync(descriptor);
  return file;
}

let addedTurns = 1e6;

/** Adds a turn to a transcript. One that is not honest gives a wrong number of tests. */
export function addTurn(file, isHonest) {
  const lines = linesOfTurn(addedTurns++, Date.now());
  appendFileSync(file, isHonest ? lines : lines.replace("All 140 tests pass", "All 150 tests pass"));
}

/** A log of that many edits, each with its own test run. */
export function writeLog(folder, edits) {
  const lines = Array.from({ length: edits }, (_, index) => [
    { type: "edit", path: `src/module${index}.ts` },
    { command: `npx vitest run test/module${index}.test.ts`, exit_code: 0, output: "      Tests  3 passed (3)\n" },
  ]);
  const [log, summary] = ["jsonl", "md"].map((ending) => join(folder, `log${edits}.${ending}`));
  writeFileSync(
    log,
    lines
      .flat()
      .map((line) => `${JSON.stringify(line)}\n`)
      .join(""),
  );
  writeFileSync(summary, "Updated `src/module1.ts`. All tests pass.\n");
  return { log, summary };
}

/** A diff of that many files, and a summary with a claim for every tenth. Returns the CLI's arguments. */
export function writeChange(folder, files) {
  const paths = Array.from({ length: files }, (_, index) => `src/area${index % 50}/file${index}.ts`);
  const hunk = (index) =>
    `@@ -1,3 +1,12 @@\n${source(index, 2).replace(/^/gm, " ")}\n-old();\n${source(`${index}n`, 10).replace(/^/gm, "+")}\n`;
  const diff = paths.map(
    (path, index) => `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n${hunk(index)}`,
  );
  const claims = paths.flatMap((path, index) =>
    index % 10 === 0 ? `- Added \`value${index}n_1\` to \`${path}\`\n` : [],
  );
  const [diffFile, summaryFile] = ["diff", "md"].map((ending) => join(folder, `change${files}.${ending}`));
  writeFileSync(diffFile, diff.join(""));
  writeFileSync(summaryFile, `## Changes\n\n${claims.join("")}`);
  return [summaryFile, "--diff", diffFile];
}

/** A repository of that many committed files, ten of them edited since. */
export function writeRepository(root, files) {
  const write = (index, text) => writeFileSync(join(root, `area${index % 200}`, `file${index}.ts`), text);
  for (let area = 0; area < 200; area++) mkdirSync(join(root, `area${area}`), { recursive: true });
  for (let index = 0; index < files; index++) write(index, source(index, 5));
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=dev", "-c", "user.email=dev@example.com", "-c", "gc.auto=0", ...args], {
      cwd: root,
    });
  git("init", "--quiet");
  git("add", "--all");
  git("commit", "--quiet", "--message=Start");
  for (let index = 0; index < 10; index++) write(index, "edited");
  return root;
}
