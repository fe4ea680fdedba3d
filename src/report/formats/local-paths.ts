import escapeStringRegexp from "escape-string-regexp";
import type { Report } from "../../model/report.js";

/** Folders that only a file system has, as opposed to the `/api/users` of a URL. */
const SYSTEM_FOLDERS =
  "home|Users|root|tmp|private|var|mnt|media|Volumes|opt|srv|usr|etc|nix|work|workspaces?|builds|__w";
const PART = String.raw`[^\s/\\\x60'"“”(),:;]+`;

const literal = (text: string): string => escapeStringRegexp(text).replaceAll("/", "[/\\\\]");
const isAbsolute = (path: string): boolean => /^(?:[/\\]|[A-Za-z]:[/\\])./.test(path);

/** The repository's root, or else the outermost directory that a command ran in. */
export function projectRoot({ inputs, checks, claims, next_check: next }: Report): string | undefined {
  if (inputs.repository) return inputs.repository.root;
  const places = [...checks, ...claims.flatMap(({ evidence }) => evidence), next].flatMap((each) => each?.cwd ?? []);
  return places.filter(isAbsolute).sort((a, b) => a.length - b.length)[0];
}

/** Rewrites the paths under `root` as relative ones. */
export function relativeIn(text: string, root: string | undefined): string {
  if (root === undefined || !isAbsolute(root)) return text;
  const under = new RegExp(`(?<![\\w./-])${literal(root)}(?:[/\\\\](?=[\\w.@])|(?![\\w-]|\\.\\w))`, "g");
  return text.replace(under, (found) => (found.length > root.length ? "" : "."));
}

/** For text that leaves the machine: a path in the project becomes relative, and any other keeps only its last part. */
export function withoutLocalPaths(report: Report): (text: string) => string {
  const { inputs, summary } = report;
  const root = projectRoot(report);
  const files = [
    summary.source,
    inputs.diff ?? "",
    ...inputs.sessions.map(({ file }) => file),
    ...inputs.artifacts.map(({ path }) => path),
  ];
  // These are known to be paths, whatever folder they start in and even with spaces in them.
  const folders = [...files, root ?? ""].filter(isAbsolute).map((file) => file.replace(/[/\\][^/\\]*$/, ""));
  const known = [...new Set(folders)].filter(isAbsolute).sort((a, b) => b.length - a.length);
  const starts = [...known.map(literal), `/(?:${SYSTEM_FOLDERS})`, "[A-Za-z]:(?=[/\\\\]\\w)"];
  const path = new RegExp(`(?:file://|(?<![\\w./~…-]))(?:${starts.join("|")})(?:[/\\\\]${PART})+`, "g");
  return (text) => relativeIn(text, root).replace(path, (found) => `…/${found.split(/[/\\]/).at(-1)}`);
}
