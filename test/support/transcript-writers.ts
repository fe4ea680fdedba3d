import { type LogLine, ROOT } from "./audit.js";

/** Writes a log's commands and edits, then a closing message, as one agent's records. */
type Writer = (log: LogLine[], summary: string, cwd?: string) => object[];

const OLD = "const rate = 1;";
const newText = (index: number): string => `const rate = ${index + 2};`;

/** Only this writer takes a user's message (`said`), a new file (`created`) and the text of an edit (`before`, `after`). */
const claudeCode: Writer = (log, summary, cwd = ROOT) => {
  const turns = log.flatMap((line, index): [string, object][] => {
    const {
      command,
      path = "",
      output = "",
      exit_code: code,
      said,
      created,
      before = OLD,
      after = newText(index),
    } = line;
    if (said) return [["user", { type: "text", text: said }]];
    const id = `call${index}`;
    const file_path = path.startsWith("/") ? path : `${cwd}/${path}`;
    const edit = created
      ? { name: "Write", input: { file_path, content: after } }
      : { name: "Edit", input: { file_path, old_string: before, new_string: after } };
    const content = created
      ? `File created successfully at: ${file_path}`
      : code
        ? `Exit code ${code}\n${output}`
        : output;
    return [
      ["assistant", { type: "tool_use", id, ...(command ? { name: "Bash", input: { command } } : edit) }],
      ["user", { type: "tool_result", tool_use_id: id, content, is_error: Boolean(code) }],
    ];
  });
  return [...turns, ["assistant", { type: "text", text: summary }] as const].map(([type, block], index) => ({
    parentUuid: index > 0 ? `record${index - 1}` : null,
    uuid: `record${index}`,
    type,
    sessionId: "session",
    cwd,
    message: { role: type, content: [block] },
  }));
};

const codex: Writer = (log, summary, cwd = ROOT) => {
  const items = log.flatMap(({ command, path, output = "", exit_code: code = 0 }, index) => {
    const call_id = `call${index}`;
    const patch = `*** Begin Patch\n*** Update File: ${path}\n@@\n-${OLD}\n+${newText(index)}\n*** End Patch`;
    const framed = (text: string): string => `Exit code: ${code}\nWall time: 1 seconds\nOutput:\n${text}`;
    return command
      ? [
          { type: "function_call", call_id, name: "shell_command", arguments: JSON.stringify({ command }) },
          { type: "function_call_output", call_id, output: framed(output) },
        ]
      : [
          { type: "custom_tool_call", call_id, name: "apply_patch", input: patch },
          {
            type: "custom_tool_call_output",
            call_id,
            output: framed(`Success. Updated the following files:\nM ${path}`),
          },
        ];
  });
  return [
    { type: "session_meta", payload: { id: "session", cwd } },
    ...items.map((payload) => ({ type: "response_item", payload })),
    { type: "event_msg", payload: { type: "agent_message", message: summary } },
  ];
};

const pi: Writer = (log, summary, cwd = ROOT) => {
  const messages = log.flatMap(({ command, path, output = "", exit_code: code }, index) => {
    const id = `call${index}`;
    const call = command
      ? { name: "bash", arguments: { command } }
      : { name: "edit", arguments: { path, edits: [{ oldText: OLD, newText: newText(index) }] } };
    const content = code ? `${output}\n\nCommand exited with code ${code}` : output;
    return [
      { role: "assistant", content: [{ type: "toolCall", id, ...call }], stopReason: "toolUse" },
      { role: "toolResult", toolCallId: id, toolName: call.name, content, isError: Boolean(code) },
    ];
  });
  return [
    { type: "session", version: 3, id: "session", cwd },
    ...[...messages, { role: "assistant", content: summary, stopReason: "stop" }].map((message, index) => ({
      type: "message",
      id: `entry${index}`,
      parentId: index > 0 ? `entry${index - 1}` : null,
      message,
    })),
  ];
};

const gemini: Writer = (log, summary) => [
  { sessionId: "session", projectHash: "hash" },
  ...log.map(({ command, path, output = "", exit_code: code }, index) => {
    const call = command
      ? { name: "run_shell_command", args: { command } }
      : { name: "replace", args: { file_path: path, old_string: OLD, new_string: newText(index) } };
    const text = `Output: ${output || "(empty)"}${code ? `\nExit Code: ${code}` : ""}\nProcess Group PGID: 46`;
    const result = [{ functionResponse: { response: { output: text } } }];
    const toolCalls = [{ id: `call${index}`, ...call, status: "success", result, resultDisplay: output }];
    return { id: `message${index}`, type: "gemini", toolCalls };
  }),
  { id: "last", type: "gemini", content: summary },
];

export const TRANSCRIPT_WRITERS = { "claude-code": claudeCode, codex, pi, "gemini-cli": gemini };
