// On stdio, every request line gets an answer, and the same limits apply as on HTTP.

import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { eventually } from "../support/eventually.js";
import { megabytesOf } from "../support/memory.js";
import { olderCall, textOf } from "../support/rpc.js";
import { startOnStdio as start } from "../support/stdio.js";

const SOON = { timeout: 20_000 };

test("a line that cannot be read gets an error, with its id where that can be found", SOON, async () => {
  const { ask } = await start();
  for (const [line, id, code] of [
    [olderCall(7, "order", { item: "\ud83d" }), 7, -32700],
    ['{"jsonrpc":"2.0","params":{"id":1},"id":"cut","method":"tools/ca', "cut", -32700],
    ["Hello", null, -32700],
    [{ id: 8, method: "ping" }, 8, -32600],
  ]) {
    const reply = await ask(line);
    assert.deepEqual([reply.id ?? null, reply.error.code], [id, code]);
  }
  assert.equal(
    (await ask(`\ufeff${JSON.stringify(olderCall(9, "whoami"))}\r`)).result.structuredContent.caller,
    "local",
  );
});

test("a line that is too long or too wide is refused, and the server stays small", SOON, async () => {
  const { child, ask } = await start();
  for (const [zeros, problem] of [
    [1_900_000, /more than 1048576 bytes/],
    [400_000, /may have 50000 keys and values/],
  ]) {
    const { id, ...rest } = olderCall(zeros, "nap", { millis: 1, extra: Array(zeros).fill(0) });
    const reply = await ask({ ...rest, id });
    assert.equal(reply.id, id);
    assert.match(reply.error.message, problem);
  }
  assert.ok(megabytesOf(child.pid) < 100, `${megabytesOf(child.pid)} MB`);
});

test("a batch is answered as one", SOON, async () => {
  const { ask } = await start();
  const replies = await ask([olderCall(1, "nap", { millis: 50 }), olderCall(2, "whoami")]);
  assert.deepEqual(replies.map(({ id, result }) => [id, Object.keys(result.structuredContent).length]).toSorted(), [
    [1, 0],
    [2, 3],
  ]);
});

test("the calls under way when stdin ends are answered", SOON, async () => {
  const { child, send, next } = await start();
  const exited = once(child, "exit");
  send(olderCall(1, "nap", { millis: 300 }));
  send(olderCall(2, "nap", { millis: 60_000 }));
  child.stdin.end();
  assert.deepEqual((await next()).result.structuredContent, {});
  assert.match(textOf(await next()), /shut/);
  assert.deepEqual(await exited, [0, null]);
});

test("past the concurrency limit the surplus is refused, and cancellations are still read", SOON, async () => {
  const { send, next, ask } = await start();
  const ids = Array.from({ length: 300 }, (_, at) => at + 1);
  for (const id of ids) send(olderCall(id, "nap", { millis: 60_000 }));
  for (const id of ids.slice(256)) {
    const reply = await next();
    assert.deepEqual([reply.id, reply.error.message], [id, "The server is busy. Try again."]);
  }
  assert.deepEqual((await ask({ jsonrpc: "2.0", id: "ping", method: "ping" })).result, {});
  for (const requestId of ids) send({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId } });
  await eventually(async () => (await ask(olderCall("last", "whoami"))).result?.structuredContent.caller, "local");
});
