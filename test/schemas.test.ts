import { expect, test } from "vitest";
import * as z from "zod";
import { chainFileSchema } from "../src/chain/chains/custom.js";
import { configSchema } from "../src/config/model.js";
import { cardSchema } from "../src/model/card.js";
import { handoffSchema } from "../src/model/handoff.js";
import { logLineSchema } from "../src/model/log-line.js";
import { reportSchema } from "../src/model/report.js";
import { statedClaimsSchema } from "../src/model/stated-claims.js";
import { proveReportSchema } from "../src/prove/model.js";
import { recheckSchema } from "../src/recheck/model.js";
import { scanLineSchema } from "../src/scan/line.js";

// `npx vitest run -u` writes the files from the models. All but the config, the chain and the claims are open to further fields, which later releases may add.
test.each([
  ["report", reportSchema],
  ["config", configSchema],
  ["scan-line", scanLineSchema],
  ["log-line", logLineSchema],
  ["recheck", recheckSchema],
  ["prove", proveReportSchema],
  ["chain", chainFileSchema],
  ["handoff", handoffSchema],
  ["card", cardSchema],
  ["claims", statedClaimsSchema],
])("schemas/%s.schema.json is up to date", async (name, model) => {
  const schema = z.toJSONSchema(model, { io: "input" });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(`../schemas/${name}.schema.json`);
});
