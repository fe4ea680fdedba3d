import type { CommandClaim } from "../../../model/claim.js";
import type { Statement } from "../../statement.js";
import type { Fragment } from "../../text/sentences.js";
import { phrases } from "../../vocabulary/phrases.js";
import { FAILURE, NOT_RUN } from "../../vocabulary/results.js";
import { reportsChange } from "../changes.js";
import { countsIn, deedAt, isRunnable, type OutcomeReader, onlyIf } from "./outcome.js";

const DEED = phrases(
  "(?<!\\b(?:from|no|having|user's|wasn't) )(?:re-?)?installed(?! nothing)|regenerated|seeded(?= (?:the |a )?(?:\\w+ )?(?:database|db)|$)|(?<=^migration )applies",
  "(?:ran|applied|executed)(?: \\S+){0,3} (?:migrations?|script|seeds?|seeder|generator|codegen|backfill)",
  "(?:migrations?|script|seed|backfill|install(?:ation)?)(?: \\S+){0,3} (?:ran|applied|completed|succeeded|finished|went through)",
  "已安装|已.{0,24}(?:执行|应用|运行)了?.{0,6}迁移|(?:迁移.{0,24}已|已.{0,4}迁移).{0,12}(?:应用|执行|跑完|生效)",
  "^(?:applied|ran) (?:it|them) (?:with|via|using|through) \\S+",
);
const COMPLETED = phrases(
  "ran|validates?|executed|completed?|completes|finished|succeed(?:s|ed)|success\\w*|applied",
  "exit(?:s|ed)?(?: with)?(?: code)? 0|pass(?:es|ed)|clean(?:ly)?|ok|✓|done",
  "成功|完成|运行了|执行了",
);
const SCRIPT_RAN =
  /^(?:the )?ⓟ (?:script )?(?:ran|completed|finished|succeeded|exit)|^(?:i |we )?(?:re-?)?(?:ran|executed) ⓟ/;
const RAN_COMMAND =
  /\b(?:ran|executed|(?:verified|tested|validated|installed|applied|(?:re)?generated)\b.* (?:with|via|using|by running)) ⓒ/;
const RAN_SYMBOL = /^(?:i |we |then |also |and )*(?:re-?)?ran (?=ⓢ)/;

const PURPOSES: [CommandClaim["purpose"], RegExp][] = [
  ["install", /install|安装/],
  ["migrate", /migrat|迁移|^applied (?:it|them)\b/],
  ["generate", /generat|codegen/],
  ["seed", /seed/],
  ["backfill", /backfill/],
];

/** After "ran", a code span of several words is a command, whether or not its program is known. */
function ranUnknownCommand({ text, phrase }: Fragment): boolean {
  const lead = RAN_SYMBOL.exec(text)?.[0];
  return lead !== undefined && /^[a-z][\w-]*(?: [\w:./=-]+)+$/.test(phrase.anchorAt(lead.length)?.text ?? "");
}

/** A command alone, with a tick or in a list of what was checked. */
function isListedAsRun(fragment: Fragment, statement: Statement): boolean {
  const { context, fragments, reading } = statement;
  // Several names in one parenthesis say what the sentence is about, and not what was run.
  const isExample = fragment.inParentheses && fragments.some((other) => other.inParentheses && other.joint === "list");
  if (isExample || !/^[✓ ]*ⓒ$/.test(fragment.text)) return false;
  const isUnderChecks = context.section === "checks" && (context.reports || context.said !== "succeeded");
  // In "`tool --quiet` | Prints nothing" the second cell says what the command is for.
  const isExplained =
    statement.passage.role === "row" &&
    !fragments.some(({ text }) => COMPLETED.has(text) || FAILURE.has(text) || NOT_RUN.has(text));
  return statement.isTicked || (isUnderChecks && statement.isEntry && !isExplained && !reading.foreign);
}

function findNamed(fragment: Fragment, statement: Statement): number | undefined {
  const omitted = reportsChange(fragment) ? undefined : NOT_RUN.find(fragment.text);
  if (omitted) return omitted.index;
  if (RAN_COMMAND.test(fragment.text)) return 0;
  if (!isRunnable(fragment)) return undefined;
  const whole = statement.withDetails(fragment).map((part) => part.text);
  const after = whole.join(" | ").split("ⓒ")[1] ?? "";
  const result = COMPLETED.find(after) ?? FAILURE.find(after);
  return onlyIf(isListedAsRun(fragment, statement) || (result && result.index <= 8), 0);
}

/** The words say that it was run in this work, and do not only describe it or suggest it. */
function isReported(text: string, { context, isTicked }: Statement): boolean {
  if (/^(?:ⓢ|ⓒ|it|ci|the (?:job|workflow|hook)) (?:\w+ )?(?:ran|executed) ⓒ/.test(text)) return false;
  const isUnderReport = context.statesResult === true || /verif|validat|\b(?:ran|run|tested)\b/.test(context.label);
  return isTicked || isUnderReport || /\b(?:[a-z]+ed|ran|reran|ok|clean)\b|\p{Script=Han}/u.test(text);
}

export const command: OutcomeReader = {
  kind: "command",
  find(fragment, statement) {
    const { text } = fragment;
    if (/^(?:it|they|which)(?: is| are|'s| was)?(?:n't| not) installed/.test(text)) return undefined;
    if (ranUnknownCommand(fragment) || SCRIPT_RAN.test(text)) return 0;
    if (text.includes("ⓒ")) return findNamed(fragment, statement);
    const isOfFile = /^(?:regenerated|ⓟ)/.test(text) && statement.sentence.text.includes("ⓟ");
    return onlyIf(!isOfFile, deedAt(DEED, fragment));
  },
  complete(base, text, statement) {
    const { anchors } = base;
    if (anchors.commands.length === 0 && RAN_SYMBOL.test(text)) anchors.commands.push(...anchors.symbols.splice(0, 1));
    const purpose = PURPOSES.find(([, said]) => said.test(text))?.[0];
    const script = purpose && !SCRIPT_RAN.test(text) ? undefined : anchors.paths[0]?.path;
    return {
      ...base,
      kind: "command",
      doubtful: base.said === "succeeded" && statement !== undefined && !isReported(text, statement),
      purpose,
      stated: [
        ...(purpose === "install" && anchors.commands.length === 0 ? anchors.symbols.slice(0, 1) : []),
        ...countsIn(statement?.sentence.text ?? text),
      ],
      isDryRun: /dry|preview|rehears|--(?:help|plan|pretend|create-only)/i.test(base.sentence),
      name: anchors.commands[0] ?? script,
      ids: [...anchors.symbols, ...(text.match(/\b\d{4,}\b/g) ?? [])],
    };
  },
};
