import { hasLeadingOption } from "../arguments.js";
import { alike, listsComplaints, onlyWith, type Tool } from "../tool.js";

const TEST = { kinds: ["test"], languages: ["other"] } satisfies Partial<Tool>;
const LINT = { kinds: ["lint"], languages: [] } satisfies Partial<Tool>;
const BUILD = { kinds: ["build"], languages: [], operands: "nothing" } satisfies Partial<Tool>;

const PHPUNIT = {
  ...TEST,
  languages: ["php"],
  values: "-c --configuration --bootstrap --log-junit --coverage-html --coverage-clover -d",
  names: "--filter --group --testsuite",
  narrows: "--exclude-group=",
  inert: "--list-tests --list-suites --list-groups",
} satisfies Partial<Tool>;

/** A syntax check is an option of the interpreter's, so it stands before the file. */
function syntaxCheck(program: string, options: string, languages: Tool["languages"]): Tool {
  const [option = ""] = options.split(" ");
  return {
    name: `${program} ${option}`,
    commands: [program],
    prose: [],
    kinds: ["lint"],
    languages,
    silent: program !== "ruby" && program !== "php",
    singleDash: true,
    paths: options,
    refine: (check, parsed) => (hasLeadingOption(parsed, options) && check.selection.paths[0] ? check : undefined),
  };
}

export const OTHER_TOOLS: Tool[] = [
  {
    ...TEST,
    name: "rspec",
    languages: ["ruby"],
    values: "-f --format -o --out -r --require -I --seed --order",
    names: "-e --example -t --tag",
    narrows: "--only-failures -n --next-failure --exclude-pattern=",
    paths: "-P --pattern",
    inert: "--dry-run --init -v -h",
  },
  { ...TEST, name: "minitest", commands: ["rails test", "minitest"], languages: ["ruby"], names: "-n --name" },
  ...alike(["rubocop", "standardrb"], {
    ...LINT,
    languages: ["ruby"],
    values: "-c --config -f --format -o --out -r --require",
    narrows: "--only= --except=",
    inert: "-V --show-cops -L --auto-gen-config",
    fixesWith: "-a -A -x --autocorrect --autocorrect-all --auto-correct --fix",
  }),
  { ...PHPUNIT, name: "phpunit", commands: ["phpunit", "paratest", "artisan test"] },
  { ...PHPUNIT, name: "pest", prose: [] },
  ...alike(["phpstan", "psalm"], {
    kinds: ["typecheck", "lint"],
    languages: ["php"],
    modes: "analyse analyze",
    values: "-c --configuration -l --level --memory-limit",
  }),
  { ...LINT, name: "phpcs", languages: ["php"] },
  { ...LINT, name: "pint", languages: ["php"], formats: true, fixesUnless: "--test" },
  { ...LINT, name: "php-cs-fixer", languages: ["php"], modes: "fix", formats: true, fixesUnless: "--dry-run" },
  {
    ...TEST,
    name: "bats",
    languages: ["shell"],
    values: "-F --formatter -j --jobs --report-formatter -o --output",
    names: "-f --filter --filter-tags",
    narrows: "--filter-status=",
    inert: "-c --count -v -h",
  },
  { ...TEST, name: "prove", prose: [], values: "-I -j -e" },
  {
    ...LINT,
    name: "shellcheck",
    languages: ["shell"],
    silent: true,
    values: "-s --shell -f --format -S --severity -e --exclude -P -o",
  },
  {
    ...LINT,
    name: "shfmt",
    languages: ["shell"],
    formats: true,
    silent: true,
    singleDash: true,
    values: "-i -ln",
    fixesWith: "-w",
    refine: listsComplaints,
  },
  {
    ...TEST,
    name: "mix test",
    prose: ["exunit", "mix test"],
    includes: ["build"],
    values: "--seed --max-failures --include --max-cases",
    names: "--only",
    narrows: "--exclude= --failed --stale",
  },
  { ...BUILD, name: "mix compile", languages: ["other"] },
  { ...LINT, name: "mix format", formats: true, silent: true, fixesUnless: "--check-formatted" },
  { ...LINT, name: "mix credo", prose: ["credo"] },
  { name: "mix dialyzer", prose: ["dialyzer"], kinds: ["typecheck"], languages: ["other"] },
  ...alike(["flutter test", "dart test"], {
    ...TEST,
    values: "-r --reporter -j --concurrency -d -p --platform",
    names: "-n --name --plain-name -t --tags",
  }),
  ...alike(["flutter analyze", "dart analyze"], { kinds: ["lint", "typecheck"], languages: ["other"] }),
  { ...LINT, name: "dart format", formats: true, values: "-o --output -l", fixesUnless: "-o --output" },
  ...alike(["forge test", "cabal test", "stack test", "dune test", "dune runtest", "gleam test", "terraform test"], {
    ...TEST,
    names: "--match-test --match-contract",
    operands: "nothing",
  }),
  {
    ...TEST,
    name: "tlc",
    commands: ["tlc", "tlc2"],
    languages: ["tla"],
    singleDash: true,
    values: "-config -workers -metadir -depth -coverage -checkpoint -seed -fp",
  },
  {
    ...TEST,
    name: "tlc",
    commands: ["java"],
    languages: ["tla"],
    singleDash: true,
    values: "-cp -classpath -jar -config -workers -metadir -depth -coverage -checkpoint -seed -fp",
    modes: "tlc2.TLC",
    refine: (check, { operands, options }) =>
      operands[0] === "tlc2.TLC" || options.some(({ name, value }) => name === "-jar" && value?.includes("tla2tools"))
        ? check
        : undefined,
  },
  {
    ...LINT,
    name: "git diff --check",
    commands: ["git diff"],
    silent: true,
    directory: "-C",
    values: "-c",
    operands: "nothing",
    refine: (check, parsed) =>
      onlyWith("--check")({ ...check, selection: { ...check.selection, paths: parsed.rest } }, parsed),
  },
  syntaxCheck("node", "--check -c", ["js"]),
  ...["bash", "sh", "zsh"].map((shell) => syntaxCheck(shell, "-n", ["shell"])),
  syntaxCheck("ruby", "-c", ["ruby"]),
  syntaxCheck("php", "-l", ["php"]),
  ...alike(["stylelint", "markdownlint", "actionlint", "hadolint", "yamllint", "codespell", "tflint", "ktlint"], {
    ...LINT,
    silent: true,
    values: "-c --config -f --format --formatter -d --ignore --ignore-path --disable",
    fixesWith: "--fix",
  }),
  ...alike(["markdownlint-cli2", "cspell", "ansible-lint", "luacheck", "helm lint", "buf lint", "sqlfluff lint"], {
    ...LINT,
    values: "-c --config -f --values --set --dialect",
    fixesWith: "--fix",
  }),
  ...alike(["terraform validate", "tofu validate"], { ...LINT, singleDash: true, directory: "-chdir" }),
  ...alike(["terraform fmt", "tofu fmt"], {
    ...LINT,
    formats: true,
    silent: true,
    singleDash: true,
    directory: "-chdir",
    fixesUnless: "-check",
  }),
  {
    ...BUILD,
    name: "docker build",
    commands: ["docker build", "docker buildx build", "docker compose build", "docker-compose build", "podman build"],
    values: "-f --file",
  },
  ...alike(["flutter build", "dart compile", "forge build", "cabal build", "stack build", "dune build"], BUILD),
  ...alike(["nix build", "mkdocs build", "mdbook build", "jekyll build", "sphinx-build", "wasm-pack build"], BUILD),
];
