import type { Command } from "commander";

export function addHandoff(_program: Command): void {}
