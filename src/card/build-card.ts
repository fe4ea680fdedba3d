import { limitsOfLogs } from "../audit/record.js";
import { type Observation, resultOf } from "../chain/chain.js";
import { type ChainFile, customChain } from "../chain/chains/custom.js";
import { fittingChain } from "../chain/fitting-chain.js";
import { type Scene, sceneOf } from "../chain/scene.js";
import { describeFailure } from "../evidence/actions/error-line.js";
import { type Action, wentWrong } from "../evidence/actions/index.js";
import { readsOf } from "../evidence/actions/read-back.js";
import type { Evidence } from "../evidence/index.js";
import { effectsOfJob } from "../evidence/jobs/index.js";
import { baseName } from "../evidence/paths.js";
import type { Card } from "../model/card.js";
import { masked } from "../text/masked.js";
import { code, shortened } from "../text/quoting.js";
import { maskSecrets } from "../text/secrets.js";
import { adviceFor } from "./advice.js";
import { attemptsAt, externalActions, lastPassOf, modelAttempts, repeats } from "./attempt-records.js";
import type { Closing } from "./closing.js";
import { chooseFocus, type Focus } from "./focus.js";
import { at } from "./place.js";
import { timelineOf } from "./timeline.js";
import { type Trouble, troubleIn } from "./trouble.js";
import { usageOf } from "./usage.js";

export interface CardOptions {
  tool?: string;
  /** A built-in chain's name, or a file's definition. */
  chain?: string | ChainFile;
  idleSeconds: number;
}

const ERROR_LINES = { head: 15, tail: 25 };

const orNone = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

function preservedError(breakpoint: Observation, { notice }: Scene): Card["preserved_error"] {
  const { attempt, symptom } = breakpoint;
  const [text, origin] =
    symptom === "api_error"
      ? [notice?.text, notice?.origin]
      : [attempt && wentWrong(attempt) ? attempt.output : "", attempt?.event.origin];
  if (!text?.trim() || !origin) return undefined;
  const lines = maskSecrets(text)
    .trim()
    .split("\n")
    .map((line) => line.trimEnd().slice(0, 300));
  const cut = lines.length - ERROR_LINES.head - ERROR_LINES.tail;
  if (cut > 1) lines.splice(ERROR_LINES.head, cut, `… ${cut} lines left out …`);
  return { text: lines.join("\n"), at: at(origin) };
}

function focusOf(scene: Scene, { blocking, leftBehind }: Trouble, { tool, chain }: CardOptions): Focus {
  if (typeof chain === "object")
    return { chain: customChain(chain, scene), capability: chain.expected_capability ?? chain.name };
  return chooseFocus(scene, tool === undefined ? blocking : [...blocking, ...leftBehind], { tool, chain });
}

function otherFailures(trouble: Action[], scene: Scene): Card["other_failures"] {
  return orNone(
    trouble.map((attempt) => ({
      action: shortened(attempt.name, 200),
      observation: wentWrong(attempt)
        ? describeFailure(attempt)
        : (fittingChain(attempt, scene).stages.find(({ status }) => status !== "passed")?.text ?? attempt.detail),
      at: at(attempt.event.origin),
    })),
  );
}

/** What the chain's first broken stage shows, and what to do about it. */
function breakpointOf(focus: Focus, broken: number, scene: Scene, chainFile?: ChainFile) {
  const rest = focus.chain.stages.slice(broken);
  const breakpoint = rest[0] as (typeof rest)[number];
  const attempt = focus.attempt ?? breakpoint.attempt;
  const hasFailed = attempt !== undefined && wentWrong(attempt);
  const lastPass = hasFailed ? lastPassOf(attempt, scene) : undefined;
  const effects = hasFailed && attempt.step ? effectsOfJob(focus.job ?? [], attempt, scene.evidence) : [];
  const step = focus.job?.[broken];
  const stepOutput = step && step.output !== step.step.event.output ? step.output : undefined;
  const read = attempt && readsOf(attempt, scene.evidence).findLast(({ outcome }) => outcome === "succeeded");
  // A stage that was only not seen says less about what to do than a later one that was seen to fail.
  const later = chainFile ? [] : rest;
  const telling = later.find(({ status }) => status === "failed") ?? later.find(({ symptom }) => symptom) ?? breakpoint;
  const [hypothesis, next, stop] = adviceFor({
    attempt,
    ...telling,
    changed: lastPass?.changed_since,
    read,
    effects,
    stepOutput,
  });
  const written = chainFile?.stages[broken];
  const failing = attempt?.run?.reports.flatMap(({ failures }) => failures.map(({ name }) => name));
  const error = preservedError({ attempt, ...breakpoint }, scene);
  const fields = {
    safe_next_check: written?.safe_next_check ?? next,
    stop_condition: written?.stop_condition ?? stop,
    summary: summaryOf(telling, focus.job !== undefined || chainFile !== undefined, attempt),
    boundary: { hypothesis, basis: telling.text },
    preserved_error: error,
    failing: orNone([...new Set(failing)].slice(0, 20)),
    last_pass: lastPass,
  };
  const place = attempt ? at(attempt.event.origin) : "";
  return { fields, effects: effects.map((action) => ({ action, outcome: "succeeded" as const, at: place })) };
}

