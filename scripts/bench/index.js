import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { writeChange, writeRepository, writeTranscript } from "./inputs.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    small: { type: "string" },
    huge: { type: "string" },
    gigabyte: { type: "boolean" },
    rival: { type: "string" },
    rounds: { type: "string", default: "7" },
  },
});

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "claim-audit-bench-"));
// Node reads the extra certificates at every start, which would flatter each ratio.
const { NODE_EXTRA_CA_CERTS: _, ...inherited } = process.env;
const env = { ...inherited, HOME: folder };
const CLI = here("../../bin/claim-audit.js");
const IDLE = ["-e", "0"];

function launch(args, cwd) {
  const start = performance.now();
  const { status, stderr, output } = spawnSync(process.execPath, args, {
    cwd,
    env,
    stdio: ["ignore", "ignore", "pipe", "pipe"],
  });
  if (![0, 1, 3].includes(status) || /\bError\b/.test(stderr)) throw new Error(`${args.join(" ")}: ${stderr}`);
  return { milliseconds: performance.now() - start, mebibytes: Number(output[3]) / 1024 };
}

/** The median time of each command. They take turns, so that a busy moment costs them alike. */
function race(commands, rounds, cwd) {
  const times = Array.from({ length: rounds + 1 }, () => commands.map((args) => launch(args, cwd).milliseconds)).slice(
    1,
  );
  return commands.map((_, index) => times.map((round) => round[index]).sort((a, b) => a - b)[Math.floor(rounds / 2)]);
}

function compare(work, args, baselineName, baseline, { rounds = Number(values.rounds), rival } = {}) {
  const [base, ...times] = race([baseline, args, ...(rival ? [rival] : [])], rounds);
  for (const [index, own] of [args, rival].slice(0, times.length).entries()) {
    const { mebibytes } = launch(["--require", here("peak-memory.cjs"), ...own]);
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

try {
  const small = values.small ?? writeTranscript(join(folder, "small.jsonl"), 160e3);
  compare(named(small), onTranscript(small), "node -e 0", IDLE, {
    rounds: 3 * Number(values.rounds),
    rival: rivalOn(small),
  });

  const large = positionals[0] ?? writeTranscript(join(folder, "large.jsonl"), 100e6);
  compare(named(large), onTranscript(large), "JSON.parse of each line", [here("parse-lines.js"), large], {
    rival: rivalOn(large),
  });

  const huge = values.huge ?? (values.gigabyte && writeTranscript(join(folder, "huge.jsonl"), 1e9));
  if (huge) compare(named(huge), onTranscript(huge), `the ${named(large)}`, onTranscript(large), { rounds: 3 });

  const change = audit(...writeChange(folder, 2000));
  compare("2,000 files, 200 claims", change, "node -e 0", IDLE);
  compare("20,000 files, 2,000 claims", audit(...writeChange(folder, 20_000)), "a tenth of that", change, {
    rounds: 3,
  });

  const repository = writeRepository(join(folder, "repository"), 20_000);
  const [bare, recorded] = race(
    [IDLE, [CLI, "run", "--", process.execPath, ...IDLE]],
    Number(values.rounds),
    repository,
  );
  console.log(`${"run, in 20,000 files".padEnd(34)}${(recorded - bare).toFixed(0).padStart(6)} ms of overhead`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
