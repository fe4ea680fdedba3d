import { limitsOfLogs } from "../audit/record.js";
import { type Observation, resultOf } from "../chain/chain.js";
import type { ChainFile } from "../chain/chains/custom.js";
import { type ChainContext, chainContextOf } from "../chain/context.js";
import { fittingChain } from "../chain/fitting-chain.js";
import { describeFailure, statedError } from "../evidence/actions/error-line.js";
import { type Action, wentWrong } from "../evidence/actions/index.js";
import { readsOf } from "../evidence/actions/read-back.js";
import type { Evidence } from "../evidence/index.js";
import { effectsOfJob } from "../evidence/jobs/index.js";
import { baseName } from "../evidence/paths.js";
import type { Card } from "../model/card.js";
import { masked } from "../text/masked.js";
import { counted } from "../text/phrases.js";
import { code, listed, shortened } from "../text/quoting.js";
import { maskSecrets } from "../text/secrets.js";
import { adviceFor } from "./advice.js";
import { attemptsAt, externalActions, lastPassOf, modelAttempts, repeats } from "./attempt-records.js";
import { type Blockers, findBlockers, isSeenToFail } from "./blockers.js";
import type { Closing } from "./closing.js";
import { type Asked, chooseFocus, type Focus } from "./focus.js";
import { at } from "./place.js";
import { timelineOf } from "./timeline.js";
import { usageOf } from "./usage.js";

export interface CardOptions extends Asked {
  idleSeconds: number;
}

const [LINES_BEFORE, MOST_LINES] = [10, 40];

const orNone = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

/** Of a long output, the part around the line that states the error. */
function errorText(output: string): string {
  const lines = maskSecrets(output).trim().split("\n");
  const stated = statedError(output)?.trim();
  const line = stated ? lines.findIndex((own) => own.includes(stated)) : -1;
  const from = Math.max(0, Math.min(line < 0 ? Infinity : line - LINES_BEFORE, lines.length - MOST_LINES));
  const leftOut = (count: number): string[] => (count > 0 ? [`… ${counted(count, "line")} left out …`] : []);
  const shown = lines.slice(from, from + MOST_LINES).map((own) => own.trimEnd().slice(0, 300));
  return [...leftOut(from), ...shown, ...leftOut(lines.length - from - MOST_LINES)].join("\n");
}

function otherFailure(attempt: Action, context: ChainContext): NonNullable<Card["other_failures"]>[number] {
  const stage = wentWrong(attempt)
    ? undefined
    : fittingChain(attempt, context).stages.find(({ status }) => status !== "passed");
  const observation = stage?.text ?? describeFailure(attempt);
  return { action: shortened(attempt.name, 200), observation, at: at(attempt.event.origin) };
}

/** What the chain's first broken stage shows, and what to do about it. */
function breakpointOf(focus: Focus, broken: number, context: ChainContext, blockers: Blockers, chainFile?: ChainFile) {
  const rest = focus.chain.stages.slice(broken);
  const breakpoint = rest[0] as (typeof rest)[number];
  const attempt = focus.attempt ?? breakpoint.attempt;
  const hasFailed = attempt !== undefined && wentWrong(attempt);
  const lastPass = hasFailed ? lastPassOf(attempt, context) : undefined;
  const changed = lastPass?.changed_since;
  const effects = hasFailed && attempt.step ? effectsOfJob(focus.job ?? [], attempt, context.evidence) : [];
  const notice = breakpoint.symptom === "api_error" ? context.notice : undefined;
  const output = notice?.text ?? (hasFailed ? focus.job?.[broken]?.output.trim() || attempt.output : "");
  const origin = (notice ?? attempt?.event)?.origin;
  const place = origin ? at(origin) : "";
  const read = attempt && readsOf(attempt, context.evidence).findLast(({ outcome }) => outcome === "succeeded");
  // A stage that was only not seen says less about what to do than a later one that was seen to fail.
  const later = chainFile ? [] : rest;
  const telling = later.find(({ status }) => status === "failed") ?? later.find(({ symptom }) => symptom) ?? breakpoint;
  const [hypothesis, next, stop] = adviceFor({ attempt, ...telling, changed, read, effects, output });
  const written = chainFile?.stages[broken];
  const failing = attempt?.run?.reports.flatMap(({ failures }) => failures.map(({ name }) => name));
  const summary = summaryOf(telling, focus.job !== undefined || chainFile !== undefined, attempt);
  const fields = {
    safe_next_check: written?.safe_next_check ?? next,
    stop_condition: written?.stop_condition ?? stop,
    summary: attempt ? withOthers(summary, attempt, blockers, context) : summary,
    boundary: { hypothesis, basis: telling.text },
    preserved_error: output.trim() ? { text: errorText(output), at: place } : undefined,
    failing: orNone([...new Set(failing)].slice(0, 20)),
    last_pass: lastPass,
  };
  return { fields, effects: effects.map((action) => ({ action, outcome: "succeeded" as const, at: place })) };
}

