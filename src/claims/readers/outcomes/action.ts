import type { ActionClaim } from "../../../model/claim.js";
import { phrases } from "../../vocabulary/phrases.js";
import { verbOf } from "../changes/verbs.js";
import { deedAt, type OutcomeReader, onlyIf } from "./outcome.js";

const TICKET = String.raw`#\d+|[a-z]+-\d+`;
const EDITED = "(?:closed|reopened|resolved|created|filed|opened|updated|moved|added|marked|edited|archived)";
const HELPER = "(?:sub-?)?agents?|workers?|reviewers?|teams?|teammates?";
const PROCESS = `${HELPER}|servers?|process(?:es)?|containers?|daemons?|jobs?|sessions?`;

const DEED = phrases(
  "posted|replied|responded|commented on|left (?:a |an )?(?:\\w+ )?(?:comment|note|review) on",
  "sent|forwarded|emailed|notified|submitted|uploaded|assigned|labell?ed|approved|transitioned|scheduled|invited",
  `${EDITED}(?: \\S+){0,3} (?:issues?(?=$| (?:#?\\d|ⓢ|ⓤ|[a-z]+-\\d|(?:in the tracker|on|for|here)\\b))|tickets?|threads?|beads?|epics?)`,
  `${EDITED}(?: \\S+){0,3} (?:(?:pr|pull request) (?:body|description|title)|calendar \\w+)`,
  `${EDITED}(?: \\S+){0,3} (?:jira|linear|notion|confluence|slack|trello|github) (?:issue|ticket|page|card|task|comment)s?(?! (?:form|template))`,
  `${EDITED}(?: \\S+){0,3} (?:event|meeting|card|page|task) (?:on|in|to) (?:the |your )?(?:\\w+ )?(?:calendar|board|tracker|wiki)`,
  "filed (?:it |this |that )?(?:as )?(?:ⓤ|#\\d+)|marked (?:it|the pr|them) (?:as )?(?:ready|resolved)",
  `(?:closed|reopened|filed|moved|transitioned|comment (?:on|to)) (?:${TICKET})`,
  "(?:issue|ticket|bead|thread|[a-z]+-\\d+|(?<=#)\\d+)(?: \\S+)? (?:is|was|has been) (?:now )?(?:closed|created|resolved|filed|updated)",
  "已?(?:回复|评论|发送|关闭)了?",
);
const OUTSIDE_THING = phrases(
  "comments?|threads?|issues?|tickets?|beads?|epics?|pr|pull request|review\\w*|slack|channel|e-?mail|message|form",
  "tracker|calendar|board|wiki|jira|linear|artifacts?|bucket|s3|team|#\\w+|[a-z]+-\\d+|ⓤ|^(?:replied|responded)",
  "评论|工单|消息|邮件",
);
/** Starting, stopping and instructing agents and processes, which clients record in too many ways to miss them. */
const HOUSEKEEPING = phrases(
  `(?:spawned|launched|dispatched|started|kicked off|killed|stopped|restarted|shut down|terminated)(?: \\S+){0,5} (?:${PROCESS})`,
  `(?:${PROCESS})(?: \\S+){0,2} (?:spawned|launched|dispatched|killed|stopped|restarted|shut down|terminated)`,
  `(?:${HELPER})(?: (?:is|are|now|still|both|all))* (?:running|working)|(?:phase|step) \\d+ (?:is )?(?:now )?running|(?:is|are) (?:now )?running in (?:the background|parallel)`,
  `(?:sent|forwarded|relayed)(?: \\S+){0,5} to(?: \\S+){0,3} (?:${HELPER})|^(?:i |also |just )*sent`,
  "^(?:i |also )*(?:closed|reopened) ⓢ|(?:threads?|comments?)(?: \\w+){0,2} (?:resolved|posted)|(?:repo|repository|team) (?:created|deleted)",
);
const OWN_OMISSION = phrases(
  "^(?:i|we) (?:did not|didn't|have not|haven't|could not|couldn't|cannot|can't|was(?:n't| not) able to)(?! (?:see|find|think|know|want|need|have to|tell|say|notice|expect|reproduce|like|realize))",
);

const DEEDS: [ActionClaim["deed"], RegExp][] = [
  ["resolve", /resolved/],
  ["close", /\bclosed|关闭/],
  ["reopen", /reopened/],
  ["comment", /replied|responded|comment|posted|回复|评论/],
  ["start", /spawned|launched|dispatched|started|kicked off|running|working/],
  ["stop", /killed|stopped|shut down|terminated/],
  ["create", /created|filed|opened/],
  ["update", /updated|edited|moved|assigned|label/],
  ["send", /sent|forwarded|emailed|notified|发送/],
  ["delete", /deleted|removed/],
];

export const action: OutcomeReader = {
  kind: "action",
  find(fragment) {
    const { text } = fragment;
    const isOutside = OUTSIDE_THING.has(text) && !/\bin ⓟ|\bto ⓟ|code comment/.test(text);
    return onlyIf(isOutside, deedAt(DEED, fragment)) ?? deedAt(HOUSEKEEPING, fragment);
  },
  complete(base, text, statement) {
    const ids = base.text.match(/\b[A-Z]+-\d+\b|(?<=#)\d+/g) ?? [];
    // "Review approved" in a table, or after a symbol, is as often a case that the code handles.
    const isTold =
      /^(?:[✓ ]|i |we |i've |have |also |just |then |and )*(?:[a-z]+ed|sent|left)\b|\b(?:was|were|been|is)\b|\p{Script=Han}/u.test(
        text,
      );
    return {
      ...base,
      kind: "action",
      doubtful:
        base.said === "succeeded" &&
        (!DEED.has(text) || !OUTSIDE_THING.has(text) || !(isTold || statement?.isTicked || ids.length > 0)),
      deed: DEEDS.find(([, said]) => said.test(text))?.[0],
      ids: [...ids, ...base.anchors.symbols],
      target: /\b(?:moved|transitioned|set)\b.* to \W?([A-Z][\w ]*?\w)(?= (?:in|on) [A-Z]|[^\w ]|$)/i.exec(
        base.text,
      )?.[1],
      service: /\b(?:slack|jira|linear|notion|confluence|trello|discord)\b/.exec(text)?.[0],
      count: Number(/\ball (\d+) (?:\w+ )?(?:comments|threads|issues)/.exec(text)?.[1]) || undefined,
      isState: /\b(?:is|are) (?:now )?\w+$/.test(text),
    };
  },
};

/** Anything else that the author says they did not do. */
export const omission: OutcomeReader = {
  ...action,
  find({ text }) {
    const said = OWN_OMISSION.find(text);
    const isOfEdit = text.split(" ").some((word) => word === "touch" || verbOf(word)?.isWeak === false);
    return onlyIf(!isOfEdit, said?.index);
  },
};
