import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { addTurn, writeChange, writeLog, writeRepository, writeTranscript } from "./inputs.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    small: { type: "string" },
    huge: { type: "string" },
    gigabyte: { type: "boolean" },
    scan: { type: "string" },
    only: { type: "string", default: "" },
    rival: { type: "string" },
    rounds: { type: "string", default: "7" },
  },
});

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "claim-audit-bench-"));
// Node reads the extra certificates at every start, which would flatter each ratio.
const { NODE_EXTRA_CA_CERTS: _, ...inherited } = process.env;
const env = { ...inherited, HOME: folder, XDG_CACHE_HOME: join(folder, "cache") };
const CLI = here("../../bin/claim-audit.js");
const IDLE = ["-e", "0"];

/** `command` is a list of arguments, or a function that prepares a run and returns them with its input. */
function launch(command, cwd) {
  const { args, input } = Array.isArray(command) ? { args: command } : command();
  const start = performance.now();
  const { status, stderr, output } = spawnSync(process.execPath, args, {
    cwd,
    env,
    input,
    stdio: ["pipe", "ignore", "pipe", "pipe"],
  });
  if (![0, 1, 3].includes(status) || /\bError\b|could not audit/.test(stderr))
    throw new Error(`${args.join(" ")}: ${stderr}`);
  return { milliseconds: performance.now() - start, mebibytes: Number(output[3]) / 1024 };
}

/** The median time of each command. They take turns, so that a busy moment costs them alike. */
function race(commands, rounds, cwd) {
  const times = Array.from({ length: rounds + 1 }, () => commands.map((args) => launch(args, cwd).milliseconds)).slice(
    1,
  );
  return commands.map((_, index) => times.map((round) => round[index]).sort((a, b) => a - b)[Math.floor(rounds / 2)]);
}

function withPeakMemory(command) {
  const { args, input } = Array.isArray(command) ? { args: command } : command();
  return () => ({ args: ["--require", here("peak-memory.cjs"), ...args], input });
}

function compare(work, args, baselineName, baseline, { rounds = Number(values.rounds), rival } = {}) {
  const [base, ...times] = race([baseline, args, ...(rival ? [rival] : [])], rounds);
  for (const [index, own] of [args, rival].slice(0, times.length).entries()) {
    const { mebibytes } = launch(withPeakMemory(own));
    const figures = `${times[index].toFixed(0).padStart(6)} ms ${mebibytes.toFixed(0).padStart(5)} MiB ${(times[index] / base).toFixed(2).padStart(6)}`;
    console.log(
      `${(index === 0 ? work : "  the rival").padEnd(34)}${figures} × ${baselineName} (${base.toFixed(0)} ms)`,
    );
  }
}

const audit = (...args) => [CLI, ...args, "--no-git", "--format", "json"];
const onTranscript = (file) => audit("--transcript", file);
const rivalOn = (file) => values.rival?.split(" ").map((word) => (word === "{}" ? file : word));
const named = (file) => {
  const { size } = statSync(file);
  return `${size < 1e6 ? `${Math.round(size / 1e3)} KB` : `${Math.round(size / 1e6)} MB`} transcript`;
};

let made;
function transcripts() {
  made ??= {
    small: values.small ?? writeTranscript(join(folder, "small.jsonl"), 160e3),
    large: positionals[0] ?? writeTranscript(join(folder, "large.jsonl"), 100e6),
  };
  return made;
}

function timeTranscripts() {
  const { small, large } = transcripts();
  const rounds = 3 * Number(values.rounds);
  compare(named(small), onTranscript(small), "node -e 0", IDLE, { rounds, rival: rivalOn(small) });
  const parsing = [here("parse-lines.js"), large];
  compare(named(large), onTranscript(large), "JSON.parse of each line", parsing, { rival: rivalOn(large) });
  // No command backs this claim, so every one is read.
  const unbacked = () => ({
    args: [...onTranscript(large), "-"],
    input: "Deployed to staging with `terraform apply`.",
  });
  compare("  the same, read whole", unbacked, "JSON.parse of each line", parsing, { rounds: 3 });
  const huge = values.huge ?? (values.gigabyte && writeTranscript(join(folder, "huge.jsonl"), 1e9));
  if (huge) compare(named(huge), onTranscript(huge), `the ${named(large)}`, onTranscript(large), { rounds: 3 });
}

