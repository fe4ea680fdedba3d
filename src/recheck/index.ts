import { existsSync } from "node:fs";
import { gather } from "../audit/gather.js";
import { assembleEvidence } from "../evidence/index.js";
import { InputError } from "../input-error.js";
import { CONFIG_FILE } from "../model/config-file.js";
import type { Session } from "../model/events.js";
import type { RequiredCheckEntry } from "../model/report.js";
import { runWithReceipt, shellStatus } from "../receipts/record.js";
import { masked } from "../text/masked.js";
import { counted } from "../text/phrases.js";
import { requiredChecks } from "../verdicts/requirements/index.js";
import type { Recheck } from "./model.js";

export interface RecheckOptions {
  repo?: string;
  base?: string;
  config?: string;
  /** Where receipts are written, and read beside the checkout's own. */
  log?: string;
  /** The work so far, which tells where it began. */
  session?: Session;
  all?: boolean;
  timeout?: number;
  /** Told of each start and end. With it, the commands' output is shown too. */
  onProgress?: (line: string) => void;
  abort?: AbortSignal;
}

async function standing({ repo, base, config, log, session }: RecheckOptions) {
  const logs = log !== undefined && existsSync(log) ? [log] : [];
  const gathered = await gather({ repo, base, config, logs, session });
  const { repository, rules } = gathered;
  if (!repository) throw new InputError(repo ?? ".", "it is not in a git repository", "run inside one, or give --repo");
  if (!rules?.config)
    throw new InputError(CONFIG_FILE, "there is none", "write one with `claim-audit init`, or give --config");
  if (rules.config.source === "new")
    throw new InputError(
      rules.config.file,
      "it is new in this change, so its commands are not run",
      `read it, then give --config ${rules.config.file}`,
    );
  return {
    root: repository.root,
    config: rules.config.file,
    sought: rules.checks.flatMap(({ prints }) => prints ?? []),
    isBaseGuessed: !repository.changes.whole,
    checks: requiredChecks(assembleEvidence(gathered)),
  };
}

function headline(asked: RequiredCheckEntry[], open: RequiredCheckEntry[], isBaseGuessed: boolean): string {
  if (asked.length === 0)
    return isBaseGuessed
      ? "The uncommitted change calls for no check. For committed work give --base; --all runs every check"
      : "The change calls for no check; --all runs every one";
  if (open.length > 0)
    return `${open.length} of ${counted(asked.length, "required check")} ${open.length === 1 ? "is" : "are"} not met`;
  return asked.length === 1 ? "The required check is met" : `All ${asked.length} required checks are met`;
}

export const isRunOpen = ({ run_state: state }: RequiredCheckEntry): boolean => state !== null && state !== "met";

/** Runs the configured checks that the change calls for and that lack a fresh pass. */
export async function recheck(options: RecheckOptions): Promise<Recheck> {
  const { all, log, timeout, abort, onProgress } = options;
  const { root, config, sought, isBaseGuessed, checks: before } = await standing(options);
  const isAsked = ({ status, production }: RequiredCheckEntry): boolean =>
    all || (status !== "not_called_for" && !production);
  const due = before.filter((check) => isAsked(check) && (all || isRunOpen(check)));
  const commands = [...new Set(due.flatMap(({ run }) => run ?? []))];
  const ran: string[] = [];
  let isInterrupted = false;
  for (const [index, command] of commands.entries()) {
    const place = `[${index + 1}/${commands.length}]`;
    onProgress?.(`${place} ${command}`);
    const ended = await runWithReceipt({
      command,
      cwd: root,
      root,
      log,
      sought,
      timeout,
      abort,
      mode: onProgress ? "shown" : "silent",
    });
    if (ended.unrecorded) throw ended.unrecorded;
    ran.push(command);
    const how = ended.outcome === "exited" ? `exited ${shellStatus(ended)}` : ended.outcome.replace("_", " ");
    onProgress?.(`${place} ${how} after ${ended.seconds.toFixed(1)} s`);
    isInterrupted = ended.stopped === "interrupted";
    if (isInterrupted) break;
  }
  const checks = ran.length > 0 ? (await standing(options)).checks : before;
  const asked = checks.filter(isAsked);
  const open = asked.filter((check) => isRunOpen(check) || check.missing_changes.length > 0);
  const hasFailed = open.some((check) => isRunOpen(check) || check.level === "block");
  return masked({
    version: 1,
    outcome: isInterrupted ? "interrupted" : hasFailed ? "failed" : "passed",
    headline: headline(asked, open, isBaseGuessed),
    config,
    checks: checks.map((check) => ({ ...check, ran: check.run !== null && ran.includes(check.run) })),
  });
}
