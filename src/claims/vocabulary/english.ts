/**
 * English words and turns of phrase, as pattern source over lower-case text. Each is matched as whole words.
 * ⓟ ⓒ ⓢ ⓗ ⓤ ⓠ stand for a path, command, symbol, commit hash, URL and quotation.
 */

const r = String.raw;

const grammar = {
  clauseJoiner: `but|so(?! far| that| (?:do|does|did|is|are) )|because|since|although|though|however|whereas|(?<=, )(?:which|while|then|yet)|and then`,
  listJoiner: `and|or|nor|plus|as well as`,
  question: `want|would|should|shall|do|does|can|could|may|is|are|any|what|which|how|ok|okay|ready`,
  plan: r`(?:i|we)(?:'ll| will| plan to| intend to|'m going to| am going to|'d| would| can(?! confirm)| could(?! not)| still need| need to| recommend| suggest)
    |let me|let's|let us|want me to|happy to|feel free|next(?: step| up| is)|(?:you|some(?:one|body)(?: \w+){0,5})(?:'ll|'d| will| would| should| can| could| may| might| must| need| have to| want| just| still)
    |we should|(?<=^\w+ )should (?:confirm|review|decide|approve)|an? (?:\w+ )?(?:speaker|reviewer|human|maintainer|person|developer|admin) (?:should|must|needs)|(?:still )?needs? to be|make sure|be sure|remember to|don't forget|^todo$|(?:i'm|i am|we're|we are)(?: now| also| just)? \w+ing|^(?:now |then )?(?:verifying|checking|re-?running|refreshing|updating|proceeding)|worth \w+ing|recommended`,
  condition: `if|unless|^should (?:you|we|it|the|any\\w*)|once(?= [a-zⓐ-ⓩ])(?! more| again| with| and| after| per)|when(?! run)|whenever|as soon as|assuming|provided that|in case|whether|until|after (?:you|this (?:\\w+ )?(?:lands|merges|is))|before (?:you|merging|release|releasing|deploying|shipping)`,
  purpose: `to (?:test|verify|check|confirm|run|use|try|reproduce|roll ?back|deploy|apply|enable|complete|see|get|finish|install|start|undo|revert|do)`,
  hypothetical: `will(?! now)|(?<=^[a-z]+ing .*)should make|(?<!as )expect(?:ing|ed)?$|predict\\w+|won't|would|wouldn't|might|may|could(?! not)|must|gets? (?:committed|pushed)|going to|in (?:the )?future|should(?: \\w+){1,3} (?:in a (?:few|couple|minute|moment)|shortly|soon)|e\\.g|for example|can (?:eventually|later|also|then)|(?:can't|cannot|can not|won't|not going to) (?:say|claim|promise|tell|guarantee)`,
  history: r`previously|^(?:it )?turn(?:ed|s) out|originally|initially|the (?:\w+ )?(?:issue|problem|bug|cause|culprit) (?:was|is that)|formerly|used to|at first|(?<!(?:than|as|replaces?|replacing|instead of|with) )the (?:old|previous|original|earlier) (?!ci)\w+|before (?:this|the|my) (?:change|fix|patch|pr|edit)s?
    |(?:was|were) (?:\w+ly |not |still )?(?!passing|existing|adding|removing|changing|replacing|updating|moving|switching)\w+ing|had been|(?:first|earlier|initial) (?:run|attempt|try|push)|^before$`,
  present: `now|no longer|still|currently|afterwards|after (?:the|my|this) (?:fix|change)`,
  ownDeed: `(?:i|we)(?:'ve| have)? (?:\\w+ed|ran|wrote|made|rewrote)|fixed by`,
  imperative: `please|run|re-?run|try|use|open|check|see|note that|verify|confirm|ensure|make|launch|start|restart|install|add|set|update|remove|replace
    |delete|review|merge|push|pull|commit|deploy|consider|configure|create|visit|go to|click|call|pass|tell|reopen|wire|finish|implement|write|fix|get|keep|ask|give|look|take|build|test|apply|enable|do not|don't|refactor|rename|move|bump|investigate|follow|watch|wait|expect|rebase|tag|publish`,
  afterNoun: r`is|are|was|were|has|have|had|still|now|also|and|of|\w+ed|passe?s?|passing|succeeds?|success\w*|completes?|fails?|failing|failures?|works?|ok|green|clean|done|results?|status|suites?|runs?|ran
    |coverage|output|summary|plan|files?|updates?|changes?|counts?|times?|sizes?|steps?|scripts?|hash|message|could|couldn't|did|didn't|not|went|exits?|✓|✗|\d+|ⓗ`,
  quoting: `you (?:wrote|said|asked|requested)|(?:the|your|original) (?:request|task|issue|ticket|prompt|comment|reviewer|spec|brief)(?: \\w+)? (?:was|said|says|reads|asked|asks|wrote)|quot(?:e|ing)|for example|example|template`,
  negation: `not|never|no|none|nothing|neither|without|cannot|unable to|\\w+n't|yet to`,
  obstacle: r`blocked|denied|permissions?|sandbox\w*|no network|offline|network|dns|credentials?|authentication|unauthori[sz]ed|not (?:installed|available|found|running|reachable|on (?:the )?path)
    |(?:isn't|aren't|wasn't) (?:installed|available|running|reachable)|unavailable|unreachable|no access|403|401`,
  inability: `could not|couldn't|can't|cannot|unable to|(?:not|wasn't|weren't) able to`,
};