/** The hook at the end of one more turn, in a copy of a session. The first round, which is not counted, fills its cache. */
function nextTurn(original, isHonest) {
  const cwd = mkdtempSync(join(folder, "session-"));
  const file = join(cwd, "session.jsonl");
  copyFileSync(original, file);
  const input = JSON.stringify({ hook_event_name: "Stop", session_id: "bench", transcript_path: file, cwd });
  return () => {
    addTurn(file, isHonest);
    return { args: [CLI, "hook", "claude-code"], input };
  };
}

function timeHook() {
  const { small, large } = transcripts();
  for (const [work, isHonest] of [
    ["hook, next turn", true],
    ["hook, next turn with a false claim", false],
  ]) {
    compare(work, nextTurn(large, isHonest), `the same in the ${named(small)}`, nextTurn(small, isHonest));
  }
}

function timeGrowth() {
  const [few, many] = [600, 6000].map((edits) => writeLog(folder, edits));
  const check = ({ log, summary }) => audit(summary, "--log", log);
  const card = ({ log }) => [CLI, "card", "--log", log];
  compare("6,000 edits and test runs", check(many), "a tenth of that", check(few), { rounds: 3 });
  compare("card on the same", card(many), "a tenth of that", card(few), { rounds: 3 });
  const change = audit(...writeChange(folder, 2000));
  compare("2,000 files, 200 claims", change, "node -e 0", IDLE);
  compare("20,000 files, 2,000 claims", audit(...writeChange(folder, 20_000)), "a tenth of that", change, {
    rounds: 3,
  });
}

function timeScan() {
  const sessions = values.scan ?? join(folder, "sessions");
  if (!values.scan) mkdirSync(sessions);
  for (let index = 0; index < 50 && !values.scan; index++) writeTranscript(join(sessions, `${index}.jsonl`), 300e3);
  const start = performance.now();
  const args = [CLI, "scan", sessions];
  const { stdout } = spawnSync(process.execPath, args, { env, encoding: "utf8", maxBuffer: 1 << 30 });
  const seconds = (performance.now() - start) / 1000;
  const counts = stdout.replace(/\s+/g, " ").matchAll(/(\d+) (?:summar\w+ (?:in \d|already)|turns? with no claim)/g);
  const turns = [...counts].reduce((sum, [, count]) => sum + Number(count), 0);
  console.log(`${`scan, ${turns} turns`.padEnd(34)}${(turns / seconds).toFixed(1).padStart(6)} turns a second`);
}

/** The commonest use: a summary is piped in, and the change is read from git. */
function timeGit() {
  const repository = writeRepository(join(folder, "small-repository"), 200);
  const input = "Rewrote `area1/file1.ts` and `area2/file2.ts`.\n\n- Nothing is committed yet.\n";
  const piped = () => ({ args: [CLI, "--repo", repository], input });
  compare("a piped summary, with git", piped, "node -e 0", IDLE);
}

function timeRun() {
  const repository = writeRepository(join(folder, "repository"), 20_000);
  const [bare, recorded] = race(
    [IDLE, [CLI, "run", "--", process.execPath, ...IDLE]],
    Number(values.rounds),
    repository,
  );
  console.log(`${"run, in 20,000 files".padEnd(34)}${(recorded - bare).toFixed(0).padStart(6)} ms of overhead`);
}

try {
  const parts = {
    transcripts: timeTranscripts,
    git: timeGit,
    hook: timeHook,
    growth: timeGrowth,
    scan: timeScan,
    run: timeRun,
  };
  for (const [name, time] of Object.entries(parts)) if (name.includes(values.only)) time();
} finally {
  rmSync(folder, { recursive: true, force: true });
}
