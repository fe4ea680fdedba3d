import type { Command } from "commander";
import { InputError } from "../../input-error.js";
import type { ProveOptions } from "../../prove/index.js";
import { terminalStyle } from "../../report/formats/index.js";
import { EXIT_CODES } from "../exit-codes.js";
import { withRunOptions } from "../shared-options.js";

const EXAMPLES = `
Examples:
  claim-audit prove -- npm test
  claim-audit prove --base origin/main -- pytest tests/test_cart.py
  claim-audit prove                       the test command of .claim-audit.yaml

Exit codes: 0 the tests fail on the old code and pass now, 1 they pass without the change or fail now,
2 it could not be run, 3 it can't tell, 130 interrupted.`;

async function prove(command: string[], flags: Omit<ProveOptions, "command"> & { format?: string }): Promise<void> {
  const [program] = command;
  if (program === "" || /^\w+=/.test(program ?? ""))
    throw new InputError(`"${program}"`, "it names no program", "to set a variable, write `prove -- env NAME=value …`");
  const [work, { renderProof }, { inertJson }, { complain }] = await Promise.all([
    import("../../prove/index.js"),
    import("../../prove/table.js"),
    import("../../text/inert.js"),
    import("../complain.js"),
  ]);
  const interruption = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => interruption.abort());
  const report = await work.prove({ ...flags, command, abort: interruption.signal, onProgress: complain });
  process.stdout.write(
    flags.format === "json" ? inertJson(report) : renderProof(report, terminalStyle(process.stdout, process.env)),
  );
  process.exitCode = EXIT_CODES[report.outcome];
}

export function addProve(program: Command): void {
  const command = program
    .command("prove")
    .summary("run the changed tests on the old code and on the new")
    .description(
      "Show that the tests fail without the change and pass with it. They run in a temporary copy, and the result is recorded as a receipt.",
    )
    .usage("[options] [-- <command...>]")
    .argument("[command...]", "the test command; no shell reads it (default: from the base commit's config)")
    .passThroughOptions()
    .addHelpText("after", EXAMPLES)
    .action(prove);
  withRunOptions(command);
}
