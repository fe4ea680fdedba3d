import type { ChangedFile, ChangedLine } from "../../model/changes.js";
import { matchSecrets, type SecretMatch } from "../../text/secrets.js";
import { roleOf } from "../file-roles.js";
import { subtract } from "./views.js";

export interface AddedSecret {
  path: string;
  line: number;
  kind: string;
}

const SAMPLE_PATH = /example|sample|template|fixture|testdata|mock|(?:^|\/)(?:tests?|__tests__|spec)\//i;
const SAYS_HARMLESS = /\b(?:fake|dummy|not a real|allowlist secret|gitleaks:allow|nosec)\b/i;
/** Values that are named like credentials and are not, or are public by design. */
const NOT_SECRET =
  /(?:public|publishable|anon|page|next|continuation|csrf|cancel|sync|site|search)\w{0,20}(?:key|token)|@(?:localhost|127\.0\.0\.1)|@[\w.-]{0,40}example\./i;

/** Credentials on added lines. A doubtful one is left out, since this finding fails the gate. */
export function findSecrets(files: ChangedFile[]): AddedSecret[] {
  const added = files.flatMap((file) => secretsOn(file, "added"));
  if (added.length === 0) return [];
  const removed = files.flatMap((file) => secretsOn(file, "removed"));
  return subtract(added, removed, ({ value }) => value).map(({ path, line, kind }) => ({ path, line, kind }));
}

function secretsOn(file: ChangedFile, side: ChangedLine["kind"]): (AddedSecret & { value: string })[] {
  return file.hunks.flatMap((hunk) => {
    const lines = hunk.lines.filter(({ kind }) => kind === side);
    // Joined, because a private key spans lines.
    const text = lines.map((line) => line.text).join("\n");
    // A provider's token is also the value of whatever it is assigned to; the wider match is the same secret.
    const matches = matchSecrets(text).sort((a, b) => a.start - b.start || Number(b.issued) - Number(a.issued));
    let [index, lineStart, reached] = [0, 0, 0];
    return matches.flatMap((match) => {
      const overlaps = match.start < reached;
      reached = Math.max(reached, match.end);
      if (overlaps || !match.sure) return [];
      while (lineStart + (lines[index]?.text.length ?? Infinity) < match.start)
        lineStart += (lines[index++]?.text.length ?? 0) + 1;
      const near = text.slice(Math.max(lineStart, match.start - 100), match.end + 100).split("\n")[0] ?? "";
      if (!counts(match, file.path, near)) return [];
      return [
        { path: file.path, line: lines[index]?.line ?? 0, kind: match.kind, value: text.slice(match.start, match.end) },
      ];
    });
  });
}

function counts({ kind, issued }: SecretMatch, path: string, near: string): boolean {
  if (SAYS_HARMLESS.test(near)) return false;
  // Anyone can make a key pair or sign a token for a test. Only a provider can issue its own keys.
  if (issued && kind !== "private key" && kind !== "JSON web token") return true;
  const role = roleOf(path);
  if (SAMPLE_PATH.test(path) || role === "test" || role === "generated" || NOT_SECRET.test(near)) return false;
  return kind === "private key" || (role !== "docs" && (role !== "lockfile" || kind === "password in a URL"));
}
