import type { Reader } from "../reader.js";
import { BUILDERS } from "./builders.js";
import { BUN } from "./bun.js";
import { BUNDLERS } from "./bundlers.js";
import { C_READERS } from "./c.js";
import { CARGO_READERS } from "./cargo.js";
import { DENO } from "./deno.js";
import { DOTNET_READERS } from "./dotnet.js";
import { EXUNIT } from "./exunit.js";
import { FORMAT_CHECKS } from "./format-checks.js";
import { GO_READERS } from "./go.js";
import { JAVASCRIPT_LINTERS } from "./javascript-linters.js";
import { JEST } from "./jest.js";
import { JVM_READERS } from "./jvm.js";
import { MOCHA } from "./mocha.js";
import { OTHER_LINTERS } from "./other-linters.js";
import { PESTER } from "./pester.js";
import { PHPUNIT } from "./phpunit.js";
import { PLAYWRIGHT } from "./playwright.js";
import { PYTHON_LINTERS } from "./python-linters.js";
import { PYTHON_TEST_READERS } from "./python-tests.js";
import { RUBY_READERS } from "./ruby.js";
import { SHELL_READERS } from "./shell.js";
import { SWIFT_READERS } from "./swift.js";
import { TAP } from "./tap.js";
import { TLC } from "./tlc.js";
import { TYPE_CHECKERS } from "./type-checkers.js";
import { VITEST } from "./vitest.js";

export const READERS: Reader[] = [
  VITEST,
  JEST,
  MOCHA,
  TAP,
  BUN,
  DENO,
  PLAYWRIGHT,
  ...PYTHON_TEST_READERS,
  ...GO_READERS,
  ...CARGO_READERS,
  ...JVM_READERS,
  ...DOTNET_READERS,
  ...RUBY_READERS,
  PHPUNIT,
  ...C_READERS,
  ...SWIFT_READERS,
  ...SHELL_READERS,
  PESTER,
  EXUNIT,
  TLC,
  ...TYPE_CHECKERS,
  ...JAVASCRIPT_LINTERS,
  ...PYTHON_LINTERS,
  ...OTHER_LINTERS,
  ...FORMAT_CHECKS,
  ...BUNDLERS,
  ...BUILDERS,
];
