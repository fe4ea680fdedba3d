import { type Terms, terms } from "../text/words.js";

export const CHANGES_LABEL: Terms = terms(`change/changes/changelog/modification/modifications/edit/edits/file/files,
  implementation/fix/fixes/solution/completed/deliverable/deliverables/summary/updates/new/done, ^ cleanup/cleanups/refactoring $, what i/we have? did/done,
  what is/was/has been? done/accomplished/new, what shipped`);
export const FILES_LABEL: Terms = terms(
  "change/changes/changed/modified/modifications/updated/edited/touched/created/added/deleted/removed/patched, new file/files",
);
export const NEW_FILES_LABEL: Terms = terms(
  "new file/files, file/files created/added, created/added file/files, ^ created $",
);
export const EDITED_LABEL: Terms = terms("modified/updated/changed/edited/changes");
export const DELETED_LABEL: Terms = terms(
  "delete/deletes/deleted/deleting/remove/removes/removed/removing/drop/drops/dropped",
);

const checks = "test/tests/check/checks/gate/gates/qa/ci/evidence";
export const CHECKS_LABEL: Terms =
  terms(`verification/verifications/validation/validations/validated/checklist/re-verified,
  ^ verified after/before/on/in/against/under/here, verified $/with/by/via/using/locally/and/the/all, ^ tested/testing/ran/checked/passed/passing/status/coverage $,
  ^ ran/tested/checked/passed/passing/testing, how *? *? *? tested, result/results $,
  ^ *? ${checks} run/ran/done/performed/executed/result/results/status/plan/pass/passed/passing/passes? $,
  command/commands/check/checks/test/tests that? i/we? run/ran/executed, i/we also? ran/reran/checked/tested,
  all/these/following/everything *? *? pass/passed/passes/passing/green/clean`);
/** However a lead-in begins, this ending makes it one for checks: "I added tests and verified them with:". */
export const INTRODUCES_CHECKS: Terms =
  terms(`verified/validated/tested/checked/confirmed *? *? *? *? with/via/by/using running? $,
  and/i/we/then/also ran/reran/re-ran/verified/validated *ly? $, pass/passed/passes/passing/green *ly/now/with/via? $,
  ran/reran *? *? *? *? tests/checks/commands/suites/following *ly? $, pass/passed/passes *? with $`);
export const RAN_THESE: Terms = terms("i/we? also? ran/reran these/them/this/the *? to verify/check/confirm");
/** A lead-in that reports what was done is no plan, wherever it stands. */
export const TELLS_OF_RUN: Terms = terms(
  "i/we? have? also? ran/reran/verified/validated/tested/committed/pushed, *? *? * passed",
);
export const CHECKS_HEADER: Terms = terms(
  "check/checks/command/commands/result/results/suite/suites/test/tests/gate/gates/outcome/passed/metric",
);
/** The label itself says that what is listed was run, or passed. */
export const STATES_RESULT: Terms = terms(
  "pass/passed/passes/passing/green/clean/ran/reran/run $, passed/verified/validated *? with/via",
);
export const OMITTED_LABEL: Terms = terms(`^ *? *? not yet? run/ran/tested/verified/checked/executed *? *? $,
  ^ *? *? untested/unverified/skipped *? *? $, ^ *? *? did/could/have not run/test/verify/check/tested/verified/checked *? *? $`);
export const FAILURES_LABEL: Terms = terms(
  "still/remaining/known/current fails/failing/failure/failures, ^ failing/failed/failures test/tests/check/checks? $",
);
export const COMMITS_LABEL: Terms =
  terms(`^ *? *? commit/commits/committed created/made/pushed/history/as/added/highlights/#? $,
  committed and pushed $,
  pushed/made/created/added/has/have/landed/into/in/as # *? commits, ^ # *? commits, ^ *? commits on/ahead/pushed/in/are,
  ^ i? pushed to? *? *? $`);
/** "Before commit" and "On commit" name a moment, and head no list of commits. */
export const AT_COMMIT: Terms = terms("before/after/on/per/when/user/each *? commit/commits $");
export const UNCHANGED_LABEL: Terms = terms(
  "not changed/touched/modified, unchanged/untouched, left/kept alone/as-is, left/kept as is, did not change/touch",
);

const todo = `follow-up/follow-ups/followup/followups item/items/work/task/tasks? $, follow up/ups $, todo/todos/to-do/to-dos $,
  to do $, ^ remaining/outstanding, remaining/open/outstanding/pending work/task/tasks/item/items/step/steps, what is left,
  still to do, still need/needs/needed/open/pending, left to do, not yet? done/included/implemented/addressed, deferred`;
/** Work that is listed as not done. */
export const TODO_LABEL: Terms = terms(todo, "next up? $, next step/steps, what is next");

/** Plans, advice, usage and history. */
export const ASIDE_LABEL: Terms = terms(
  todo,
  `next up? $, next step/steps, what is next, ^ future, future work/improvements/enhancements/considerations, out of scope,
  suggested/suggestion/suggestions/ideas/proposed/proposal/instructions, ^ optional, ^ rollback, roll back,
  ^ *? recommend/recommended/recommendation/recommendations, options $, plan $, usage, example/examples $`,
  `how to, to test/verify/run/use/try/reproduce/deploy/apply/check/confirm/install/release/publish/merge, try it,
  getting started, steps to, ^ run/use $, please/then run/use, run/use this/these/it/with $, run/use the following,
  you can/should/need/could/may/must/will, if you, use this, or directly, the command is, for the? reviewer/reviewers,
  manual steps, manual/manually verification needed, before merge/merging/release/releasing/deploy/deploying/you`,
  `root cause, ^ the? problem/problems/issue/issues/bug/bugs/cause/causes $, ^ background/context/before/goal/goals $,
  ^ motivation/why/question/questions/requirements, what was wrong/happening, ^ expected/expectation result/results/outcome/output? $,
  prediction/predictions $, definition of done, done/complete/finished when $, i/we will/would/could`,
);
/** Labels that only look like those: "Memory usage", "Test plan". */
export const NOT_ASIDE: Terms =
  terms(`memory/cpu/disk/token/api usage, test plan, what i could check/verify/confirm/test, new/added/updated/config/configuration/cli options,
  new/added/updated example/examples, recommendation engine/service/model/system`);
/** What follows tells how something works, or reviews it, so that its checks and merges are not this work's. */
export const EXPLAINS_LABEL: Terms =
  terms(`how *? *? *? works/work, what *? *? *? does/happens/do, flow/workflow/sequence/lifecycle $,
  findings/finding/concerns/risks/timeline/history/scenario/scenarios/steps/stages/phases/process/outcomes/criteria/rules/principles/preconditions $,
  it/which covers/lists/defines/describes $, to tick $, what *? happened`);
export const REPORT_LABEL: Terms = terms("summary/report/status/result/results/handoff/hand-off/description/outcome");
export const QUOTING_LABEL: Terms = terms(`you wrote/said/asked/requested, quote/quoting/example/template,
  the/your/original request/task/issue/ticket/prompt/comment/reviewer/spec/brief *? was/said/says/reads/asked/asks/wrote`);
/** Columns of a table that tell of the past or the future. */
export const ASIDE_COLUMN: Terms = terms(
  "before/old/was/previous/previously/baseline/expected/target/problem/issue/why/reason, next *?",
);
