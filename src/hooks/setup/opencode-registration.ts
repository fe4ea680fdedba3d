import { dirname, resolve } from "node:path";
import { InputError } from "../../input-error.js";
import { type ClientFile, folderSteps, type Registration } from "./registration.js";

const ENTRY = "/dist/opencode.js";
const IMPORT = /(?<=^import \{ plugin \} from )"(?:[^"\\]|\\.)*\/dist\/opencode\.js"/m;
const BLOCK = /(?<=\bplugin\(\{ block: )(?:true|false)/;

const TEMPLATE = `// Written by \`claim-audit init --hook opencode\`.
import { plugin } from "${ENTRY}";

export default plugin({ block: false });
`;

const isOurs = (text: string): boolean => IMPORT.test(text) && BLOCK.test(text);

function refuseChanged({ path }: ClientFile): never {
  throw new InputError(path, "it is not the file that init wrote", "edit or remove it by hand");
}

/** OpenCode loads every module in this folder, so its own settings are left alone. */
export const openCodeRegistration: Registration = {
  file: ".opencode/plugins/claim-audit.js",
  add(file, { modules, folder }, block) {
    const text = file.text.trim() === "" ? TEMPLATE : file.text;
    if (!isOurs(text)) refuseChanged(file);
    const source = modules === undefined ? folder.replaceAll("\\", "/") : `../../${modules}/claim-audit`;
    return text.replace(IMPORT, () => JSON.stringify(source + ENTRY)).replace(BLOCK, String(block));
  },
  remove(file) {
    const plain = file.text.replace(IMPORT, `"${ENTRY}"`).replace(BLOCK, "false").replaceAll("\r\n", "\n");
    return file.text === "" || plain.trim() === TEMPLATE.trim() ? "" : refuseChanged(file);
  },
  find({ path, text }) {
    if (!isOurs(text)) return undefined;
    const source: string = JSON.parse(IMPORT.exec(text)?.[0] ?? "");
    const folder = resolve(dirname(path), source.slice(0, -ENTRY.length));
    return { block: BLOCK.exec(text)?.[0] === "true", events: [], missingEvents: [], runs: { folder } };
  },
  steps: (installation) => [...folderSteps(installation), "Start OpenCode again."],
};