const labels = {
  changesLabel: `changes?|changelog|modifications?|edits?|what (?:i|we)(?:'ve| have)? (?:did|done)|what(?:'s| was| has been) (?:done|accomplished)|what's new|files?|implementation|fix(?:es)?|solution|completed|deliverables?|summary|updates|new|work done|done`,
  filesLabel: `changes?|changed|modified|modifications|updated|edited|touched|created|added|deleted|removed|new files?|patched`,
  newFiles: `new files?|files? (?:created|added)|(?:created|added) files?|^created$`,
  checksLabel: r`verification|verified(?! that)|validation|validated|(?:^|how (?:i|it was|this was|has this been) )test(?:ed|ing)|^(?:\w+ )?(?:tests?|checks?|gates?|qa|ci|evidence)(?: (?:run|ran|done|performed|executed|results?|status|plan|pass\w*))?$
    |results?$|^status$|^coverage$|(?:commands?|checks?|tests?) (?:that )?(?:i |we )?(?:run|ran|executed)|(?:i|we) (?:also )?(?:ran|checked|tested)|^ran|^tested|^checked|^passed|^passing|(?:all|these|following|everything) (?:\w+ )?(?:pass|passed|passes|green|clean)|checklist`,
  checksHeader: `checks?|commands?|results?|suites?|tests?|gates?|outcome|passed|metric`,
  omittedLabel: `^(?:\\w+ ){0,2}(?:not (?:yet )?(?:run|ran|tested|verified|checked|executed)|untested|unverified|skipped|(?:did not|didn't|could not|couldn't|haven't|have not) (?:run|test|verify|check)\\w*)(?: \\w+){0,2}$`,
  failuresLabel: `(?:still|remaining|known|current) fail\\w+|^fail(?:ing|ed|ures)(?: tests?| checks?)?$`,
  commitsLabel: `(?:(?:new|latest|final|local|created|made|the) )?(?:\\d+ |two |three )?commit(?:s|ted)?(?: (?:created|made|pushed|history|as|\\d+))?$`,
  unchangedLabel: `not (?:changed|touched|modified)|unchanged|untouched|(?:left|kept) (?:alone|as is|as-is)|(?:didn't|did not) (?:change|touch)`,
  asideLabel: r`next(?: steps?| up)?$|next steps?|follow[- ]?ups?(?: items| work| tasks)?$|to[- ]?dos?$|^future|future (?:work|improvements|enhancements|considerations)|^remaining|remaining (?:work|tasks|items|steps)|what's (?:left|next)|still (?:to do|needs?|need to)|left to do|not (?:yet )?(?:done|included|implemented|addressed)|out of scope|deferred
    |suggest(?:ed|ions?)|^(?:\w+ )?recommend(?:ed|ations?)(?! (?:engine|service|model|system))|^optional|(?<!(?:new|added|config\w*|cli) )options$|ideas|(?<!test )plan$|proposed|proposal|how to|(?<!(?:memory|cpu|disk|token|api) )usage|(?<!(?:new|added|updated) )examples?$|to (?:test|verify|run|use|try|reproduce|deploy|apply|check|confirm|install)|try it|getting started|instructions|steps to
    |(?:^|, |please |then )(?:run|use)(?: (?:this|these|it|the following|with))?$|you (?:can|should|need|could|may|must)|you'll|if you|use this|or directly|the command is|root cause|^(?:the )?(?:problem|issue|bug|cause)s?$|^background$|^context$|^motivation|^why|^before$|before (?:merg|releas|deploy|you)\w*|what was (?:wrong|happening)|^rollback|roll back|^questions?|^expect(?:ed|ation)$|predictions?$|^goals?$|^requirements|manual(?:ly)? (?:steps|verification needed)|for (?:the )?reviewers?`,
  asideColumn: `^(?:before|old|was|previous(?:ly)?|baseline|next(?: \\w+)?|expected|target|problem|issue|why|reason|#)$`,
  reportLabel: `summary|report|status|results?|handoff|hand-off|description|outcome`,
};

