import type { Command } from "commander";

export function addRecheck(_program: Command): void {}
