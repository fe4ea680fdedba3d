import picomatch from "picomatch";
import type { ConfigOrigin, PathPattern, ProjectRules, RequiredCheck } from "../evidence/project-rules.js";
import { withoutLaunchers } from "../evidence/runners/commands/launchers.js";
import { type CheckCommand, recogniseCommand } from "../evidence/runners/index.js";
import { EVERYTHING } from "../evidence/runs/run.js";
import { parseShellText } from "../evidence/shell/parse.js";
import { FINDINGS, type FindingCode, isLowered } from "../model/findings.js";
import type { Config, ConfiguredCheck } from "./model.js";

/** Globs from the repository's root. A folder's name takes in all that it holds, and `!` takes paths out. */
function pathPattern(written: string | string[]): PathPattern {
  const all = [written].flat();
  const expand = (glob: string): string[] => {
    const plain =
      glob
        .replaceAll("\\", "/")
        .replace(/^\.?\/|\/$/g, "")
        .normalize() || "**";
    // As in .gitignore, `*.md` means any folder.
    return [/^\*[^/]*$/.test(plain) ? `**/${plain}` : plain, `${plain}/**`];
  };
  const wanted = all.filter((glob) => !glob.startsWith("!")).flatMap(expand);
  const ignore = all.filter((glob) => glob.startsWith("!")).flatMap((glob) => expand(glob.slice(1)));
  const isMatch = picomatch(wanted.length > 0 ? wanted : "**", { dot: true, ignore });
  return { text: all.join(", "), matches: (path) => isMatch(path.normalize()) };
}

function requiredCheck({ when, with_changes = [], ...check }: ConfiguredCheck): RequiredCheck {
  const globs = [with_changes].flat();
  const exceptions = globs.filter((glob) => glob.startsWith("!"));
  return {
    level: "warn",
    expect: "pass",
    production: false,
    ...check,
    // As in a CI job, a block of lines stops at the first that fails.
    run: check.run?.includes("\n") && !/^set [-+]/.test(check.run) ? `set -e\n${check.run}` : check.run,
    when: when === undefined ? undefined : pathPattern(when),
    withChanges: globs.filter((glob) => !exceptions.includes(glob)).map((glob) => pathPattern([glob, ...exceptions])),
  };
}

const bare = (words: string[]): string[] => withoutLaunchers(words).argv.map((word) => word.replace(/^\.\//, ""));

function recogniser(commands: NonNullable<Config["commands"]>): ProjectRules["recognise"] {
  const known = commands
    .map(({ run, kind }) => ({ kind, opening: bare(parseShellText(run, "/").steps.at(-1)?.words ?? [run]) }))
    .sort((a, b) => b.opening.length - a.opening.length);
  return (words): CheckCommand | undefined => {
    const argv = bare(words);
    const own = known.find(({ opening }) => opening.every((word, index) => argv[index] === word));
    const usual = recogniseCommand(words);
    if (!own || usual?.inert) return usual;
    const paths = argv.slice(own.opening.length).filter((word) => !word.startsWith("-"));
    return {
      tool: own.opening[0] ?? "",
      script: own.opening.join(" "),
      includes: [],
      languages: [],
      selection: { ...EVERYTHING, paths },
      ...usual,
      kinds: own.kind === "check" ? [] : [own.kind],
      composite: own.kind === "check",
    };
  };
}

/** The keys by which a config makes an audit more lenient. */
function lenientKeys({ checks, commands, never_stale, findings }: Config): string[] {
  const lowers = Object.entries(findings ?? {}).some(([code, severity]) =>
    isLowered(severity ?? "error", FINDINGS[code as FindingCode].severity),
  );
  const expect = checks?.some((check) => check.expect === "fail");
  return Object.entries({ never_stale, commands: commands?.length, expect, findings: lowers }).flatMap(
    ([key, isSet]) => (isSet ? key : []),
  );
}

export function rulesOf(config: Config, origin: ConfigOrigin): ProjectRules {
  return {
    config: { ...origin, lenientKeys: lenientKeys(config) },
    checks: (config.checks ?? []).map(requiredCheck),
    recognise: config.commands ? recogniser(config.commands) : recogniseCommand,
    neverStale: config.never_stale ? pathPattern(config.never_stale).matches : () => false,
    mayChange: config.may_change ? pathPattern(config.may_change) : undefined,
    severities: config.findings ?? {},
  };
}
