import type * as z from "zod";
import { parseYamlFile } from "../text/yaml-file.js";
import { type Config, configSchema } from "./model.js";

function checkSense({ checks }: Config, context: z.RefinementCtx): void {
  for (const [index, check] of (checks ?? []).entries()) {
    const refuse = (key: string, message: string, fix: string): void =>
      context.addIssue({ code: "custom", path: ["checks", index, key], message, params: { fix } });
    if (checks?.findIndex(({ name }) => name === check.name) !== index)
      refuse("name", `two checks are called "${check.name}"`, "rename one");
    if (check.run === undefined && check.with_changes === undefined)
      refuse("name", `"${check.name}" requires nothing`, 'give it "run" or "with_changes"');
    if (check.run?.startsWith("[["))
      refuse("run", '"[[" is not a command of sh, which runs the check', 'write "[ … ]"');
    const outside = [check.when ?? []].flat().find((glob) => glob.startsWith(".."));
    if (outside) refuse("when", `"${outside}" leads out of the repository`, "name paths from its root");
    const idle = check.run === undefined && ["expect", "prints", "services"].find((key) => key in check);
    if (idle) refuse(idle, `"${idle}" is about a command`, 'add "run"');
  }
}

const schema = configSchema.superRefine(checkSense);

export function parseConfig(text: string, file: string, isFromBase = false): Config {
  return parseYamlFile(text, file, schema, isFromBase ? " (to use a corrected copy, give --config)" : "");
}
