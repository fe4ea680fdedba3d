import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parseDuration } from "../src/parser/duration.js";

function checkFixture(name) {
  const cases = JSON.parse(readFileSync(new URL(`../fixtures/${name}.json`, import.meta.url), "utf8"));
  for (const [text, seconds] of Object.entries(cases)) assert.equal(parseDuration(text), seconds);
}

test("reads minutes and seconds", () => checkFixture("minutes"));

test("refuses an unknown unit", () => assert.throws(() => parseDuration("3y"), /unknown unit/));
