import { groupBy } from "../../group-by.js";
import type { ChangedFile } from "../../model/changes.js";
import { type Side, subtract, type ViewLine, viewsOf } from "./views.js";

export interface DependencyChange {
  path: string;
  name: string;
  change: "added" | "removed" | "updated";
}

interface Dependency {
  name: string;
  /** Whatever else is said of it: version, features, source. */
  spec: string;
}

/** Reads consecutive lines of a manifest, which may start inside any section. */
type Reader = (lines: ViewLine[], heading: string) => Dependency[];

const READERS: [RegExp, Reader][] = [
  [/(?:^|\/)(?:package|composer)\.json$/, readJson],
  [/(?:^|\/)(?:Cargo\.toml|pyproject\.toml|Pipfile)$/, readToml],
  [/(?:requirements|constraints)[\w./-]{0,60}\.(?:txt|in)$/, eachLine(/^([A-Za-z0-9][\w.-]*)(?![\w+:.-])([^#]*)/)],
  [/(?:^|\/)go\.mod$/, eachLine(/^\s*(?:require )?([\w-]+\.[\w./~-]+) (v[^\s]+)(?!.*=>)/)],
  [/(?:^|\/)Gemfile$|\.gemspec$/, eachLine(/^\s*(?:gem|\w+\.add_\w*dependency)[ (]["']([^"']+)["'](.*)/)],
  [
    /\.gradle(?:\.kts)?$/,
    eachLine(
      /^\s*\w*(?:[iI]mplementation|[aA]pi|Only|Processor|kapt|ksp|classpath)[ (]+(?:platform\()?["']?([\w.-]+:[\w.-]+|libs\.[\w.]+)(:[^"']*)?/,
    ),
  ],
  [/\.(?:csproj|fsproj|props)$/, eachLine(/<Package(?:Reference|Version) Include="([^"]+)"(.*)/)],
  [/(?:^|\/)pom\.xml$/, readPom],
];

export function dependencyChanges(files: ChangedFile[]): DependencyChange[] {
  return files.flatMap((file) => {
    const read = READERS.find(([name]) => name.test(file.path))?.[1];
    if (!read) return [];
    const listed = (side: Side): Dependency[] => viewsOf(file).flatMap((hunk) => read(hunk[side], hunk.heading));
    const [before, after] = [listed("before"), listed("after")];
    const key = ({ name, spec }: Dependency): string => `${name} ${spec.replace(/[\s,]/g, "")}`;
    const only = (these: Dependency[], others: Dependency[]) =>
      groupBy(subtract(these, others, key), ({ name }) => name);
    const [gone, come] = [only(before, after), only(after, before)];
    return [...new Set([...come.keys(), ...gone.keys()])].map((name): DependencyChange => {
      const change = !gone.has(name) ? "added" : come.has(name) ? "updated" : "removed";
      return { path: file.path, name, change };
    });
  });
}

function eachLine(pattern: RegExp): Reader {
  return (lines) =>
    lines.flatMap(({ bare }) => {
      const [, name, spec = ""] = pattern.exec(bare) ?? [];
      return name ? [{ name, spec }] : [];
    });
}

const VERSION =
  /^(?:[\^~<>=v ]*\d[\dx*.]*(?:$|[-+ ,|@])|\*$|latest$|dev-|(?:workspace|npm|file|link|catalog|github|git\+\w+):)/;
const JSON_SECTION = /^(?:(?:dev|peer|optional)?dependencies|require(?:-dev)?|overrides|resolutions)$/i;
const NOT_A_PACKAGE =
  /^(?:version|node|npm|pnpm|yarn|bun|vscode|php|python|edition|rust-version|resolver|name|requires-python|[\w-]*[-_]version|minversion)$/;

/** A transcript may not say where its unchanged lines stood, and a section's name would then mislead. */
const isInPlace = ({ changed, line }: ViewLine): boolean => changed || line > 0;

function readJson(lines: ViewLine[]): Dependency[] {
  // Undefined until the excerpt shows which section it is in.
  let section: string | undefined;
  return lines.filter(isInPlace).flatMap(({ bare }) => {
    const found: Dependency[] = [];
    for (const [token, name = "", spec] of bare.matchAll(/"([^"]+)" ?: ?(?:\{|"((?:[^"\\]|\\.)*)")|\}/g)) {
      if (spec === undefined) section = token === "}" ? "" : name;
      else if (section === undefined ? VERSION.test(spec) && !NOT_A_PACKAGE.test(name) : JSON_SECTION.test(section)) {
        found.push({ name, spec });
      }
    }
    return found;
  });
}

const REQUIREMENT = /"([A-Za-z0-9][\w.-]*)((?:\[[^\]"]*\])? ?(?:[<>=~!;@(][^"]*)?)"/g;

function readToml(lines: ViewLine[], heading: string): Dependency[] {
  let table: string | undefined;
  let list = /^([\w-]+) ?= ?\[$/.exec(heading)?.[1];
  return lines.filter(isInPlace).flatMap(({ bare, code }): Dependency[] => {
    const header = /^\[{1,2}([^\]]+)\]/.exec(bare)?.[1];
    const [, key, value = bare] = /^\s*([\w-]+)(?:\.\w+)? ?= ?(.*)/.exec(bare) ?? [];
    if (header) {
      [table, list] = [header, undefined];
      return ownTable(table, "");
    }
    if (key) list = value.startsWith("[") ? key : undefined;
    if (ownTable(table, "").length > 0) return key === "version" ? ownTable(table, value) : [];
    if (key && !list) return keyedDependency(key, value, table);
    const listed = listedDependencies(value, list, table);
    if (code.trimEnd().endsWith("]")) list = undefined;
    return listed;
  });
}

/** `[dependencies.serde]` */
function ownTable(table: string | undefined, spec: string): Dependency[] {
  const name = /(?<!optional-)dependencies\.([\w-]+)$/.exec(table ?? "")?.[1];
  return name ? [{ name, spec }] : [];
}

function keyedDependency(name: string, spec: string, table: string | undefined): Dependency[] {
  const looksLikeOne = VERSION.test(spec.split('"')[1] ?? "") || /^\{.*\b(?:version|path|git|workspace) ?=/.test(spec);
  const isOne = table === undefined ? looksLikeOne : /(?:dependencies|packages)$/.test(table);
  return isOne && !NOT_A_PACKAGE.test(name) ? [{ name, spec }] : [];
}

function listedDependencies(text: string, list: string | undefined, table: string | undefined): Dependency[] {
  const inList = /dependencies$/.test(list ?? "") || /optional-dependencies|dependency-groups/.test(table ?? "");
  const found = [...text.matchAll(REQUIREMENT)].map(([, name = "", spec = ""]) => ({ name, spec }));
  return found.filter(({ spec }) => inList || (table === undefined && /[<>=~]=?\s?\d/.test(spec)));
}

function readPom(lines: ViewLine[]): Dependency[] {
  const blocks = lines
    .map(({ bare }) => bare)
    .join("\n")
    .split(/(?=<(?:dependency|plugin|parent|project|exclusion)[\s>])/);
  return blocks.flatMap((block) => {
    const [own = ""] = block.split("</dependency>");
    const name = /<artifactId>([^<]+)/.exec(own)?.[1];
    const isOne = block.startsWith("<dependency") || (own !== block && !block.startsWith("<exclusion"));
    return name && isOne ? [{ name, spec: /<version>([^<]+)/.exec(own)?.[1] ?? "" }] : [];
  });
}
