import { hasOption } from "../arguments.js";
import { alike, COMPILES, listsComplaints, parseUsage, selectionOf, type Tool } from "../tool.js";

const GO = {
  languages: ["go"],
  singleDash: true,
  directory: "-C",
  values: "-o -p -tags --tags -ldflags -gcflags -asmflags -mod -modfile -overlay -buildmode -vettool",
  inert: "-n -h",
} satisfies Partial<Tool>;

const GO_TEST: Tool = {
  ...GO,
  name: "go test",
  kinds: ["test"],
  includes: COMPILES,
  values: `${GO.values} -count --count -timeout --timeout -parallel -cpu -coverprofile -covermode -coverpkg -bench -benchtime
    -fuzz -fuzztime -cpuprofile -memprofile -shuffle -vet -exec -list -trace`,
  names: "-run --run -test.run",
  narrows: "-short -skip=",
  inert: "-list -n -h",
  // `-run '^$'` is how people compile the tests without running any.
  refine: (check, parsed) =>
    hasOption(parsed, "-c") ||
    (check.selection.names.some((name) => name.endsWith("^$")) && !hasOption(parsed, "-bench"))
      ? { ...check, kinds: ["build"], includes: ["typecheck"] }
      : check,
};

export const GO_TOOLS: Tool[] = [
  GO_TEST,
  {
    name: "gotestsum",
    kinds: ["test"],
    includes: COMPILES,
    languages: ["go"],
    values: "-f --format --junitfile --jsonfile --format-icons --packages",
    refine: (check, { rest }) =>
      rest.length > 0 ? { ...check, selection: selectionOf(GO_TEST, parseUsage(GO_TEST, rest)) } : check,
  },
  { ...GO, name: "go build", kinds: ["build"], includes: ["typecheck"], silent: true },
  {
    ...GO,
    name: "go install",
    kinds: [],
    includes: COMPILES,
    refine: (check, { operands }) => (operands.some((operand) => operand.includes("@")) ? undefined : check),
  },
  { ...GO, name: "go vet", prose: ["go vet", "govet"], kinds: ["lint"], includes: COMPILES, silent: true },
  {
    languages: ["go"],
    name: "go run",
    kinds: [],
    includes: COMPILES,
    operands: "nothing",
    singleDash: true,
    // `--help` after the package is the program's, which is compiled all the same.
    refine: ({ inert: _inert, ...check }) => check,
  },
  { ...GO, name: "go fmt", kinds: ["lint"], formats: true, fixesUnless: "-n" },
  ...alike(["gofmt", "gofumpt", "goimports"], {
    kinds: ["lint"],
    languages: ["go"],
    formats: true,
    silent: true,
    singleDash: true,
    values: "-r -local",
    fixesWith: "-w",
    refine: listsComplaints,
  }),
  {
    name: "golangci-lint",
    commands: ["golangci-lint run"],
    prose: ["golangci-lint", "golangci"],
    kinds: ["lint"],
    includes: ["typecheck"],
    languages: ["go"],
    values: "-c --config --timeout -E --enable --build-tags --out-format -j --concurrency --color",
    narrows: "-n --new --new-from-rev= --new-from-merge-base= --enable-only= -D= --disable=",
    fixesWith: "--fix",
  },
  { name: "golangci-lint fmt", kinds: ["lint"], languages: ["go"], formats: true, fixesUnless: "-d --diff" },
  { ...GO, name: "staticcheck", kinds: ["lint"], includes: ["typecheck"], silent: true, values: "-checks -tags -f" },
];
