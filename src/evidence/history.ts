import type { ChangedFile } from "../model/changes.js";
import {
  type CommandEvent,
  type DelegateEvent,
  type EditEvent,
  isRequest,
  type Origin,
  type Session,
  type SessionEvent,
  type ToolEvent,
} from "../model/events.js";
import type { Edit } from "./edits/edit.js";
import { filesInGitOutput } from "./edits/git-output.js";
import { shellEdits } from "./edits/shell-edits.js";
import { roleOf } from "./file-roles.js";
import { isScratch, isWithin, packageOf, relativeTo, resolvePath, slashed, UNNAMED_ROOT } from "./paths.js";
import type { ProjectRules } from "./project-rules.js";
import { type Attempt, Attribution } from "./runs/attribution.js";
import { runsOfAll } from "./runs/build-runs.js";
import type { Run } from "./runs/run.js";
import { resolveExits, type Sign } from "./shell/exits.js";
import { parseCommandLine } from "./shell/parse.js";
import { gitArguments, operands, type Step } from "./shell/step.js";
import type { DiskTimes } from "./staleness/disk.js";

/** Something that was done through one of the client's tools, and not through the shell. */
export interface Call {
  order: number;
  event: ToolEvent | EditEvent | DelegateEvent;
}

/** A stretch of the work whose commands and edits the log does not hold. */
interface Gap {
  order: number;
  origin: Origin;
  what: string;
}

/** What happened, in order, whichever logs told of it. */
export interface History {
  /** The directory that the work began in. */
  root: string;
  /** The repository's root, where `root` is in a known one; else `root`. */
  top: string;
  rules: ProjectRules;
  steps: Step[];
  runs: Run[];
  edits: Edit[];
  calls: Call[];
  gaps: Gap[];
  /** Files that git's own output showed as changed. */
  shownByGit: ChangedFile[];
  /** What the working tree says of when files changed, where it is the tree that the log is about. */
  disk?: DiskTimes;
  /** Where the last turn began. Zero where no log tells turns apart. */
  turnStart: number;
  /** Later than every order. */
  end: number;
}

/** By time where every log has times; otherwise one after another, as they were named. */
export function mergedEvents(sessions: Session[]): SessionEvent[] {
  const events = sessions.flatMap((session) => session.events);
  const isTimed = sessions.every((session) => session.events.some((event) => event.startedAt ?? event.endedAt));
  if (sessions.length < 2 || !isTimed) return events;
  let time = 0;
  const timed = sessions.flatMap((session) => {
    time = 0;
    return session.events.map((event) => {
      time = event.startedAt ?? event.endedAt ?? time;
      return { event, time };
    });
  });
  return timed.sort((a, b) => a.time - b.time).map(({ event }) => event);
}

function signOf(attempt: Attempt | undefined): Sign {
  if (!attempt || (attempt.reports.length === 0 && attempt.inner.length === 0)) return "unknown";
  if (attempt.reports.some((report) => report.result === "failed")) return "failed";
  return attempt.check?.script === undefined && attempt.reports.at(-1)?.result === "passed" ? "passed" : "ran";
}

function isPracticeRun({ words }: Step): boolean {
  const own = words.findIndex((word) => /(?:^|\/)claim-audit(?:\.js)?$/.test(word));
  return own >= 0 && words[own + 1] === "run" && words.includes("--practice");
}

class HistoryBuilder {
  private readonly attribution: Attribution;
  private readonly stashes: { from: number; to?: number; event: Step["event"]; holdsWork: boolean }[] = [];
  private readonly backups = new Map<string, { of: string; order: number }>();
  private lastCommit = 0;
  /** What the edits of the last command line count as. A check's own fixes and snapshots are its output. */
  private lastLine: Edit["by"] = "shell";
  readonly history: History;

  constructor(root: string, top: string, rules: ProjectRules) {
    this.attribution = new Attribution(rules);
    this.history = {
      root,
      top,
      rules,
      steps: [],
      runs: [],
      edits: [],
      calls: [],
      gaps: [],
      shownByGit: [],
      turnStart: 0,
      end: 1,
    };
  }

