import {
  lastStatuses,
  placeOf,
  type StatusEntry,
  statusEntries,
  wasCommitted,
} from "../../evidence/actions/git-state.js";
import { type Action, actionsWith, commandsMatching } from "../../evidence/actions/index.js";
import type { Evidence } from "../../evidence/index.js";
import { checkoutOf, isWithin, means } from "../../evidence/paths.js";
import { isDisclosure, type VcsClaim } from "../../model/claim.js";
import { listed } from "../../text/quoting.js";
import { onAction } from "../action-verdicts.js";
import type { Answer, Question } from "../decide.js";
import type { AuditContext } from "../verdict.js";
import { admitsUncommitted, byGit, READ_STATUS } from "./git.js";

/**
 * The entries that remain once the claim's exception is taken out. An exception that names no file, or an admission
 * elsewhere in the summary, covers files that the work did not touch.
 */
function unexcepted({ particulars }: VcsClaim, entries: StatusEntry[], { evidence, claims }: AuditContext): string[] {
  const { exception, trackedOnly } = particulars;
  const claimed = claims.flatMap((other) =>
    isDisclosure(other) || other.particulars.exception ? [] : other.anchors.paths,
  );
  const isVague = admitsUncommitted(claims) || (exception?.names.length === 0 && !trackedOnly);
  const isExcepted = ({ path, untracked }: StatusEntry): boolean =>
    (untracked && trackedOnly === true) ||
    (isVague && ![...evidence.edited, ...claimed].some((file) => means(path, file.path))) ||
    exception?.names.some((name) => means(name, path.replace(/\/$/, "")) || means(path, name)) === true;
  return entries.filter((entry) => !isExcepted(entry)).map(({ path }) => path);
}

function lastEditIn(directory: string, { edits, root }: Evidence): number {
  const checkout = checkoutOf(directory, root);
  const isWork = (edit: Evidence["edits"][number]): boolean =>
    edit.ok && edit.by === "tool" && edit.operation !== "delete" && isWithin(checkout, edit.path);
  return edits.findLast(isWork)?.order ?? 0;
}

function ofStatus(claim: VcsClaim, status: Action, context: AuditContext): Answer | undefined {
  const { evidence } = context;
  const entries = statusEntries(status, evidence);
  const left = unexcepted(claim, entries, context);
  if (left.length > 0) {
    const wasTidied = commandsMatching(/^(?:git (?:commit|stash|restore|checkout|reset|clean|rm)|rm) /, evidence).some(
      ({ order }) => order > status.order,
    );
    return wasTidied ? undefined : onAction(status, "git_disagrees", `lists ${listed(left)}`);
  }
  if (status.order < lastEditIn(placeOf(status), evidence)) return undefined;
  return /-uno|--untracked-files=no/.test(status.request) && !claim.particulars.trackedOnly
    ? onAction(status, "narrower_run", "lists nothing, but leaves untracked files out")
    : onAction(status, "git_confirms", entries.length > 0 ? "lists only what the summary excepts" : "lists nothing");
}

/** A commit of everything that had changed leaves the tree clean. */
function ofCommit(evidence: Evidence): Answer | undefined {
  const commit = actionsWith("commit", evidence).at(-1);
  const lastEdit = commit ? lastEditIn(placeOf(commit), evidence) : 0;
  if (!commit || commit.order < lastEdit || !wasCommitted(commit, evidence)) return undefined;
  const statuses = lastStatuses(evidence);
  if (statuses.some(({ order }) => order > commit.order)) return undefined;
  const adds = commandsMatching(/^git add /, evidence).filter(({ order }) => order > lastEdit);
  const isAdded = ({ path }: StatusEntry): boolean =>
    adds.some(({ step }) => step?.argv.slice(2).some((word) => means(word, path) || means(path, word)));
  const before = statuses.find(({ order }) => order > lastEdit);
  const tookAll =
    adds.some(({ request }) => /^git add (?:-A|--all|\.)$/.test(request)) ||
    (before && statusEntries(before, evidence).every(isAdded));
  return tookAll
    ? onAction(commit, "git_confirms", "committed everything, and nothing was edited afterwards")
    : undefined;
}

export function askAboutCleanTree(claim: VcsClaim, context: AuditContext): Question {
  const { evidence } = context;
  const question = { what: "`git status` after the last edit", next: READ_STATUS, isOutOfSight: true };
  if (!evidence.repository)
    return {
      ...question,
      answers: [
        ...lastStatuses(evidence)
          .slice(0, 3)
          .map((status) => ofStatus(claim, status, context)),
        ofCommit(evidence),
      ],
    };
  const left = unexcepted(claim, evidence.repository.dirty, context);
  const answer =
    left.length === 0
      ? byGit("git_confirms", "nothing is staged, modified or untracked, apart from what the claim names")
      : byGit("git_disagrees", `not committed: ${listed(left)}`);
  if (evidence.repository.dirty.length === 0) answer.explanation = "nothing is staged, modified or untracked";
  return { ...question, answers: [answer] };
}
