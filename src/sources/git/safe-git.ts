import { InputError } from "../../input-error.js";
import { exactlyOneOf } from "../../text/patterns.js";

/**
 * The one way to call git. It takes no lock, fetches nothing and runs no program that a config names.
 * Callers add two things: plumbing commands (`git diff` rewrites the index), and `--end-of-options` or `--`
 * before anything that a user wrote.
 */
export interface Git {
  /** The command's output. A failure is an InputError. */
  read(...args: string[]): Promise<string>;
  /** Undefined where git exits with an error: a missing ref, file or merge base. */
  attempt(...args: string[]): Promise<string | undefined>;
  /** A file's bytes, by its object id. */
  blob(id: string): Promise<Buffer>;
}

/** For any command that prints a patch or reads the working tree. A submodule has a config of its own. */
export const SKIP_SUBMODULE_CONTENT = "--ignore-submodules=dirty";

const SETTINGS = [
  "core.fsmonitor=",
  "core.hooksPath=/dev/null",
  "core.quotePath=true",
  "core.bigFileThreshold=2m",
  "color.ui=false",
  "log.showSignature=false",
  "i18n.logOutputEncoding=UTF-8",
];

const ENVIRONMENT = {
  GIT_OPTIONAL_LOCKS: "0",
  GIT_NO_LAZY_FETCH: "1",
  // Older versions ignore the line above; this leaves them no way to fetch.
  GIT_ALLOW_PROTOCOL: "",
  GIT_LITERAL_PATHSPECS: "1",
  // simple-git waits 50 ms after a command that prints nothing. A trace is always something.
  GIT_TRACE: "1",
  LC_ALL: "C",
};

/** What git needs to start and to find the user's config. Inside a hook, GIT_DIR and its kin would mislead it. */
const INHERITED = exactlyOneOf(
  [
    /PATH|PATHEXT|HOME|HOMEDRIVE|HOMEPATH|USERPROFILE|SYSTEMROOT|PROGRAMDATA|XDG_CONFIG_HOME/,
    /TMPDIR|SUDO_UID|DEVELOPER_DIR|LD_LIBRARY_PATH|GIT_CEILING_DIRECTORIES/,
    /GIT_CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM)/,
  ],
  "i",
);

export class GitFailure extends InputError {
  constructor(
    dir: string,
    readonly reason: string,
  ) {
    const fix = reason.includes("dubious ownership") ? "add it to git's safe.directory" : "repair the repository";
    super(dir, `git failed (${reason})`, `${fix}, or pass --no-git`);
  }
}

/** For commands that read only refs and objects. */
export async function openHistory(dir: string, extraSettings: string[] = []): Promise<Git> {
  const { simpleGit } = await import("simple-git");
  const config = [...SETTINGS, ...extraSettings];
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
  const environment = { ...Object.fromEntries(inherited), ...ENVIRONMENT };
  const client = simpleGit({
    baseDir: dir,
    maxConcurrentProcesses: 8,
    config,
    allowConfig: config.map((setting) => setting.slice(0, setting.indexOf("="))),
    allowEnvironment: Object.keys(environment),
    completion: { onClose: true, onExit: false },
    errors: (error, { exitCode, stdErr }) => error ?? (exitCode === 0 ? undefined : Buffer.concat(stdErr)),
  }).env(environment);

  const read = (...args: string[]): Promise<string> =>
    client.raw(args).catch(({ message }: Error) => {
      if (message.includes("spawn git ENOENT")) {
        throw new InputError("git", "it is not installed or not on the PATH", "install it, or pass --no-git");
      }
      throw new GitFailure(dir, /^(?:fatal|error): (.*)/im.exec(message)?.[1] ?? `in git ${args[0]}`);
    });
  const attempt = (...args: string[]): Promise<string | undefined> =>
    read(...args).catch((error) => {
      if (error instanceof GitFailure) return undefined;
      throw error;
    });
  const blob = (id: string): Promise<Buffer> =>
    client.binaryCatFile(["blob", id]).catch(() => {
      throw new GitFailure(dir, `the object ${id} is missing`);
    });
  return { read, attempt, blob };
}

/** For commands that also read the working tree, which git would pass through the configured filters. */
export async function openWorkingTree(dir: string): Promise<Git> {
  const keys = await (await openHistory(dir)).read("config", "--list", "--name-only", "-z");
  const filters = new Set(keys.split("\0").flatMap((key) => /^filter\.(.*)\.[^.]+$/s.exec(key)?.[1] ?? []));
  if ([...filters].some((name) => /[=\uFFFD]/.test(name))) {
    throw new InputError(dir, "its git config has a filter that cannot be switched off", "rename it, or pass --no-git");
  }
  const switchedOff = ["clean=", "smudge=", "process=", "required=false"];
  return openHistory(
    dir,
    [...filters].flatMap((name) => switchedOff.map((setting) => `filter.${name}.${setting}`)),
  );
}

/** The records of git's output, without the empty one at its end. */
export function records(output: string | undefined, separator: "\n" | "\0" = "\n"): string[] {
  return (output ?? "").split(separator).filter((record) => record !== "");
}
