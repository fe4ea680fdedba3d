#!/bin/sh
# Fixes a bug in a throw-away project, first with a test that misses it and then with one that proves it.
# It needs git, and claim-audit on the PATH.
set -eu
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
cd "$project"

write_test() {
  cat >round.test.mjs <<TEST
import assert from "node:assert/strict";
import { test } from "node:test";
import { round } from "./round.mjs";

test("rounds to the nearest whole number", () => assert.equal(round($1), $2));
TEST
}

echo 'export const round = (n) => Math.floor(n);' >round.mjs
git init --quiet
git add .
git -c user.name=dev -c user.email=dev@example.com commit --quiet --message "Add round"

echo 'export const round = (n) => Math.round(n);' >round.mjs
write_test 2.1 2
claim-audit prove -- node --test || echo "(exit code $?)"

echo
write_test 2.5 3
claim-audit prove -- node --test

echo
echo "Fixed the rounding bug. The new test fails without the fix." | claim-audit
