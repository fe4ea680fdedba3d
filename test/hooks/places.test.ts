import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { settingsFiles } from "../../src/hooks/setup/places.js";
import { temporaryFolder, writeFiles } from "../support/repository.js";

afterEach(() => vi.unstubAllEnvs());

test("Pi's settings are found where its folder is given with a tilde", () => {
  const home = temporaryFolder();
  writeFiles(home, { "moved/settings.json": "{}" });
  vi.stubEnv("HOME", home);
  vi.stubEnv("USERPROFILE", home);
  vi.stubEnv("PI_CODING_AGENT_DIR", "~/moved");
  expect(settingsFiles("pi", temporaryFolder())).toEqual([join(home, "moved/settings.json")]);
});
