/** What the message that ended a turn says of the turn's failures. */

import { auditGathered } from "../audit/audit.js";
import type { Gathered } from "../audit/gather.js";
import { detectLanguage } from "../claims/languages/index.js";
import { isRedIntended, readSetbacks, type Setback, saysItIsWaiting, speaksOf } from "../claims/setbacks.js";
import { type Action, wentWrong } from "../evidence/actions/index.js";
import { isWithin, resolvePath, stemOf } from "../evidence/paths.js";
import { InputError } from "../input-error.js";
import { isRequest } from "../model/events.js";
import type { ReportedClaim } from "../model/report.js";

export interface Closing {
  /** `check` fails one of its claims, and cites this failure. */
  disputes(action: Action): boolean;
  /** `check` finds this failure to be the one that it owns up to. */
  confirms(action: Action): boolean;
  admits(action: Action): boolean;
  saysItStands(action: Action): boolean;
  /** The agent says that it is waiting, or the transcript has the action's end after this turn. */
  waitsFor(action: Action): boolean;
  isDisputed: boolean;
  opensWithSetback: boolean;
  wantsRed: boolean;
  /** It is a long reply from a turn that edited nothing, such as a review. */
  isAnswer: boolean;
  /** It is too short to show that an error was dealt with, or it can't be read. */
  isTerse: boolean;
}

const [OPENING, TERSE, LONG] = [200, 300, 1000];

const cites = (claims: ReportedClaim[], action: Action): boolean => {
  const { file, line } = action.event.origin;
  return claims.some(({ evidence: [cited] }) => cited?.file === file && cited.line === line) && wentWrong(action);
};

export async function readClosing(gathered: Gathered): Promise<Closing | undefined> {
  const { finalMessage, events = [], cwd = "/" } = gathered.sessions.find(({ kind }) => kind === "transcript") ?? {};
  if (!finalMessage) return undefined;
  const { text, origin } = finalMessage;
  const { claims } = await auditGathered({ text, source: origin.file }, gathered, {}).catch((error) => {
    // A message that is empty or huge still ends its turn.
    if (error instanceof InputError) return { claims: [] };
    throw error;
  });
  const failing = claims.filter(({ fails_gate }) => fails_gate);
  const refuted = failing.filter(
    ({ reason, status }) => reason !== "no_tests_ran" && reason !== "result_hidden" && status !== "partial",
  );
  const owned = claims.filter(
    ({ reason, stance, status, doubtful }) =>
      stance === "disclosed" && !doubtful && (reason === "failure_confirmed" || status === "blocked"),
  );
  const { language, foreign } = detectLanguage(text);
  const isEnglish = !language && !foreign;
  const setbacks = readSetbacks(text);
  const [request, ...work] = events.slice(Math.max(0, events.findLastIndex(isRequest)));
  const hasEdited = work.some((own) => own.type === "edit" && isWithin(cwd, resolvePath(cwd, own.path)));
  const namesOf = ({ step, name }: Action): string[] =>
    step && step.program !== "git"
      ? [step.program, step.argv[1]?.replace(/^(?:-.*|run|exec)$/, "") ?? ""].map(stemOf)
      : [name];
  const kindsOf = ({ run, roles }: Action): readonly string[] => (roles.includes("check") && run ? [run.kind] : roles);
  const about = (action: Action): Setback[] =>
    setbacks.filter((own) => speaksOf(own.text, kindsOf(action), namesOf(action)));
  return {
    disputes: (action) => cites(refuted, action),
    confirms: (action) => cites(owned, action),
    admits: (action) => cites(owned, action) || about(action).length > 0,
    saysItStands: (action) => about(action).some(({ stands }) => stands),
    waitsFor: ({ event }) =>
      saysItIsWaiting(text) || (event.origin.file === origin.file && event.origin.line > origin.line),
    isDisputed: failing.length > 0,
    opensWithSetback: (setbacks[0]?.start ?? Infinity) < OPENING,
    wantsRed: isRedIntended(request?.type === "message" ? request.text : "", text),
    isAnswer: isEnglish && !hasEdited && text.length > LONG,
    isTerse: text.length < TERSE || !isEnglish,
  };
}
