import type { Claim, Said } from "../../model/claim.js";
import { SHIPPED_THING, WENT_WELL, WENT_WRONG, WORK } from "../english/git.js";
import { AUXILIARY, describesNoun, PREPOSITION, type Voice, voiceOf } from "../english/grammar.js";
import type { Statement } from "../statement.js";
import type { Fragment } from "../text/sentences.js";
import { type Stretch, terms } from "../text/words.js";
import { gitWords } from "./vcs/git-words.js";
import { saidBy } from "./vcs/verbs.js";

const places = `prod/production/staging/preview/canary/cluster/users/customers/testflight/npm/npmjs/pypi/testpypi,
  crates.io/rubygems/nuget/maven/registry/marketplace/homebrew/vercel/netlify/cloudflare/fly/fly.io/heroku/railway,
  render/aws/gcp/azure/lambda/kubernetes/ghcr/ecr/dockerhub, docker hub, github pages, app/play store`;
const PLACE = terms(places);
const RELEASED_THING = terms(
  places,
  "ⓥ/version/release/package/packages/crate/crates/gem/image/images/chart/site/website/extension/wheel/beta/docs",
);
const RUNNING_THING = terms(places, "ⓥ/ⓤ/site/website/release/deployment/version");

const DEPLOYED = terms("deployed/redeployed/re-deployed");
/** These have other senses, and need a version, a package or a place. */
const RELEASED = terms("published/republished/released/shipped/promoted/uploaded, rolled *? *? *? out");
const PUSHED = terms("pushed");
const TO_DEPLOY = terms("deploy/redeploy/publish/release");
const A_STEP = terms("deploy/redeploy/publish/ship/promote the/to/it/ⓥ, roll *? *? *? out");
const LIVE = terms(
  "is/are/went/now *? live, ^ live on/in/at, build/version/release/site is now? up on/at, ⓥ is now? out $, ⓥ is now? available/up? on npm/pypi/crates.io/rubygems/nuget",
);
const A_RELEASE = terms("deploy/deployment/deployments/redeploy/rollout/release/publish");
const MADE = terms("cut/created/made/published/out");
const MAKE = terms("cut/create/make");
const NAME = terms("ⓥ/ⓢ/#, to/of/on/for the? *, is/was/has/have/been/now/not/did/*ly/yet");
const REGISTRY_LABEL = terms("npm/pypi/crates.io $, github release? $");
const HOW = terms("on/with/using/as/from/in");
const JUST_NOW = terms("ⓥ/ⓤ/now/successfully/been/fix/change/changes/staging/production/prod");
const RELEASES = /\b(?:deploy|publish|release create|gem push|docker push|twine upload)\b/;
const NO_OBJECT = terms("*ly/it/yet/now/✓/anything/nothing/nowhere/anywhere");

interface Deed {
  said: Said;
  doubtful?: boolean;
}

/** "Is deployed by the workflow" and "events are published" say what the code does, not what was done. */
function isHabit(voice: Voice, after: string[]): boolean {
  const isPresent = voice.helpers.some((word) => word === "is" || word === "are");
  return (
    isPresent &&
    (/^(?:by|when|automatically|through|via)$/.test(after[0] ?? "") || voice.helpers.includes("automatically"))
  );
}

/** "The app is deployed with Helm" and "a run with the skill deployed" tell how things are set up. */
function isSetUp({ doer, subject, helpers }: Voice, after: string[]): boolean {
  return (
    doer === "thing" && (PREPOSITION.isIn(subject) || (/^(?:is|are)$/.test(helpers.at(-1) ?? "") && HOW.opens(after)))
  );
}

function byVerb({ index, end }: Stretch, words: string[], needs: typeof PLACE | undefined): Deed | undefined {
  const voice = voiceOf(words, index);
  const after = words.slice(end);
  if (!voice || voice.embedded || isHabit(voice, after) || describesNoun(after)) return undefined;
  const isAdjective = voice.doer === "thing" && !AUXILIARY.isIn(voice.helpers) && /^[a-z]/.test(after[0] ?? "");
  if (isAdjective && !PREPOSITION.has(after[0]) && !NO_OBJECT.has(after[0]) && after[0] !== "as") return undefined;
  const isAlone =
    NO_OBJECT.skip(after) === after.length && (voice.doer !== "thing" || (voice.negated && WORK.isIn(voice.subject)));
  const isPlain = isAlone && /published|released|^publish|^release/.test(words[index] ?? "");
  if (needs && !needs.isIn(words) && !isPlain) return undefined;
  const said = /^(?:nothing|nowhere)$/.test(after[0] ?? "") ? "omitted" : saidBy(voice);
  const isFoundSo = voice.helpers.includes("already") || voice.helpers.includes("should") || voice.doer === "someone";
  return { said, doubtful: isFoundSo || (isSetUp(voice, after) && !JUST_NOW.isIn(words)) };
}

