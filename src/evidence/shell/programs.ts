import { gitArguments, type Step } from "./step.js";

const READERS = new Set(
  `cat head tail less more grep egrep fgrep rg ag ack ls ll tree find fd wc sort uniq cut tr awk sed jq yq diff cmp nl stat file du df which whereis
   type pwd cd pushd popd echo printf true false test [ sleep date export set unset source . env printenv basename dirname realpath readlink column
   bat xxd od hexdump strings ps pgrep lsof whoami uname id exit wait mkdir tee comm paste tac clear sha256sum shasum md5sum
   command break continue return trap read local shift base64 hostname seq yes nproc free uptime tput stty : [[ fold rev expr bc`.split(
    /\s+/,
  ),
);

const FILE_TOOLS = new Set("rm rmdir mv cp touch chmod ln kill pkill open curl wget gh glab".split(" "));
const PACKAGE_CHORES =
  /^(?:npm|pnpm|yarn|bun|pip3?|uv|poetry|cargo|go|brew|apt(?:-get)?|bundle|composer|dotnet|gem) (?:i|ci|restore|fetch|update|install|add|remove|uninstall|ls|list|view|info|show|why|outdated|sync|get|mod|doc|env|version|tree|pip|audit|--version|-v)\b/;

/** It looks at files or text, and does no work of its own. */
export function onlyReads(step: Step): boolean {
  if (step.argv.some((word) => /^-(?:exec|delete)$/.test(word))) return false;
  // In `hatch run test`, it is the project's script and not the shell's own.
  if (step.program === "test" && step.words[step.words.length - step.argv.length - 1] === "run") return false;
  return (
    READERS.has(step.program) ||
    /^(?:status|log|diff|show|branch|remote|rev-parse|ls-files|ls-remote|blame|grep|config|describe|reflog)$/.test(
      gitArguments(step)?.[0] ?? "",
    )
  );
}

/** It runs code that the log does not show, which may do anything. */
export function isOpaque(step: Step): boolean {
  // Text that reached a shell by mistake, such as a patch, ran nothing.
  if (!/^[\w./~$"'-]|^$/.test(step.program) || /syntax error near unexpected token/.test(step.event.output.slice(-600)))
    return false;
  if (onlyReads(step) || FILE_TOOLS.has(step.program) || step.program === "git" || step.status === "skipped")
    return false;
  return !PACKAGE_CHORES.test(step.argv.join(" ")) && !step.argv.some((word) => /^--(?:version|help)$/.test(word));
}

export function isProve({ words }: Step): boolean {
  return words[words.findIndex((word) => /(?:^|\/)claim-audit(?:\.js)?$/.test(word)) + 1 || -1] === "prove";
}
