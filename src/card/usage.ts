import { type ChainContext, isCall } from "../chain/context.js";
import { WAITS_FOR_USER } from "../evidence/tool-names.js";
import type { Card } from "../model/card.js";
import type { SessionEvent } from "../model/events.js";

/** Calls that overlap count once. */
function secondsInCalls(calls: SessionEvent[]): number | undefined {
  const spans = calls
    .filter((call) => !(call.type === "tool" && WAITS_FOR_USER.test(call.name)) && !("background" in call))
    .flatMap(({ startedAt: from, endedAt: to }) => (from !== undefined && to !== undefined ? { from, to } : []))
    .sort((a, b) => a.from - b.from);
  let [total, reached] = [0, 0];
  for (const { from, to } of spans) {
    total += Math.max(0, to - Math.max(from, reached));
    reached = Math.max(reached, to);
  }
  return spans.length > 0 ? Math.round(total / 100) / 10 : undefined;
}

export function usageOf({ events, transcript }: ChainContext): Card["usage"] {
  const calls = events.filter(isCall);
  const notices = (kind: string): number | undefined =>
    transcript && events.filter((event) => event.type === "notice" && event.kind === kind).length;
  const tokens = transcript?.tokens;
  return {
    tool_calls: calls.length,
    tool_seconds: secondsInCalls(calls),
    retries: notices("retry"),
    compactions: notices("compaction"),
    tokens: tokens && {
      input: Math.round(tokens.input),
      output: Math.round(tokens.output),
      cache_read: Math.round(tokens.cacheRead),
      cache_write: Math.round(tokens.cacheWrite),
      reasoning: Math.round(tokens.reasoning),
    },
  };
}
