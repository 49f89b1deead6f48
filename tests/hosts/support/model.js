// A scripted model behind OpenAI's chat completions API, which every host with a model can be pointed at.

import { json } from "node:stream/consumers";
import { listen } from "../../support/demo.js";
import { eventually } from "../../support/eventually.js";

/** What a test types into the chat to make the model call the next tool of its script. */
export const PROMPT = "Please go on.";
const TIMEOUT_MS = 90_000;

const textOf = ({ content }) => (Array.isArray(content) ? content.map(({ text }) => text).join("\n") : (content ?? ""));

function stream(response, delta, finish_reason) {
  const chunk = (choice) => ({
    id: crypto.randomUUID(),
    object: "chat.completion.chunk",
    choices: [{ index: 0, ...choice }],
  });
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const choice of [{ delta: { role: "assistant", ...delta } }, { delta: {}, finish_reason }])
    response.write(`data: ${JSON.stringify(chunk(choice))}\n\n`);
  response.end("data: [DONE]\n\n");
}

export async function startModel() {
  /** The messages of every request that offered tools. Hosts also ask for titles and summaries, without tools. */
  const heard = [];
  let planned;

  function callFrom(tools) {
    const { id, name, input } = planned;
    planned = undefined;
    // A host may put the server's name before a tool's.
    const offered = tools.map((tool) => tool.function.name).find((it) => it === name || it.endsWith(`__${name}`));
    return { index: 0, id, type: "function", function: { name: offered ?? name, arguments: JSON.stringify(input) } };
  }

  const origin = await listen(async (request, response) => {
    const { messages, tools = [], stream: isStreamed } = await json(request);
    if (tools.length > 0) heard.push(...messages);
    if (!isStreamed) {
      const choices = [{ index: 0, message: { role: "assistant", content: "Done." }, finish_reason: "stop" }];
      response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ choices }));
    } else if (planned && tools.length > 0 && textOf(messages.at(-1)).includes(PROMPT)) {
      stream(response, { tool_calls: [callFrom(tools)] }, "tool_calls");
    } else {
      stream(response, { content: "Done." }, "stop");
    }
  });

  return {
    url: `${origin}/v1`,

    /** Makes the model answer `send`'s prompt with a tool call. Returns what the model then reads of the result. */
    async call(name, input, send) {
      const id = `call_${crypto.randomUUID().slice(0, 8)}`;
      const result = () => heard.find(({ tool_call_id }) => tool_call_id === id);
      planned = { id, name, input };
      await send(PROMPT);
      await eventually(() => Boolean(result()), true, TIMEOUT_MS);
      return textOf(result());
    },

    /** Everything that the model has been told, other than by its own tool calls. */
    told: () => [...new Set(heard.filter(({ role }) => role === "user" || role === "system").map(textOf))].join("\n"),
  };
}
