// Ctrl-C reaches every process of a console, but the server's calls must still finish. Wine turns SIGINT into Ctrl-C.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SLOW_QUERY, interruptCall } from "../support/ctrl-c.js";
import { temporaryDatabase } from "../support/demo.js";
import { textOf } from "../support/rpc.js";
import { windowsDemo, windowsPath } from "../support/wine.js";

const SOON = { timeout: 120_000 };
const demo = windowsDemo("--database", `sqlite://${windowsPath(temporaryDatabase())}`);

test("Ctrl-C lets a query finish", SOON, async () => {
  const { result, code } = await interruptCall(demo, SLOW_QUERY);
  assert.match(textOf({ result }), /^Rows: 50001\./);
  assert.equal(code, 0);
});

test("Ctrl-C lets a job finish", SOON, async () => {
  const nil = Buffer.from([0xc0]).toString("base64");
  const { result, code } = await interruptCall(demo, { name: "draw_sample_image", arguments: { data: nil } });
  assert.ok(!result.isError, textOf({ result }));
  // The outcome is MessagePack, in which the name of its variant and the mark of a JPEG file can be read.
  assert.match(Buffer.from(result.structuredContent.data, "base64").toString("latin1", 0, 64), /Ok.*JFIF/s);
  assert.equal(code, 0);
});
