// Metadata, schemas, and what a handler sees.

import assert from "node:assert/strict";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { ERAS, connect, startDemo, startFixture, startServer } from "../support/demo.js";
import { eventually } from "../support/eventually.js";
import { builtWidget, program } from "../support/places.js";
import { ASKS, call, rpc, textOf } from "../support/rpc.js";

const fixture = await startFixture("--timeout-ms", "1500");
const { url } = fixture;
const APPS = { extensions: { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } } };
const toolsOf = async (server) => (await rpc(server, "tools/list")).result.tools;

test("a client that declares nothing still gets the widget's URI, under each name that a host reads", async () => {
  const { title, _meta: meta } = (await toolsOf(url)).find(({ name }) => name === "show");
  assert.equal(title, "Show");
  assert.match(meta.ui.resourceUri, /^ui:\/\/fixture\/show\?v=[0-9a-f]{16}$/);
  assert.deepEqual([meta["ui/resourceUri"], meta["openai/outputTemplate"]], [meta.ui.resourceUri, meta.ui.resourceUri]);
  assert.deepEqual(meta.ui.visibility, ["model", "app"]);
  assert.deepEqual(meta.ui.entrypoints, [{ type: "global" }, { type: "thread" }]);
  assert.deepEqual(meta["openai/ui"], { entrypoints: meta.ui.entrypoints });
});

test("the list entry and the read carry the same settings, and only the current hash may be cached", async () => {
  const [listed] = (await rpc(url, "resources/list")).result.resources;
  const [current, plain] = await Promise.all(
    [listed.uri, "ui://fixture/show"].map(async (uri) => (await rpc(url, "resources/read", { uri })).result),
  );
  assert.deepEqual(current.contents[0]._meta, listed._meta);
  assert.deepEqual(listed._meta, {
    ui: {
      csp: { connectDomains: ["https://api.example"], frameDomains: ["https://video.example"] },
      permissions: { camera: {} },
      prefersBorder: false,
      availableDisplayModes: ["inline"],
    },
    "openai/ui": { availableDisplayModes: ["inline"], preferredDisplayMode: "inline" },
    "openai/widgetCSP": {
      connect_domains: ["https://api.example"],
      resource_domains: [],
      frame_domains: ["https://video.example"],
    },
    "openai/widgetDomain": "https://app.example",
    "openai/widgetPrefersBorder": false,
  });
  assert.deepEqual([current.ttlMs, plain.ttlMs, current.cacheScope], [30 * 86_400_000, 0, "public"]);
});

