// A server on the official SDK, in the test's own process. The test decides which requests the widget sends, and when
// slow tool calls finish.

import { once } from "node:events";
import { createServer } from "node:http";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { McpServer, createMcpHandler, fromJsonSchema } from "@modelcontextprotocol/server";
import { atEnd } from "./demo.js";

/** Runs in the widget's frame. */
function puppet() {
  const pending = new Map();
  const post = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
  Object.assign(globalThis, { post, partials: [], tools: [] });
  globalThis.request = (method, params) =>
    new Promise((resolve) => {
      const id = pending.size + 1;
      pending.set(id, resolve);
      post({ id, method, params });
    });
  addEventListener("message", async ({ data }) => {
    if (!data.method) pending.get(data.id)(data.result ?? data.error);
    if (data.method === "ui/notifications/host-context-changed") Object.assign(globalThis.context, data.params);
    if (data.method === "ui/notifications/tool-result") document.querySelector("p").textContent = "Result";
    if (data.method === "ui/notifications/tool-input-partial") globalThis.partials.push(data.params.arguments);
    if (data.method === "tools/list") post({ id: data.id, result: { tools: globalThis.tools } });
    if (data.method === "tools/call") post({ id: data.id, result: globalThis.onCall(data.params) });
    if (data.method === "ui/resource-teardown") {
      await globalThis.onTeardown?.();
      post({ id: data.id, result: {} });
    }
  });
  async function connect() {
    const appInfo = { name: "puppet", version: "0" };
    const answer = await globalThis.request("ui/initialize", {
      appInfo,
      appCapabilities: { tools: { listChanged: true } },
      protocolVersion: "2026-01-26",
    });
    globalThis.context = answer.hostContext;
    post({ method: "ui/notifications/initialized", params: {} });
    post({ method: "ui/notifications/size-changed", params: { height: 200 } });
  }
  void connect();
}

const PUPPET = `<!doctype html><p>Waiting</p><input aria-label="Field"><dialog>Own</dialog><script>(${puppet})()</script>`;
const WIDGETS = {
  "ui://puppet": { text: PUPPET },
  "ui://no-pip": { text: PUPPET, _meta: { ui: { availableDisplayModes: ["inline", "fullscreen"] } } },
  "ui://silent": { text: "<!doctype html><p>Silent</p>" },
};

const text = (words) => ({ content: [{ type: "text", text: words }] });
const header = (type, name, example) => ({ type, "x-mcp-header": name, examples: [example] });

const TOOLS = {
  show: {
    result: {
      content: [
        { type: "text", text: "SUMMARY" },
        { type: "text", text: "ASIDE", annotations: { audience: ["user"] } },
      ],
      structuredContent: { rows: "STRUCTURED" },
      _meta: { rows: "PRIVATE" },
    },
  },
  textless: { result: { content: [], structuredContent: { rows: "STRUCTURED" } } },
  "text-only": { result: text("SUMMARY") },
  long: { result: text(`${"x".repeat(30_000)}END`) },
  silent: { uri: "ui://silent", result: text("Called") },
  "no-pip": { uri: "ui://no-pip", result: text("Called") },
  slow: {},
  write: { isWrite: true, result: text("Stored") },
  "slow-write": { isWrite: true },
  // The SDK refuses a call to this tool unless its HTTP headers repeat these arguments.
  regional: {
    result: text("Routed"),
    properties: {
      region: header("string", "Region", "Zürich"),
      shard: header("integer", "Shard", 7),
      options: { type: "object", properties: { dry: header("boolean", "Dry", true) }, examples: [{ dry: true }] },
    },
  },
  "bad-header": { result: text("Called"), properties: { ratio: header("number", "Ratio", 0.5) } },
};

/**
 * Starts the server. The returned `calls` records each call's `name`. If a tool has no fixed result, the test drives
 * its call with the entry's `report(progress)` and `finish()`.
 */
export async function startScripted(names = Object.keys(TOOLS)) {
  const calls = [];
  function build() {
    const server = new McpServer({ name: "scripted", version: "0" }, { logger: {} });
    for (const name of names) {
      const { uri = "ui://puppet", isWrite = false, properties = {}, result } = TOOLS[name];
      const description = {
        inputSchema: fromJsonSchema({ type: "object", properties, required: Object.keys(properties) }),
        annotations: { readOnlyHint: !isWrite },
        _meta: { ui: { resourceUri: uri } },
      };
      server.registerTool(name, description, (_, { mcpReq }) => {
        const progressToken = mcpReq._meta?.progressToken;
        const report = (progress) =>
          mcpReq.notify({ method: "notifications/progress", params: { progressToken, progress } });
        return new Promise((resolve) => {
          calls.push({ name, report, finish: () => resolve(text("Finished")) });
          if (result) resolve(result);
        });
      });
    }
    const mimeType = "text/html;profile=mcp-app";
    for (const [uri, widget] of Object.entries(WIDGETS))
      server.registerResource(uri, uri, { mimeType }, () => ({ contents: [{ uri, mimeType, ...widget }] }));
    return server;
  }

  const http = createServer(toNodeHandler(createMcpHandler(build)));
  const start = (port) => once(http.listen(port, "127.0.0.1"), "listening");
  function stop() {
    http.close();
    http.closeAllConnections();
  }
  await start(0);
  atEnd(stop);
  const { port } = http.address();
  return { url: `http://127.0.0.1:${port}/mcp`, calls, stop, start: () => start(port) };
}
