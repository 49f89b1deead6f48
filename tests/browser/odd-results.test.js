// Hosts that strip a result, or send none, or show the widget as a page of its own. All are emulated.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINES, eventually, listen, mountOfficial, openPage, readBuilt } from "../support/chromium.js";
import { connect, startDemo } from "../support/demo.js";
import { onEachBridge, shows } from "../support/probe.js";
import { slowUnless } from "../support/slow.js";
import { SAMPLES } from "../support/widgets.js";

const client = await connect((await startDemo()).url);
const { tools } = await client.listTools();

async function callOf(widget) {
  const [name, input, ready] = SAMPLES[widget];
  const uri = tools.find((tool) => tool.name === name)._meta.ui.resourceUri;
  const [{ text: html }] = (await client.readResource({ uri })).contents;
  return { name, input, ready, html, result: await client.callTool({ name, arguments: input }) };
}

/**
 * Plain `tests/run` tests one widget of each kind: the picker's output also goes to the model, and the board's output
 * goes only to the widget.
 */
const QUICK_WIDGETS = ["contact-picker", "ticket-board"];

// Claude Desktop has stripped `_meta` and `structuredContent` from the tool-result notification, and ChatGPT replaces
// `_meta`: see docs/hosts.md.
for (const widget of Object.keys(SAMPLES)) {
  test(
    `${widget} is shown whether _meta, structuredContent or both are stripped`,
    slowUnless(QUICK_WIDGETS.includes(widget)),
    async (t) => {
      const { html, input, ready, result } = await callOf(widget);
      const page = await openPage(t);
      await page.exposeFunction("callTool", async (params) => ({
        ...(await client.callTool(params)),
        _meta: undefined,
      }));
      for (const stripped of [["_meta"], ["structuredContent"], ["_meta", "structuredContent"]]) {
        const left = Object.fromEntries(Object.entries(result).filter(([key]) => !stripped.includes(key)));
        const frame = await mountOfficial(page, { html, input, result: left, scriptSources: ENGINES.wasm });
        await frame.locator(ready).first().waitFor();
        await page.locator("iframe").evaluate((node) => node.remove());
      }
    },
  );
}

// apify/apify-mcp-server, issue 537, and developers.openai.com/apps-sdk/reference.
test("with no tool-result, the output comes from window.openai, at the start or later", async (t) => {
  const page = await openPage(t);
  await page.exposeFunction("callTool", (params) => client.callTool(params));
  const withGlobals = (html, globals) => `<script>openai = ${JSON.stringify(globals)}</script>${html}`;

  const diff = await callOf("diff-review");
  const globals = { toolInput: diff.input, toolOutput: diff.result.structuredContent };
  await (await mountOfficial(page, { html: withGlobals(diff.html, globals) })).locator(diff.ready).first().waitFor();

  const board = await callOf("ticket-board");
  const frame = await mountOfficial(page, { html: withGlobals(board.html, { toolOutput: null }) });
  await frame.locator(".mw-skeleton").first().waitFor();
  await frame.evaluate((meta) => {
    openai.toolResponseMetadata = meta;
    dispatchEvent(new CustomEvent("openai:set_globals"));
  }, board.result._meta);
  await frame.locator(board.ready).first().waitFor();
});

/** Runs in the page, as the script of WKWebViewTransport.swift in ext-apps does. */
function webViewHost(delivery) {
  const original = postMessage.bind(window);
  const deliveries = {
    "from the window": (data) => dispatchEvent(new MessageEvent("message", { data, source: window })),
    "from nowhere": (data) => dispatchEvent(new MessageEvent("message", { data })),
    "through the browser": (data) => original(data, "*"),
  };
  const send = (message) => setTimeout(deliveries[delivery], 0, { jsonrpc: "2.0", ...message });
  globalThis.heard = [];
  parent.postMessage = ({ id, method }) => {
    heard.push(method);
    const hostInfo = { name: "webview", version: "0" };
    if (method === "ui/initialize")
      send({ id, result: { protocolVersion: "2026-01-26", hostInfo, hostCapabilities: {}, hostContext: {} } });
    if (method === "ui/notifications/initialized")
      send({ method: "ui/notifications/tool-result", params: { content: [], structuredContent: { b: 2 } } });
  };
}

const serve = (html) => listen((_, response) => response.writeHead(200, { "content-type": "text/html" }).end(html));

onEachBridge((html) => {
  for (const delivery of ["from the window", "from nowhere", "through the browser"]) {
    test(`a top-level page connects to a host that answers ${delivery}`, async (t) => {
      const page = await openPage(t, { url: await serve(`<script>(${webViewHost})("${delivery}")</script>${html}`) });
      await shows(page, "#state", /"b":2/);
      await eventually(() => page.evaluate(() => heard.includes("ui/notifications/size-changed")), true);
    });
  }
});

test("a top-level page with no host does not answer itself", async (t) => {
  const watch = "<script>answers = 0; addEventListener('message', ({ data }) => (answers += !data.method))</script>";
  const page = await openPage(t, { url: await serve(watch + readBuilt("probe-native")) });
  await shows(page, "#state", /NoHost/);
  assert.equal(await page.evaluate(() => answers), 0);
});
