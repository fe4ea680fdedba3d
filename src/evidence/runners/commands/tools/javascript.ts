import { hasOption, valuesOf } from "../arguments.js";
import { alike, joinSelections, type Tool } from "../tool.js";

const LINT = { kinds: ["lint"], languages: ["js"] } satisfies Partial<Tool>;
const BUILD = { kinds: ["build"], languages: ["js"], operands: "nothing" } satisfies Partial<Tool>;
const TYPES = { kinds: ["typecheck"], languages: ["js"] } satisfies Partial<Tool>;

const BIOME = {
  ...LINT,
  values: "--config-path --max-diagnostics --diagnostic-level --reporter --colors --log-level",
  narrows: "--changed --staged --since= --only= --skip=",
  fixesWith: "--write --fix --apply --apply-unsafe",
};

export const JAVASCRIPT_TOOLS: Tool[] = [
  ...alike(["tsc", "tsgo", "vue-tsc"], {
    ...TYPES,
    silent: true,
    singleDash: true,
    values: `-p --project -t --target -m --module --moduleResolution --lib --jsx --outDir --outFile --rootDir --types
      --typeRoots --baseUrl --tsBuildInfoFile --declarationDir --jsxImportSource --moduleDetection --ignoreDeprecations`,
    inert: "-v -h --init --showConfig --listFilesOnly --dry --clean",
    refine: (check, parsed) => {
      // A config file selects its folder; one at the top selects everything.
      const paths = [...check.selection.paths, ...valuesOf(parsed, "-p --project")]
        .map((path) => path.replace(/(?:^|\/)[\w.-]{1,80}\.json$/, ""))
        .filter((path) => path !== "" && path !== ".");
      return {
        ...check,
        kinds: hasOption(parsed, "--noEmit --noemit -noEmit") ? ["typecheck"] : ["typecheck", "build"],
        selection: joinSelections({ ...check.selection, paths: [] }, { paths }),
      };
    },
  }),
  ...alike(["svelte-check", "astro check", "nuxt typecheck", "nuxi typecheck", "flow check", "tsd"], {
    ...TYPES,
    operands: "nothing",
  }),
  { ...TYPES, name: "deno check", values: "-c --config" },
  {
    ...LINT,
    name: "eslint",
    commands: ["eslint", "eslint_d"],
    silent: true,
    values: `-c --config --ext -f --format -o --output-file --max-warnings --rule --parser --parser-options --plugin --env
      --cache-location --cache-strategy --ignore-path --concurrency --fix-type`,
    narrows: "--ignore-pattern=",
    inert: "-v -h --print-config --init --env-info --inspect-config",
    fixesWith: "--fix",
  },
  { ...BIOME, name: "biome", commands: ["biome check", "biome lint", "biome ci"] },
  { ...BIOME, name: "biome", commands: ["biome format"], formats: true },
  {
    ...LINT,
    name: "oxlint",
    values: "-c --config -f --format -D --deny -A --allow -W --warn --tsconfig --max-warnings --ignore-path",
    narrows: "--ignore-pattern=",
    inert: "--rules --init --print-config",
    fixesWith: "--fix",
  },
  {
    ...LINT,
    name: "prettier",
    languages: [],
    formats: true,
    values: "--config --ignore-path --log-level --loglevel --parser --plugin --print-width --tab-width --end-of-line",
    fixesWith: "-w --write",
    refine: (check, parsed) => {
      if (hasOption(parsed, "-l --list-different")) return { ...check, silentOnSuccess: true };
      return check.fixes || hasOption(parsed, "-c --check") ? check : { ...check, inert: true };
    },
  },
  ...alike(["deno fmt", "oxfmt", "dprint fmt"], {
    ...LINT,
    formats: true,
    values: "-c --config",
    fixesUnless: "--check",
  }),
  { ...LINT, name: "dprint check", formats: true, silent: true },
  ...alike(["deno lint", "next lint", "expo lint", "ng lint", "ultracite check", "publint"], {
    ...LINT,
    values: "-c --config --max-warnings",
    paths: "--dir --file",
    fixesWith: "--fix",
  }),
  { ...LINT, name: "ultracite fix", fixesUnless: "" },
  ...alike(["xo", "standard"], { ...LINT, prose: [], silent: true, fixesWith: "--fix" }),
  { ...LINT, name: "knip", packages: "-W --workspace", fixesWith: "--fix", operands: "nothing" },
  { ...LINT, name: "lint-staged", languages: [], operands: "nothing", fixesUnless: "" },
  { ...BUILD, name: "next build", includes: ["typecheck"] },
  ...alike(["nest build", "ng build"], { ...BUILD, includes: ["typecheck"] }),
  ...alike(
    [
      "vite build",
      "astro build",
      "nuxt build",
      "nuxi build",
      "bun build",
      "deno compile",
      "parcel build",
      "gatsby build",
      "remix build",
      "react-router build",
      "react-scripts build",
      "docusaurus build",
      "vitepress build",
      "electron-vite build",
      "storybook build",
      "tauri build",
      "expo export",
    ],
    BUILD,
  ),
  ...alike(["webpack", "rspack", "tsup", "tsdown", "esbuild", "unbuild"], {
    ...BUILD,
    refine: (check, parsed) => (parsed.operands[0] === "serve" || hasOption(parsed, "--serve") ? undefined : check),
  }),
  { ...BUILD, name: "rollup", prose: [] },
];