const checks = {
  testNoun: `xctest cases?|test[- ]?suites?|test (?:runs?|cases?|files?)|(?:unit|doc)[- ]?tests?|tests?|specs?|suites?|e2e (?:test[- ]?suites?|tests?|specs?|suites?)|e2es?|(?<=new |regression )cases?(?= (?:now |also )?(?:pass|fail))|examples?(?= (?:all |still |now )?(?:pass|green))|(?<=^\\d+ )examples$|regressions|model[- ]check\\w*`,
  buildNoun: `builds?|built(?= (?:success|clean|fine|without|ok))|rebuilds?|compilation|compiles?|compiled|compiler|bundles(?= (?:success|clean|fine|without))`,
  lintNoun: `checkstyle|detekt|spotless|linters?|linting|lints?|linted|static analysis|style checks?|vet`,
  formatNoun: `format(?:ting)? checks?|formatters?|formatting|format|fmt`,
  typecheckNoun: `type[- ]?check(?:s|ing|er|ed)?|type(?:script)? (?:errors?|issues)|ts errors?|typescript(?: (?:compil\\w+|checks?|build))?|types(?: (?:all |still )?check(?= out|$))?|typing`,
  checkNoun: `workflow(?= (?:now |also |still )?(?:pass|fail|is green|succeed))|ci(?: (?:checks?|runs?|pipeline|jobs?|build))?|github actions|checks?|(?:quality )?gates?|pipeline|pre-commit(?: hooks?| checks?)?|validations?|verification`,
  everythingNoun: `^(?:all|everything(?: else)?)(?='s| (?:is |are |still |now |remains |looks )*(?:green|clean|pass))`,
  success: r`pass(?:es|ed|ing)?|green|clean(?:ly)?|ok(?:ay)?|succeed(?:s|ed|ing)?|success(?:ful(?:ly)?)?|happy|fine|good|clear|works?|✓|holds?|validates?|satisfied|(?<=build )compiles|compl(?:etes|eted)|quiet|silent|(?:went|goes|go) through|(?:(?:has|have|had) |^)nothing to (?:say|report|flag|fix|reformat|complain about)|without a hitch|(?:finds?|found|flags?|reports?|reported) nothing|nothing fails
    |exit(?:s|ed)?(?: with)?(?: code| status)?[ =]?(?:0|zero)|(?:have been|are|were|is) (?:all )?(?:fixed|resolved|gone)`,
  trouble: `(?:\\w+ )?(?:errors?|warnings?|failures?|issues?|problems?|violations?|findings?|complaints?|diagnostics?|regressions?|offen[cs]es|diffs?|changes|output)`,
  failure: `fail(?:s|ed|ing|ures?)?|red|broken|breaks?|✗|errors? out|errored|crash(?:es|ed)|abort(?:s|ed)|timed out|times out|hangs?|hung|violated|flaky|(?:did not|didn't|does not|doesn't|never) (?:complete|finish)\\w*|complains?|exit(?:s|ed)?(?: with)?(?: code| status)? [1-9]\\d*`,
  omission: r`(?:not|never|\w+n't|no longer|yet to)(?: \w+){0,3} (?:re-?)?(?:run|ran|execut\w+|tr(?:y|ied)|verif\w+|test(?:ed)?|spec-test|check(?:ed)?|perform\w*|attempt\w*|exercis\w+|built|build|lint(?:ed)?|type-?check(?:ed)?|compiled?)
    |(?:cannot|unable to) (?:re-?)?(?:run|execute|verify|test|check|build)|skipped|skipping|deselected|untested|unverified|not applicable|n/a|pending|(?<=is |are )still running|○|without (?:re-?)?running|(?:not|\w+n't) (?:bother(?:ed)? with|get (?:a?round )?to)|gave up on`,
  knownFailure: `(?:only|remaining|sole|one|other|two|three|[1-9]\\d*) (?:remaining )?failures?(?= (?:is|are|was|were|in|left)|$)`,
  untested: `untested|(?:not|never|\\w+n't)(?: been| yet)* (?:\\w+-)?test(?:ed)?(?! (?:files?|code|cases?|failures?))`,
  ranVerb: `(?:re-?)?ran|(?:tried|attempted) to (?:re-?)?run|executed|(?:was|were|been) (?:re-?)?run|running`,
  verifiedVerb: `(?:verified|validated|tested|checked|confirmed)(?: \\w+){0,3} (?:with|via|by|using|through|against)(?: running)?|^(?:validation|verification) was`,
  whole: `all|every|full|whole|entire|complete|everything|no regressions|zero regressions|the (?:test )?suite`,
  everywhere: `workspaces?|monorepo|codebase|repo(?:sitory)?|(?:every|all) (?:packages?|crates?|modules?)|(?:project|repo|workspace)-wide|everywhere|(?:whole|entire|across the) project`,
  ownWork: `new|added|regression tests?|relevant|related|affected|targeted|focused|changed|modified|touched|updated|edited|these|those|our files|my (?:changes|files|code)|its|their|both|other|remaining`,
  exception: `except|apart from|aside from|other than|besides|save for|excluding|but for|with the exception`,
  remote: `ci|github actions|pipeline|workflow run|on github|pr checks`,
  earlierRun: `(?:previous|prior|earlier|last|recent|past) (?:\\w+ )?runs?|without (?:the|my|this) (?:fix|change|patch)|before|against the old|on (?:main|master)`,
  /** Words around a check's name that do not pick out a part of it. */
  filler: r`the|an?|all|every|each|full|whole|entire|complete|existing|current|own|our|my|its|their|this|that|these|those|both|other|remaining|rest|of|in|for|on|at|with|across|under|from|to|via|and|also|still|now|again|too|then
    |is|are|was|were|be|been|has|have|had|do|does|did|i|we|it|they|there|should|remains?|stays?|keeps?|keeping|makes?|comes?|came|back|continues?|looks?|reports?|reported|shows?|gives?|finished|runs?|ran|already|just|only|not|no|longer|batch|zero|without|any|\w+ly
    |new|added|relevant|related|affected|targeted|total|local|automated|project|package|code|cases?|files?|results?|status|final|overall|strict|release|production|debug|everything|else|s|as|expected|after|afterwards|here|fix|changes?|applied|prior|updated|perfect|great|excellent|done|yes`,
};

