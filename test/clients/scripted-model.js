/** A model server that answers from a script, in the protocols of Anthropic, OpenAI and Gemini. */
import { appendFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const event = (type, data) => `event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`;
const usage = { input_tokens: 10, output_tokens: 5 };

function anthropic(step, id, { model }) {
  const [block, delta] = step.name
    ? [
        { type: "tool_use", id: `toolu_${id}`, name: step.name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(step.args) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: step.text },
      ];
  return [
    event("message_start", {
      message: { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], usage },
    }),
    event("content_block_start", { index: 0, content_block: block }),
    event("content_block_delta", { index: 0, delta }),
    event("content_block_stop", { index: 0 }),
    event("message_delta", { delta: { stop_reason: step.name ? "tool_use" : "end_turn" }, usage }),
    event("message_stop", {}),
  ];
}

function openAi({ name, args, text }, id) {
  const call =
    typeof args === "string"
      ? { type: "custom_tool_call", input: args }
      : { type: "function_call", arguments: JSON.stringify(args) };
  const content = [{ type: "output_text", text }];
  const item = name
    ? { ...call, call_id: `call_${id}`, name }
    : { type: "message", id: `msg_${id}`, role: "assistant", phase: "final_answer", content };
  return [
    event("response.created", { response: { id: `resp_${id}` } }),
    event("response.output_item.done", { item }),
    event("response.completed", { response: { id: `resp_${id}`, usage: { ...usage, total_tokens: 15 } } }),
  ];
}

function chatCompletion({ name, args, text }, id, { model }) {
  const call = { index: 0, id: `call_${id}`, type: "function", function: { name, arguments: JSON.stringify(args) } };
  const message = { role: "assistant", ...(name ? { tool_calls: [call] } : { content: text }) };
  const chunk = (choice, more) =>
    `data: ${JSON.stringify({ id, object: "chat.completion.chunk", model, choices: [{ index: 0, ...choice }], ...more })}\n\n`;
  const counts = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 };
  return [
    chunk({ delta: message }),
    chunk({ delta: {}, finish_reason: name ? "tool_calls" : "stop" }, { usage: counts }),
    "data: [DONE]\n\n",
  ];
}

function gemini({ name, args, text }) {
  const parts = [name ? { functionCall: { name, args } } : { text }];
  const candidates = [{ content: { role: "model", parts }, finishReason: "STOP" }];
  const usageMetadata = { promptTokenCount: 10, candidatesTokenCount: 5, totalTokenCount: 15 };
  return [`data: ${JSON.stringify({ candidates, usageMetadata })}\n\n`];
}

const PROTOCOLS = [
  [/\/v1\/messages(?:\?|$)/, anthropic],
  [/\/v1\/responses$/, openAi],
  [/\/chat\/completions$/, chatCompletion],
  [/:streamGenerateContent/, gemini],
];

/** Each request of the agent's loop is logged and takes the next step. Past the end, the last step repeats. */
export function scriptedModel(steps, log) {
  let served = 0;
  return createServer(async (request, response) => {
    const raw = await text(request);
    const reply = PROTOCOLS.find(([path]) => path.test(request.url))?.[1];
    if (!reply || request.method !== "POST") return response.writeHead(404).end();
    const body = JSON.parse(raw);
    // Requests without tools are the client's own, as for a title.
    const isAgent = reply === openAi || body.tools?.length > 0;
    if (isAgent) appendFileSync(log, `${JSON.stringify(body)}\n`);
    const step = isAgent ? steps[Math.min(served++, steps.length - 1)] : { text: "ok" };
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(reply(step, crypto.randomUUID().replaceAll("-", ""), body).join(""));
  });
}
