import { readFileSync } from "node:fs";

export const FIXTURES: URL = new URL("../fixtures/runners/", import.meta.url);

export function fixture(name: string): string {
  return readFileSync(new URL(name, FIXTURES), "utf8");
}
