import { mkdirSync, readFileSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { languageOf, roleOf } from "../evidence/file-roles.js";
import { buildHistory } from "../evidence/history.js";
import type { ProjectRules } from "../evidence/project-rules.js";
import type { RunnerReport } from "../evidence/runners/index.js";
import { describeCounts, totalCounts } from "../evidence/runs/run.js";
import type { CommandEvent } from "../model/events.js";
import { execute } from "../receipts/execute.js";
import { KeptOutput } from "../receipts/kept-output.js";
import { shellStatus, shellText } from "../receipts/record.js";
import { orAbsent } from "../sources/git/disk.js";
import type { Copy } from "./copy.js";
import { environmentFor } from "./environment.js";
import type { TrialName } from "./model.js";
import type { Versions } from "./versions.js";

/** One run of the command in the copy. */
export interface Trial {
  name: TrialName;
  outcome: "exited" | "timed_out" | "interrupted";
  exitCode: number | null;
  startedAt: Date;
  seconds: number;
  /** With the copy's paths turned back into the working tree's. */
  output: string;
  isCut: boolean;
  /** What test runners printed in it. */
  reports: RunnerReport[];
  /** "exited 1: 1 failed, 3 passed" */
  detail: string;
}

export interface TrialSettings {
  command: string[] | string;
  /** Where the command would run in the working tree. */
  cwd: string;
  rules: ProjectRules;
  timeout?: number;
  abort?: AbortSignal;
  onProgress?: (line: string) => void;
}

export const TRIAL_TITLES: Record<TrialName, string> = {
  old_code: "the present tests on the old code",
  present_code: "the present tests on the present code",
  old_tests: "the old tests on the present code",
  broken_code: "the tests with the code broken on purpose",
};

/** No language can load this. */
const BROKEN = { bytes: Buffer.from(")]} broken on purpose by claim-audit prove <?php )]}\n"), mode: 0o755 };
const VERSION_IN = {
  old_code: "oldCode",
  present_code: "present",
  old_tests: "oldTests",
  broken_code: "present",
} as const;

/** Runs the command on one state of the copy after another. They share it, so that a compiler can reuse its work. */
export class Trials {
  readonly done: Trial[] = [];
  readonly commandText: string;

  constructor(
    private readonly copy: Copy,
    readonly versions: Versions[],
    private readonly settings: TrialSettings,
  ) {
    const { command } = settings;
    this.commandText = typeof command === "string" ? command : shellText(command);
  }

  /** The changed files that a test could load. */
  get changedCode(): string[] {
    return this.versions
      .filter(({ holdsCode, path }) => holdsCode && /^(?:source|data)$/.test(roleOf(path)))
      .map(({ path }) => path);
  }

  /** The changed code, and the source files beside it. */
  private toBreak(): string[] {
    const kindOf = (path: string): string => `${dirname(path)}/*${extname(path)}`;
    const kinds = new Set(this.changedCode.filter((path) => languageOf(path)).map(kindOf));
    return [
      ...this.changedCode,
      ...this.copy.files.filter((path) => kinds.has(kindOf(path)) && roleOf(path) === "source"),
    ];
  }

  /** Whether any test refers to the changed code by the name of its file or of a folder that holds it. */
  mentionsChangedCode(): boolean {
    const names = new Set(this.changedCode.flatMap((path) => path.replace(/\.\w+$/, "").split("/")));
    const tests = this.copy.files.filter((path) => roleOf(path) === "test");
    return tests.some((path) => {
      const text = orAbsent(() => readFileSync(join(this.copy.original, path), "utf8")) ?? "";
      const imports = text.match(/^.*\b(?:import|require\w*|from|use|using|spawn\w*|exec\w*|subprocess)\b.*$/gm) ?? [];
      return imports.some(
        (line) => /["']\.\.?\/|["']@/.test(line) || line.split(/[^\w-]+/).some((word) => names.has(word)),
      );
    });
  }

  async run(name: TrialName): Promise<Trial> {
    const { copy } = this;
    const { command, timeout, abort, onProgress } = this.settings;
    const changing = this.versions.filter(({ holdsCode, holdsTests }) => holdsCode || holdsTests);
    // Removals come first, since a folder may stand where a file was.
    for (const { path } of changing) copy.put(path, undefined);
    for (const file of changing) if (file[VERSION_IN[name]]) copy.put(file.path, file[VERSION_IN[name]]);
    if (name === "broken_code") for (const path of this.toBreak()) copy.put(path, BROKEN);
    const cwd = copy.counterpart(this.settings.cwd);
    mkdirSync(cwd, { recursive: true });
    const inCopy = (word: string): string => word.replaceAll(`${copy.original}/`, `${copy.root}/`);

    onProgress?.(`running ${TRIAL_TITLES[name]}`);
    const [kept, startedAt] = [new KeptOutput(), new Date()];
    const ending = await execute(
      {
        command:
          typeof command === "string"
            ? command
            : command.map((word) => (word === copy.original ? copy.root : inCopy(word))),
        env: environmentFor(copy, this.changedCode, cwd),
        mode: "silent",
        cwd,
        timeout,
        abort,
      },
      (bytes) => kept.add(bytes),
    );
    const { text, isCut } = kept.read();
    const outcome = ending.stopped ?? "exited";
    const exitCode = outcome === "exited" ? shellStatus(ending) : null;
    const output = `${text}${ending.failure ?? ""}`.replaceAll(copy.root, copy.original);
    const reports = this.reportsIn({ outcome, exitCode, output });
    const counts = describeCounts(totalCounts(reports));
    const detail = outcome === "exited" ? `exited ${exitCode}${counts && `: ${counts}`}` : outcome.replace("_", " ");
    const seconds = (Date.now() - startedAt.getTime()) / 1000;
    onProgress?.(`took ${seconds.toFixed(1)} s`);
    const trial = { name, outcome, exitCode, startedAt, seconds, output, isCut, reports, detail } as const;
    this.done.push(trial);
    return trial;
  }

  private reportsIn(ended: Pick<CommandEvent, "outcome" | "exitCode" | "output">): RunnerReport[] {
    const { cwd, rules } = this.settings;
    const origin = { file: "prove", line: 1 };
    const events: CommandEvent[] = [{ type: "command", command: this.commandText, cwd, origin, ...ended }];
    const log = { file: origin.file, kind: "log", format: "receipts", whole: false, hasResults: true } as const;
    const { runs } = buildHistory([{ ...log, events, skippedLines: [] }], this.copy.original, rules);
    return [...new Set(runs.flatMap(({ reports }) => reports))].filter(({ kind }) => kind === "test");
  }
}
