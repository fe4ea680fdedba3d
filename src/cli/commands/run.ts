import type { Command } from "commander";
import { InputError } from "../../input-error.js";
import { seconds } from "../shared-options.js";

interface Flags {
  log?: string;
  timeout?: number;
  practice?: boolean;
}

/** As `timeout` has it. */
const TIMED_OUT = 124;

const EXAMPLES = `
Examples:
  claim-audit run -- npm test
  claim-audit run --timeout 600 --log receipts.jsonl -- pytest -q
  claim-audit run -- sh -c 'make && make test'

Exits as the command did; 124 after --timeout; 2 where no receipt could be written.`;

async function run(command: string[], flags: Flags): Promise<void> {
  const [program = ""] = command;
  if (program === "" || /^\w+=/.test(program))
    throw new InputError(`"${program}"`, "it names no program", "to set a variable, write `run -- env NAME=value …`");
  const [{ findRepository }, { runWithReceipt, shellStatus }, { complain }] = await Promise.all([
    import("../../sources/git/index.js"),
    import("../../receipts/record.js"),
    import("../complain.js"),
  ]);
  const root = (await findRepository("."))?.root;
  const ended = await runWithReceipt({ ...flags, command, cwd: process.cwd(), root, mode: "attached" });
  if (ended.failure)
    complain(`${ended.failure}${program.includes(" ") ? "; give shell text as `run -- sh -c '…'`" : ""}`);
  if (ended.outcome === "timed_out") complain(`timed out after ${flags.timeout} s, and was ended`);
  process.exitCode = ended.outcome === "timed_out" ? TIMED_OUT : shellStatus(ended);
  if (ended.unrecorded && process.exitCode === 0) throw ended.unrecorded;
  if (ended.unrecorded) complain(ended.unrecorded.message);
  // A shell tells a death by signal from an exit code, and stops its loop only for the first.
  const { signal } = ended;
  if (ended.outcome === "interrupted" && signal && /^SIG(?:INT|TERM|HUP|KILL)$/.test(signal))
    process.once("beforeExit", () => process.kill(process.pid, signal));
}

export function addRun(program: Command): void {
  program
    .command("run")
    .summary("run a command and record a receipt")
    .description("Run a command as it is, and record a receipt that ties its result to the content of the files.")
    .usage("[options] -- <command...>")
    .argument("<command...>", "the program and its arguments; no shell reads them")
    .option("--log <file>", "append the receipt here (default: in the git directory)")
    .option("--timeout <seconds>", "end the command and its process group after this long", seconds)
    .option("--practice", "mark the receipt as practice, so that it never counts as evidence")
    .passThroughOptions()
    .addHelpText("after", EXAMPLES)
    .action(run);
}
