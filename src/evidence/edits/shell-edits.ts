import { baseName, resolvePath } from "../paths.js";
import { gitArguments, operands, type Step } from "../shell/step.js";
import type { Edit } from "./edit.js";
import { filesInGitOutput } from "./git-output.js";

type Change = Partial<Edit> & Pick<Edit, "path">;

const MANIFESTS: [RegExp, string][] = [
  [/^(?:npm|pnpm|yarn|bun) (?:i|install|add|remove|rm|uninstall|update|up|upgrade)\b/, "package.json"],
  [/^(?:uv|poetry|pdm) (?:add|remove)\b/, "pyproject.toml"],
  [/^cargo (?:add|remove)\b/, "Cargo.toml"],
  [/^go get\b/, "go.mod"],
  [/^bundle (?:add|remove|update)\b/, "Gemfile"],
  [/^composer (?:require|remove|update)\b/, "composer.json"],
];

const UNKNOWN_FILES: Change = { path: ".", filesUnknown: true };

/** The text that one `s` or one insertion takes out and puts in, where no pattern makes that a guess. */
function plainSubstitution(script: string): Pick<Edit, "added" | "removed"> {
  const inserted = /^(?:\d+|\$) ?[ia]\\?\s*(.+)$/.exec(script)?.[1];
  if (inserted) return { removed: "", added: inserted.replaceAll("\\n", "\n") };
  const parts = /^\d*s[/|#@]/.test(script) ? script.replaceAll("\\/", "\0").split(/s(.)/.exec(script)?.[1] ?? "/") : [];
  const [, removed = "", added = ""] = parts.map((part) => part.replaceAll("\0", "/").replace(/\\(?=[.*])/g, ""));
  return parts.length === 4 && !/[\\[&^$]|\.[*+]/.test(removed + added) ? { removed, added } : {};
}

/** `sed -i` and `perl -pi`: the script, then the files. */
function inPlace(argv: string[]): Change[] {
  if (!argv.some((word) => /^-[a-zA-Z0]*i|^--in-place/.test(word))) return [];
  const words = argv.slice(1).filter((word) => word !== "" && word !== ".bak");
  const scripts = words.filter((_word, index) => /^-[a-zA-Z0]*e$/.test(words[index - 1] ?? ""));
  const rest = words.filter((word) => !word.startsWith("-") && !scripts.includes(word));
  const script = scripts.length > 0 ? scripts.join("\n") : (rest.shift() ?? "");
  const files = rest.filter((word) => !/^(?:\{\}|[+;]|\\;)$/.test(word));
  return files.length === 0
    ? [{ ...UNKNOWN_FILES, context: script }]
    : files.map((path) => ({ path, context: script, ...plainSubstitution(script) }));
}

function copied(argv: string[], isMove: boolean, cwd: string): Change[] {
  const sources = operands(argv);
  const target = sources.pop();
  if (target === undefined) return [];
  const isFolder = (source: string): boolean =>
    sources.length > 1 ||
    /(?:^|\/)\.{0,2}$/.test(target) ||
    (baseName(source).includes(".") && !baseName(target).includes("."));
  return sources.map((source) => ({
    path: isFolder(source) ? `${target}/${baseName(source)}` : target,
    operation: isMove ? "move" : "write",
    movedFrom: resolvePath(cwd, source),
  }));
}

/** A program given inline that writes files: its quoted paths are taken for them. */
function inlineScript(step: Step): Change[] {
  const script = step.input ?? step.argv[step.argv.findIndex((word) => /^-[ce]$/.test(word)) + 1] ?? "";
  if (!/write_text\(|writeFile(?:Sync)?\(|open\([^)\n]*["'][wa]b?["']|File\.write|Bun\.write/.test(script)) return [];
  const named = [
    ...script.matchAll(/(?:Path|open|File(?:Sync)?|write|\b\w{1,12} ?=) ?\(?["']([\w./@-]{1,200}\.\w{1,5})["']/g),
  ].map((match) => match[1] ?? "");
  return [...new Set(named)].map((path) => ({ path, context: script }));
}

/** `git restore`, and `git checkout` of files. */
function restored(subcommand: string, rest: string[]): Change[] {
  const has = (option: RegExp): boolean => rest.some((word) => option.test(word));
  if (has(/^-[bB]$/) || (subcommand === "restore" && has(/^(?:--staged|-S)$/) && !has(/^(?:--worktree|-W)$/)))
    return [];
  const named = operands([subcommand, ...rest]);
  const dashes = rest.indexOf("--");
  const paths =
    dashes >= 0
      ? rest.slice(dashes + 1)
      : named.filter((word) => subcommand === "restore" || /\.[a-z]+$|^\.$/.test(word));
  const isFromHead =
    named.every((word) => paths.includes(word) || word === "HEAD") && !has(/^--(?:source|ours|theirs)/);
  return paths.map((path) => ({ path, by: "git", filesUnknown: path === ".", restoresTo: isFromHead ? 0 : undefined }));
}

/** The files that a pull, merge or the like lists, unless the list may be another git command's. */
function broughtIn({ event }: Step): Change[] {
  const isOnlyListing = !/git (?:status|diff|show|commit)|--stat/.test(event.command);
  if (!isOnlyListing && !/^(?:Fast-forward|Merge made by)/m.test(event.output)) return [];
  return filesInGitOutput(event.output, event.origin, false).map(({ path }) => ({ path, by: "git" }));
}

const deleted = (argv: string[]): Change[] => operands(argv).map((path) => ({ path, operation: "delete" }));

function byGit(step: Step, argv: string[]): Change[] {
  const [subcommand = "", ...rest] = argv;
  if (subcommand === "mv") return copied(argv, true, step.cwd);
  if (subcommand === "rm") return rest.includes("--cached") ? [] : deleted(argv);
  if (subcommand === "apply" || subcommand === "am")
    return rest.some((word) => /^--(?:check|stat|cached)$/.test(word)) ? [] : patched(step);
  if (subcommand === "restore" || subcommand === "checkout") return restored(subcommand, rest);
  if (subcommand === "reset" && rest.includes("--hard")) return [{ ...UNKNOWN_FILES, by: "git" }];
  return /^(?:pull|merge|rebase|cherry-pick|revert)$/.test(subcommand) ? broughtIn(step) : [];
}

function patched(step: Step): Change[] {
  const named = [
    ...`${step.input ?? ""}\n${step.event.output}`.matchAll(
      /^(?:\+\+\+ (?:b\/)?|patching file |\*\*\* (?:Update|Add) File: )(\S+)/gm,
    ),
  ];
  return named.length > 0 ? named.map((match) => ({ path: match[1] ?? "", context: step.input })) : [UNKNOWN_FILES];
}

function byProgram(step: Step): Change[] {
  const { program, argv } = step;
  const git = gitArguments(step);
  if (git) return byGit(step, git);
  if (/^(?:g?sed|perl)$/.test(program)) return inPlace(argv);
  if (program === "find" || program === "xargs") {
    const at = argv.findIndex((word) => /^(?:g?sed|perl)$/.test(word));
    return at < 0 ? [] : inPlace(argv.slice(at));
  }
  if (program === "mv" || program === "cp") return copied(argv, program === "mv", step.cwd);
  if (program === "rm" || program === "rmdir") return deleted(argv);
  if (program === "touch") return operands(argv).map((path) => ({ path, operation: "write", added: "", removed: "" }));
  if (program === "tee")
    return operands(argv).map((path) => ({
      path,
      operation: "write",
      added: step.input,
      by: step.input ? "shell" : "output",
    }));
  if (program === "patch" || program === "apply_patch") return argv.includes("--dry-run") ? [] : patched(step);
  const written = /^(?:python[\d.]*|node|ruby|bun)$/.test(program) ? inlineScript(step) : [];
  return written.length > 0 ? written : installed(step);
}

function installed(step: Step): Change[] {
  const { argv } = step;
  const line = argv.slice(0, 2).join(" ");
  const manifest = MANIFESTS.find(([pattern]) => pattern.test(line))?.[1];
  const changesProject =
    operands(argv).length > 1 && !argv.some((word) => /^(?:-g|--global|--no-save|--dry-run)$/.test(word));
  return manifest && changesProject ? [{ path: manifest, by: "install", context: step.text }] : [];
}

export function shellEdits(step: Step): Edit[] {
  if (step.status === "skipped") return [];
  const typed =
    step.program === "cat"
      ? step.input
      : /^(?:echo|printf)$/.test(step.program)
        ? step.argv.slice(1).join(" ")
        : undefined;
  const isAuthored = typed !== undefined || /^(?:cat|sed|awk|jq|head|tail|grep|sort)$/.test(step.program);
  const redirected = step.writes.map(
    ({ path, appends }): Change => ({
      path,
      operation: appends ? "update" : "write",
      added: typed,
      by: isAuthored ? "shell" : "output",
    }),
  );
  const denied = step.event.outcome === "denied";
  return [...redirected, ...byProgram(step)].map((change) => ({
    order: step.order,
    origin: step.event.origin,
    at: step.event.endedAt ?? step.event.startedAt,
    operation: "update",
    by: "shell",
    command: step.text,
    ok: !denied && (step.status !== "failed" || change.by === "git" || change.by === "output"),
    denied,
    ...change,
    path: resolvePath(step.cwd, change.path),
    filesUnknown: change.filesUnknown || /[$`]/.test(baseName(change.path)),
  }));
}
