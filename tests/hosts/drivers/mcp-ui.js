// The renderer of @mcp-ui/client. It leaves the sandbox's page to its host, so it gets the preview's.

import { readFileSync } from "node:fs";
import path from "node:path";
import { policy } from "../../../www/web/policy.js";
import { connect, listen } from "../../support/demo.js";
import { root } from "../../support/places.js";
import { servePage } from "../support/site.js";

function serveSandbox() {
  const relay = readFileSync(path.join(root, "www/web/sandbox.js"), "utf8");
  return listen((_, response) => {
    response.writeHead(200, { "content-type": "text/html", "content-security-policy": policy(undefined, {}) });
    response.end(`<!doctype html><style>body{margin:0}iframe{display:block;border:0;width:100%;height:100vh}</style>
      <body><script type="module">${relay}</script>`);
  });
}

export async function start(serverUrl) {
  const client = await connect(serverUrl, {});
  const { tools } = await client.listTools();
  const origin = await servePage("mcp-ui.jsx");
  const sandboxUrl = `${await serveSandbox()}/?host=${origin}`;

  return async (page) => {
    await page.exposeFunction("callTool", (params) => client.callTool(params));
    await page.exposeFunction("readResource", (params) => client.readResource(params));
    await page.goto(origin);
    let shown;
    const render = () => page.evaluate((call) => host.render(call), shown);
    return {
      async call(toolName, toolInput) {
        const toolResult = await client.callTool({ name: toolName, arguments: toolInput });
        const toolResourceUri = tools.find(({ name }) => name === toolName)._meta.ui.resourceUri;
        if (!toolResourceUri) return;
        shown = { toolName, toolInput, toolResourceUri, toolResult, sandboxUrl };
        await render();
      },
      told: () => page.evaluate(() => host.heard.told.join("\n")),
      remount: render,
    };
  };
}
