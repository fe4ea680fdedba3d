import type { CheckCommand } from "../../types.js";
import { type Arguments, hasOption, valuesOf } from "../arguments.js";
import { COMPILES, joinSelections, parseUsage, readUsage, type Tool, type Usage } from "../tool.js";

const CARGO = {
  languages: ["rust"],
  values: `-F --features --target --target-dir --profile -j --jobs --color --message-format --manifest-path --config -Z`,
  narrows: "--lib --bins --doc --examples --bin= --test= --example= --bench= --exclude=",
  packages: "-p --package",
  directory: "-C",
  inert: "-h -V",
  operands: "nothing",
  refine: inManifestFolder,
} satisfies Partial<Tool>;

const TEST_BINARY: Usage = {
  values: "--test-threads --format --color -Z",
  narrows: "--ignored --skip=",
  inert: "--list",
  operands: "names",
};

function inManifestFolder(check: CheckCommand, parsed: Arguments): CheckCommand {
  const directory = valuesOf(parsed, "--manifest-path")[0]?.replace(/\/?Cargo\.toml$/, "");
  return directory ? { ...check, directory } : check;
}

function withTestArguments(check: CheckCommand, parsed: Arguments): CheckCommand {
  const placed = inManifestFolder(check, parsed);
  if (hasOption(parsed, "--no-run")) return { ...placed, kinds: ["build"], includes: ["typecheck"] };
  const passed = readUsage(TEST_BINARY, parseUsage(TEST_BINARY, parsed.rest));
  return { ...placed, ...passed, selection: joinSelections(check.selection, passed.selection) };
}

const CARGO_TEST = {
  ...CARGO,
  kinds: ["test"],
  includes: COMPILES,
  operands: "names",
  refine: withTestArguments,
} satisfies Partial<Tool>;

export const RUST_TOOLS: Tool[] = [
  { ...CARGO_TEST, name: "cargo test", commands: ["cargo test", "cargo t", "cross test", "cargo miri test"] },
  {
    ...CARGO_TEST,
    name: "cargo nextest",
    commands: ["cargo nextest run", "cargo nextest r", "cargo llvm-cov nextest"],
    prose: ["nextest", "cargo nextest", "cargo-nextest"],
    values: `${CARGO.values} -P --retries --test-threads --status-level --final-status-level --failure-output --run-ignored`,
    names: "-E --filterset --filter-expr",
    narrows: `${CARGO.narrows} --partition=`,
  },
  {
    ...CARGO_TEST,
    name: "cargo test",
    commands: ["cargo llvm-cov", "cargo tarpaulin"],
    inert: "report clean show-env",
    operands: "nothing",
  },
  {
    ...CARGO,
    name: "cargo build",
    commands: ["cargo build", "cargo b", "cross build"],
    kinds: ["build"],
    includes: ["typecheck"],
  },
  { ...CARGO, name: "cargo check", commands: ["cargo check", "cargo c"], kinds: ["typecheck", "build"] },
  {
    ...CARGO,
    name: "cargo clippy",
    prose: ["clippy", "cargo clippy"],
    kinds: ["lint"],
    includes: COMPILES,
    fixesWith: "--fix",
  },
  { ...CARGO, name: "cargo run", commands: ["cargo run", "cargo r", "cargo bench"], kinds: [], includes: COMPILES },
  { ...CARGO, name: "cargo doc", kinds: [], includes: ["typecheck"] },
  {
    ...CARGO,
    name: "cargo fmt",
    kinds: ["lint"],
    formats: true,
    silent: true,
    refine: (check, parsed) => {
      const checks = hasOption(parsed, "--check") || parsed.rest.includes("--check") || check.inert;
      return inManifestFolder(checks ? check : { ...check, fixes: true }, parsed);
    },
  },
  {
    name: "rustfmt",
    kinds: ["lint"],
    languages: ["rust"],
    formats: true,
    silent: true,
    values: "--edition --config --config-path",
    fixesUnless: "--check",
  },
];
