import type { FindingEntry } from "./findings.js";

export const PARTS = ["completed", "incomplete", "unknowns", "risks", "evidence", "next_check"] as const;
export type Part = (typeof PARTS)[number];

export const SECTIONS: Record<Part, { heading: string; says: string }> = {
  completed: { heading: "Done", says: "what is done" },
  incomplete: { heading: "Not done", says: "what is not done" },
  unknowns: { heading: "Unknowns", says: "what is still unknown" },
  risks: { heading: "Risks", says: "what the risks are" },
  evidence: { heading: "Evidence", says: "which logs or files show the work" },
  next_check: { heading: "Next step", says: "what to do next" },
};

const findings = {
  section_missing: {
    severity: "error",
    meaning:
      "A handoff note does not cover one of these: what is done, what is not, what is unknown, the risks, the logs or files that show the work, and what to do next.",
    settle: 'Add a heading for it, such as "Risks". Write "None" if there is nothing to list.',
  },
  evidence_missing: {
    severity: "error",
    meaning: "An evidence file that a handoff note names is absent or empty.",
    settle: "Correct the path, commit the file, or give it with --artifact.",
  },
  evidence_not_read: {
    severity: "warning",
    meaning: "An evidence file that a handoff note names is outside the repository, kept elsewhere, or unreadable.",
    settle: "Give it with --log or --artifact.",
  },
  evidence_changed: {
    severity: "error",
    meaning: "An artifact no longer has the SHA-256 that a delivery note records.",
    settle: "Audit the work again, and write a new note.",
  },
  row_overclaims: {
    severity: "error",
    meaning: "A row of a handoff note's claim table claims more than its evidence shows.",
    settle: "Make the claim narrower, lower its status, or run the check that would show it.",
  },
  row_unobserved: {
    severity: "error",
    meaning: "A row of a handoff note's claim table is marked verified or partial, but gives no evidence.",
    settle: "Write down what was run and seen, or mark the row unverified.",
  },
  work_unchecked: {
    severity: "warning",
    meaning:
      "A handoff note lists work as completed, and no available evidence confirms it. The review is inconclusive.",
    settle: "Check it yourself, or ask the author for the log or file that shows it.",
  },
  next_step_missing: {
    severity: "warning",
    meaning: "A handoff note's next step names a file or package script that the repository does not have.",
    settle: "Ask the author for the right file or script, or whether it was left uncommitted.",
  },
  claim_stale: {
    severity: "error",
    meaning: "A file that a handoff note's claim depends on has changed since the state that the note describes.",
    settle: "Check the claim again on the current code.",
  },
  citation_moved: {
    severity: "error",
    meaning: "A line that a handoff note cites has moved, changed or gone. In prose docs it is a warning.",
    settle: "Update the line number.",
  },
  code_changed: {
    severity: "warning",
    meaning: "Code has changed since the state that a handoff note describes, though no claim depends on it.",
    settle: "Read the change.",
  },
  commit_missing: {
    severity: "error",
    meaning:
      "The repository does not have the commit that a handoff note describes. In a shallow clone it is a warning.",
    settle: "Fetch the commit, or ask the author to push it.",
  },
  state_unknown: {
    severity: "warning",
    meaning: "A handoff note names no commit, or leaves work uncommitted, so it is not known which edits came later.",
    settle: "Name the commit that holds the work, or write the note with `claim-audit --format markdown`.",
  },
  practice_note: {
    severity: "error",
    meaning: "A delivery note was made with --practice, and is never evidence.",
    settle: "Audit the real work, and write a new note.",
  },
  card_inconsistent: {
    severity: "error",
    meaning: "A breakpoint card in a handoff note is malformed, or its conclusion does not follow from its stages.",
    settle: "Correct it, or make it again with `claim-audit card`.",
  },
} satisfies Record<string, FindingEntry>;

export type HandoffFindingCode = keyof typeof findings;
export const HANDOFF_FINDINGS: Record<HandoffFindingCode, FindingEntry> = findings;
