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

interface CurrentChecks {
  root: string;
  config: string;
  /** Texts that the checks look for in their output. */
  sought: string[];
  isBaseGuessed: boolean;
  mayHideWork: boolean;
  checks: RequiredCheckEntry[];
}

async function currentChecks({ repo, base, config, log, session }: RecheckOptions): Promise<CurrentChecks> {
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
    isBaseGuessed: repository.base.how === "head",
    mayHideWork: repository.base.mayHideWork === true,
    checks: requiredChecks(assembleEvidence(gathered)),
  };
}

const GIVE_BASE = "Give the commit that the work began from, such as `--base origin/main` or `--base HEAD~1`";

/** Why no answer can be given before the base is known. `--all` with `--config` needs no base. */
function baseProblem(
  { all, config }: RecheckOptions,
  now: CurrentChecks,
  asked: RequiredCheckEntry[],
): string | undefined {
  if (now.mayHideWork && !(all && config !== undefined))
    return `No check was run, because git does not show where this work began, and the config may be part of it. ${GIVE_BASE}. A shallow clone must fetch that commit first`;
  if (now.isBaseGuessed && asked.length === 0)
    return `No check was run. The uncommitted changes call for none, but committed work may. ${GIVE_BASE}, or run every check with --all`;
  return undefined;
}

function headline(asked: RequiredCheckEntry[], open: RequiredCheckEntry[]): string {
  if (asked.length === 0) return "The change calls for no check. To run every check, use --all";
  if (open.length > 0)
    return `${open.length} of ${counted(asked.length, "required check")} ${open.length === 1 ? "is" : "are"} not met`;
  return asked.length === 1 ? "The required check is met" : `All ${asked.length} required checks are met`;
}

export const isRunOpen = ({ run_state: state }: RequiredCheckEntry): boolean => state !== null && state !== "met";

async function runCommands(commands: string[], { root, sought }: CurrentChecks, options: RecheckOptions) {
  const { log, timeout, abort, onProgress } = options;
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
  return { ran, isInterrupted };
}

/** Runs the configured checks that the change calls for and that lack a fresh pass. */
export async function recheck(options: RecheckOptions): Promise<Recheck> {
  const { all } = options;
  const before = await currentChecks(options);
  const isAsked = ({ status, production }: RequiredCheckEntry): boolean =>
    all || (status !== "not_called_for" && !production);
  const problem = baseProblem(options, before, before.checks.filter(isAsked));
  const due = problem ? [] : before.checks.filter((check) => isAsked(check) && (all || isRunOpen(check)));
  const { ran, isInterrupted } = await runCommands([...new Set(due.flatMap(({ run }) => run ?? []))], before, options);
  const { checks, config } = ran.length > 0 ? await currentChecks(options) : before;
  const asked = checks.filter(isAsked);
  const open = asked.filter((check) => isRunOpen(check) || check.missing_changes.length > 0);
  const hasFailed = open.some((check) => isRunOpen(check) || check.level === "block");
  return masked({
    version: 1,
    outcome: problem ? "inconclusive" : isInterrupted ? "interrupted" : hasFailed ? "failed" : "passed",
    headline: problem ?? headline(asked, open),
    config,
    checks: checks.map((check) => ({ ...check, ran: check.run !== null && ran.includes(check.run) })),
  });
}
