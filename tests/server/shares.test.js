// Per-caller quotas: a caller who uses their whole share of a limit still leaves capacity for other callers.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { test } from "node:test";
import { startFixture } from "../support/demo.js";
import { eventually } from "../support/eventually.js";
import { TASKS, call, decode, encode, from, textOf } from "../support/rpc.js";

const GREEDY = "192.0.2.1";
const OTHER = "192.0.2.2";
const CLIENT = { capabilities: TASKS };
const PART = Buffer.alloc(256 * 1024).toString("base64");
const start = (...flags) => startFixture("--proxies", "1", ...flags);

/** Starts slow calls until one is refused, and gives the refusal and a function that ends them. */
async function napUntilRefused(url, extras) {
  const leaving = new AbortController();
  let refusal;
  for (const extra of extras) {
    const params = { name: "nap", arguments: { millis: 60_000, extra }, _meta: { progressToken: 1 } };
    const response = await fetch(url, { ...encode("tools/call", params, from(GREEDY)), signal: leaving.signal });
    // Reading the body keeps the response from being garbage-collected, which would cancel its call.
    if (response.ok) response.text().catch(() => {});
    else refusal = await decode(response);
  }
  return { refusal, leave: () => leaving.abort() };
}

/** Repeats a call until it gets a tool error, and gives that. */
async function repeatUntilRefused(most, send) {
  for (let count = 0; count < most; count++) {
    const reply = await send(count);
    if (reply.result.isError) return textOf(reply);
  }
  assert.fail(`${most} calls were all taken`);
}

const sendPart = (url, id, address) => {
  const step = { upload_id: id, action: "part", target: {}, name: "a.bin", size: 600_000, index: 0, data: PART };
  return call(url, "upload", step, from(address));
};

test("of the memory for requests", async () => {
  const { url } = await start();
  const extras = [49_000, 49_000, 49_000, 49_000, 20_000, 10_000, 5000, 2500, 1200, 600, 300];
  const { refusal, leave } = await napUntilRefused(
    url,
    extras.map((zeros) => Array(zeros).fill(0)),
  );
  assert.equal((await sendPart(url, "a", OTHER)).status, 200);
  assert.deepEqual([refusal.status, refusal.id], [503, 1]);
  const own = await sendPart(url, "a", GREEDY);
  assert.deepEqual([own.status, own.id], [503, 1]);
  leave();
});

test("of the requests under way", async () => {
  const { url } = await start("--concurrency", "8");
  const { refusal, leave } = await napUntilRefused(url, Array(9).fill(null));
  assert.equal((await call(url, "whoami", {}, from(OTHER))).status, 200);
  assert.deepEqual([refusal.status, refusal.id], [503, 1]);
  leave();
});

test("of the running tasks, also without a login", async () => {
  const server = await start("--tasks", "64");
  const run = (address) => call(server.url, "slow_compute", { seconds: 60 }, from(address, CLIENT));
  assert.match(await repeatUntilRefused(65, () => run(GREEDY)), /Too many long calls/);
  assert.ok((await run(OTHER)).result.taskId);
  await server.stop("SIGKILL");
});

test("of the room for finished tasks", async () => {
  const { url } = await start("--tasks", "64");
  const run = (address) => call(url, "slow_filler", { length: 120_000 }, from(address, CLIENT));
  assert.match(await repeatUntilRefused(1000, () => run(GREEDY)), /keeps too many/);
  assert.ok((await run(OTHER)).result.taskId);
});

test("of the room for unfinished uploads", async () => {
  const { url } = await start();
  assert.match(await repeatUntilRefused(200, (count) => sendPart(url, `${count}`, GREEDY)), /too many files/);
  assert.equal((await sendPart(url, "a", OTHER)).result.isError, undefined);
});

test("of the connections, and the surplus is told so at once", async () => {
  const { url } = await startFixture();
  const sockets = [];
  let refusal = "";
  while (sockets.length < 1700) {
    if (refusal) break;
    const socket = connect(new URL(url).port, "127.0.0.1").on("error", () => {});
    sockets.push(socket.setEncoding("utf8").once("data", (text) => (refusal = text)));
    await once(socket, "connect");
  }
  await eventually(() => refusal, /^HTTP\/1.1 503 [^]*too many connections/, 5000);
  assert.ok(sockets.length > 1536);
  for (const socket of sockets) socket.destroy();
  await eventually(async () => (await call(url, "whoami")).status, 200);
});
