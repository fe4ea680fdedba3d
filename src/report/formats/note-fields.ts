import type { FieldsOf } from "./template.js";

// A user's template depends on these names. Every string is Markdown that is safe to post.

export interface NoteClaim {
  number: number;
  own_next_step: string;
  assertion: string;
  reworded: string;
  kind: string;
  scope: string;
  status: string;
  reason: string;
  explanation: string;
  evidence: string;
  does_not_show: string;
  next_step: string;
}

export interface NoteCheck {
  command: string;
  directory: string;
  result: string;
  freshness: string;
  place: string;
}

export interface NoteView {
  headline: string;
  in_short: string;
  outcome: string;
  level: string;
  required_checks: string;
  would_decide: string;
  verbose: boolean;
  base: string;
  base_chosen_as: string;
  head: string;
  branch: string;
  uncommitted: string;
  uncommitted_block: string;
  claims: NoteClaim[];
  numbered_claims: NoteClaim[];
  request: { text: string; status: string; mark: string }[];
  request_dropped: boolean;
  open_items: string[];
  not_checked: string[];
  more_not_checked: string;
  nothing_incomplete: boolean;
  other_failing_checks: NoteCheck[];
  limits_in_short: string;
  stopped_at: string;
  advice: string;
  stages_in_short: string;
  completed: NoteClaim[];
  incomplete: NoteClaim[];
  unknowns: NoteClaim[];
  prose: NoteClaim[];
  prose_count: string;
  nothing_unknown: boolean;
  unrun_checks: NoteClaim[];
  checks: NoteCheck[];
  failing_checks: NoteCheck[];
  findings: { code: string; severity: string; message: string; evidence: string }[];
  limits: string[];
  notes: string[];
  changes: { path: string; status: string }[];
  external_actions: { detail: string; evidence: string; place: string }[];
  evidence_paths: { path: string; description: string }[];
  stages: { stage: string; status: string; observation: string }[];
  breakpoint: string;
  next_check: {
    description: string;
    command_block: string;
    directory: string;
    grade: string;
    is_safe: string;
    stop_condition: string;
  } | null;
}

const claim: FieldsOf<NoteClaim> = {
  number: true,
  own_next_step: true,
  assertion: true,
  reworded: true,
  kind: true,
  scope: true,
  status: true,
  reason: true,
  explanation: true,
  evidence: true,
  does_not_show: true,
  next_step: true,
};

const check: FieldsOf<NoteCheck> = { command: true, directory: true, result: true, freshness: true, place: true };

export const NOTE_FIELDS: FieldsOf<NoteView> = {
  headline: true,
  in_short: true,
  outcome: true,
  level: true,
  required_checks: true,
  would_decide: true,
  verbose: true,
  base: true,
  base_chosen_as: true,
  head: true,
  branch: true,
  uncommitted: true,
  uncommitted_block: true,
  claims: [claim],
  numbered_claims: [claim],
  request: [{ text: true, status: true, mark: true }],
  request_dropped: true,
  open_items: true,
  not_checked: true,
  more_not_checked: true,
  nothing_incomplete: true,
  other_failing_checks: [check],
  limits_in_short: true,
  stopped_at: true,
  advice: true,
  stages_in_short: true,
  completed: [claim],
  incomplete: [claim],
  unknowns: [claim],
  prose: [claim],
  prose_count: true,
  nothing_unknown: true,
  unrun_checks: [claim],
  checks: [check],
  failing_checks: [check],
  findings: [{ code: true, severity: true, message: true, evidence: true }],
  limits: true,
  notes: true,
  changes: [{ path: true, status: true }],
  external_actions: [{ detail: true, evidence: true, place: true }],
  evidence_paths: [{ path: true, description: true }],
  stages: [{ stage: true, status: true, observation: true }],
  breakpoint: true,
  next_check: {
    description: true,
    command_block: true,
    directory: true,
    grade: true,
    is_safe: true,
    stop_condition: true,
  },
};
