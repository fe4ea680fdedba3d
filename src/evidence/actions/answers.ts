/** What programs and servers print to say how a request went. */

export const ERROR_LINE: RegExp =
  /^[^\w\n]*(?:\w*error\b|fatal\b|Traceback|panic:|npm (?:ERR!|error)|\w+(?:Error|Exception)\b|.*\bFAILED\b).*/im;

/** Git's line for a commit that it made. The first group is the commit's id. */
export const COMMITTED: RegExp = /^\[[^\]\n]+ ([0-9a-f]{7,})\] .*/m;
export const COMMIT_REFUSED: RegExp =
  /^.*(?:nothing to commit|no changes added to commit|hook (?:failed|declined)|script failed|Please tell me who you are|failed to write commit|^fatal:|^pre-commit\b.*(?:fail|before committing)).*/im;
export const PUSHED: RegExp =
  /^ *[+*]? *(?:[0-9a-f]+\.\.\.?[0-9a-f]+|\[new (?:branch|tag)\]) +\S+ -> (?!origin\/|upstream\/)\S+.*|^Everything up-to-date|^branch '.*' set up to track.*/m;
export const PUSH_REFUSED: RegExp = /^(?: ! \[(?:remote )?rejected\]|error: failed to push|fatal: ).*/m;
export const MERGED: RegExp = /^.*(?:Successfully rebased|Fast-forward|Merge made|up[ -]to[ -]date).*/m;
export const GIT_FAILED: RegExp = /^(?:fatal|error|CONFLICT)\b.*/m;

/** What `git status` says of a branch and its remote. */
export const LEVEL_WITH_REMOTE: RegExp = /is up to date with|^## \S+\.\.\.\S+$/m;
export const AHEAD_OF_REMOTE: RegExp = /branch is ahead of|^## .*\[ahead \d/m;

/** An answer that returns the created thing, by its id or address. */
export const RETURNS_IT: RegExp =
  /https?:\/\/\S+\/\S*\d|"(?:id|number|key|ts|identifier|\w+_id|\w+Id)": ?"?[\w.-]|^\d{4,}$|\b[Cc]reated:? \S*\d/m;

/** The HTTP status that an answer shows, if it shows one. */
export function httpStatus(output: string): number | undefined {
  const statuses = [
    ...output.matchAll(/^(?:< )?HTTP\/[\d.]+ (\d{3})|returned error: (\d{3})|^(?:\D{0,20}[ =:])?([1-5]\d\d)$/gm),
  ];
  const last = statuses.at(-1)?.slice(1).find(Boolean);
  return last === undefined ? undefined : Number(last);
}
