import { anyOf } from "../../text/patterns.js";

const OBSTACLES: [boundary: Obstacle["boundary"], RegExp][] = [
  [
    "program",
    anyOf(
      [
        /command not found|^(?:\S*sh|env): .*(?:not found|No such file or directory)$/,
        /is not recognized as (?:an internal|the name of)|executable file not found/,
        /spawn \S+ ENOENT|Failed to spawn|could not determine executable/,
        /python[\d.]*: No module named|no such (?:sub)?command:|Executable doesn't exist at/,
        /target may not be installed|could not find python interpreter/,
        /no 'java' command could be found|^error: .{1,60} is not installed/,
        /^make(?:\[\d+\])?: \S+: No such file or directory/,
      ],
      "im",
    ),
  ],
  [
    "permission",
    /Operation not permitted|Permission denied|\bEACCES\b|\bEPERM\b|Read-only file system|sandbox_violations/i,
  ],
  [
    "credential",
    anyOf(
      [
        /Authentication failed|could not read Username|Permission to \S+ denied/,
        /returned error: 40[13]|HTTP 40[13]|\bE40[13]\b|ENEEDAUTH|Unable to locate credentials/,
        /No valid credential sources|not logged in|gh auth login/,
        /(?:API_KEY|TOKEN|_URL|credentials?)\b.{0,30}(?:is not set|must be set|is required|is missing)/,
      ],
      "i",
    ),
  ],
  [
    "network",
    anyOf(
      [
        /Could not resolve host|Couldn't resolve host|\bENOTFOUND\b|\bEAI_AGAIN\b|no such host/,
        /Network is unreachable|failure in name resolution|Name or service not known/,
        /connect to host \S+ port \d+|Could not transfer artifact/,
      ],
      "i",
    ),
  ],
  [
    "service",
    /\bECONNREFUSED\b|Connection refused|connect to the Docker (?:daemon|API)|could not connect to server|valid Docker environment/i,
  ],
];

const WORKED_AROUND =
  /\busing (?:the )?(?:already|cached|existing|local|bundled)|\bfall(?:ing)? back\b|\bcontinuing\b/i;

export interface Obstacle {
  boundary: "program" | "permission" | "credential" | "network" | "service";
  /** The line of output that shows it. */
  line: string;
}

export function lineAround(text: string, index: number): string {
  const end = text.indexOf("\n", index);
  return text
    .slice(text.lastIndexOf("\n", index) + 1, end < 0 ? undefined : end)
    .trim()
    .slice(0, 200);
}

/** Something outside the work that stopped a command. */
export function findObstacle(output: string): Obstacle | undefined {
  for (const [boundary, pattern] of OBSTACLES) {
    const match = pattern.exec(output);
    const line = match && lineAround(output, match.index);
    if (line && !WORKED_AROUND.test(line)) return { boundary, line };
  }
  return undefined;
}

const MISUSE = anyOf([
  /Missing script|Could not read package\.json|npm (?:error|ERR!) code ENOENT/,
  /could not find `Cargo\.toml`|go\.mod file not found/,
  /directory prefix \S+ does not contain|Script not found|ERR_PNPM_NO_SCRIPT/,
  /Command "\S+" not found|No rule to make target|[Uu]nrecognized (?:arguments|option)/,
  /[Uu]nknown (?:option|flag|argument)|unexpected argument|flag provided but not defined/,
  /no task \S+ found/,
]);

/** The command was mistyped or does not exist in this project, so no check ran. */
export function isMisuse(output: string): boolean {
  return MISUSE.test(output);
}
