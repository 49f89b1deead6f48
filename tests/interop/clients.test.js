// The official clients list, call and read.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { request } from "node:http";
import path from "node:path";
import { test } from "node:test";
import { ERAS, connect, demoProgram, startDemo, temporaryDatabase } from "../support/demo.js";
import { pythonPrograms, root } from "../support/places.js";

const database = temporaryDatabase();
const { url, origin } = await startDemo(database);
const SERVERS = { HTTP: url, stdio: [demoProgram(), "--stdio", "--database", `sqlite://${database}`] };
const MIME_TYPE = "text/html;profile=mcp-app";

function assertServes({ tools, result, resource, capabilities }) {
  assert.deepEqual(capabilities.extensions["io.modelcontextprotocol/ui"], { mimeTypes: [MIME_TYPE] });
  const meta = Object.fromEntries(tools.map(({ name, _meta }) => [name, _meta.ui]));
  assert.match(meta.pick_contact.resourceUri, /^ui:\/\/contacts\/picker\.html\?v=[0-9a-f]{16}$/);
  assert.deepEqual(meta.search_contacts, { visibility: ["app"] });
  assert.equal(result.structuredContent.total, 1);
  assert.deepEqual(Object.keys(result.structuredContent.contacts[0]).toSorted(), ["email", "id", "name"]);
  assert.equal(result.content[0].text, "1 contact matches:\n- Zoë Müller (zoe.muller@example.com)");
  assert.deepEqual([resource.uri, resource.mimeType], [meta.pick_contact.resourceUri, MIME_TYPE]);
  assert.match(resource.text, /^<!doctype html>/i);
}

for (const [transport, server] of Object.entries(SERVERS)) {
  for (const [era, options] of Object.entries(ERAS)) {
    test(`TypeScript over ${transport}, with ${era}`, async () => {
      const client = await connect(server, options);
      assert.equal(client.getNegotiatedProtocolVersion() === "2026-07-28", era === "2026-07-28");
      const { tools } = await client.listTools();
      const result = await client.callTool({ name: "pick_contact", arguments: { filter: "zoë müller" } });
      const [resource] = (await client.readResource({ uri: tools[0]._meta.ui.resourceUri })).contents;
      assertServes({ tools, result, resource, capabilities: client.getServerCapabilities() });
    });
  }

  test(`Python over ${transport}`, () => {
    const args = [path.join(root, "tests/interop/client.py"), ...[server].flat()];
    assertServes(JSON.parse(execFileSync(path.join(pythonPrograms, "python"), args, { maxBuffer: 2 ** 24 })));
  });
}

test("the plain URI and an old hash read the current widget, echoed as asked, with the list's metadata", async () => {
  const client = await connect(url);
  const [listed] = (await client.listResources()).resources;
  const read = async (uri) => (await client.readResource({ uri })).contents[0];
  const current = await read(listed.uri);
  for (const uri of ["ui://contacts/picker.html", "ui://contacts/picker.html?v=0"])
    assert.deepEqual(await read(uri), { ...current, uri });
  assert.deepEqual(current._meta, listed._meta);
  await assert.rejects(read("ui://contacts/other.html"), /not found/);
});

test("a wrong argument is a tool error that names the field", async () => {
  const result = await (await connect(url)).callTool({ name: "pick_contact", arguments: { filter: 7 } });
  assert.equal(result.isError, true);
  assert.match(result.content[0].text, /`filter`/);
});

test("a foreign page and a foreign host name are refused", async () => {
  const status = (headers) =>
    new Promise((resolve) => {
      const usual = { "content-type": "application/json", accept: "application/json, text/event-stream" };
      request(url, { method: "POST", headers: { ...usual, ...headers } }, (response) =>
        resolve(response.resume().statusCode),
      ).end(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" }));
    });
  const attempts = [{ origin }, { origin: "https://example.com" }, { origin: "null" }, { host: "example.com" }];
  assert.deepEqual(await Promise.all(attempts.map(status)), [200, 403, 403, 403]);
});

test("a taken port and a bad database each get an error that says what to do", () => {
  const complaint = (...args) => spawnSync(demoProgram(), args, { encoding: "utf8", timeout: 60_000 }).stderr;
  assert.match(
    complaint("--port", new URL(url).port, "--database", `sqlite://${database}`),
    /cannot listen on .* choose another/,
  );
  assert.match(complaint("--database", "contacts.db"), /sqlite:\/\/FILE/);
  assert.match(complaint("--database", `sqlite://${database}/no/such.db`), /a folder that you can write to/);
});
