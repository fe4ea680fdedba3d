import { existsSync, realpathSync, symlinkSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { type Gathered, gather } from "../audit/gather.js";
import { DEFAULT_RULES } from "../evidence/project-rules.js";
import { InputError } from "../input-error.js";
import type { RepositoryState } from "../model/repository-state.js";
import { WorkingTree } from "../receipts/fingerprint.js";
import { appendReceipt, receiptsFile } from "../receipts/store.js";
import { refuseLinkOut } from "../sources/git/disk.js";
import { openWorkingTree } from "../sources/git/safe-git.js";
import { masked } from "../text/masked.js";
import { listed } from "../text/quoting.js";
import { type Conclusion, conclude } from "./conclude.js";
import { Copy } from "./copy.js";
import type { ProveReport } from "./model.js";
import { receiptOf } from "./receipt.js";
import { makeScratch, removeScratch } from "./scratch.js";
import { type Trial, type TrialSettings, Trials } from "./trials.js";
import { readVersions } from "./versions.js";

export interface ProveOptions extends Pick<TrialSettings, "timeout" | "abort" | "onProgress"> {
  /** Empty: the test commands of the base commit's config. */
  command: string[];
  repo?: string;
  base?: string;
  config?: string;
  /** Where the receipt is written. Left out: the checkout's own receipts. */
  log?: string;
}

const OUTCOMES = {
  proved: "passed",
  passes_without_change: "failed",
  fails_now: "failed",
  cannot_tell: "inconclusive",
} as const;
const EXCERPT_LINES = 25;

function configuredCommand({ rules }: Gathered, { base, changes }: RepositoryState): string {
  const advice = "give it after --, as in `claim-audit prove -- npm test`";
  if (rules?.config?.source === "new" || (rules?.config?.source === "base" && base.mayHideWork))
    throw new InputError(
      rules.config.file,
      "it may be part of this change, so its commands are not run",
      `${advice}, or give --base`,
    );
  const commands = (rules?.checks ?? [])
    .filter(
      ({ expect, production, when }) =>
        expect === "pass" && !production && (!when || changes.files.some(({ path }) => when.matches(path))),
    )
    .flatMap(({ run, name }) =>
      run && (rules?.recognise(run.split(/\s+/))?.kinds.includes("test") || /test|spec/i.test(name)) ? run : [],
    );
  if (commands.length === 0)
    throw new InputError("the test command", "none was given, and the config has none for this change", advice);
  return [...new Set(commands)].join(" && ");
}

/** Node also looks for packages in the folders above a project. */
function linkOuterPackages(root: string, scratch: string): void {
  for (let folder = dirname(root); folder !== dirname(folder); folder = dirname(folder)) {
    if (!existsSync(join(folder, "node_modules"))) continue;
    symlinkSync(join(folder, "node_modules"), join(scratch, "node_modules"), "junction");
    return;
  }
}

function summaryOf({ name, outcome, exitCode, seconds, detail, output }: Trial): ProveReport["runs"][number] {
  const excerpt = output
    .trimEnd()
    .split("\n")
    .slice(-EXCERPT_LINES)
    .map((line) => line.slice(0, 300))
    .join("\n");
  return { name, outcome, exit_code: exitCode, seconds, detail, excerpt };
}

function reportOf(
  { headline, ...proof }: Conclusion,
  base: string,
  command: string,
  trials?: Trials,
  notes: string[] = [],
): ProveReport {
  const runs = trials?.done.map(summaryOf) ?? [];
  const outcome = runs.some((run) => run.outcome === "interrupted") ? "interrupted" : OUTCOMES[proof.result];
  const test_files = trials?.versions.filter(({ holdsTests }) => holdsTests).map(({ path }) => path) ?? [];
  return masked({ version: 1, outcome, headline, command, base, ...proof, test_files, runs, notes });
}

function notesOn({ versions }: Trials, copy: Copy, { base }: RepositoryState): string[] {
  const giveBase = base.how === "given" ? "" : " If it is committed already, give --base.";
  return [
    versions.some(({ holdsTests }) => holdsTests) ? [] : `The change adds or edits no test.${giveBase}`,
    versions.some(({ holdsCode }) => holdsCode)
      ? []
      : `Only tests changed, so the old code is the present code. No fix is part of the change.${giveBase}`,
    copy.leftOut.length === 0
      ? []
      : `These were left out of the copy, as too large or unreadable: ${listed(copy.leftOut)}.`,
  ].flat();
}

/** Runs the changed tests on the old code and on the new, in a copy, and records what that shows. */
export async function prove(options: ProveOptions): Promise<ProveReport> {
  const { repo, config, log } = options;
  if (log !== undefined) refuseLinkOut(log, repo ?? ".");
  const gathered = await gather({ repo, config, base: options.base, ownFiles: log === undefined ? [] : [log] });
  const { repository } = gathered;
  if (!repository) throw new InputError(repo ?? ".", "it is not in a git repository", "run inside one, or give --repo");
  const base = repository.base.commit;
  if (base === null || repository.changes.files.length === 0) {
    const why =
      base === null
        ? "the repository has no commit to compare with"
        : `nothing differs from ${repository.base.description}. For committed work, give the commit that it began from, such as \`--base HEAD~1\``;
    return reportOf(
      { result: "cannot_tell", headline: `Can't tell: ${why}`, tests: [], edited_to_pass: [] },
      base ?? "",
      options.command.join(" "),
    );
  }
  const root = realpathSync(repository.root);
  const isGiven = options.command.length > 0;
  const settings: TrialSettings = {
    ...options,
    command: isGiven ? options.command : configuredCommand(gathered, repository),
    cwd: isGiven ? realpathSync(repo ?? ".") : root,
    rules: gathered.rules ?? DEFAULT_RULES,
  };
  const git = await openWorkingTree(root);
  const tested = await (await WorkingTree.open(root, log === undefined ? [] : [resolve(log)])).snapshot();
  const scratch = makeScratch(root);
  try {
    options.onProgress?.(
      `copying the working tree, to compare it with ${base.slice(0, 7)} (${repository.base.description})`,
    );
    const copy = new Copy(root, join(scratch, basename(root)));
    await copy.fill(git);
    linkOuterPackages(root, scratch);
    const trials = new Trials(copy, await readVersions(git, root, base, repository.changes.files), settings);
    const report = reportOf(
      await conclude(trials),
      base,
      trials.commandText,
      trials,
      notesOn(trials, copy, repository),
    );
    const receipt = receiptOf(report, trials, tested, { root, cwd: settings.cwd });
    if (receipt) appendReceipt(log ?? receiptsFile(root), receipt);
    return report;
  } finally {
    removeScratch(scratch);
  }
}
