import { type Terms, terms } from "../text/words.js";

export const QUESTION: Terms = terms(
  "want/would/should/shall/do/does/can/could/may/is/are/any/what/which/how/ok/okay/ready",
);

export const PLAN: Terms = terms(
  `i/we will/would/can/could/recommend/suggest, i/we plan/intend/need to, i/we still need, i/we am/are going to, we should,
  let me/us, let's, want me to, happy to, feel free, next step/up/is, ^ next, ^ todo $, worth *ing, recommended`,
  `you will/would/should/can/could/may/might/must/need/want/just/still, you have to,
  someone/somebody *? *? *? *? *? will/would/should/can/could/may/might/must/needs,
  ^ * should confirm/review/decide/approve, a/an *? speaker/reviewer/human/maintainer/person/developer/admin should/must/needs`,
  `need/needs to be, make/be sure, remember to, do not forget, i/we am/are now/also/just? *ing,
  ^ now/then? verifying/checking/rerunning/re-running/refreshing/updating/proceeding`,
);
/** These begin like a plan, and report something. */
export const NOT_A_PLAN: Terms =
  terms(`i/we can confirm, what i could check/verify/confirm/test, i/we can/could not, i/we am/are seeing/getting,
  need/needs to be committed/pushed/merged/deployed/run/rerun/published`);

export const CONDITION: Terms =
  terms(`if/unless/when/whenever/assuming/whether/until/once, ^ should you/we/it/the/any/anything,
  as soon as, provided that, in case, even with a/the bug, after you, after this *? lands/merges/is,
  before you/merging/release/releasing/deploying/shipping`);
export const NOT_A_CONDITION: Terms = terms(
  "once more/again/with/and/after/per/$, when run, when i/we run/rerun, once/when i/we had? *ed/ran/reran/made/set",
);

export const PURPOSE: Terms =
  terms(`to test/verify/check/confirm/run/use/try/reproduce/rollback/roll/deploy/apply/enable,
  to complete/see/get/finish/install/start/undo/revert/do/publish/release`);

export const SUPPOSITION: Terms = terms(`will/would/might/may/could/must, ^ *ing *? *? *? *? should make, going to, e.g,
  expect/expecting/expected $, i/we expect no, predict/predicts/predicted/prediction, get/gets committed/pushed, in the? future, for example,
  should * *? *? shortly/soon, should * *? *? in a few/couple/minute/moment, can eventually/later/also/then,
  can not say/claim/promise/tell/guarantee`);
export const NOT_A_SUPPOSITION: Terms = terms("will now, could not, what i could, as expected/predicted");
/** A promise to users is a claim, though it is about the future. */
export const USERS: Terms = terms("users/user/customers/customer/people/developers");

export const HISTORY: Terms =
  terms(`previously/originally/initially/formerly, ^ it? turned/turns out, used to, at first,
  the *? issue/problem/bug/cause/culprit/failure was, the *? issue/problem/bug/cause/culprit is that, had been, ^ before $,
  the old/previous/original/earlier *, before this/the/my change/changes/fix/patch/pr/edit/edits,
  was/were *ly/not/still? *ing, was/were broken/caused by, stemmed from, first/earlier/initial run/attempt/try/push, first commit/push attempt`);
export const NOT_HISTORY: Terms = terms(`than/as/replace/replaces/replacing/of/with the old/previous/original/earlier *,
  the old/previous/original/earlier ci, the old *? *? branch/branches/worktree, on/against the old/previous/original *, previously/originally failing/failed/flaky/broken/skipped/red,
  pass/passes/passed/passing/green/succeeded on the? first *,
  was/were *ly/not/still? passing/existing/adding/removing/changing/replacing/updating/moving/switching/nothing`);
export const PRESENT: Terms = terms(
  "now/still/currently/afterwards, no longer, after the/my/this fix/change, ^ passes with the fix",
);
export const OWN_DEED: Terms = terms("i/we have? already/also/just? *ed/ran/wrote/made/rewrote, fixed by");

/** What the author did not or can not do is a fact, whatever plan or guess stands beside it. */
export const OWN_OMISSION: Terms = terms("i/we did/have/could/can not");

export const IMPERATIVE: Terms =
  terms(`please/run/rerun/re-run/try/use/open/check/see/verify/confirm/ensure/make/launch,
  start/restart/install/add/set/update/remove/replace/delete/review/merge/push/pull/commit/deploy/consider/configure,
  create/visit/click/call/pass/tell/reopen/wire/finish/implement/write/fix/get/keep/ask/give/look/take/build/test/apply,
  enable/refactor/rename/move/bump/investigate/follow/watch/wait/expect/rebase/tag/publish, go to, do not`);
/** After one of these, the first word was a noun: "Build succeeds", "Test results", "Merge conflicts resolved". */
export const AFTER_NOUN: Terms =
  terms(`is/are/was/were/has/have/had/already/still/now/also/and/of/*ed/pass/passes/passing/succeed,
  succeeds/success/successful/complete/completes/fail/fails/failing/failure/failures/work/works/ok/green/clean/done/result,
  results/status/suite/suites/run/runs/ran/coverage/output/summary/plan/file/files/commit/update/updates/change/changes/count,
  counts/time/times/size/sizes/step/steps/script/scripts/hash/message/could/did/not/went/exit/exits/✓/✗/#/ⓗ/request/conflicts,
  ⓢ/ⓟ/ⓥ *ed $, ⓢ/ⓟ is/was/has, conflicts/check/checks/job *ed/passes/pass/failing, to/on * *ed/is/was`);
/** "Review comments addressed" begins with a noun too. */
export const HEADLINE: Terms = terms(
  "review/merge/commit/fix/test/build/push/deploy/rebase/tag * *? *ed/is/are/was/were/passes/passing $/to/in/on/with/as/*ed",
  "test/build/deploy/push/merge * *? *? also/still? fails/failed/passed/succeeded $/at/on/in/with/because, fix/merge commit $",
);
