// The Vercel AI SDK: its MCP client and `streamText` on the server, and `useChat` with `MCPAppRenderer` in the page.

import { readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { createMCPClient, mcpAppClientCapabilities, readMCPAppResource, splitMCPAppTools } from "@ai-sdk/mcp";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { convertToModelMessages, isStepCount, pipeUIMessageStreamToResponse, streamText, toUIMessageStream } from "ai";
import { policy } from "../../../www/web/policy.js";
import { atEnd, listen } from "../../support/demo.js";
import { startModel } from "../support/model.js";
import { servePage } from "../support/site.js";

function serveSandbox() {
  const template = readFileSync(new URL("../pages/ai-sdk-sandbox.html", import.meta.url), "utf8");
  const html = template.replace("DEFAULT_POLICY", JSON.stringify(policy(undefined, {})));
  return listen((_, response) => response.writeHead(200, { "content-type": "text/html" }).end(html));
}

export async function start(serverUrl) {
  const model = await startModel();
  const client = await createMCPClient({
    transport: { type: "http", url: serverUrl },
    capabilities: mcpAppClientCapabilities,
  });
  atEnd(() => client.close());
  const { modelVisible, appVisible } = splitMCPAppTools(await client.listTools());
  const tools = client.toolsFromDefinitions(modelVisible);
  const sandboxUrl = await serveSandbox();
  const routes = {
    "/api/settings": () => ({ sandboxUrl, allowedTools: appVisible.tools.map(({ name }) => name) }),
    "/api/read-resource": ({ uri }) => readMCPAppResource({ client, uri }),
    "/api/call-tool": (params) => client.callTool(params),
  };

  async function chat({ messages, context }, response) {
    const { stream } = streamText({
      model: createOpenAICompatible({ name: "scripted", baseURL: model.url })("scripted"),
      instructions: context.join("\n") || undefined,
      messages: await convertToModelMessages(messages, { tools }),
      tools,
      stopWhen: isStepCount(2),
    });
    pipeUIMessageStreamToResponse({ response, stream: toUIMessageStream({ stream, tools }) });
  }

  const origin = await servePage("ai-sdk.jsx", async (request, response) => {
    const body = await json(request);
    if (request.url === "/api/chat") return chat(body, response);
    try {
      response.end(JSON.stringify(await routes[request.url](body)));
    } catch (error) {
      response.writeHead(500).end(error.message);
    }
  });

  return async (page) => {
    await page.goto(origin);
    async function say(text) {
      await page.getByLabel("Message").fill(text);
      await page.getByLabel("Message").press("Enter");
    }
    return {
      call: (name, input) => model.call(name, input, say),
      say,
      told: model.told,
      remount: () => page.getByRole("button", { name: "Remount" }).click(),
    };
  };
}
