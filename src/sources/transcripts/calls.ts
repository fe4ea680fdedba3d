/** What a tool call is, by its name and arguments. Agents differ in spelling more than in kind. */

import { type Json, object, objects, string, strings, textOf } from "../../text/json.js";
import { patchEdits, shellPatch } from "./apply-patch.js";
import { resolveDirectory } from "./directories.js";
import { newFileText, replacementText } from "./edit-text.js";
import type { Call, EditDraft, Recorder } from "./recorder.js";
import { mcpShellSource } from "./shell-tools.js";

const SHELL_TOOL =
  /^(?:bash|powershell|shell|shell_command|exec_command|local_shell|container\.exec|run_shell_command|run_terminal_cmd|execute_bash|bash_command|terminal|monitor)$/i;
const EDIT_TOOL =
  /^(?:edit|multiedit|notebookedit|replace|strreplace|search_replace|write|write_file|create|delete|apply_?patch|patch|str_replace_editor|str_replace_based_edit_tool|file_editor)$/i;
const READ_TOOL = /^(?:read|read_?file|view)$/i;
const DELEGATE_TOOL =
  /^(?:task|agent|workflow|(?:spawn|invoke|run|delegate_to)_(?:sub_?)?agent|sub_?agent|delegate(?:_task)?)$/i;
const READ_ONLY_AGENT = /explore|research|analy[sz]er|locator|finder|investigator|guide$|^plan$|^scout$/i;
const POWERSHELL = /^(?:[A-Z]:\\[^;|&]*\\)?(?:pwsh|powershell)(?:\.exe)?$/i;
const SHELL_PROGRAM = /(?:^|[\\/])(?:(?:ba|z|da)?sh|pwsh|powershell|cmd)(?:\.exe)?$/i;

function firstString(input: Json, ...keys: string[]): string | undefined {
  for (const key of keys) if (typeof input[key] === "string") return input[key];
  return undefined;
}

function pathIn(input: Json): string | undefined {
  return firstString(input, "file_path", "filePath", "path", "notebook_path", "absolute_path", "target_file");
}

function directoryIn(input: Json, cwd: string | undefined): string | undefined {
  const keys = ["workdir", "cwd", "dir_path", "directory", "working_directory", "workingDirectory"];
  return resolveDirectory(cwd, firstString(input, ...keys));
}

/** Shell source for a command given as source or as an argument list, less a `bash -lc` wrapper. */
export function shellSource(command: unknown): string | undefined {
  if (!Array.isArray(command)) return string(command);
  const words = strings(command);
  const isWrapped = SHELL_PROGRAM.test(words[0] ?? "") && /^(?:-l?c|-Command|\/c)$/i.test(words.at(-2) ?? "");
  if (isWrapped) return words.at(-1);
  if (words[0] === "apply_patch") return `apply_patch <<'EOF'\n${words[1]}\nEOF`;
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}

/** `withText` is false for a client whose result will give the text more exactly. */
export function editDrafts(name: string, raw: unknown, withText = true): EditDraft[] {
  const input = object(raw);
  const patch = string(raw) ?? firstString(input, "patchText", "patch", "input");
  if (patch !== undefined) return patchEdits(patch);
  const path = pathIn(input);
  if (path === undefined || input.command === "view") return [];
  if (/^delete$/i.test(name)) return [{ path, operation: "delete" }];
  const content = firstString(input, "content", "contents", "file_text");
  if (content !== undefined) return [{ path, operation: "write", text: withText ? newFileText(content) : undefined }];
  const pairs = (withText ? [input, ...objects(input.edits)] : []).flatMap((edit): [string, string][] => {
    const after = firstString(edit, "new_string", "newString", "newText", "new_str", "new_source");
    return after === undefined
      ? []
      : [[firstString(edit, "old_string", "oldString", "oldText", "old_str") ?? "", after]];
  });
  return [{ path, operation: "update", text: pairs.length > 0 ? replacementText(pairs) : undefined }];
}

export function beginCommand(recorder: Recorder, command: string, cwd: string | undefined): Call {
  const patch = shellPatch(command);
  if (!patch) return { command: recorder.command(command, cwd) };
  const edits = patch.edits.map((draft) => recorder.edit(draft, resolveDirectory(cwd, patch.directory)));
  return patch.alone ? { edits } : { edits, command: recorder.command(command, cwd) };
}

/** Marks a command as PowerShell's, where a tool's name or the first of an argument list says so. */
export function inShell(call: Call, ...hints: unknown[]): Call {
  const isPowerShell = (hint: unknown): boolean => POWERSHELL.test(string(Array.isArray(hint) ? hint[0] : hint) ?? "");
  if (call.command && hints.some(isPowerShell)) call.command.shell = "powershell";
  return call;
}

export function beginDelegate(recorder: Recorder, id: string, name: string, raw: unknown): Call | undefined {
  if (!DELEGATE_TOOL.test(name)) return undefined;
  const input = object(raw);
  const task = string(raw) ?? firstString(input, "prompt", "message", "task", "objective", "description");
  const delegate = recorder.delegate(id, task ?? textOf(input.items));
  const kind = firstString(input, "subagent_type", "agent_type", "agent_name", "agent") ?? "";
  if (READ_ONLY_AGENT.test(kind)) delegate.readOnly = true;
  return { delegate };
}

export interface CallRequest {
  id: string;
  name: string;
  input: unknown;
  cwd: string | undefined;
  /** The caller will set the text of an edit once it has the result. */
  defersEditText?: boolean;
}

/** Records the start of any tool call as the events that it stands for. */
export function beginCall(recorder: Recorder, { id, name, input: raw, cwd, defersEditText }: CallRequest): Call {
  const input = object(raw);
  const script = mcpShellSource(name, input);
  if (script) return { command: recorder.command(script, directoryIn(input, cwd)), throughMcp: true };
  if (SHELL_TOOL.test(name)) {
    const command = shellSource(input.command ?? input.cmd ?? string(input.keystrokes)?.trim());
    if (command)
      return inShell(beginCommand(recorder, command, directoryIn(input, cwd)), name, input.command, input.shell);
  } else if (EDIT_TOOL.test(name)) {
    const edits = editDrafts(name, raw, !defersEditText).map((draft) => recorder.edit(draft, cwd));
    if (edits.length > 0) return { edits };
  }
  const handedOver = beginDelegate(recorder, id, name, raw);
  if (handedOver) return handedOver;
  const tool = recorder.tool(name, raw);
  if (READ_TOOL.test(name) || input.command === "view") tool.readsFile = pathIn(input);
  return { tool };
}