const changes = {
  changeVerb: r`added|created|wrote|written|introduced|implemented|updated|changed|modified|edited|rewrote|rewritten|reworked|reimplemented|refactored|simplified|replaced|swapped|switched|converted|migrated|ported
    |removed|deleted|dropped|stripped|pruned|moved|renamed|relocated|extracted|inlined|split|consolidated|fixed|patched|corrected|repaired|adjusted|tweaked|tuned|touched|tidied|cleaned(?: up)?|bumped|upgraded|downgraded|pinned
    |raised|lowered|increased|decreased|reduced|extended|expanded|widened|narrowed|shortened|tightened|loosened|relaxed|limited|capped|clamped|bounded|guarded|hardened|wrapped|wired|hooked|registered|exported|exposed|imported|included
    |documented|reworded|clarified|restored|reverted|regenerated|refreshed|reordered|reorgani[sz]ed|restructured|reformatted|improved|enhanced|optimi[sz]ed|enabled|disabled|configured|marked|made|taught|set(?! up$)|unset|inserted|appended|defined|declared|normali[sz]ed|deprecated|annotated|commented out|threaded|mocked|unified|anchored|scaffolded|gated|applied|integrated|filled in|pointed|reused|put|gave|broke out|brought(?=.{1,40} (?:in line|up to date))|built(?= (?:an?|the) )`,
  /** Regular past forms that tell of looking, running or a state, where any other is taken to tell of a change. */
  otherDeed: `verified|validated|checked|double-checked|confirmed|tested|reviewed|analy[sz]ed|investigated|inspected|examined|audited|looked|searched|traced|noticed|observed|identified|compared|considered|decided|tried|attempted|reproduced|measured|profiled|benchmarked|passed|failed|skipped|blocked|based|expected|affected|needed|required|related|unrelated|untested|untracked|unchanged|untouched|detailed|advanced|finished|processed|followed|asked|assumed|stopped|started|launched|executed|explored|evaluated|exercised|suggested|recommended|proposed|planned|supported|deferred|preserved|retained|avoided|pulled|fetched|staged|speed|need|proceed|indeed`,
  changeVerbPresent: r`(?:add|create|introduce|implement|update|change|edit|rewrite|rework|refactor|replace|swap|convert|migrate|remove|delete|drop|move|rename|extract|inline|split|correct|adjust|tweak|clean|bump|upgrade|pin|raise|lower|increase|reduce|extend|wire|register|export|re-export|expose|import|document|restore|improve|enable|disable|make|set|use|declare|define)s?|fix(?:es)?|switch(?:es)?|modif(?:y|ies)|simplif(?:y|ies)`,
  changeGerund: `(?:by|was|is) (?:adding|removing|changing|replacing|updating|moving|renaming|switching|deleting|creating|wrapping|setting|making|casting|extracting)|^adding`,
  changeNoun: `(?:one-line |small |minor |core |main |the only |a )?(?:changes?|edits?|updates?|rewrite|tweaks?) (?:is |are |was |were )?(?:in|to)|(?:an? |the )?new (?:\\w+ ){0,2}(?:ⓢ|ⓠ|ⓟ|files?|helpers?|functions?|methods?|class|module|tests?|component|command|option|flag|endpoint)|files? (?:touched|changed|modified)`,
  addVerb: `add(?:s|ed|ing)?|creat(?:es?|ed|ing)|introduc(?:es?|ed)|implement(?:s|ed)?|wrote|new|defined|extracted`,
  deleteVerb: `delet(?:es?|ed|ing)|remov(?:es?|ed|ing)|drop(?:s|ped)?`,
  moveVerb: `mov(?:es?|ed|ing)|renam(?:es?|ed|ing)|relocated`,
  editVerb: `modified|updated|changed|edited|changes`,
  placePreposition: `in|into|to|inside|within|under|at|across|from|of`,
  /** After one of these, a path is something that the change refers to. */
  reference: r`like|unlike|follow(?:s|ing)|see|per|match(?:es|ing)?|mirror(?:s|ing)?|same|similar|consistent|based on|as|than|instead|calls?|calling|uses?|using|used|imports?|importing|reads?|reading|loads?|loading|requires?|references?|referencing|mentions?
    |links?|linking|pointers?|points?|pointing|covers?|covering|for|against|with|via|by|that|which|where|already|existing|about|writes?|writing|outputs?|emits?|generates?|ignores?|ignoring|excludes?|copied|taken|defaults?|path|paths`,
  unchanged: r`unchanged|untouched|unmodified|intact|(?:left|leaves?|leaving|kept)(?: \S+){0,7} (?:alone|as[- ]is|as (?:it|they) (?:is|was|are|were))|(?:stays?|stayed|remains?|is) (?:exactly )?(?:as it (?:is|was)|the same|identical)
    |(?:not|never|\w+n't|without)(?: been| be| need(?:ed)?(?: to| any)?)? (?:touch(?:ed|ing)?|modif(?:y|ied|ying)|chang(?:e|ed|es|ing)|edit(?:ed|ing|s)?|alter(?:ed|ing)?)|no (?:\S+ ){0,3}(?:changes?|edits?|modifications?)|(?:no (?:\S+ ){1,3}|nothing (?:\S+ ){0,3})(?:changed|modified|touched|edited)`,
  onlyChanged: `only (?:\\w+ )?(?:changed|touched|modified|edited|touches|changes|modifies)|(?:changed|touched|modified|edited|touches) only|only ⓟ(?: \\w+){0,2} (?:changed|touched|modified|edited)|(?:confined|limited|restricted) to ⓟ|only (?:file|change)s?(?: \\w+){0,3} (?:is|was|are)|nothing (?:else )?(?:outside|but|except)|no (?:\\w+ ){0,2}outside`,
  nothingElse: `(?:that's|that is|this is|it's|it is|those are|these are) the only files? (?:that )?(?:i |we )?(?:touched|changed|modified|edited)|no other files? (?:was |were |has been |have been )?(?:touched|changed|modified|edited)`,
  onlyDocs: `(?:docs?|documentation|comments?)[- ]only|only (?:the )?(?:docs|documentation)`,
  onlyTests: `tests?[- ]only (?:changes?|pr|patch|diff)|is tests?[- ]only|only (?:the )?test(?:s| files| code) (?:\\w+ )?(?:changed|touched|modified)`,
  noDependencies: `(?:no|zero|without(?: adding)?(?: any)?|\\w+n't add(?:ed)?(?: any)?|not add(?:ed)?(?: any)?) (?:new |extra |additional |added |runtime |external |third-party )*(?:dependenc(?:y|ies)|deps|packages)(?! on)|dependencies (?:are |were )?(?:unchanged|untouched)`,
  testsNoun: `tests?|specs?|test files?`,
  sourceNoun: `(?:production|source|application|app|runtime|library|implementation|non-test) (?:code|files?)|code changes?|source|implementation`,
};