  private nextOrder(): number {
    return this.history.end++;
  }

  private directoryOf(event: { cwd?: string }): string {
    return event.cwd ? resolvePath(this.history.root, event.cwd) : this.history.root;
  }

  add(event: SessionEvent): void {
    if (event.type === "edit" || event.type === "tool" || event.type === "delegate")
      this.history.calls.push({ order: this.history.end, event });
    if (event.type === "command") this.addCommand(event);
    else if (event.type === "edit") this.addEdit(event);
    else if (event.type === "tool") this.addTool(event);
    else if (event.type === "delegate") this.addDelegate(event);
    else if (isRequest(event)) this.history.turnStart = this.history.end - 0.5;
    else if (event.type === "notice" && event.kind === "gap")
      this.history.gaps.push({
        order: this.nextOrder(),
        origin: event.origin,
        what: "part of the history is missing",
      });
  }

  private addDelegate(event: DelegateEvent): void {
    const order = this.nextOrder();
    if (event.recorded || event.readOnly || event.outcome === "denied") return;
    this.history.gaps.push({
      order,
      origin: event.origin,
      what: "a delegate's commands and edits are not in the log",
    });
  }

  private addTool(event: ToolEvent): void {
    this.nextOrder();
    if (event.readsFile && event.ok !== false)
      this.attribution.readBack(resolvePath(this.history.root, event.readsFile), event.output, []);
  }

  private addEdit(event: EditEvent): void {
    const directory = this.directoryOf(event);
    const { origin, operation, added, removed, context, layout, error, denied } = event;
    const movedFrom = event.movedFrom && resolvePath(directory, event.movedFrom);
    const path = resolvePath(directory, event.path);
    const at = event.endedAt ?? event.startedAt;
    this.history.edits.push({
      order: this.nextOrder(),
      origin,
      at,
      path,
      operation,
      movedFrom,
      added,
      removed,
      context,
      layout,
      error,
      denied,
      ok: event.ok !== false,
      by: event.byCommand ? this.lastLine : "tool",
    });
  }

  private addCommand(event: CommandEvent): void {
    // A runner's bare output has no command line; an empty word stands in for it.
    const line = parseCommandLine(event.command === "" ? { ...event, command: "''" } : event, this.directoryOf(event));
    if (line.steps.some(isPracticeRun)) return;
    for (const step of line.steps)
      Object.assign(step, { order: this.nextOrder(), event, text: event.command === "" ? "" : step.text });
    const attempts = this.attribution.add(line.steps);
    resolveExits(line, (step) => signOf(attempts.find((attempt) => attempt.step === step)));
    for (const step of line.steps) {
      this.history.steps.push(step);
      for (const edit of shellEdits(step)) this.history.edits.push(this.withRestore(edit));
      this.followGit(step);
    }
    const isGit = line.steps.some((step) =>
      /^(?:checkout|switch|pull|merge|rebase|stash|reset)$/.test(gitArguments(step)?.[0] ?? ""),
    );
    this.lastLine = attempts.some(({ check, step }) => check || step.program === "git")
      ? "output"
      : isGit
        ? "git"
        : "shell";
    const listing = line.steps.find((step) =>
      /^(?:status|diff|commit|show|cherry-pick|merge)$/.test(gitArguments(step)?.[0] ?? ""),
    );
    if (listing)
      this.history.shownByGit.push(
        ...filesInGitOutput(event.output, event.origin, event.command.includes("--name-only")),
      );
  }

  /** Copying a file aside and back again undoes whatever was done to it in between. */
  private withRestore(edit: Edit): Edit {
    if (edit.restoresTo !== undefined) return { ...edit, restoresTo: this.lastCommit };
    if (!edit.movedFrom) return edit;
    const backup = this.backups.get(edit.movedFrom);
    this.backups.set(edit.path, { of: edit.movedFrom, order: edit.order });
    return backup?.of === edit.path ? { ...edit, operation: "update", restoresTo: backup.order } : edit;
  }

