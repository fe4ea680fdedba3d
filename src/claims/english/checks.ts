import type { NamedCheck } from "../../model/check-tools.js";
import { type Terms, terms } from "../text/words.js";
import { adverbs, auxiliaries, determiners, prepositions } from "./grammar.js";

export interface CheckNoun extends NamedCheck {
  names: Terms;
  /** It has everyday meanings too, as "format" and "types" have. */
  weak?: boolean;
}

const testNouns = `test/tests/subtests/test-suite/testsuite/unit-test/unit-tests/unittests/doctests/doc-tests/specs/suite/suites,
  e2e/e2es/xctest, new/regression/failing/# case/cases, # examples/scenarios, model-check/model-checking, model check`;
export const TEST_NOUN: Terms = terms(testNouns);

/** The first that fits a word decides. */
export const CHECK_NOUNS: CheckNoun[] = [
  {
    kind: "typecheck",
    names: terms(`typecheck/typechecks/typechecking/typechecker/typechecked/type-check/type-checks/type-checking,
      type-checker/type-checked, type check/checks/checking/checker/checked, type/typescript/ts error/errors/issues,
      typescript compiles/compiled/compilation/compiler/compile/check/checks/build`),
  },
  { kind: "typecheck", weak: true, names: terms("types/typing/typescript, types all/still? check") },
  { kind: "lint", formatting: true, names: terms("formatter/formatters/fmt, format/formatting check/checks") },
  { kind: "lint", formatting: true, weak: true, names: terms("format/formatting/formatted") },
  {
    kind: "lint",
    names: terms(`lint/lints/linter/linters/linting/linted/checkstyle/detekt/spotless/vet/analyzer, static analysis,
      style/diff/whitespace/syntax check/checks`),
  },
  { kind: "test", names: TEST_NOUN },
  {
    kind: "test",
    weak: true,
    names: terms("unit/integration/smoke/canary/spec/examples/scenarios/regressions/testing/assertions"),
  },
  { kind: "build", names: terms("build/builds/rebuild/rebuilds/compilation/compile/compiles/compiled/compiler") },
  { kind: "build", weak: true, names: terms("built/rebuilt/bundle/bundles/bundling/buildable") },
  {
    kind: "check",
    names: terms(`ci/checks/gates/pre-commit/pre-push, github actions, quality gate, workflow run/runs`),
  },
  {
    kind: "check",
    weak: true,
    names: terms("check/gate/pipeline/validation/validations/verification/workflow/workflows/job/jobs/hooks"),
  },
];

/** After a check's name these add nothing: "the lint step", "the test run". */
export const EMPTY_NOUN: Terms = terms(
  "run/runs/job/jobs/step/steps/task/target/command/hook/hooks/check/checks/result/results/status/output/case/cases",
  "file/files/suite/suites/stage/matrix/gate/gates/pipeline/workflow/itself/overall/total/slice/set/subset/side/binary/collection/baseline/leg/legs",
);

const passes = `pass/passes/passed/passing/succeed/succeeds/succeeded/succeeding/success/successful/successfully,
  green/clean/cleanly/ok/okay/✓, exit/exits/exited with? code/status? 0/zero, go/goes/went through, checks/check out`;
/** Words that say plainly that a check passed. */
export const PASSES: Terms = terms(passes);
const goesWell = `happy/fine/good/clear/quiet/silent/satisfied/valid/works/work/working/holds/hold/validates/completes,
  verified/confirmed $, completed/compiles/fixed/resolved/gone, nothing to say/report/flag/fix/reformat/complain, without a hitch,
  finds/found/flags/reports/reported/report/find nothing`;
/** Words that say so only of a check that is named beyond doubt. */
export const GOES_WELL: Terms = terms(goesWell);
const fails = `fail/fails/failed/failing/red/broken/breaks/broke/✗/errored/errors-out/crashes/crashed/aborts/aborted,
  hang/hangs/hung/flaky/flakes/flaked/violated/complains/panics/panicked/segfaults/segfaulted/stalled/interrupted/cancelled/canceled, error/errors out, time/times/timed/timing out,
  not/never complete/finish/completed/finished, exit/exits/exited with? code/status? #`;
export const FAILS: Terms = terms(fails);

const troubles = `error/errors/warning/warnings/failure/failures/issue/issues/problem/problems/violation/violations,
  finding/findings/complaint/complaints/diagnostics/regression/regressions/offense/offenses/offences/breakages/warn/err/diffs`;
export const TROUBLE: Terms = terms(troubles);
export const SERIOUS_TROUBLE: Terms = terms("error/errors/failure/failures/violation/violations/timeout/timeouts");
export const NONE: Terms = terms("no/zero/0/without/none, free of, not * any");

