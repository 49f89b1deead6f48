// At the default `warn` level, the log contains no tool arguments, and a client cannot forge a line in it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startFixture } from "../support/demo.js";
import { eventually } from "../support/eventually.js";
import { JSON_HEADERS, call, decode, initialize, olderCall, rpc } from "../support/rpc.js";
import { startOnStdio } from "../support/stdio.js";

const FORGED = '\n INFO mcp_widget::audit: tool="forged"';
const HOSTILE = [
  { jsonrpc: "2.0", id: FORGED, method: "nothing" },
  { jsonrpc: "2.0", id: 1, method: "x".repeat(500_000) },
  { jsonrpc: "2.0", id: "x".repeat(500_000), method: "nothing" },
  initialize(`2025-11-25${FORGED}`),
];
const PRIVATE_URI = "test://template/missing/private";

/** Gives the log once the last call, which is one of `whoami`, is in it. */
async function wholeLog(server) {
  await eventually(server.log, /tool="whoami"/);
  return server.log();
}

function assertIsClean(log) {
  assert.doesNotMatch(log, /^ INFO mcp_widget::audit: tool="forged"/m);
  assert.ok(log.length < 5000, `${log.length} characters`);
}

test("over HTTP, an error tells its client the URI or the question, and not the log", async () => {
  const server = await startFixture("--offers");
  assert.equal((await rpc(server.url, "resources/read", { uri: PRIVATE_URI })).error.data.uri, PRIVATE_URI);
  const { status, id, error } = await call(server.url, "order", { item: "private" });
  assert.deepEqual([status, id, error.code], [400, 1, -32021]);
  assert.match(error.message, /How many of private/);
  const streamed = await call(server.url, "nag", { item: "private" }, { params: { _meta: { progressToken: 1 } } });
  assert.equal(streamed.messages[0].method, "notifications/progress");
  assert.match(streamed.error.message, /Still want private/);
  await call(server.url, "whoami");
  assert.doesNotMatch(await wholeLog(server), /private/);
});

test("on stdio, an error tells its client the URI, and not the log", async () => {
  const server = await startOnStdio("--offers");
  const { error } = await server.ask({ jsonrpc: "2.0", id: 1, method: "resources/read", params: { uri: PRIVATE_URI } });
  assert.equal(error.data.uri, PRIVATE_URI);
  await server.ask(olderCall(2, "whoami"));
  assert.doesNotMatch(await wholeLog(server), /private/);
});

test("over HTTP, an id, a method or a version cannot forge a line or flood the log", async () => {
  const server = await startFixture();
  for (const message of HOSTILE)
    await decode(await fetch(server.url, { method: "POST", headers: JSON_HEADERS, body: JSON.stringify(message) }));
  await call(server.url, "whoami");
  assertIsClean(await wholeLog(server));
});

test("nor can they on stdio", async () => {
  const server = await startOnStdio();
  for (const message of HOSTILE) await server.ask(message);
  await server.ask(olderCall(2, "whoami"));
  assertIsClean(await wholeLog(server));
});

test("the cause of a handler's failure is one line of the log, and a short one", async () => {
  const server = await startFixture();
  await call(server.url, "fail_inside", { item: FORGED + "x".repeat(100_000) });
  await call(server.url, "whoami");
  assert.match(await wholeLog(server), /the tool failed.*forged/);
  assertIsClean(server.log());
});
