// CopilotKit: its runtime and built-in agent on the server, and its chat component in the page.

import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { startModel } from "../support/model.js";
import { servePage } from "../support/site.js";

// The runtime reads this when it is imported.
process.env.COPILOTKIT_TELEMETRY_DISABLED = "true";
const { BuiltInAgent, CopilotRuntime } = await import("@copilotkit/runtime/v2");
const { createCopilotNodeListener } = await import("@copilotkit/runtime/v2/node");

export async function start(serverUrl) {
  const model = await startModel();
  const provider = createOpenAICompatible({ name: "scripted", baseURL: model.url });
  const runtime = new CopilotRuntime({
    agents: { default: new BuiltInAgent({ model: provider("scripted") }) },
    mcpApps: { servers: [{ type: "http", url: serverUrl, serverId: "demo" }] },
  });
  const origin = await servePage("copilotkit.jsx", createCopilotNodeListener({ runtime, basePath: "/api" }));

  return async (page) => {
    await page.goto(origin);
    async function say(text) {
      await page.getByRole("textbox").fill(text);
      await page.getByRole("textbox").press("Enter");
    }
    return {
      call: (name, input) => model.call(name, input, say),
      say,
      told: model.told,
      remount: () => page.getByRole("button", { name: "Remount" }).click(),
    };
  };
}