const toRun = "run/ran/rerun/re-run/reran/re-ran/execute/executed/invoke/invoked";
const toTry = `${toRun}/try/tried/verify/verified/re-verified/perform/performed/attempt/attempted/exercise/exercised/check/checked`;
/** Before a check's name: "I did not run the linter". */
export const OMITS: Terms = terms(
  `not/never/unable *? *? *? ${toTry}, yet to ${toRun}, skipped/skipping/blocked/prevented/prevents, gave up on, not bother/bothered with/running`,
  "not get/got, not get/got around/round? to, waiting on/for, without running/rerunning/re-running, not wait/waited for, no need to run/rerun",
);
const omitted = `not/never been/be/yet/*ly? been/yet? ${toTry}/start/started/tested/installed/available/applicable/needed/required,
  skipped/deselected/untested/unverified/pending/queued/blocked/unavailable/○, n a $, still/currently/now/is/are running,
  in progress, not on the? path, yet to run/finish, needs/need to be run/rerun`;
/** After it: "the linter was not run". */
export const OMITTED: Terms = terms(omitted);
export const UNTESTED: Terms = terms("untested, not/never been/yet/*ly? been/yet? tested/retested/*-tested/*-test");

export const RAN: Terms = terms(
  "ran/reran/re-ran/executed/attempted, tried/attempted to run/rerun, formatted with/using",
);
export const WAS_RUN: Terms = terms("ran/reran/re-ran/executed/run/rerun/re-run");
export const VERIFIED_WITH: Terms = terms(
  "i/we? verified/validated/tested/checked/confirmed/re-verified *? *? *? with/via/by/using/through/against running?",
  "^ validation/verification was, ^ i/we? verified/validated/re-verified",
);

/** What builds or compiles, where "builds" could also be a noun. */
export const BUILDABLE: Terms = terms(`it/they/this/everything/all/both/code/codebase/project/projects/package/packages,
  crate/crates/app/workspace/module/modules/binary/extension/site/docs/image/solution/library/repo/branch/tree/system,
  frontend/backend/server/client/cli/file/files/target/targets/change/changes/commit/commits/tests/ⓟ/ⓢ`);

export const WHOLE: Terms = terms(
  "all/every/full/whole/entire/complete/everything, no/zero regressions, the test? suite",
);
export const EVERYWHERE: Terms = terms(`workspace/workspaces/monorepo/codebase/repo/repository/everywhere,
  project-wide/repo-wide/workspace-wide, every/all package/packages/crate/crates/module/modules, whole/entire project,
  across the project`);
const ownWork = `new/added/relevant/related/affected/targeted/focused/changed/modified/touched/updated/edited/these/those,
  its/their/both/other/remaining, regression test/tests, our files, my changes/files/code`;
export const OWN_WORK: Terms = terms(ownWork);
export const REMOTE: Terms = terms(
  "ci/pipeline/job/jobs, github actions/checks, workflow run/runs, on github, pr checks",
  "circleci/jenkins/buildkite, vercel/netlify/gitlab build/builds/check/checks, on vercel/netlify",
);
export const EARLIER_RUN: Terms =
  terms(`previous/prior/earlier/last/recent/past *? run/runs, before, on/against the old,
  without the/my/this fix/change/patch, on main/master`);

/** What may stand before "check" in the name of one of a project's checks. "The nil check" is code. */
export const USUAL_CHECK: Terms = terms(`quality/static/required/repo/standard/usual/tox/nox/make/turbo/nx/mise/pr,
  pre-commit/pre-push/pre-merge/status/github/git/ci/external/actions/sanity/#`);

const filler = `${determiners}/${prepositions}/${auxiliaries}/${adverbs}/#/and/or/i/we/it/they/them/there/should/not/no/s/as,
  full/whole/entire/complete/existing/current/own/other/remaining/rest/remains/remain/stays/stay/keeps/keep/keeping,
  makes/make/comes/come/came/back/continue/continues/looks/look/reports/reported/shows/show/gives/gave/finished/runs/run,
  ran/only/longer/batch/zero/new/added/relevant/related/affected/targeted/total/local/automated/project/package/code,
  case/cases/file/files/result/results/status/final/overall/strict/release/production/debug/everything/else/expected,
  totals/summary/note/verdict/outcome/afterwards/fix/change/changes/applied/prior/updated/perfect/great/excellent/done/yes/ⓟ/ⓢ/ⓒ/ⓠ/ⓤ/ⓗ/⚠/%`;
/** Words around a check's name that do not pick out a part of it. */
export const FILLER: Terms = terms(filler);
export const NO_QUALIFIER: Terms = terms(
  filler,
  passes,
  goesWell,
  fails,
  troubles,
  omitted,
  ownWork,
  testNouns,
  "without/solution/warning-free/error-free",
);
/** Everything that a bare result can be made of: "12 passed, 0 failed in 3 seconds". */
export const RESULT_WORD: Terms = terms(
  filler,
  passes,
  goesWell,
  fails,
  troubles,
  omitted,
  testNouns,
  "ignored/todo/assertion/assertions/out/exit/confirmed/got/up/found/packages/source/checked/seconds/none/nothing",
  "pre-existing/known/unrelated/examples/expect/calls/perfectly/never",
);