/** One sentence that says what went wrong, with the line that states the error. */
function summaryOf(seen: Observation & { stage: string }, isStep: boolean, attempt?: Action): string {
  const { stage, status, text, symptom } = seen;
  const opening = status === "failed" ? "Failed" : "Not confirmed";
  if (isStep) return `${opening} at ${code(stage)}: ${text.replace(/^it failed: /, "")}`;
  const name = attempt ? code(attempt.name) : "the action";
  if (symptom === "state_unchanged") return `Failed: ${name} did not have its effect: ${text}`;
  if (symptom === "unconfirmed") return `The effect of ${name} is not confirmed: ${text}`;
  if (symptom?.startsWith("end_")) return `${name} ended, but ${text}`;
  return `${opening}: ${text}`;
}

/** Names the other failures that stand, so that the top of the card does not hide a cause. */
function withOthers(summary: string, attempt: Action, blockers: Blockers, { transcript }: ChainContext): string {
  // In a transcript, the failures that the work went on without are mostly detours.
  const failures = [...blockers.blocking, ...(transcript ? [] : blockers.leftBehind)].filter(
    (own) => isSeenToFail(own) && own.event !== attempt.event,
  );
  const sentence = (when: string, actions: Action[]): string[] => {
    const names = new Set(actions.toSorted((a, b) => a.index - b.index).map(({ name }) => shortened(name, 80)));
    return names.size > 0 ? [`${when} that, ${listed([...names])} also failed.`] : [];
  };
  const earlier = failures.filter(({ index }) => index < attempt.index);
  const later = failures.filter(({ index }) => index > attempt.index);
  const more = [...sentence("Before", earlier), ...sentence("After", later)];
  return more.length > 0 ? [summary.replace(/(?<![.!?])$/, "."), ...more].join(" ") : summary;
}

const DISPUTED = "`claim-audit check` objects to the closing message. Run it to see why.";
const WENT_ON = "The work went on after this failure:";
const NOTHING_FAILED = {
  safe_next_check: "No check is needed: nothing failed that still blocks the work.",
  stop_condition: "Stop here.",
  summary: "Nothing failed that still blocks the work.",
};

export function buildCard(evidence: Evidence, options: CardOptions, notes: string[], closing?: Closing): Card {
  const context = chainContextOf(evidence);
  const blockers = findBlockers(context, closing);
  const focus = chooseFocus(context, blockers, options);
  const { name, stages } = focus.chain;
  const broken = stages.findIndex(({ status }) => status !== "passed");
  const attempt = focus.attempt ?? stages[broken]?.attempt;
  const chainFile = typeof options.chain === "object" ? options.chain : undefined;
  const breakpoint = broken < 0 ? undefined : breakpointOf(focus, broken, context, blockers, chainFile);
  const session = context.transcript ?? evidence.sessions[0];
  const isEarlier = breakpoint && attempt && !context.sinceRequest.includes(attempt.event);
  const others = [...blockers.blocking, ...blockers.leftBehind].filter((other) => other !== attempt);
  return masked({
    version: 1,
    run_id: session?.id ?? baseName(session?.file ?? ""),
    surface: `${session?.format} ${session?.clientVersion ?? (session?.format === "jsonl" ? "log" : "")}`.trim(),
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
    attempts: orNone([...(attempt ? attemptsAt(attempt, context) : []), ...modelAttempts(context)]),
    other_failures: orNone(others.map((other) => otherFailure(other, context))),
    external_actions: [...externalActions(context, focus.job ?? []), ...(breakpoint?.effects ?? [])],
    repeats: orNone(repeats(context)),
    stop_reason: context.stopReason,
    timeline: timelineOf(context, options.idleSeconds),
    usage: usageOf(context),
    notes: orNone([
      ...notes,
      ...limitsOfLogs(evidence),
      ...(closing?.isDisputed && !breakpoint ? [DISPUTED] : []),
      ...(isEarlier ? ["This failure happened before the user's last request."] : []),
    ]),
  });
}
