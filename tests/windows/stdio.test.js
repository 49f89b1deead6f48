// The demo's Windows executable under Wine, as a desktop host starts it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { ERAS, atEnd, connect, temporaryDatabase } from "../support/demo.js";
import { initialize, olderCall, textOf } from "../support/rpc.js";
import { inDays } from "../support/widgets.js";
import { windowsDemo, windowsPath } from "../support/wine.js";

const SOON = { timeout: 120_000 };

const demo = (url) => windowsDemo("--stdio", "--database", url);
const database = `sqlite://${windowsPath(temporaryDatabase())}`;
const client = await connect(demo(database));

test("it lists its tools and serves a widget, in both versions of the protocol", SOON, async () => {
  for (const each of [client, await connect(demo(database), ERAS["the older handshake"])]) {
    const { tools } = await each.listTools();
    const { resourceUri } = tools.find(({ name }) => name === "pick_contact")._meta.ui;
    const [resource] = (await each.readResource({ uri: resourceUri })).contents;
    assert.equal(resource.mimeType, "text/html;profile=mcp-app");
    assert.match(resource.text, /^<!doctype html>/i);
  }
});

test("a booking outlasts its server, in a file whose URL has a drive letter and either slash", SOON, async () => {
  const file = temporaryDatabase();
  const first = await connect(demo(`sqlite://${windowsPath(file)}`));
  const trip = { destination: "Tromsø", start: inDays(9), end: inDays(10), travelers: 2, request_id: "kept" };
  const booked = await first.callTool({ name: "book_trip", arguments: trip });
  assert.match(booked.content[0].text, /is confirmed/);
  await first.close();
  assert.ok(existsSync(file));

  const second = await connect(demo(`sqlite:///${windowsPath(file).replaceAll("\\", "/")}`));
  const found = await second.callTool({ name: "find_booking", arguments: { request_id: "kept" } });
  assert.equal(found.structuredContent.booking_id, booked.structuredContent.booking_id);
});

test("the data explorer runs a query in a child process", SOON, async () => {
  const { content } = await client.callTool({ name: "explore_data", arguments: { sql: "SELECT 6 * 7, 'café'" } });
  assert.match(content[0].text, /\| 42 \| café \|/);
});

test("when stdin closes, it answers the call that is under way and exits with 0", SOON, async () => {
  const [program, ...args] = demo(database);
  const child = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
  atEnd(() => child.kill());
  const exited = once(child, "exit");
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\r\n`);
  const next = async () => JSON.parse((await lines.next()).value);

  send(initialize("2025-03-26"));
  await next();
  send({ jsonrpc: "2.0", method: "notifications/initialized" });
  send(olderCall(1, "pick_contact", { filter: "zoë müller" }));
  child.stdin.end();
  assert.match(textOf(await next()), /Zoë Müller/);
  assert.deepEqual(await exited, [0, null]);
});
