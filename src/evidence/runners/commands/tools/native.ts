import type { CheckCommand } from "../../types.js";
import { hasOption } from "../arguments.js";
import { alike, COMPILES, onlyWith, type Tool } from "../tool.js";

const BUILD = { kinds: ["build"], includes: ["typecheck"], operands: "nothing" } satisfies Partial<Tool>;
const TEST = { kinds: ["test"], includes: COMPILES } satisfies Partial<Tool>;
const DOTNET = {
  languages: ["dotnet"],
  values: `-c --configuration -f --framework -r --runtime -v --verbosity -o --output -l --logger -s --settings --collect
    --results-directory --severity`,
  singleDash: true,
} satisfies Partial<Tool>;
const SWIFT = { languages: ["swift"], directory: "--package-path", operands: "nothing" } satisfies Partial<Tool>;
const XCODE = { ...SWIFT, singleDash: true, values: "-scheme -project -workspace -destination -configuration -sdk" };

const prebuilt = (check: CheckCommand): CheckCommand => ({ ...check, includes: [], prebuilt: true });

export const NATIVE_TOOLS: Tool[] = [
  {
    name: "ctest",
    kinds: ["test"],
    languages: ["c"],
    singleDash: true,
    names: "-R --tests-regex -L --label-regex",
    narrows: "-E= --exclude-regex= -LE= -I= --rerun-failed",
    inert: "-N --show-only",
    refine: (check, parsed) => (hasOption(parsed, "--build-and-test") ? check : prebuilt(check)),
    operands: "nothing",
  },
  { ...BUILD, name: "cmake", prose: [], languages: ["c"], packages: "-t --target", refine: onlyWith("--build") },
  { ...BUILD, name: "meson compile", languages: ["c"] },
  {
    ...TEST,
    name: "meson test",
    languages: ["c"],
    values: "-C",
    names: "--suite",
    prebuiltWith: "--no-rebuild",
    operands: "names",
  },
  ...alike(["gcc", "g++", "cc", "c++", "clang", "clang++"], {
    ...BUILD,
    prose: [],
    languages: ["c"],
    silent: true,
    singleDash: true,
    values: "-o -I -L -D -x -include -isystem",
    inert: "-E -dumpversion",
    operands: "paths",
    refine: (check, { operands }) => (operands.length > 0 ? check : { ...check, inert: true }),
  }),
  ...alike(["clang-tidy", "cppcheck"], { kinds: ["lint"], languages: ["c"], values: "-p -I", fixesWith: "--fix" }),
  { name: "clang-format", kinds: ["lint"], languages: ["c"], formats: true, silent: true, fixesWith: "-i" },
  {
    ...TEST,
    ...DOTNET,
    name: "dotnet test",
    prose: ["dotnet test", "xunit", "nunit", "mstest"],
    names: "--filter",
    paths: "--project",
    inert: "-t --list-tests",
    prebuiltWith: "--no-build",
  },
  {
    ...DOTNET,
    name: "dotnet test",
    commands: ["dotnet vstest", "vstest.console"],
    prose: [],
    kinds: ["test"],
    refine: prebuilt,
  },
  {
    ...BUILD,
    ...DOTNET,
    name: "dotnet build",
    commands: ["dotnet build", "dotnet publish", "dotnet pack", "dotnet msbuild", "msbuild"],
    operands: "paths",
  },
  {
    ...DOTNET,
    name: "dotnet run",
    kinds: [],
    includes: COMPILES,
    paths: "--project",
    operands: "nothing",
    refine: (check, parsed) => (hasOption(parsed, "--no-build") ? undefined : check),
  },
  {
    ...DOTNET,
    name: "dotnet format",
    kinds: ["lint"],
    formats: true,
    silent: true,
    fixesUnless: "--verify-no-changes",
  },
  {
    ...TEST,
    ...SWIFT,
    name: "swift test",
    names: "--filter",
    narrows: "--skip=",
    prebuiltWith: "--skip-build",
    inert: "list -l --list-tests",
  },
  { ...BUILD, ...SWIFT, name: "swift build", packages: "--target --product", inert: "--show-bin-path" },
  { ...SWIFT, name: "swift run", kinds: [], includes: COMPILES },
  {
    ...BUILD,
    ...XCODE,
    name: "xcodebuild",
    prose: [],
    inert: "-list -showBuildSettings -showdestinations -showsdks -resolvePackageDependencies",
    narrows: "-only-testing= -skip-testing=",
    refine: (check, { operands, options }) => {
      if (!operands.some((action) => /^test(?:-without-building)?$/.test(action))) return check;
      const attached = options.map(({ name }) => name).filter((name) => /^-(?:only|skip)-testing:/.test(name));
      const names = [...check.selection.names, ...attached];
      const tests: CheckCommand = { ...check, kinds: ["test"], selection: { ...check.selection, names } };
      return operands.includes("test") ? { ...tests, includes: [...COMPILES] } : prebuilt(tests);
    },
  },
  { name: "swiftlint", kinds: ["lint"], languages: ["swift"], modes: "lint", values: "--config", fixesWith: "--fix" },
  { name: "swiftformat", kinds: ["lint"], languages: ["swift"], formats: true, fixesUnless: "--lint --dryrun" },
  { ...TEST, name: "zig test", commands: ["zig build test", "zig test"], languages: ["other"], names: "--test-filter" },
  { ...BUILD, name: "zig build", languages: ["other"], silent: true },
  { name: "zig fmt", kinds: ["lint"], languages: ["other"], formats: true, silent: true, fixesUnless: "--check" },
  {
    ...TEST,
    name: "bazel test",
    commands: ["bazel test", "bazelisk test"],
    languages: [],
    values: "-c --config",
    names: "--test_filter --test_tag_filters",
    operands: "packages",
  },
  {
    ...BUILD,
    name: "bazel build",
    commands: ["bazel build", "bazelisk build"],
    languages: [],
    values: "-c --config",
    operands: "packages",
  },
  { ...BUILD, name: "javac", languages: ["jvm"], silent: true, singleDash: true },
];