test("every schema is an object that a strict validator takes, with no `true` in place of a schema", async () => {
  const tools = [...(await toolsOf(url)), ...(await toolsOf((await startDemo()).url))];
  for (const { name, inputSchema, outputSchema } of tools) {
    for (const schema of [inputSchema, outputSchema].filter(Boolean)) {
      assert.equal(schema.type, "object", name);
      new Ajv({ allowUnionTypes: true, formats: { date: true }, keywords: ["x-mcp-header"] }).compile(schema);
      assert.doesNotMatch(JSON.stringify(schema), /":true/, name);
    }
  }
});

test("a wrong, missing or out-of-range argument is named", async () => {
  for (const [input, message] of [
    [{ millis: "one" }, /`millis`: this must be an integer from 0 to 60000/],
    [{}, /`millis`: this is required/],
    [{ millis: 60_001 }, /`millis`: .* maximum of 60000/],
  ]) {
    const reply = await call(url, "nap", input);
    assert.equal(reply.result.isError, true);
    assert.match(textOf(reply), message);
    assert.equal(reply.result._meta["mcp-widget/tool"], "nap");
  }
});

test("an output that JSON cannot hold is an error that names the field", async () => {
  const divide = (dividend) => call(url, "divide", { dividend, divisors: [2, 0] });
  for (const reply of [await divide(0), await divide(-1)]) {
    assert.equal(reply.result.isError, true);
    assert.match(textOf(reply), /`quotients\[1\]`/);
  }
});

test("a host that reads only `structuredContent` gets the handler's text too", async () => {
  const { result } = await call(url, "read_filler", { length: 1 });
  assert.deepEqual(result.structuredContent, { _text: "Filled.", filler: "x" });
});

test("a result past the payload budget fails a read, and never a write", async () => {
  assert.match(textOf(await call(url, "read_filler", { length: 140_000 })), /Ask for less/);
  const { result } = await call(url, "write_filler", { length: 140_000 });
  assert.deepEqual([result.isError, result.structuredContent?.filler.length], [undefined, 140_000]);
  assert.deepEqual(result.content, [{ type: "text", text: "Filled." }]);
});

test("a handler knows whether the client has Apps: yes, no or unknown", async () => {
  const seen = async (capabilities) => (await call(url, "whoami", {}, { capabilities })).result.structuredContent;
  assert.deepEqual(await seen({ ...APPS, ...ASKS }), { caller: "127.0.0.1", apps: true, asks: true });
  assert.deepEqual(await seen({}), { caller: "127.0.0.1", apps: false, asks: false });
  const older = await connect(url, { capabilities: APPS });
  assert.equal((await older.callTool({ name: "whoami" })).structuredContent.apps, null);
});

for (const [era, options] of Object.entries(ERAS)) {
  test(`on stdio with ${era}, a stray print does not reach the client`, async () => {
    const client = await connect([program("fixture-server"), "--stdio"], { ...options, capabilities: APPS });
    const errors = [];
    client.onerror = (error) => errors.push(error);
    assert.deepEqual((await client.callTool({ name: "whoami" })).structuredContent, {
      caller: "local",
      apps: true,
      asks: false,
    });
    assert.deepEqual(errors, []);
  });
}

test("progress arrives before the result, and a handler notices that its caller has gone", async () => {
  const { messages } = await call(url, "nap", { millis: 1 }, { params: { _meta: { progressToken: "p" } } });
  assert.deepEqual(
    messages.map(({ method }) => method),
    ["notifications/progress", undefined],
  );
  const cancelled = () => fixture.log().match(/tool="nap".*outcome="cancelled"/g)?.length;
  for (const [at, _meta] of [{ progressToken: "p" }, {}].entries()) {
    await assert.rejects(call(url, "nap", { millis: 60_000 }, { params: { _meta }, signal: AbortSignal.timeout(500) }));
    await eventually(cancelled, at + 1);
  }
});

test("a panic and a slow handler are answered, and the panic's text stays in the log", async () => {
  assert.match(textOf(await call(url, "panic")), /^The tool failed inside the server\. [^:]*$/);
  await eventually(fixture.log, /a secret/);
  assert.match(textOf(await call(url, "nap", { millis: 60_000 })), /stopped after 1\.5s/);
  assert.equal((await call(url, "nothing")).error.code, -32602);
});

const EXAMPLES = {
  "an axum app": async (html) => {
    const { address, origin } = await startServer(program("nested-in-axum"), [html]);
    assert.equal(await (await fetch(origin)).text(), "The shop");
    return address;
  },
  "an rmcp tool router": (html) => [program("rmcp-tool-router"), html],
};

for (const [name, start] of Object.entries(EXAMPLES)) {
  test(`${name} gains the widget`, async () => {
    const client = await connect(await start(builtWidget("contact-picker")));
    const tool = (await client.listTools()).tools.find((listed) => listed.name === "pick_contact");
    const [page] = (await client.readResource({ uri: tool._meta.ui.resourceUri })).contents;
    assert.equal(page.mimeType, "text/html;profile=mcp-app");
    assert.ok(client.getServerCapabilities().extensions["io.modelcontextprotocol/ui"]);
    assert.equal(
      (await client.callTool({ name: tool.name, arguments: { filter: "sal" } })).structuredContent.contacts[0].name,
      "Sales",
    );
  });
}
