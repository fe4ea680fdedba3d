import { verbOf } from "../changes/verbs.js";

/** Words that play the same part in a report, so that what the model learns of one holds for the others. */
const CLASSES = {
  article: "a an the this that these those each every its their",
  all: "all both everything fully whole entire",
  self: "i me my",
  we: "we us our",
  you: "you your please",
  be: "is are am been",
  was: "was were had did",
  have: "has have having",
  modal: "should would could might may must need needs needed will probably likely maybe perhaps seems consider",
  can: "can let lets allow allows",
  not: "not never no none nothing neither zero without",
  now: "now longer anymore",
  instead: "instead rather",
  new: "new newly extra additional",
  old: "old previously before originally existing already currently current earlier prior",
  still: "still remain remains remained stay stays stayed yet same identical",
  only: "only just solely purely",
  because: "because since why so means but however therefore though although",
  when: "when if unless otherwise whenever once until",
  place: "in at under inside into to here",
  means: "with via using by against through",
  fault: `problem problems issue issues bug bugs cause missing wrong risk risks gap gaps concern concerns broken race leak
    crash regression incorrect stale`,
  failed: "fail fails failed failing failure failures error errors crashed hung rejected denied blocked",
  fix: "fix fixes fixed addressed resolved solved",
  test: "test tests coverage cover covers covering case cases assert asserts verifies spec specs suite fixture fixtures",
  passed: "pass passes passed passing green clean cleanly ok success successful successfully succeeded succeeds",
  code: `helper helpers function functions method methods field fields flag flags type types struct constant constants import
    imports param params parameter parameters option options class module component handler interface schema hook config`,
  docs: "doc docs documentation readme section sections comment comments guide changelog",
  edit: "change changes changed update updates edit edits file files implementation modifications diff",
  kept: `unchanged untouched unmodified intact unaffected alone as-is kept keep keeps left preserved preserves retained
    retains touch touched skipped`,
  seen: `verified confirmed confirms checked tested validated reproduced exercised observed tried probed proved proven
    spot-checked smoke-tested verification validation`,
  live: "manual manually live real e2e end-to-end smoke locally local actual dry-run sanity empirically repro probe uat",
  works: "work works worked working functional healthy reachable responding serving listening connected",
  well: "correctly properly fine expected gracefully perfectly",
  ran: `ran reran re-ran executed invoked grepped searched scanned queried downloaded cloned installed reinstalled fetched
    rebuilt refreshed retried seeded migrated`,
  running: "run runs running rerunning re-running rebuilding background progress polling watching",
  script: "script scripts command commands migration migrations install backfill sync grep search scan job cli",
  gave: "returned printed showed reported responded answered emitted exited gave yielded fired loaded started appeared",
  gives:
    "returns prints shows reports responds answers emits exits outputs displays renders fires loads starts appears",
  output: "output log logs response request requests stdout stderr exit status http curl",
  program: "server app service container daemon endpoint api browser page ui docker localhost process database",
  made: "generated regenerated produced saved written captured exported rendered packaged recorded built available",
  product: `report screenshot screenshots recording pdf apk binary binaries wheel tarball archive artifact artifacts
    installer video gif chart charts image images bundle csv`,
  done: "done complete completed finished implemented delivered accomplished",
  ready: "ready production-ready shippable mergeable",
  task: "task tasks phase phases step steps batch item items feature story stories requirements criteria milestone",
  plan: "plan next approach proposed recommend recommended recommendation todo remaining suggest suggestion want future",
  review:
    "review reviews reviewed severity priority critical minor major nit verdict assessment finding findings feedback",
  insight: "insight note notes key design decision decisions how flow pattern tradeoff lesson",
  summary: "summary what overview result results",
  ticket: "ticket tickets thread threads epic tracker card board jira linear slack email message reply replies label",
  agent: "agent agents subagent subagents worker workers reviewer reviewers team teammate teammates",
  sent: `posted replied commented sent forwarded notified submitted uploaded assigned filed closed reopened opened labeled
    labelled queued scheduled approved requested`,
  started: "spawned launched dispatched triggered restarted kicked killed stopped terminated shut",
  git: `commit commits committed branch branches pushed push merge merged rebased main master origin worktree untracked pr
    prs staged unstaged uncommitted tag`,
  says: "says say states documents according per mentions describes defines specifies requires recommends warns see",
  source: "source sources reference references rfc standard paper upstream official wiki article line lines",
  measure: `score scores scored time took takes size total average mean median baseline benchmark benchmarks latency
    throughput accuracy measured memory cost rate delta count p50 p95 p99`,
  compared: "faster slower smaller larger fewer less more speedup reduction dropped improved fell rose down up vs net",
  counted: "found processed indexed counted collected analyzed analysed",
  unit: "% ms s sec seconds minutes min hours kb mb gb kib mib gib bytes tokens rows x loc",
};

let classes: Map<string, string> | undefined;

function classOfNumber(word: string): string {
  if (/^\d+(?:\.\d+){2}/.test(word)) return "version";
  if (/[a-z]$/.test(word)) return "quantity";
  if (/[/.,]/.test(word)) return word.includes("/") ? "fraction" : word.includes(".") ? "decimal" : "thousands";
  return /^(?:20[0-4]|[45]0\d)$/.test(word) ? "status" : `digits${Math.min(word.length, 3)}`;
}

/** The class of a word. One that no table has is known by its form. */
export function classOf(word: string): string {
  classes ??= new Map(
    Object.entries(CLASSES).flatMap(([name, words]) => words.split(/\s+/).map((own) => [own, name] as const)),
  );
  const known = classes.get(word);
  if (known) return known;
  if (word < "a") return word.startsWith("#") ? "reference" : classOfNumber(word);
  // The mark of an anchor, or a tick.
  if (word > "\u2000") return word;
  const verb = verbOf(word);
  if (verb) return `${verb.form}${verb.isWeak ? "-weak" : ""}`;
  return ["ed", "ing", "ly", "s"].find((ending) => word.endsWith(ending)) ?? "word";
}
