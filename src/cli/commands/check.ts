import type { Command } from "commander";
import type { GateOptions } from "../../verdicts/gate.js";
import { EXIT_CODES } from "../exit-codes.js";
import { emitReport, type OutputFlags, planOutput } from "../output.js";
import { readSummary } from "../read-summary.js";
import {
  type EvidenceFlags,
  evidenceOptions,
  gateOptions,
  withEvidenceOptions,
  withGateOptions,
  withOutputOptions,
} from "../shared-options.js";

type Flags = EvidenceFlags & GateOptions & OutputFlags & { claims?: string };

const EXAMPLES = `
Examples:
  cat summary.md | claim-audit
  claim-audit --transcript latest
  claim-audit pr.md --diff pr.diff --log log.jsonl --format markdown
  claim-audit pr.md --base origin/main --artifact reports/ --strict

Exit codes: 0 passed, 1 failed, 2 the audit could not run, 3 inconclusive.`;

async function check(file: string | undefined, flags: Flags, command: Command): Promise<void> {
  const named = file ?? (flags.transcript === undefined && !(flags.claims && process.stdin.isTTY) ? "-" : undefined);
  if (file === undefined && named === "-" && process.stdin.isTTY)
    (process.argv.length > 2 ? command : (command.parent ?? command)).help({ error: true });
  const plan = await planOutput(flags, [
    file,
    flags.transcript,
    flags.diff,
    flags.task,
    flags.claims,
    flags.template,
    flags.config,
    ...(flags.log ?? []),
  ]);
  const summary = named === undefined ? undefined : await readSummary(named);
  const { runAudit } = await import("../../audit/audit.js");
  const report = await runAudit({
    ...evidenceOptions(flags),
    ...gateOptions(flags),
    summary: summary?.text,
    claims: flags.claims,
    summarySource: summary?.source,
    ownFiles: [file, flags.template, ...plan.files.map((output) => output.file)].filter((own) => own !== undefined),
  });
  await emitReport(report, plan);
  process.exitCode = EXIT_CODES[report.gate.outcome];
  // Left to itself, Node frees the whole heap before it exits.
  process.once("beforeExit", () => process.exit());
}

export function addCheck(program: Command): void {
  const command = program
    .command("check", { isDefault: true })
    .summary("check an agent's summary against the evidence (the default)")
    .description("Audit a completion summary against the diff, the command logs and the artifacts.")
    .argument(
      "[summary]",
      "a Markdown or text file, or - (default: the last message of --transcript, else standard input)",
    )
    .option("--claims <file>", "claims stated as JSON, in any language; the summary's other claims are audited too")
    .addHelpText("after", EXAMPLES)
    .action(check);
  withGateOptions(withEvidenceOptions(command)).option(
    "--practice",
    "mark the report as practice, so that it never counts as evidence",
  );
  withOutputOptions(command);
}
