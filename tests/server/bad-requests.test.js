// Each bad request gets a clear answer, and the server keeps serving without using much memory.

import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { afterEach, test } from "node:test";
import { startFixture } from "../support/demo.js";
import { megabytesOf } from "../support/memory.js";
import { JSON_HEADERS, call, decode, encode, initialize } from "../support/rpc.js";

const { url, pid } = await startFixture();
const send = async (body) => decode(await fetch(url, { method: "POST", headers: JSON_HEADERS, body }));
const distinct = (values) => [...new Set(values)].toSorted();

afterEach(async () => {
  assert.equal((await call(url, "whoami")).status, 200);
  assert.ok(megabytesOf(pid) < 150, `${megabytesOf(pid)} MB`);
});

/** Starts a request whose body `write` sends, and gives the status and text of the reply. */
async function stream(headers, write) {
  const outgoing = request(url, { method: "POST", headers: { ...JSON_HEADERS, ...headers } });
  write(outgoing);
  const [response] = await once(outgoing, "response");
  outgoing.on("error", () => {});
  const text = (await response.toArray()).join("");
  outgoing.destroy();
  return `${response.statusCode} ${text}`;
}

test("malformed JSON", async () => {
  for (const body of ["", "{", '{"jsonrpc":"2.0",}', Buffer.from([0xff, 0xfe])]) {
    const { status, error } = await send(body);
    assert.deepEqual([status, error.code], [400, -32700]);
  }
  assert.match((await send("7")).error.message, /one JSON-RPC message/);
});

test("deep nesting", async () => {
  const { status, error } = await send("[".repeat(200_000));
  assert.equal(status, 413);
  assert.match(error.message, /nested 64 deep/);
});

test("a body of 100 MB, with and without a stated length", async () => {
  const body = Buffer.alloc(100e6, " ");
  for (const headers of [{ "content-length": body.length }, { "transfer-encoding": "chunked" }]) {
    assert.match(await stream(headers, (outgoing) => outgoing.write(body)), /^413 .*more than 1048576 bytes/);
  }
});

test("32 wide bodies at once, past the limit and just within it", async () => {
  const statuses = async (extra) => {
    const wide = encode("tools/call", { name: "nap", arguments: { millis: 300, extra } });
    return distinct(
      await Promise.all(Array.from({ length: 32 }, async () => (await decode(await fetch(url, wide))).status)),
    );
  };
  assert.deepEqual(
    (await statuses(Array(500_000).fill(0))).filter((status) => status !== 503),
    [413],
  );
  for (const extra of [Array(49_000).fill(0), Array.from({ length: 16_000 }, () => ({ a: 0 }))]) {
    assert.deepEqual(
      (await statuses(extra)).filter((status) => status !== 503),
      [200],
    );
  }
});

test("slow senders, who keep nobody else waiting", async () => {
  const slow = Array.from({ length: 300 }, () => stream({ "content-length": 100 }, (outgoing) => outgoing.write("{")));
  assert.equal((await call(url, "nap", { millis: 500 })).status, 200);
  const [reply, ...others] = distinct(await Promise.all(slow));
  assert.match(reply, /^408 .*within 10s/);
  assert.deepEqual(others, []);
});

test("10,000 calls of `initialize`", async () => {
  const body = JSON.stringify(initialize("2025-11-25"));
  const worker = async () => {
    for (let count = 0; count < 1000; count++) {
      assert.equal((await send(body)).result.serverInfo.name, "fixture");
    }
  };
  await Promise.all(Array.from({ length: 10 }, worker));
});
