// The demo under the renderer of @mcp-ui/client. That library expects the host to supply the sandbox proxy page, so the
// test serves the preview's.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { policy } from "../../www/web/policy.js";
import { engineOf, eventually, lastFrame, listen, messagesOf, openPage } from "../support/chromium.js";
import { connect, startDemo } from "../support/demo.js";
import { root, screenshot } from "../support/places.js";
import { SAMPLES, button, heightOf } from "../support/widgets.js";

const client = await connect((await startDemo()).url, {});
const { tools } = await client.listTools();
const entryPoints = [path.join(root, "tests/support/page/mcp-ui.js")];
const [{ text: script }] = buildSync({ entryPoints, bundle: true, write: false }).outputFiles;

const sandboxOrigin = await listen((_, response) => {
  const relay = readFileSync(path.join(root, "www/web/sandbox.js"), "utf8");
  response.writeHead(200, { "content-type": "text/html", "content-security-policy": policy(undefined, {}) });
  response.end(`<!doctype html><style>body{margin:0}iframe{display:block;border:0;width:100%;height:100vh}</style>
    <body><script type="module">${relay}</script>`);
});

async function show(t, widget) {
  const [toolName, toolInput, ready] = SAMPLES[widget];
  const page = await openPage(t);
  await page.exposeFunction("callTool", (params) => client.callTool(params));
  await page.exposeFunction("readResource", (params) => client.readResource(params));
  await page.addScriptTag({ content: script });
  await page.evaluate((call) => host.render(call), {
    toolName,
    toolInput,
    toolResourceUri: tools.find(({ name }) => name === toolName)._meta.ui.resourceUri,
    toolResult: await client.callTool({ name: toolName, arguments: toolInput }),
    sandboxUrl: `${sandboxOrigin}/?host=${new URL(page.url()).origin}`,
  });
  await page.frameLocator("iframe").frameLocator("iframe").locator(ready).first().waitFor();
  const [frame] = (await lastFrame(page)).childFrames();
  return { page, frame };
}

const requestsOf = (page, method) =>
  page.evaluate((name) => host.heard.requests.filter((request) => request.method === name), method);

for (const widget of Object.keys(SAMPLES)) {
  test(`${widget} starts without WebAssembly, in a frame of its height`, async (t) => {
    const { page, frame } = await show(t, widget);
    assert.equal(await engineOf(frame), "js");
    const slack = async () => (await heightOf(page)) - (await frame.evaluate(() => document.body.offsetHeight));
    await eventually(async () => Math.abs(await slack()) <= 1, true);
    await page.locator("iframe").screenshot({ path: screenshot(`mcp-ui-${widget}`) });
    assert.deepEqual(await page.evaluate(() => host.heard.errors), []);
  });
}

test("a pick goes through", async (t) => {
  const { page, frame } = await show(t, "contact-picker");
  await frame.getByRole("option").first().click();
  await eventually(async () => (await messagesOf(page)).join(), /^I picked /);
});

test("a booking goes through", async (t) => {
  const { frame } = await show(t, "trip-planner");
  await button(frame, "Book").click();
  await frame.getByText("Booked: Lisbon").waitFor();
});

test("a download goes through", async (t) => {
  const { page, frame } = await show(t, "data-explorer");
  await button(frame, "CSV").click();
  await eventually(
    async () => (await requestsOf(page, "ui/download-file"))[0]?.params.contents[0].resource.uri ?? "",
    /rows\.csv$/,
  );
});
