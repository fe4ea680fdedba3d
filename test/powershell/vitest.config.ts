import { defineConfig } from "vitest/config";

export default defineConfig({ test: { include: ["test/powershell/*.powershell.ts"], testTimeout: 120_000 } });