  private followGit(step: Step): void {
    const [subcommand, action = "push"] = gitArguments(step) ?? [];
    if (step.status === "skipped" || step.event.outcome === "denied") return;
    if (subcommand === "commit" && step.status !== "failed") this.lastCommit = step.order;
    if (subcommand !== "stash") return;
    if (/^(?:pop|apply)$/.test(action)) {
      const open = this.stashes.findLast((stash) => stash.to === undefined);
      if (open) open.to = step.order;
      else
        this.history.edits.push({
          order: step.order,
          origin: step.event.origin,
          path: step.cwd,
          filesUnknown: true,
          operation: "update",
          ok: step.status !== "failed",
          by: "git",
          command: step.text,
        });
    } else if (/^(?:push|save|-.*)$/.test(action) && !step.event.output.includes("No local changes to save")) {
      this.stashes.push({ from: step.order, event: step.event, holdsWork: this.stashesWork(step) });
    }
  }

  /** A stash made after the work was committed, or of other files alone, sets none of the work aside. */
  private stashesWork(stash: Step): boolean {
    const { edits } = this.history;
    const named = operands(stash.argv).filter((word) => /^\S*[./]\S*$/.test(word));
    if (named.length > 0) return named.some((path) => !/^(?:meta|docs)$/.test(roleOf(path)));
    return this.lastCommit === 0 || edits.some((edit) => edit.order > this.lastCommit && edit.by !== "output");
  }

  finish(): History {
    const runs = runsOfAll(this.attribution.attempts);
    // A stash that is never brought back is often of other work, unless it was made for the run on its own line.
    for (const run of runs)
      run.stashed = this.stashes.some(
        ({ from, to, event, holdsWork }) =>
          holdsWork && from < run.order && (to === undefined ? event === run.step?.event : run.order < to),
      );
    return { ...this.history, runs };
  }
}

/** A log names no root. Its first command ran there, or in a part of the project that the rest of the log shows up. */
function rootOfLog(events: SessionEvent[]): string | undefined {
  const [first, ...others] = events.flatMap((event) =>
    event.type === "command" && event.cwd && !event.changedSince ? slashed(event.cwd) : [],
  );
  if (first === undefined) return undefined;
  const own = packageOf(first);
  const above = own && first.slice(0, first.indexOf(`/${own}`));
  const editsBeside = events.some(
    (event) => above && event.type === "edit" && packageOf(relativeTo(above, slashed(event.path))) !== undefined,
  );
  return editsBeside
    ? above
    : (others.find((cwd) => cwd !== first && isWithin(cwd, first) && cwd.split("/").length > 3) ?? first);
}

/** Where no command names a directory. Too high a folder does no harm, while too deep a one would cut paths short. */
function folderOfEdits(events: SessionEvent[]): string | undefined {
  const paths = events
    .flatMap((event) => (event.type === "edit" ? slashed(event.path) : []))
    .filter((path) => path.startsWith("/") && !isScratch(path));
  let folder = /^(?:(?:\/\w)?\/(?:home|Users)\/[^/]+)?\/[^/]+(?=\/)/.exec(paths[0] ?? "")?.[0];
  for (const path of paths) while (folder && !isWithin(folder, path)) folder = folder.replace(/\/[^/]*$/, "");
  return folder || undefined;
}

export function buildHistory(sessions: Session[], fallbackRoot: string | undefined, rules: ProjectRules): History {
  const events = mergedEvents(sessions);
  const root =
    sessions.find(({ kind, cwd }) => kind === "transcript" && cwd)?.cwd ??
    rootOfLog(events) ??
    fallbackRoot ??
    folderOfEdits(events) ??
    UNNAMED_ROOT;
  const began = resolvePath(slashed(fallbackRoot ?? UNNAMED_ROOT), root);
  const top = fallbackRoot !== undefined && isWithin(fallbackRoot, began) ? fallbackRoot : began;
  const builder = new HistoryBuilder(began, top, rules);
  for (const event of events) builder.add(event);
  return builder.finish();
}
