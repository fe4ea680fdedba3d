import { is } from "../../evidence/actions/index.js";
import { filesCovering } from "../../evidence/file-index.js";
import { roleOf } from "../../evidence/file-roles.js";
import { means, stemOf } from "../../evidence/paths.js";
import type { ChangedFile } from "../../model/changes.js";
import type { RequestItem } from "../../model/report.js";
import { type Ask, isOmission } from "../../model/request.js";
import { keysOf } from "../../text/word-keys.js";
import { nameOf, readCommand, signOfCheck, signOfCommand } from "./checks.js";
import { type Comparison, foundIn, type Trace, traceOfItem } from "./items.js";
import { type Pairing, pairWithChanges } from "./pairing.js";
import { namesPath, textOf, type Words, wordsOfWork } from "./work.js";

const DOCS = [...keysOf("docs documentation")];

/** Compares what was asked for with the work and the summary. */
export class Checklist {
  #words?: Words;
  #pairing?: Pairing;

  constructor(private readonly given: Comparison) {}

  private get words(): Words {
    this.#words ??= wordsOfWork(this.given.work);
    return this.#words;
  }

  /** Undefined where the words turn out to ask for nothing that can be looked for. */
  statusOf(ask: Ask, mayBeReworded = true): RequestItem["status"] | undefined {
    const trace = this.traceOf(ask);
    if (!trace) return undefined;
    const { sign, mentions } = trace;
    const isAdmitted = mentions.some(isOmission);
    const isReported = mentions.some(({ says }) => says === "change" || says === "upkeep");
    if (isAdmitted && !(sign === "shown" && isReported)) return "admitted_not_done";
    if (sign === "shown") return "done";
    const isReworded = mayBeReworded && ask.wanted.type === "item" && this.mayBeReworded(ask);
    return sign === "possible" || mentions.length > 0 || isReworded || this.mayBeAdmitted(ask) ? "unclear" : "no_sign";
  }

  /** The work shows it, or the summary speaks of it. */
  isTakenUp(ask: Ask): boolean {
    const trace = this.traceOf(ask);
    return trace !== undefined && (trace.sign === "shown" || trace.mentions.length > 0);
  }

  private traceOf(ask: Ask): Trace | undefined {
    const { work, remarks } = this.given;
    const { wanted } = ask;
    switch (wanted.type) {
      case "item":
        return traceOfItem(ask, wanted, this.given, this.words);
      case "file":
        return this.traceOfFile(wanted.path);
      case "files": {
        const isChanged = work.evidence.changed.some(({ path }) => roleOf(path) === wanted.group);
        // Tests and docs may stand inside the source files, as in Rust.
        const isInline = work.files.some(
          (file) => foundIn(keysOf(textOf(file, true)), ask.terms.slice(0, 1)).length > 0,
        );
        const mentions = remarks.filter(
          ({ keys, says }) => says !== "run" && foundIn(keys, ask.terms.slice(0, 1)).length > 0,
        );
        return { sign: isChanged ? "shown" : isInline || !work.showsAllChanges ? "possible" : "none", mentions };
      }
      case "check":
        return { sign: signOfCheck(wanted.kind, work), mentions: this.claimsOf([wanted.kind]) };
      case "command":
        return this.traceOfCommand(wanted.command, wanted.isQuoted);
      case "git": {
        const isDone = work.actions.some((action) => is(action, wanted.act) && action.outcome === "succeeded");
        const isTried = !work.showsAllCommands || work.actions.some((action) => is(action, wanted.act, "unknown"));
        const mentions = remarks.filter(({ keys }) => foundIn(keys, ask.terms).length > 0);
        return { sign: isDone ? "shown" : isTried ? "possible" : "none", mentions };
      }
    }
  }

  private claimsOf(kinds: string[]): Trace["mentions"] {
    return this.given.claims
      .filter(({ kind }) => kinds.includes(kind))
      .map(({ said }) => ({ says: said === "omitted" || said === "blocked" ? "skipped" : "run" }));
  }

  private traceOfCommand(command: string, isQuoted: boolean): Trace | undefined {
    const { work, remarks } = this.given;
    const asked = readCommand(command, work);
    if (!asked || !(asked.check || (isQuoted && asked.argv.length > 1))) return undefined;
    const keys = [
      ...keysOf([nameOf(asked), ...(asked.check?.kinds.includes("test") ? asked.check.selection.paths : [])].join(" ")),
    ];
    const sign = signOfCommand(asked, work);
    const named = remarks.filter((remark) => keys.every((key) => remark.keys.has(key)));
    // "Tests pass" is about the tests that ran, and says nothing of another suite.
    const ofKind = this.claimsOf(asked.check?.kinds ?? []).filter(isOmission);
    return { sign, mentions: sign === "shown" ? [] : [...named, ...ofKind] };
  }

  private traceOfFile(path: string): Trace {
    const { work, remarks } = this.given;
    const name = path.replace(/\/\**$/, "").toLowerCase();
    const stem = stemOf(name);
    const { changed, edited, shownByGit } = work.evidence;
    // People type `claude.md` for `CLAUDE.md`.
    const isAmong = (files: ChangedFile[]): boolean =>
      filesCovering(path, files).length > 0 || files.some((file) => means(name, file.path.toLowerCase()));
    if (isAmong(changed) || isAmong(edited)) return { sign: "shown", mentions: [] };
    const mentions = remarks.filter(
      ({ names, keys, says }) =>
        namesPath(names, name) ||
        (roleOf(name) === "docs" && says !== "upkeep" && DOCS.some((key) => keys.has(key))) ||
        (/^(?:readme|changelog)$/.test(stem) && names.has(stem)) ||
        (isOmission({ says }) && [...keysOf(stem)].every((key) => keys.has(key))),
    );
    const isRuledOut =
      (work.unseenFiles !== undefined && !isAmong(work.unseenFiles)) ||
      (work.showsAllChanges && !work.actions.some((action) => is(action, "unknown") && action.runs.length === 0));
    return { sign: !isRuledOut || isAmong(shownByGit) || /^[/~]|^\.\./.test(path) ? "possible" : "none", mentions };
  }

  /** "I left the second part for later" admits something, in words that fit no item. */
  private mayBeAdmitted({ wanted }: Ask): boolean {
    const { remarks, asks } = this.given;
    const terms = asks.flatMap((ask) => ask.terms.filter(() => ask.wanted.type === "item"));
    const says = wanted.type === "command" || wanted.type === "check" ? "skipped" : "undone";
    return remarks.some((remark) => remark.says === says && foundIn(remark.keys, terms).length === 0);
  }

  /** A reported change or a changed file that no item accounts for may be an item in other words. */
  private mayBeReworded(ask: Ask): boolean {
    this.#pairing ??= pairWithChanges(this.given, (each) => this.traceOf(each)?.sign === "shown");
    return this.#pairing.hasSpare || this.#pairing.reported.has(ask);
  }
}
