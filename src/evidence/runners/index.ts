export { withoutLaunchers } from "./commands/launchers.js";
export { recogniseCommand } from "./commands/recognise.js";
export { kindOfTool } from "./commands/tools/index.js";
export { echoedScripts } from "./output/echoes.js";
export { readOutput } from "./output/read-output.js";
export type * from "./types.js";
