import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/clients/*.clients.ts"],
    globalSetup: "test/clients/install.ts",
    testTimeout: 300_000,
    hookTimeout: 120_000,
    fileParallelism: false,
  },
});
