// Clients and models that follow an older specification, or deviate slightly from it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, startDemo, startFixture } from "../support/demo.js";
import { eventually } from "../support/eventually.js";
import { JSON_HEADERS, call, decode, initialize, olderCall, rpc, textOf } from "../support/rpc.js";
import { inDays } from "../support/widgets.js";

const [fixture, demo] = await Promise.all([startFixture(), startDemo()]);
const post = (message, headers) =>
  fetch(fixture.url, { method: "POST", headers: { ...JSON_HEADERS, ...headers }, body: JSON.stringify(message) });

test("a client that does not name event streams gets JSON, even where there is progress", async () => {
  for (const accept of ["application/json", "*/*", "Application/JSON; q=0.9, text/plain"]) {
    const options = { headers: { accept }, params: { _meta: { progressToken: 1 } } };
    const { headers, result } = await call(fixture.url, "nap", { millis: 1 }, options);
    assert.deepEqual([headers.get("content-type"), result?.structuredContent], ["application/json", {}], accept);
  }
});

test("a number in quotes is taken, and then checked as a number", async () => {
  const trip = { destination: "Oslo", start: inDays(9), end: inDays(10), request_id: "quoted" };
  const book = async (travelers) => textOf(await call(demo.url, "book_trip", { ...trip, travelers }));
  for (const refused of ["two", "2.5", "13", "", "0x2", "2 people"]) assert.match(await book(refused), /`travelers`: /);
  assert.match(await book("2"), /is confirmed: .* travelers: 2\./);
});

test("an optional argument is listed with one type, and null is taken for it", async () => {
  for (const { name, inputSchema } of (await rpc(demo.url, "tools/list")).result.tools) {
    assert.doesNotMatch(JSON.stringify(inputSchema), /"type":\[|"type":"null"/, name);
  }
  const { result } = await call(demo.url, "plan_trip", { destination: "Oslo", start: null, travelers: null });
  assert.deepEqual(Object.keys(result.structuredContent), ["_text", "request_id"]);
});

test("a version that has batches is agreed to, and its batch is answered", async () => {
  assert.equal((await decode(await post(initialize("2025-03-26")))).result.protocolVersion, "2025-03-26");
  const notice = { jsonrpc: "2.0", method: "notifications/initialized" };
  const replies = await (await post([notice, olderCall(1, "whoami"), olderCall("b", "nothing")])).json();
  assert.deepEqual(
    replies.map(({ id, result, error }) => [id, result?.structuredContent.caller ?? error.code]),
    [
      [1, "127.0.0.1"],
      ["b", -32602],
    ],
  );
});

test("a cursor that the server did not give is refused", async () => {
  for (const method of ["tools/list", "resources/list"]) {
    assert.equal((await rpc(fixture.url, method, { cursor: "junk" })).error?.code, -32602, method);
  }
});

test("an older client's notice cancels its own call, and not another client's with the same id", async () => {
  const nap = async (millis) => {
    const session = (await post(initialize("2025-06-18"))).headers.get("mcp-session-id");
    const headers = { "mcp-protocol-version": "2025-06-18", ...(session && { "mcp-session-id": session }) };
    return { headers, running: await post(olderCall(1, "nap", { millis }, { progressToken: 1 }), headers) };
  };
  const [mine, other] = await Promise.all([nap(60_000), nap(1500)]);
  await post({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: 1 } }, mine.headers);
  await eventually(fixture.log, /tool="nap".*outcome="cancelled"/);
  assert.deepEqual((await decode(other.running)).result.structuredContent, {});
});

test("the official client's cancellation, with the older handshake, stops the call", async () => {
  const server = await startFixture();
  const client = await connect(server.url, {});
  const cancel = new AbortController();
  const options = { signal: cancel.signal, onprogress: () => cancel.abort() };
  await assert.rejects(client.callTool({ name: "nap", arguments: { millis: 60_000 } }, options));
  await eventually(server.log, /tool="nap".*outcome="cancelled"/);
});
