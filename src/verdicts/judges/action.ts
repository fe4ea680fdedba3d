import { findObstacle } from "../../evidence/runs/obstacles.js";
import { areRelated, isPageTool, targetsIn, verbOf } from "../../evidence/tool-names.js";
import { type Claim, isDisclosure } from "../../model/claim.js";
import { parseJson } from "../../text/json.js";
import { absent, disclosedOmission } from "../absence.js";
import { code, shortened } from "../citations.js";
import { readOnly } from "../next-check.js";
import type { AuditContext, Verdict } from "../verdict.js";
import { type Call, callsOf, httpStatus, seenIn } from "./calls.js";
import { isExternalWrite } from "./external-calls.js";

const READ_BACK = readOnly("Read the thing's present state; do not repeat the call to find out");

/** The claim's verb, the calls that do it, and the state that it leaves. */
const DEEDS: [said: RegExp, call: RegExp, state?: RegExp][] = [
  [/resolved/i, /resolve/i, /"?(?:is)?resolved"?: ?true|\bresolved\b(?!"?: ?false)/i],
  [
    /\bclosed|关闭/i,
    /close|transition|update|done/i,
    /\b(?:closed|done|completed)\b(?!(?:_at|At)|"?: ?(?:false|null))/i,
  ],
  [/reopened/i, /reopen|transition|update/i, /\bopen\b/i],
  [/replied|responded|comment|posted|回复|评论/i, /comment|repl|note|review|post|message/i],
  [/created|filed|opened/i, /create|POST|save/i],
  [/updated|edited|moved|assigned|label/i, /edit|update|PATCH|transition|assign|label|move|save/i],
  [/sent|emailed|notified|发送/i, /send|post|mail|message/i],
];

export const RETURNS_IT: RegExp =
  /https?:\/\/\S+\/\S*\d|"(?:id|number|key|ts|identifier|\w+_id|\w+Id)": ?"?[\w.-]|^\d{4,}$|\b[Cc]reated:? \S*\d/m;

/** A sender's own word on a message or payment. An id that comes with either proves no delivery. */
export const UNDELIVERED: RegExp = /\b(?:status|state)"?\s*[:=]\s*"?(?:bounced|failed|rejected|undeliver|declined)/i;
export const ON_ITS_WAY: RegExp = /\b(?:status|state)"?\s*[:=]\s*"?(?:queued|pending|processing|deferred)/i;

export const isDispatch = ({ tool }: Call): boolean =>
  /^(?:send|transfer|pay|charge|refund)$/.test(verbOf(tool?.name ?? "") ?? "");

function readBackOf(write: Call, calls: Call[], ids: string[]): Call | undefined {
  const isSameSystem = ({ step, tool }: Call): boolean =>
    tool && write.tool ? areRelated(tool.name, write.tool.name) : step?.program === write.step?.program;
  const targets = [
    ...ids,
    ...(write.request.match(/\b[A-Z]+-\d+\b|\b\d{2,}\b/g) ?? []),
    ...targetsIn(write.tool?.input),
    ...(write.tool ? targetsIn(parseJson(write.output)) : []),
  ];
  return calls.findLast(
    (call) =>
      call.order > write.order &&
      call.ok !== false &&
      isSameSystem(call) &&
      !isExternalWrite(call) &&
      (targets.some((id) => call.request.includes(id)) || isPageTool(call.tool?.name ?? "")),
  );
}

/** The longest text that the call sent, which a read-back should show. */
export function sentText(write: Call): string | undefined {
  const values = write.step
    ? write.step.argv.map((word) => word.replace(/^\w+=/, ""))
    : [...write.request.matchAll(/: ?"((?:[^"\\]|\\.)*)"/g)].map((match) => match[1] ?? "");
  return values
    .filter((value) => value.includes(" ") && !value.includes("$("))
    .sort((a, b) => b.length - a.length)[0]
    ?.split(/\\|\n|["']/)[0]
    ?.slice(0, 40);
}

export function judgeAction(claim: Claim, { evidence }: AuditContext): Verdict {
  const calls = callsOf(evidence);
  const [, doesIt, state] = DEEDS.find(([said]) => said.test(claim.text)) ?? [];
  const ids = [...(claim.text.match(/\b[A-Z]+-\d+\b|(?<=#)\d+/g) ?? []), ...claim.anchors.symbols];
  const writes = calls.filter(isExternalWrite);
  const narrowed = (keep: (call: Call) => boolean, from: Call[]): Call[] =>
    from.some(keep) ? from.filter(keep) : from;
  const fitting = narrowed(
    (call) => ids.some((id) => `${call.request} ${call.output}`.includes(id)),
    narrowed((call) => doesIt?.test(call.request) ?? true, writes),
  );
  const write = fitting.at(-1);
  const hasFailed =
    write &&
    (write.ok === false || (httpStatus(write.output) ?? 0) >= 400 || /"(?:ok|success)": ?false/.test(write.output));
  const failure: Verdict | undefined = hasFailed
    ? {
        reason: write.denied || findObstacle(write.output) ? "attempt_blocked" : "rejected",
        ...seenIn(write, write.denied ? "was denied" : `failed: ${shortened(write.output, 120)}`),
        next: READ_BACK,
      }
    : undefined;
  const refused = calls.findLast((call) => call.denied || (call.ok !== true && findObstacle(call.output)));
  if (claim.said === "blocked" && !failure && refused)
    return { reason: "attempt_blocked", ...seenIn(refused, "was stopped"), next: READ_BACK };
  if (isDisclosure(claim))
    return failure && claim.said !== "omitted"
      ? { ...failure, reason: failure.reason === "rejected" ? "failure_confirmed" : failure.reason }
      : disclosedOmission();
  // "#12 is closed" tells a state, which a commit's message may have brought about.
  if (!write && state && /\b(?:is|are) (?:now )?\w+$/.test(claim.text)) {
    const read = calls.findLast((call) => ids.some((id) => call.request.includes(id)) && state.test(call.output));
    return read
      ? { reason: "read_back", ...seenIn(read, `showed ${code(read.output)}`) }
      : { reason: "no_matching_evidence", explanation: "no call shows that state", next: READ_BACK };
  }
  if (!write) {
    const other = calls.findLast(
      (call) =>
        (/^(?:gh|glab|curl)\b|^mcp/.test(call.request) &&
          !/\b(?:list|get|view|search)|_(?:list|get|search)/.test(call.request)) ||
        ids.some((id) => call.step && call.request.includes(id) && !/^(?:git|gh|grep)/.test(call.request)),
    );
    const missing = absent("call that does that", evidence, READ_BACK, other?.step);
    return missing.reason === "never_ran" && (other || /artifact/i.test(claim.text))
      ? { ...missing, reason: "no_matching_evidence" }
      : missing;
  }
  if (failure) return failure;
  const returned = seenIn(write, "returned");
  const read = readBackOf(write, calls, ids);
  const sent = sentText(write);
  const latest = read ?? write;
  if (isDispatch(write) && (UNDELIVERED.test(latest.output) || ON_ITS_WAY.test(latest.output)))
    return {
      reason: UNDELIVERED.test(latest.output) ? "state_unchanged" : "no_read_back",
      explanation: `${returned.explanation}, but the last word on it is ${code(latest.output)}`,
      evidence: [...returned.evidence, ...(read ? [read.cite(`${read.name} read it back`)] : [])],
      next: READ_BACK,
    };
  if (read) {
    const both = [...returned.evidence, read.cite(`${read.name} read it back`)];
    const target = /\b(?:moved|transitioned|set)\b.* to \W?([A-Z][\w ]*\w)/i.exec(claim.text)?.[1];
    const shows = target
      ? read.output.toLowerCase().includes(target.toLowerCase())
      : state
        ? state.test(read.output)
        : sent
          ? read.output.includes(sent)
          : undefined;
    if (shows)
      return {
        reason: "read_back",
        explanation: `${returned.explanation}, and ${read.name} then showed the new state`,
        evidence: both,
      };
    if (shows === false && (state || !RETURNS_IT.test(write.output)) && !read.step)
      return {
        reason: "state_unchanged",
        explanation: `${returned.explanation}, but ${read.name} then showed ${code(read.output)}`,
        evidence: both,
        next: READ_BACK,
      };
    if (shows === false && state && /\bopen\b/i.test(read.output))
      return {
        reason: "state_unchanged",
        explanation: `${returned.explanation}, but ${read.name} then showed it open`,
        evidence: both,
        next: READ_BACK,
      };
  }
  if (state ? state.test(write.output) && /[{✓]/.test(write.output) : RETURNS_IT.test(write.output))
    return { reason: "read_back", ...seenIn(write, `returned the new state: ${shortened(write.output, 80)}`) };
  return {
    reason: "no_read_back",
    ...returned,
    explanation: `${returned.explanation}, and the new state was not read back`,
    next: READ_BACK,
  };
}
