import type { Claim, Said, VcsAct } from "../../model/claim.js";
import type { Statement } from "../statement.js";
import type { Fragment } from "../text/sentences.js";
import { find, has, type Term } from "../vocabulary/index.js";

const ACTS: [Term, VcsAct][] = [
  ["cleanTree", "clean"],
  ["push", "push"],
  ["pullRequest", "pull_request"],
  ["merge", "merge"],
  ["tag", "tag"],
  ["gitDeed", "other"],
  ["commit", "commit"],
  ["branch", "branch"],
];

const COMMAND_ACTS: [RegExp, VcsAct][] = [
  [/^git push/, "push"],
  [/^git commit/, "commit"],
  [/^git status/, "clean"],
  [/^(?:gh pr|glab mr) create/, "pull_request"],
  [/^git (?:pull|rebase|merge|cherry-pick|tag|fetch)/, "other"],
];

const LONG_LIVED_BRANCH = /^(?:(?:origin|upstream)\/)?(?:main|master|develop|dev|trunk|staging|release\S*)$/;

function saidOf(fragment: Fragment, statement: Statement, act: VcsAct, at: number): Said {
  const { text } = fragment;
  if (act === "clean") return /\bdirty\b|(?:not|n't)(?: \w+)? clean/.test(text) ? "failed" : "succeeded";
  const isDenied =
    has("negation", text.slice(0, at + 12)) ||
    /uncommitted|unpushed|local only|only local|could not|did not|[未没]/.test(text);
  if (!isDenied && !/\b(?:failed|rejected|denied)\b|失败/.test(text)) {
    const previous = statement.fragments[statement.fragments.indexOf(fragment) - 1];
    const sharesDenial =
      /^n?or$/.test(fragment.joiner) &&
      previous &&
      /\b(?:not|nothing|never|neither|no)\b|n't/.test(statement.sentence.text);
    const answer = statement.withDetails(fragment)[1]?.text ?? "";
    return sharesDenial || /^(?:no|none|not yet|not \w+ed|skipped|✗|○)(?: |$)/.test(answer) ? "omitted" : "succeeded";
  }
  if (has("obstacle", statement.sentence.text)) return "blocked";
  return has("inability", text) || !isDenied ? "failed" : "omitted";
}

function actOf(fragment: Fragment, statement: Statement): { act: VcsAct; at: number; doubtful?: boolean } | undefined {
  const { text } = fragment;
  const command = fragment.phrase.anchorsOf("command")[0];
  const commanded = command && COMMAND_ACTS.find(([pattern]) => pattern.test(command.text));
  if (commanded) {
    const isReported = /^ⓒ(?: \w+){0,2} (?:succeeded|failed|went through|clean|rejected|ok)|ran ⓒ/.test(text);
    return isReported || (text === "ⓒ" && statement.isEntry && statement.context.section === "checks")
      ? { act: commanded[1], at: 0 }
      : undefined;
  }
  const merged =
    /^(?:i |we |also )*merged (?:the )?[ⓢⓟ]|^[ⓢⓟ] (?:is|was|has been) (?:now )?merged|^(?:i |we )?merged\b.* into [ⓢⓟ]/.exec(
      text,
    );
  if (merged && fragment.phrase.anchorsOf("symbol").some((name) => LONG_LIVED_BRANCH.test(name.text)))
    return { act: "merge", at: 0 };
  const isRequestLink = fragment.phrase.anchorsOf("url").some((url) => /\/(?:pull|merge_requests)\/\d+/.test(url.text));
  if (isRequestLink && /^(?:i |we )?(?:opened|created|raised) ⓤ/.test(text)) return { act: "pull_request", at: 0 };
  const details = statement.withDetails(fragment).slice(1);
  for (const [term, act] of ACTS) {
    const word = find(term, text);
    if (!word) continue;
    const [before, after] = [text.slice(0, word.index), text.slice(word.end)];
    if (/\btransaction|database|\bdb\b|offset|secret|credential/.test(text) || fragment.joiner === "which")
      return undefined;
    // "The committed file" and "files that are pushed" describe a thing; they do not say what was done.
    const isAdjective =
      /^(?:un)?committed$/.test(word.text) &&
      /^ (?:[a-z]{3,}|[ⓟⓢ])/.test(after) &&
      !/^ (?:the|and|all|both|everything|any\w*|nothing|them|this|that|these|with|locally|yet|changes?$|to|in|on|as)\b/.test(
        after,
      ) &&
      !/^(?:i|we) /.test(text);
    if (
      isAdjective ||
      /\b(?:that|which|being|be|gets?)(?: is| are| was| were)?(?: \w+ly)? $/.test(before.replace("should be", ""))
    )
      return undefined;
    const isEmbedded =
      /\b(?:that|which|what|where|to|from|already|recently|previous|earlier)\b|\b(?:the|of|for) $/.test(before) ||
      before.split(" ").length > 8;
    const isBesideChange = has("changeVerb", before) && !/^(?:created|made|added)\b|改动|修改|更改/.test(before);
    const isMention = act === "branch" || (/^(?:in|as|at) |^commit$/.test(word.text) && before !== "");
    const doubtful =
      /opened #\d+$/.test(word.text) ||
      (statement.passage.role === "heading" && (fragment.inParentheses || word.text === text)) ||
      (act !== "clean" &&
        !word.text.startsWith("push ") &&
        !has("negation", before) &&
        (isEmbedded || isBesideChange)) ||
      (isMention && !/^(?:i )?(?:created|committed)/.test(text));
    const isLabel =
      word.text === text &&
      /^(?:(?:latest|new|final|head|draft) )?(?:commit|pr|pull request)(?: |$)/.test(text) &&
      !/ (?:created|opened|made|succeeded)|已/.test(text);
    if (isLabel && details.length === 0 && !/#\d/.test(text)) return undefined;
    if (/^(?:open|create) /.test(word.text) && !has("negation", before)) return undefined;
    return { act, at: word.index, doubtful };
  }
  const isFirst = fragment === statement.fragments[0];
  const { section, label } = statement.context;
  if (isFirst && section === "commits" && statement.isEntry && !/^(?:includes?|files?|branch)\b/.test(text))
    return { act: "commit", at: 0 };
  const isListed =
    isFirst && /^[✓ ]*ⓗ/.test(text) && (has("commit", label) || has("push", label) || /commits?/.test(label));
  return isListed ? { act: "commit", at: 0 } : undefined;
}

export function readVcs(statement: Statement): Claim[] {
  const claims: Claim[] = [];
  for (const fragment of statement.open) {
    const found = statement.open.includes(fragment) ? actOf(fragment, statement) : undefined;
    if (!found) continue;
    const isSubject =
      found.act === "commit" && (statement.context.section === "commits" || /^commit\b/.test(fragment.text));
    const details = statement.withDetails(fragment).slice(1);
    const end = details.findIndex(
      (next) =>
        ACTS.some(([term]) => has(term, next.text)) ||
        (!isSubject && !/[ⓗⓤⓢ]|#\d|^(?:yes|no|none|not yet)$/.test(next.text)) ||
        /^\d+ files?/.test(next.text),
    );
    const fragments = [fragment, ...(end < 0 ? details : details.slice(0, end))];
    const said = saidOf(fragment, statement, found.act, found.at);
    claims.push({ ...statement.describe(fragments, said), kind: "vcs", act: found.act, doubtful: found.doubtful });
    if (!found.doubtful) statement.take(fragments);
  }
  return claims;
}
