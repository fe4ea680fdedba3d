import type { Command } from "commander";
import type { RecheckOptions } from "../../recheck/index.js";
import { terminalStyle } from "../../report/formats/index.js";
import { EXIT_CODES } from "../exit-codes.js";
import { withRunOptions } from "../shared-options.js";

const EXAMPLES = `
Examples:
  claim-audit recheck
  claim-audit recheck --base origin/main --log receipts.jsonl
  claim-audit recheck --all --config .claim-audit.yaml

Exit codes: 0 the checks are met, 1 one is not, 2 they could not be run, 3 the base is unknown, 130 interrupted.`;

async function recheck(flags: RecheckOptions & { format?: string }): Promise<void> {
  const [work, { renderRecheck }, { inertJson }, { complain }] = await Promise.all([
    import("../../recheck/index.js"),
    import("../../recheck/table.js"),
    import("../../text/inert.js"),
    import("../complain.js"),
  ]);
  const result = await work.recheck({ ...flags, onProgress: complain });
  process.stdout.write(
    flags.format === "json" ? inertJson(result) : renderRecheck(result, terminalStyle(process.stdout, process.env)),
  );
  process.exitCode = EXIT_CODES[result.outcome];
}

export function addRecheck(program: Command): void {
  const command = program
    .command("recheck")
    .summary("run the checks that the config requires for this change")
    .description(
      "Run the required checks that have not passed since the last edit, and record receipts. Commands come only from the base commit's config, or from --config.",
    )
    .option("--all", "run every configured check, even those that already passed")
    .addHelpText("after", EXAMPLES)
    .action(recheck);
  withRunOptions(command);
}