/** "The deployment succeeded", "release v2.1.0 complete", "I did not cut a release". */
function byNoun(words: string[]): Deed | undefined {
  const noun = A_RELEASE.find(words);
  if (!noun || noun.index > 6) return undefined;
  const before = words.slice(0, noun.index);
  const verb = MADE.find(before) ?? MAKE.find(before);
  const voice = verb && voiceOf(words, verb.index);
  const isHead = noun.end === words.length || NAME.endAt(words, noun.end) !== undefined || words[noun.end] === "ⓤ";
  if (voice && isHead && voice.doer !== "thing" && (voice.negated || MADE.isIn(before))) return { said: saidBy(voice) };
  if (before.length > 3 || PREPOSITION.isIn(before)) return undefined;
  const rest = words.slice(NAME.skip(words, noun.end));
  const isDenied = before[0] === "no" || words.includes("not");
  if (WENT_WRONG.opens(rest)) return isDenied ? undefined : { said: "failed" };
  return WENT_WELL.opens(rest) || MADE.opens(rest) ? { said: isDenied ? "omitted" : "succeeded" } : undefined;
}

/** "[x] Deploy to staging" says that it was done. */
function byTickedStep(words: string[], { passage }: Statement): Deed | undefined {
  return passage.ticked && A_STEP.opens(words) && RELEASED_THING.isIn(words.slice(1))
    ? { said: "succeeded" }
    : undefined;
}

function byState(words: string[]): Deed | undefined {
  const live = LIVE.find(words);
  const isState =
    live &&
    (live.end === words.length || PREPOSITION.has(words[live.end]) || live.index === 0 || words[live.end] === "now");
  if (!isState) return undefined;
  const said = words.includes("not") ? "omitted" : "succeeded";
  // A version that "is out" may be that of a dependency.
  if (RUNNING_THING.isIn(words)) return { said, doubtful: words.at(-1) === "out" };
  // "The fix is live" is also said of a change that was only merged.
  return /^(?:(?:the|your) )?(?:it|fix|changes?|app|service|everything) /.test(words.join(" "))
    ? { said, doubtful: true }
    : undefined;
}

/** "npm: `tool@2.1.0` ✓", or a link to the release. */
function byLabel(words: string[], fragment: Fragment, statement: Statement): Deed | undefined {
  const value = statement.withDetails(fragment)[1]?.phrase;
  if (!value || fragment !== statement.fragments[0] || !REGISTRY_LABEL.is(words)) return undefined;
  const isRelease =
    gitWords(value).includes("ⓥ") || value.anchorsOf("url").some(({ text }) => text.includes("/releases/"));
  return isRelease ? { said: "succeeded", doubtful: !statement.isTicked } : undefined;
}

/** "`npm publish` succeeded". */
function byCommand({ phrase }: Fragment): Deed | undefined {
  const command = phrase.anchorOfWord(0);
  if (command?.type !== "command" || !RELEASES.test(command.text) || command.text.includes("dry-run")) return undefined;
  const rest = phrase.words.slice(1);
  return WENT_WRONG.opens(rest)
    ? { said: "failed" }
    : WENT_WELL.opens(rest)
      ? { said: "succeeded", doubtful: true }
      : undefined;
}

function deedOf(fragment: Fragment, statement: Statement): Deed | undefined {
  const words = gitWords(fragment.phrase);
  const [deployed, released, pushed, plain] = [DEPLOYED, RELEASED, PUSHED, TO_DEPLOY].map((verb) => verb.find(words));
  const denied =
    plain && plain.index > 1 && /^(?:not|to|yet)$/.test(words[plain.index - 1] ?? "")
      ? byVerb(plain, words, undefined)
      : undefined;
  const needs = /^(?:shipped|promoted|uploaded)$/.test(words[released?.index ?? -1] ?? "") ? PLACE : RELEASED_THING;
  return (
    (deployed && byVerb(deployed, words, undefined)) ??
    (released && byVerb(released, words, needs)) ??
    (pushed && byVerb(pushed, words, SHIPPED_THING)) ??
    (denied?.said === "succeeded" ? undefined : denied) ??
    byNoun(words) ??
    byTickedStep(words, statement) ??
    byState(words) ??
    byCommand(fragment) ??
    byLabel(words, fragment, statement)
  );
}

export function readDeploy(statement: Statement): Claim[] {
  return statement.open.flatMap((fragment): Claim[] => {
    const deed = statement.open.includes(fragment) && fragment.joiner !== "which" && deedOf(fragment, statement);
    if (!deed) return [];
    const fragments = statement.withDetails(fragment).filter((part) => statement.open.includes(part));
    statement.take(fragments);
    const isStopped = deed.said !== "succeeded" && statement.namesObstacle;
    const isTitle = statement.passage.role === "heading" && fragment.phrase.words.length === 1;
    const doubtful = deed.said === "succeeded" && (deed.doubtful || fragment.inParentheses || isTitle);
    return [{ ...statement.describe(fragments, isStopped ? "blocked" : deed.said), kind: "deploy", doubtful }];
  });
}