/** One sentence that says what went wrong, with the line that states the error. */
function summaryOf(seen: Observation & { stage: string }, isStep: boolean, attempt?: Action): string {
  const { stage, status, text, symptom } = seen;
  if (isStep)
    return `${status === "failed" ? "Failed" : "Not confirmed"} at ${code(stage)}: ${text.replace(/^it failed: /, "")}`;
  const name = attempt ? code(attempt.name) : "the action";
  if (symptom === "state_unchanged") return `Failed: ${name} did not have its effect: ${text}`;
  if (symptom === "unconfirmed") return `The effect of ${name} is not confirmed: ${text}`;
  if (symptom?.startsWith("end_")) return `${name} ended, but ${text}`;
  return `${status === "failed" ? "Failed" : "Not confirmed"}: ${text}`;
}

const WENT_ON = "The work went on after this failure:";
const NOTHING_FAILED = {
  safe_next_check: "No check is needed: nothing failed that still blocks the work.",
  stop_condition: "Stop here.",
  summary: "Nothing failed that still blocks the work.",
};

export function buildCard(evidence: Evidence, options: CardOptions, notes: string[], closing?: Closing): Card {
  const scene = sceneOf(evidence);
  const trouble = troubleIn(scene, closing);
  const focus = focusOf(scene, trouble, options);
  const { name, stages } = focus.chain;
  const broken = stages.findIndex(({ status }) => status !== "passed");
  const attempt = focus.attempt ?? stages[broken]?.attempt;
  const chainFile = typeof options.chain === "object" ? options.chain : undefined;
  const breakpoint = broken < 0 ? undefined : breakpointOf(focus, broken, scene, chainFile);
  const session = scene.transcript ?? evidence.sessions[0];
  const isEarlier = breakpoint && attempt && !scene.sinceRequest.includes(attempt.event);
  const others = [...trouble.blocking, ...trouble.leftBehind].filter((other) => other !== attempt);
  return masked({
    version: 1,
    run_id: session?.id ?? baseName(session?.file ?? ""),
    surface: [session?.format, session?.clientVersion ?? (session?.format === "jsonl" && "log")]
      .filter(Boolean)
      .join(" "),
    expected_capability: focus.capability,
    chain: stages.map(({ stage, text, status, origin }) => ({
      stage,
      observation: text,
      status,
      at: origin && at(origin),
    })),
    last_confirmed_stage: (breakpoint ? stages[broken - 1] : stages.at(-1))?.stage ?? null,
    first_breakpoint: stages[broken]?.stage ?? null,
    ...(breakpoint?.fields ?? NOTHING_FAILED),
    ...(!breakpoint && others[0] && { summary: `${NOTHING_FAILED.summary} ${WENT_ON} ${resultOf(others[0]).text}` }),
    chain_name: name,
    attempts: orNone([...(attempt ? attemptsAt(attempt, scene) : []), ...modelAttempts(scene)]),
    other_failures: otherFailures(others, scene),
    external_actions: [...externalActions(scene, focus.job ?? []), ...(breakpoint?.effects ?? [])],
    repeats: orNone(repeats(scene)),
    stop_reason: scene.stopReason,
    timeline: timelineOf(scene, options.idleSeconds),
    usage: usageOf(scene),
    notes: orNone([
      ...notes,
      ...limitsOfLogs(evidence),
      ...(closing?.isDisputed && !breakpoint
        ? ["`claim-audit check` objects to the closing message. Run it to see why."]
        : []),
      ...(isEarlier ? ["This failure happened before the user's last request."] : []),
    ]),
  });
}
