import { type Command, Option } from "commander";
import { EXIT_CODES } from "../exit-codes.js";

async function doctor({ repo, format }: { repo?: string; format: "text" | "json" }): Promise<void> {
  const [{ diagnose, renderDiagnosis }, { inertJson }] = await Promise.all([
    import("../../doctor/index.js"),
    import("../../text/inert.js"),
  ]);
  const diagnosis = await diagnose(repo);
  process.stdout.write(format === "json" ? inertJson(diagnosis) : renderDiagnosis(diagnosis));
  process.exitCode = diagnosis.problems > 0 ? EXIT_CODES.failed : EXIT_CODES.passed;
}

export function addDoctor(program: Command): void {
  program
    .command("doctor")
    .summary("check that hooks run and transcripts are read")
    .description("For each agent, say whether its hook is registered and can run, and its transcripts are understood.")
    .option("--repo <dir>", "the repository (default: the current one)")
    .addOption(new Option("--format <name>", "what to print").choices(["text", "json"]).default("text"))
    .addHelpText("after", "\nExamples:\n  claim-audit doctor\n\nExit codes: 0 no problem was found, 1 one was.")
    .action(doctor);
}
