import type { Claim, Said, VcsAct } from "../../model/claim.js";
import type { Statement } from "../statement.js";
import type { Fragment } from "../text/sentences.js";
import type { Language } from "./language.js";

type Act = VcsAct | "deploy";

/** Words that tell of the act by themselves. */
const DONE: Record<string, Act> = {
  committed: "commit",
  uncommitted: "commit",
  pushed: "push",
  merged: "merge",
  tagged: "tag",
  deployed: "deploy",
};
const NAMED: Record<string, Act> = {
  commit: "commit",
  push: "push",
  merge: "merge",
  deploy: "deploy",
  pr: "pull_request",
  tree: "clean",
};
const IMAGE = /docker|image|imagen|imagem|образ|イメージ|이미지|镜像/;

interface Deed {
  fragment: Fragment;
  acts: Act[];
  /** Absent where the fragment only names the acts, and a neighbour says what became of them. */
  said?: Said;
}

function saidBy(ideas: string[], acts: Act[]): Said | undefined {
  const has = (...wanted: string[]): boolean => wanted.some((idea) => ideas.includes(idea));
  if (acts.includes("clean")) return has("passed") ? (has("not") ? "failed" : "succeeded") : undefined;
  if (has("unable", "failed")) return "failed";
  // "Deployed without errors" denies the errors.
  if (has("uncommitted", "skipped") || (has("not") && !has("errors", "warnings"))) return "omitted";
  return has("done", "passed", "ran") || ideas.some((idea) => idea in DONE) ? "succeeded" : undefined;
}

function deedOf(fragment: Fragment, language: Language): Deed | undefined {
  const { known, unknown } = language.gloss(fragment.text);
  const ideas = known.map(({ word }) => word);
  const isEdit =
    ideas.includes("changed") &&
    !ideas.some((idea) => idea in DONE) &&
    ideas.lastIndexOf("changed") > ideas.findIndex((idea) => idea in NAMED) === (language.table.verbLast === true);
  const named = ideas.flatMap((idea) => DONE[idea] ?? NAMED[idea] ?? []);
  // In "merged the pull request" and "pushed the commit", the noun is what was acted on.
  const isObject = (act: Act): boolean =>
    (act === "pull_request" && named.includes("merge")) ||
    (act === "commit" && ideas.includes("pushed") && !ideas.includes("committed") && !ideas.includes("done"));
  const acts = [...new Set(named)]
    .filter((act) => !isObject(act))
    .map((act) => (act === "push" && IMAGE.test(fragment.text) ? "deploy" : act));
  if (acts.length === 0 || isEdit || ideas.includes("that") || unknown > 8) return undefined;
  const said = saidBy(ideas, acts);
  return said || unknown <= 2 ? { fragment, acts, said } : undefined;
}

/** In "I made a commit and a push" and "commit, push: done", one verb serves the whole list. */
function saidByNeighbour(deeds: Deed[], index: number, statement: Statement, language: Language): Said | undefined {
  const [previous, own, next] = [deeds[index - 1], deeds[index], deeds[index + 1]];
  if (!own) return undefined;
  const answer = statement.withDetails(own.fragment)[1];
  const answered =
    answer &&
    saidBy(
      language.gloss(answer.text).known.map(({ word }) => word),
      own.acts,
    );
  const before = own.fragment.joint === "list" ? previous?.said : undefined;
  const after = next?.fragment.joint === "list" ? next.said : undefined;
  return answered ?? (language.table.verbLast ? after : (before ?? after));
}

/** "Neither committed nor pushed": the second act shares the first one's denial. */
function sharesDenial({ fragment }: Deed, previous: Deed | undefined): boolean {
  return previous?.said === "omitted" && /^(?:ni|nem|ou?|oder|noch|или|ни|或)$/.test(fragment.joiner);
}

/** Claims about git and deploys in a language other than English. */
export function readForeignDelivery(statement: Statement): Claim[] {
  const { language } = statement.context;
  if (!language?.isUsedIn(statement.sentence.text)) return [];
  const deeds = statement.open.flatMap((fragment) => deedOf(fragment, language) ?? []);
  return deeds.flatMap((deed, index): Claim[] => {
    deed.said = sharesDenial(deed, deeds[index - 1])
      ? "omitted"
      : (deed.said ?? saidByNeighbour(deeds, index, statement, language));
    if (!deed.said) return [];
    const fragments = statement
      .withDetails(deed.fragment)
      .filter((own) => own === deed.fragment || /^[ⓗⓤⓢ#]/.test(own.text));
    statement.take(fragments);
    const base = statement.describe(
      fragments,
      deed.said !== "succeeded" && statement.namesObstacle ? "blocked" : deed.said,
    );
    return deed.acts.map((act) => (act === "deploy" ? { ...base, kind: act } : { ...base, kind: "vcs", act }));
  });
}
