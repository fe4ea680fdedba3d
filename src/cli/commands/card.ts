import type { Command } from "commander";

export function addCard(_program: Command): void {}
