import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["test/toolchains/*.toolchains.ts"], testTimeout: 300_000 },
});
