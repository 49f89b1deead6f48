// The official MCP Inspector 2. It has no model, so a link opens the tool.

import path from "node:path";
import { startServer, temporaryFolder } from "../../support/demo.js";
import { root } from "../../support/places.js";
import { freePort } from "../../support/services.js";

const PROGRAM = path.join(root, "tests/node_modules/@modelcontextprotocol/inspector/clients/launcher/build/index.js");

export async function start(serverUrl) {
  const token = crypto.randomUUID();
  const home = temporaryFolder();
  const port = await freePort();
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    HOST: "127.0.0.1",
    CLIENT_PORT: String(port),
    MCP_SANDBOX_PORT: String(await freePort()),
    MCP_APP_ORIGIN_PORT: String(await freePort()),
    MCP_INSPECTOR_API_TOKEN: token,
    MCP_INSPECTOR_SECRET_STORE: "memory",
    MCP_AUTO_OPEN_ENABLED: "false",
  };
  await startServer(process.execPath, [PROGRAM], { env, cwd: home });

  return async (page) => ({
    hasOneCall: true,
    async call(name, input) {
      const appArgs = Buffer.from(JSON.stringify(input)).toString("base64url");
      const link = new URLSearchParams({ serverUrl, autoConnect: token, openApp: name, appArgs });
      await page.goto(`http://127.0.0.1:${port}/?${link}`);
      await page.getByRole("button", { name: "Open App" }).click();
    },
    told: () => page.locator("body").innerText(),
  });
}
