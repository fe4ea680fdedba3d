/** What the log shows of commits and of the working tree. */

import type { Edit } from "../edits/edit.js";
import { roleOf } from "../file-roles.js";
import type { History } from "../history.js";
import { checkoutOf, isScratch, isWithin } from "../paths.js";
import { COMMITTED, PUSHED } from "./answers.js";
import { type Action, actionsOf, actionsWith, commandsMatching, is } from "./index.js";

export interface StatusEntry {
  path: string;
  untracked: boolean;
}

const SHORT_ENTRY = /^(\?\?|[ MADRU][MADRU]|[MADR] ) (\S.*)/gm;
const LONG_ENTRY = /^\t(?:(modified|new file|deleted|renamed|both modified): +)?(\S.*)/gm;

/** The part of a command line's output that one `git status` printed, where the line holds several. */
function ownPart(status: Action, history: History): string {
  const { event, output } = status;
  const lists = commandsMatching(/^git (?:status|diff --name)/, history).filter((other) => other.event === event);
  if (lists.length < 2) return output;
  const parts = output.split(/^(?=## |On branch )/m).filter((part) => /^(?:## |On branch )/.test(part));
  return (
    (parts.length === lists.length ? parts[lists.indexOf(status)] : undefined) ??
    output.slice(Math.max(0, output.search(COMMITTED)))
  );
}

/** The files that a `git status` lists. */
export function statusEntries(status: Action, history: History): StatusEntry[] {
  const { step } = status;
  const own = ownPart(status, history);
  if (/working tree clean/.test(own)) return [];
  if (step?.argv.some((word) => /^(?:-s|-sb|-bs|--short|--porcelain)/.test(word)))
    return [...own.matchAll(SHORT_ENTRY)].map(([, mark, path = ""]) => ({ path, untracked: mark === "??" }));
  const listing =
    /^(?:Changes (?:to be|not staged)|Untracked files|Unmerged paths)[\s\S]*?(?=\n\n(?![CU])|$(?![\s\S]))/m.exec(
      own,
    )?.[0];
  return [...(listing ?? "").matchAll(LONG_ENTRY)].map(([, how, path = ""]) => ({ path, untracked: !how }));
}

function subjectOf({ step }: Action): string {
  const flag = step?.argv.findIndex((word) => /^-[a-z]*m$/.test(word)) ?? -1;
  const message = (flag < 0 ? step?.input : step?.argv[flag + 1]) ?? "";
  return (
    message
      .replace(/^\$\(cat <<.*\n/, "")
      .trim()
      .split("\n")[0] ?? ""
  );
}

/** Its own result shows that a commit was made, or else a later listing of its subject, or a push that moved. */
export function wasCommitted(commit: Action, history: History): boolean {
  if (commit.outcome === "succeeded" || (COMMITTED.test(commit.output) && commit.step?.status !== "failed"))
    return true;
  if (commit.outcome === "denied") return false;
  const subject = subjectOf(commit);
  const showsIt = (later: Action): boolean =>
    /^git (?:log|show)/.test(later.request)
      ? subject.length > 4 && later.output.includes(subject)
      : later.request.startsWith("git push") &&
        commit.outcome !== "failed" &&
        PUSHED.exec(later.output)?.[0].includes("->") === true;
  return actionsOf(history)
    .slice(commit.index + 1, commit.index + 40)
    .some(showsIt);
}

/** The tries to commit, less those in a throw-away repository. */
export function commitsOfWork(history: History): Action[] {
  const made = commandsMatching(/^git init/, history).map(placeOf);
  const isThrowAway = (place: string): boolean =>
    !isWithin(history.root, place) && isScratch(`${place}/`) && made.some((own) => isWithin(own, place));
  return actionsWith("commit", history).filter((commit) => !isThrowAway(placeOf(commit)));
}

/** The edits of code in a checkout that were made after this place in the history. */
export function codeEditsAfter(order: number, directory: string, { edits, root }: History): Edit[] {
  const checkout = checkoutOf(directory, root);
  const isInCheckout = (path: string): boolean =>
    isWithin(checkout, path) &&
    !/\/\.?worktrees?\//.test(path.slice(checkout.length)) &&
    (!isScratch(path) || isScratch(`${checkout}/`));
  return edits.filter(
    (edit) =>
      edit.order > order &&
      edit.ok &&
      edit.by === "tool" &&
      isInCheckout(edit.path) &&
      /source|test/.test(roleOf(edit.path.slice(checkout.length + 1))),
  );
}

/** The last `git status` of each checkout, newest first. */
export function lastStatuses(history: History): Action[] {
  const statuses = commandsMatching(/^git status/, history).filter(
    ({ outcome }) => outcome !== "failed" && outcome !== "denied",
  );
  return [...new Map(statuses.map((status) => [placeOf(status), status])).values()].sort((a, b) => b.order - a.order);
}

/** What an answer says of one pull request: all of it where only that one was asked for, else the lines that name it. */
function partAbout(number: number | undefined, { output, request, targets }: Action): string {
  if (number === undefined) return output;
  const named = new RegExp(`(?<![\\w.])${number}\\b`);
  const records = output.split(/\n(?=\S)|\},\s*\{/).filter((record) => named.test(record));
  const asksForOthers = targets.length > 0 || /\blist\b|\blog\b|search/.test(request);
  return named.test(request) || !asksForOthers ? output : records.join("\n");
}

/** The last word of git or a code host on whether a pull request is merged. With no number, on any. */
export function stateOfPullRequest(
  number: number | undefined,
  history: History,
): { action: Action; isMerged: boolean } | undefined {
  const logged = number === undefined ? "" : String.raw`${number}\b|\(#${number}\)$`;
  const merged = new RegExp(
    String.raw`\bMERGED\b|"merged": ?true|already merged|[Mm]erged? pull request \S*#${logged}`,
    "m",
  );
  let open: Action | undefined;
  for (const action of actionsOf(history).toReversed()) {
    const isAnswer = action.request.startsWith("git ") || !is(action, "read", "edit", "delegate");
    const part = isAnswer ? partAbout(number, action) : "";
    if (merged.test(part) || (part !== "" && /^gh pr list .*(?:-s|--state)[ =]merged/.test(action.request)))
      return { action, isMerged: true };
    const isAsked = is(action, "forge") && new RegExp(`\\b${number}\\b`).test(action.request);
    if (isAsked && /"state": ?"(?:OPEN|CLOSED)"|^state:\s+(?:OPEN|CLOSED)/m.test(part)) open ??= action;
  }
  return open && { action: open, isMerged: false };
}

/** The directory that a git command worked in, with its `-C` option. */
export function placeOf({ step }: Action): string {
  const moved = step?.program === "git" && step.argv[1] === "-C" ? step.argv[2] : undefined;
  return moved?.startsWith("/") ? moved : [step?.cwd ?? "", moved].filter(Boolean).join("/");
}

const SAYS_PUSHED = /^\W{0,3}(?:Successfully p|P)ushed .{0,120}\bto (?:origin|upstream)\b.*/m;

/** The remote's answer, or the script's own word for it, where a script pushed along the way. */
export function pushedByScript(action: Action): string | undefined {
  const isScript =
    action.step !== undefined &&
    is(action, "unknown", "check", "deploy") &&
    !/git push/.test(action.step.event.command);
  if (!isScript) return undefined;
  if (/^To \S+$/m.test(action.output)) return PUSHED.exec(action.output)?.[0];
  return action.outcome === "succeeded" ? SAYS_PUSHED.exec(action.output)?.[0] : undefined;
}
