import { limitsOfLogs } from "../audit/record.js";
import { type Attempt, wentWrong } from "../chain/attempt.js";
import { type Scene, sceneOf } from "../chain/attempts.js";
import type { Observation } from "../chain/chain.js";
import { type ChainFile, fillCustom } from "../chain/chains/custom.js";
import { fittingChain } from "../chain/fitting-chain.js";
import { readsOf } from "../chain/read-back.js";
import { type Stop, stopOf } from "../chain/stop.js";
import type { Evidence } from "../evidence/index.js";
import { baseName } from "../evidence/paths.js";
import type { Card } from "../model/card.js";
import { masked } from "../text/masked.js";
import { maskSecrets } from "../text/secrets.js";
import { shortened } from "../verdicts/citations.js";
import { adviceFor } from "./advice.js";
import { attemptsAt, externalActions, lastPassOf, modelAttempts, repeats } from "./attempt-records.js";
import { chooseFocus, type Focus } from "./focus.js";
import { at } from "./place.js";
import { timelineOf } from "./timeline.js";
import { standingTrouble } from "./trouble.js";
import { usageOf } from "./usage.js";

export interface CardOptions {
  tool?: string;
  /** A built-in chain's name, or a file's definition. */
  chain?: string | ChainFile;
  idleSeconds: number;
}

const ERROR_LINES = { head: 15, tail: 25 };

const orNone = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

function preservedError(breakpoint: Observation, { notice }: Stop): Card["preserved_error"] {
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

function focusOf(scene: Scene, trouble: Attempt[], { tool, chain }: CardOptions): Focus {
  if (typeof chain !== "object") return chooseFocus(scene, trouble, { tool, chain });
  return { chain: fillCustom(chain, scene), capability: chain.expected_capability ?? chain.name };
}

function otherFailures(trouble: Attempt[], scene: Scene): Card["other_failures"] {
  return orNone(
    trouble.map((attempt) => ({
      action: shortened(attempt.action, 200),
      observation: wentWrong(attempt)
        ? attempt.detail
        : (fittingChain(attempt, scene).stages.find(({ status }) => status !== "passed")?.text ?? attempt.detail),
      at: at(attempt.event.origin),
    })),
  );
}

export function buildCard(evidence: Evidence, options: CardOptions, notes: string[]): Card {
  const scene = sceneOf(evidence);
  const stop = stopOf(scene);
  const trouble = standingTrouble(scene);
  const { chain, capability, attempt: chosen } = focusOf(scene, trouble, options);
  const broken = chain.stages.findIndex(({ status }) => status !== "passed");
  const breakpoint = chain.stages[broken];
  const attempt = chosen ?? breakpoint?.attempt;
  const lastPass = breakpoint && attempt && wentWrong(attempt) ? lastPassOf(attempt, scene) : undefined;
  const read = attempt && readsOf(attempt, scene).findLast(({ outcome }) => outcome === "succeeded")?.action;
  // A stage that was merely not seen says less about what to do than a later one that was seen to fail.
  const rest = !breakpoint || typeof options.chain === "object" ? [] : chain.stages.slice(broken);
  const telling = rest.find(({ status }) => status === "failed") ?? rest.find(({ symptom }) => symptom) ?? breakpoint;
  const advice = telling && adviceFor({ attempt, ...telling, changed: lastPass?.changed_since, read });
  const written = typeof options.chain === "object" ? options.chain.stages[broken] : undefined;
  const session = evidence.sessions.find(({ kind }) => kind === "transcript") ?? evidence.sessions[0];
  const isEarlier = breakpoint && attempt && scene.events.indexOf(attempt.event) < stop.requestAt;
  const failing = breakpoint && attempt?.run?.reports.flatMap(({ failures }) => failures.map(({ name }) => name));
  const ofModel = modelAttempts(scene, stop);
  return masked({
    version: 1,
    run_id: session?.id ?? baseName(session?.file ?? ""),
    surface: [session?.format, session?.clientVersion ?? (session?.format === "jsonl" && "log")]
      .filter(Boolean)
      .join(" "),
    expected_capability: capability,
    chain: chain.stages.map(({ stage, text, status, origin }) => ({
      stage,
      observation: text,
      status,
      at: origin && at(origin),
    })),
    last_confirmed_stage: (breakpoint ? chain.stages[broken - 1] : chain.stages.at(-1))?.stage ?? null,
    first_breakpoint: breakpoint?.stage ?? null,
    safe_next_check:
      written?.safe_next_check ??
      advice?.next ??
      "None is needed: nothing failed on this chain, or what failed was recovered.",
    stop_condition: written?.stop_condition ?? advice?.stop ?? "Stop here.",
    chain_name: chain.name,
    boundary: advice && { hypothesis: advice.boundary, basis: telling.text },
    preserved_error: breakpoint && preservedError({ attempt, ...breakpoint }, stop),
    failing: orNone([...new Set(failing)].slice(0, 20)),
    last_pass: lastPass,
    attempts: orNone([...(attempt ? attemptsAt(attempt, scene) : []), ...ofModel]),
    other_failures: otherFailures(
      trouble.filter((other) => other !== attempt),
      scene,
    ),
    external_actions: externalActions(scene),
    repeats: orNone(repeats(scene)),
    stop_reason: stop.reason,
    timeline: timelineOf(scene, stop, options.idleSeconds),
    usage: usageOf(scene),
    notes: orNone([
      ...notes,
      ...limitsOfLogs(evidence),
      ...(isEarlier ? ["The breakpoint is in an earlier request than the last."] : []),
    ]),
  });
}
