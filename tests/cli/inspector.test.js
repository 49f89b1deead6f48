// Our widgets in the MCP Inspector, a host that we did not write.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { eventually, openPage } from "../support/chromium.js";
import { startDemo, startServer, temporaryFolder } from "../support/demo.js";
import { root, screenshot } from "../support/places.js";
import { newNodePath } from "../support/service-programs.js";
import { freePort } from "../support/services.js";

test("the picker works in the official MCP Inspector 2", async (t) => {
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
  await startServer(
    newNodePath(),
    [path.join(root, "tests/node_modules/@modelcontextprotocol/inspector/clients/launcher/build/index.js")],
    { env, cwd: home },
  );

  const page = await openPage(t, { viewport: { width: 1500, height: 950 } });
  // Its page asks for web fonts.
  await page.route(
    ({ hostname }) => !["127.0.0.1", "localhost"].includes(hostname),
    (route) => route.abort(),
  );
  const link = new URLSearchParams({
    serverUrl: (await startDemo()).url,
    autoConnect: token,
    openApp: "pick_contact",
    autoOpen: token,
  });
  await page.goto(`http://127.0.0.1:${port}/?${link}`);
  const widget = page.frameLocator("iframe").frameLocator("iframe");
  await widget.getByRole("combobox").fill("zoë müller");
  await widget.getByRole("option", { name: /^Zoë Müller/ }).click();
  await eventually(() => page.locator("body").innerText(), /I picked "Zoë Müller/);
  assert.equal(await widget.locator("html").getAttribute("data-engine"), "js");
  await page.screenshot({ path: screenshot("inspector") });
});