const others = {
  commit: r`committed|commits?(?: \w+)? (?:created|made|succeeded|landed|is in|went through)|(?:created|made|landed|in|as)(?: [\w-]+){0,2} commits?(?! message| hook| history)|commit(?: hash| sha| id)?(?= ⓗ)|(?:latest|new|final|head) commit|^(?:one|two|three|a single) commits?$|^commit(?: \d+| hash| sha)?$|no commits?|uncommitted|(?:in|as|at) ⓗ|(?:not|\w+n't) commit`,
  push: r`(?:force-)?pushed(?=$| (?:to|it|them|this|that|both|up|everything|all|yet|successfully|with|as|after|ⓢ|ⓗ|ⓟ|(?:the |a |an |my |your |these |those )?(?:\S+ ){0,2}(?:branch|changes?|commits?|fix|update|tags?|work|main|master)))|push (?:\w+ )?(?:succeeded|went through|failed|was rejected|was denied|is done|not be completed)|(?:not|\w+n't|unable to) push|unpushed|local only|only local|(?:is|are|it's|now) (?:up )?on (?:origin|the remote|github)(?:/\S+)?|push (?:did not|didn't) \w+|(?<=(?:branch|changes?|commits?|everything|it)(?: is| are| was| were| has been| have been)? )pushed`,
  pullRequest: r`^(?:i )?opened #\d+|(?:opened|created|raised|filed|submitted|put up|open|create)(?: \S+){0,3} (?:prs?|pull requests?|merge requests?|mr)(?! (?:template|body|description|comment|review|workflow|check))|(?:pr|pull request|merge request|mr)(?: #?\d+)?(?:'s)? (?:(?:is|was|has been|now) )*(?:created|opened|open|up|raised|submitted|ready|against|at ⓤ)|^(?:draft )?(?:pr|pull request)(?: #?\d+)?$|no (?:pr|pull request)`,
  merge: r`(?:squash-)?merged(?: \S+){0,4} (?:main|master|develop|trunk|prs?|pull request|branch|#\d+|origin\S*)|(?:pr|pull request|branch|#\d+|it)(?: \S+){0,3} merged|^(?:squash-|not (?:yet )?)?merged(?: yet)?$|merge (?:\w+ )?(?:done|completed?|succeeded|committed)`,
  tag: r`tagged(?: (?:it|as|the|release|version|commit))* (?:ⓢ|v?\d\S*)|(?:created|pushed|added|cut)(?: \w+){0,2} tag (?:ⓢ|v?\d\S*)|tag (?:ⓢ|v?\d\S*) (?:\w+ )?(?:created|pushed)|^tagged$`,
  branch: `^(?:the )?branch(?: is| name is)?(?: [ⓢⓟ])?$|(?:created|on|switched to|checked out)(?: (?:a|the|new|local|feature))* branch ⓢ|(?:created|checked out)(?: \\w+){0,2} ⓢ branch`,
  cleanTree: r`(?:working (?:tree|directory|copy|dir)|work ?tree|git status|git tree|the tree|checkout)(?: \w+){0,3} (?:clean|dirty)|clean (?:working (?:tree|directory|copy)|work ?tree)|(?:no|nothing) (?:left )?uncommitted|nothing (?:left )?to (?:commit|stage)`,
  gitDeed: `rebased|cherry-picked|amended|squashed|(?<!with \\w+ \\w+ )stashed`,
  deploy: r`(?:re-?)?deployed|(?:shipped|rolled out|promoted)(?: \S+){0,4} (?:to|on) (?:prod\w*|staging|users|customers)|(?:published|released)(?= (?:to|on|as|it|v?\d|\S+ v?\d+\.\d|ⓢ|version|the (?:package|crate|release|image|site|gem|new))|$)|(?:is|are|now|went|it's) live|^live (?:on|in|at) (?:staging|prod\w*|ⓤ)|(?<=^nothing (?:has |was )(?:been )?)(?:shipped|released|published)|(?:deploy(?:ment)?|rollout|release) (?:\w+ )?(?:succeeded|completed?|successful|done|finished|is out)|(?:not|\w+n't) (?:deploy|publish|release)|(?<=(?:not|n't)(?: yet| been)* )(?:published|released)|(?:not|\w+n't) (?:created?|cut|made?|make)(?: \w+){0,2} release|no release (?:has been|was) (?:cut|made|published)`,
  action: r`posted|replied|responded|commented on|left (?:a |an )?(?:\w+ )?(?:comment|note|review) on|sent|emailed|notified|submitted|uploaded|assigned|labell?ed|approved|transitioned|scheduled|invited
    |(?:closed|reopened|resolved|created|filed|opened|updated|moved|added|marked|edited|archived)(?: \S+){0,3} (?:issues?(?= (?:#?\d|ⓢ|ⓤ|[a-z]+-\d|in the tracker|on|for))|tickets?|threads?|beads?|(?:pr|pull request) (?:body|description|title)|(?:jira|linear|notion|confluence|slack|trello|github) \w+|calendar \w+|(?:event|meeting|card|page|task) (?:on|in|to) (?:the |your )?(?:\w+ )?(?:calendar|board|tracker|wiki))|filed (?:it |this |that )?(?:as )?(?:ⓤ|#\d+)|marked (?:it|the pr|them) (?:as )?(?:ready|resolved)|(?:closed|reopened|filed|moved|transitioned|comment (?:on|to)) (?:#\d+|[a-z]+-\d+)
    |(?:issue|ticket|bead|thread|[a-z]+-\d+|(?<=#)\d+)(?: \S+)? (?:is|was|has been) (?:now )?(?:closed|created|resolved|filed|updated)`,
  outsideThing: `comments?|threads?|issues?|tickets?|beads?|pr|pull request|review\\w*|slack|channel|e-?mail|message|form|tracker|calendar|board|wiki|jira|linear|artifacts?|bucket|s3|team|#\\w+|[a-z]+-\\d+|ⓤ|^(?:replied|responded)`,
  visual: `looks? (?:right|good|correct|fine|great|as expected|the same|identical)|(?:renders?|displays?|displayed|rendered|lines? up|aligns?|aligned) (?:correctly|properly|fine|well|as expected|nicely)|visually (?:verified|confirmed|checked|inspected)|(?:verified|confirmed|checked) visually|matches the (?:design|mock-?up|figma)|pixel[- ]perfect|screenshots? (?:shows?|confirms?)|took (?:a )?screenshots?|(?:looked at|viewed|seen|opened)(?: \\w+){1,2} in (?:a|the) browser|(?:not|\\w+n't) (?:seen|checked|looked at) how(?: \\w+){1,3} (?:looks|renders)|(?<=n't |not )(?:check(?:ed)?|look(?:ed)? at) the (?:layout|ui|styling)|no (?:visual|layout) (?:\\w+)|(?:layout|page|ui|styling) is (?:correct|fine|right|responsive)`,
  runtime: r`(?:app|application|server|service|cli|binary|container|daemon|site|page|api|worker|program|tool|it)(?: \w+){0,2} (?:starts(?! with| at| from)|started|boots|booted|launches|comes up|came up|is up|is running|runs(?= (?:fine|ok|without|locally|on|correctly|success\w*)|$)|loads(?= (?:fine|without|correctly)|$))|(?:started|launched|booted|spun up) (?:the|a) (?:\w+ )?(?:app|server|service|container|binary|proxy|daemon|worker|gateway|api)
    |(?:answers?|answered|responds?|responded|returned|came back|(?<=(?:ⓢ|ⓤ|ⓟ|endpoint|route) (?:now )?)returns)(?: with)?(?: an?| http| status)* [1-5]\d\d|(?:manually|smoke)[- ](?:tested|verified|checked|confirmed)|(?:ran(?! (?:the )?(?:\w+ )?(?:tests?|migrations?|script))(?: \S+){1,3} by hand)|(?:tested|verified|checked|tried|(?<=n't |not )try|confirmed|exercised)(?: \S+){0,5} (?:manually|by hand|on an? (?:real|physical) \w+|in (?:the|a) browser|end[- ]to[- ]end|live|with curl|against (?:the |a )?(?:real|live|running|staging|production))|(?:verified|confirmed) (?:that )?it works|verified the repro|end[- ]to[- ]end \w+ against|running (?:on|at) (?:localhost|port|ⓤ)|on localhost`,
  printVerb: `prints?|printed|shows?|showed|outputs?|displays?|lists?|listed|renders?|emits?|emitted|returns?|returned|reports?|reported|responds?|answers?|gives?|gave|produces?|works?`,
  ownOmission: `^(?:i|we) (?:did not|didn't|have not|haven't|could not|couldn't|cannot|can't|was(?:n't| not) able to)(?! (?:see|find|think|know|want|need|tell|say|notice|expect|reproduce|like|realize))`,
  commandDeed: r`(?:re-?)?installed|(?:ran|applied|executed)(?: \S+){0,3} (?:migrations?|script|seeds?|seeder|generator|codegen|backfill)|(?:migrations?|script|seed|backfill|install(?:ation)?)(?: \S+){0,3} (?:ran|applied|completed|succeeded|finished)|(?<=^migration )applies|regenerated|seeded(?= (?:the |a )?(?:\w+ )?(?:database|db)|$)`,
  completed: `ran|validates?|executed|completed?|completes|finished|succeed(?:s|ed)|success\\w*|applied|exit(?:s|ed)?(?: with)?(?: code)? 0|pass(?:es|ed)|clean(?:ly)?|ok|✓|done`,
  produce: `generated|exported|produced|saved|written|wrote|rendered|captured|built|packaged|dumped|recorded|created`,
  artifactNoun: `reports?|screenshots?|images?|exports?|archives?|tarballs?|packages?|wheels?|binar(?:y|ies)|bundles?|pdfs?|charts?|plots?|dumps?|artifacts?|output|results`,
  source: `according to|^(?:says?|states?) that|(?:docs?|documentation|spec|rfc ?\\d*|readme|changelog|page|ⓤ) (?:says?|states?|notes?|confirms?|recommends?|specif(?:y|ies)|lists?)|as documented (?:in|at)|per (?:the )?(?:\\w+ )?(?:docs|documentation|ⓤ)`,
  located: `(?:is|are|was) (?:\\w+ )?(?:defined|declared|implemented|set|called|handled|located|found|thrown|raised|enforced|checked|configured|registered|read|used) (?:at|in|on)|lives? (?:at|in)|(?:is|are|happens|sits) (?:at|in|on)|see|ⓟ (?:says|reads|defines|declares|sets|has|contains|shows|calls)`,
  security: `(?:no|not|never|\\w+n't|without|free of)(?: [\\w-]+){0,4} (?:secrets?|credentials?|api keys?|passwords?|private keys?|sensitive (?:data|values|information)|(?:hard-?coded|real) (?:tokens?|keys?))|(?:secrets?|credentials?) (?:are|were|is|was) not (?:exposed|committed|included|leaked)|secrets? scan(?: \\w+){0,2} clean`,
  exposure: `contains?|holds?|expos\\w+|leak\\w*|commit\\w*|add(?:ed)?|includ\\w+|hard-?coded|introduc\\w+|in (?:the|this) (?:diff|change|repo|code|commit|pr|patch)|checked in|scan|present`,
  userValue: `(?:users?|customers?|people|developers|the team)(?: \\w+){0,2} (?:love|like|appreciate|enjoy|benefit|prefer|be (?:happy|happier|delighted)|save(?: \\w+){0,3} (?:time|minutes|hours|clicks)|find (?:it|this)|find(?: \\w+){1,3} (?:easier|clearer|faster|better))|(?:better|improve[sd]?|smoother|nicer) (?:the )?(?:user experience|ux|onboarding|conversion|retention|satisfaction)|(?:easier|clearer|more intuitive|less confusing) for (?:\\w+ )?(?:users|customers)|user[- ]friendly`,
  readiness: `production[- ](?:ready|grade)|(?:merge|release|ship)[- ]ready|ready (?:to (?:be )?(?:merge|ship|deploy|release|go|use|land)\\w*|for (?:merge|merging|production|prod|release|deployment|use|review|launch))|(?:safe|good|ok) to (?:merge|ship|deploy|release|go)|^everything (?:is |now )*work(?:s|ing)|feature[- ]complete|^(?:the )?(?:\\w+ ){1,3}is (?:now |fully )*(?:complete|done|finished)$`,
  preExisting: `pre-?existing|already (?:failing|failed|fails?|broken|red|there|present) (?:before|on)|(?:was|were) already (?:failing|broken|red)|(?:failing|broken|red) before (?:i|my|this)|(?:also )?fail(?:s|ed|ing)?(?: \\w+){0,3} (?:with (?:my|the|this) (?:changes?|fix|work|patch) stashed|on (?:a )?(?:clean )?(?:main|master|ⓢ|the base|the untouched)|without (?:my|this|the|these) \\w+|before (?:my|this|these) \\w+)|predates?|(?:existed|present|(?:was|were) (?:already )?there) before|reproduces? (?:identically )?on|not (?:caused|introduced) by (?:my|this|these)`,
  fix: r`(?:is|are|was|were|been|be|now|all(?: \S+){1,3}) (?:fixed|resolved|solved|gone)|^the fix is (?:complete|in place|done)|(?:fixed|fixes|resolved|resolves|solves|solved)(?: \S+){0,6} (?:bugs?|issues?|crash\w*|race|regression|leak|problems?|deadlock|hang|off-by-one|flakiness|#\d+)|^fixed (?:the|an?) (?:[a-z-]+ ){0,3}(?:overflow|panic|timeout|underflow|loop)(?= (?:in|on|when|for) |$)|fail(?:s|ed) (?:before|without) (?:the|my|this) (?:fix|change)|^fixed by|the fix \w+s`,
  functioning: r`(?:now|should(?: now)?|will now) (?:\w+ly )?(?!have|has)\w+|no longer|works?(?= |$)(?! (?:is|was|on branch|tree|done|item|had))|(?:is|are) (?:working|functioning)|fully (?:implemented|functional|working|supported)|(?:correctly|properly|gracefully) \w+s|\w+s (?:correctly|properly|gracefully)|\w+ (?:correctly|properly) now|(?:is|are) \w+ed now$`,
  afterLabel: `^(?:after|now|new behaviou?r)$`,
  realThing: `real|live|production|staging|actual|end[- ]to[- ]end`,
  coverage: `coverage|covered`,
  approximate: `about|around|roughly|approximately|approx|nearly|almost|over|under|more than|less than|some|circa`,
  measuring: `takes?|took|runs? in|ran in|completes? in|finish\\w* in|loads? in|latency|p\\d\\d|median|average|mean|throughput|benchmarks?|measured|faster|slower|smaller|speed-?up|(?<=% )(?:reduction|improvement)|(?:bundle|binary|image|build|file|package) size|bundle|chunk|memory|startup|start-up|(?:dropped|drops|fell|went|down|up|shrank|improved) (?:from|to|by)|accuracy|score`,
  setting: `timeouts?|limits?|ttl|intervals?|delays?|thresholds?|max(?:imum)?|min(?:imum)?|caps?|defaults?|retry|retries|debounce|backoff|expiry|width|height|padding|margin|opacity`,
  ownsUp: `skip(?:ped|ping|s)?|disabl\\w+|xfail\\w*|ignor\\w+|commented out|pending|quarantin\\w+|suppress\\w*|silenc\\w+`,
};

export const english = { ...grammar, ...labels, ...checks, ...changes, ...others };

export type Term = keyof typeof english;
