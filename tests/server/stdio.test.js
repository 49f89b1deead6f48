// On stdio, each line that asks for something is answered, within the limits of HTTP.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { atEnd } from "../support/demo.js";
import { megabytesOf } from "../support/memory.js";
import { program } from "../support/places.js";
import { initialize, olderCall, textOf } from "../support/rpc.js";

const SOON = { timeout: 20_000 };

async function start() {
  const child = spawn(program("fixture-server"), ["--stdio"], { stdio: ["pipe", "pipe", "ignore"] });
  atEnd(() => child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const send = (line) => child.stdin.write(`${typeof line === "string" ? line : JSON.stringify(line)}\n`);
  const next = async () => JSON.parse((await lines.next()).value);
  const ask = (line) => (send(line), next());
  await ask(initialize("2025-03-26"));
  send({ jsonrpc: "2.0", method: "notifications/initialized" });
  return { child, send, next, ask };
}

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
