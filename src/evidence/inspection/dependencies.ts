import { groupBy } from "../../group-by.js";
import type { ChangedFile } from "../../model/changes.js";
import { isInPlace, type Side, subtract, type ViewLine, viewsOf } from "./views.js";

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
    table = header ?? table;
    if (header || key) list = value.startsWith("[") ? key : undefined;
    const ownTable = /(?<!optional-)dependencies\.([\w-]+)$/.exec(table ?? "")?.[1];
    if (ownTable) return header || key === "version" ? [{ name: ownTable, spec: header ? "" : value }] : [];
    if (header) return [];

    if (key && !list) {
      const looksLikeOne =
        VERSION.test(value.split('"')[1] ?? "") || /^\{.*\b(?:version|path|git|workspace) ?=/.test(value);
      const isOne = table === undefined ? looksLikeOne : /(?:dependencies|packages)$/.test(table);
      return isOne && !NOT_A_PACKAGE.test(key) ? [{ name: key, spec: value }] : [];
    }
    const inList = /dependencies$/.test(list ?? "") || /optional-dependencies|dependency-groups/.test(table ?? "");
    const found = [...value.matchAll(REQUIREMENT)].map(([, name = "", spec = ""]) => ({ name, spec }));
    const listed = found.filter(({ spec }) => inList || (table === undefined && /[<>=~]=?\s?\d/.test(spec)));
    if (code.trimEnd().endsWith("]")) list = undefined;
    return listed;
  });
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
