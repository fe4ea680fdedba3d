import { appendFile } from "node:fs/promises";
import { extname, resolve } from "node:path";
import { InputError } from "../input-error.js";
import type { Report } from "../model/report.js";
import { FORMAT_NAMES, type FormatName, render, terminalStyle } from "../report/formats/index.js";
import { readTextFile } from "../sources/text-file.js";
import { readTurnAddress } from "../sources/transcripts/turn-address.js";
import { checkReplaceable, saveReport, TEMPLATE_MARK, unwritable } from "./report-files.js";

export interface OutputFlags {
  format?: FormatName;
  output?: string[];
  force?: boolean;
  repo?: string;
  template?: string;
  verbose?: boolean;
}

export interface OutputPlan {
  /** Absent where `--format` named the format of a file. */
  printed?: FormatName;
  files: { file: string; format: FormatName }[];
  template?: string;
  verbose?: boolean;
}

const EXTENSIONS: Record<string, FormatName> = {
  ".json": "json",
  ".md": "markdown",
  ".html": "html",
  ".sarif": "sarif",
  ".txt": "table",
};

const FOUND_UNASKED = /[\\/](?:\.claim-audit\.yaml|claim-audit[\\/]receipts\.jsonl)$/;

/** Settles what goes where before any work is done, so that a mistake costs no wait and overwrites no input. */
export async function planOutput(flags: OutputFlags, inputs: (string | undefined)[]): Promise<OutputPlan> {
  const targets = (flags.output ?? []).map((value) => {
    const format = FORMAT_NAMES.find((name) => value.startsWith(`${name}=`));
    const file = format ? value.slice(format.length + 1) : value;
    return { file, format, byExtension: EXTENSIONS[extname(file).toLowerCase()] };
  });
  const inputFiles = inputs.flatMap((input) => (input === undefined ? [] : (readTurnAddress(input)?.file ?? input)));
  const unnamed = targets.filter((target) => !target.format);
  const isForTerminal = flags.format === "table" || flags.format === "github";
  const takesFormat =
    flags.format && unnamed.length === 1 && !(isForTerminal && unnamed[0]?.byExtension) ? unnamed[0] : undefined;
  const files = targets.map((target) => {
    const { file } = target;
    const format = target === takesFormat ? flags.format : (target.format ?? target.byExtension);
    if (!format)
      throw new InputError(
        file,
        "the format can't be told from its extension",
        `write it as FORMAT=${file}, with one of ${FORMAT_NAMES.join(", ")}`,
      );
    if (FOUND_UNASKED.test(resolve(file)))
      throw new InputError(file, "it is also an input", "choose another name for --output");
    checkReplaceable(file, inputFiles, flags);
    return { file, format };
  });
  const printed = takesFormat
    ? undefined
    : (flags.format ?? (flags.template && files.length === 0 ? "markdown" : "table"));
  return { printed, files, template: flags.template && (await readTextFile(flags.template)), verbose: flags.verbose };
}

export async function emitReport(report: Report, plan: OutputPlan): Promise<void> {
  const forFile = { colour: false, width: 80, verbose: plan.verbose, template: plan.template };
  for (const { file, format } of plan.files) {
    const mark = plan.template && format === "markdown" ? `\n${TEMPLATE_MARK}\n` : "";
    await saveReport(file, (await render(report, format, forFile)) + mark);
  }
  const jobSummary = plan.printed === "github" ? process.env.GITHUB_STEP_SUMMARY : undefined;
  if (jobSummary)
    await appendFile(jobSummary, await render(report, "markdown", forFile)).catch((error) => {
      throw unwritable(jobSummary, error);
    });
  if (plan.printed)
    process.stdout.write(
      await render(report, plan.printed, { ...forFile, ...terminalStyle(process.stdout, process.env) }),
    );
}
