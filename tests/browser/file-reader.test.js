// `FileReader`, on a server's file and on one that the user picks.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { closeSync, openSync, utimesSync, writeFileSync, writeSync } from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { ENGINES, eventually, mountOfficial, openPage, readBuilt } from "../support/chromium.js";
import { conventionServers } from "../support/conventions.js";
import { connect, temporaryFolder } from "../support/demo.js";
import { builtWidget } from "../support/places.js";

const PAYLOAD_BUDGET = 130_000;
const BYTES = createHash("shake128", { outputLength: 300_001 }).update("seed").digest();
const RANGES = [
  [0, 10],
  [65_530, 140_000],
  [299_990, 100],
  [400_000, 5],
];

function writeSample() {
  const file = path.join(temporaryFolder(), "données.bin");
  writeFileSync(file, BYTES);
  return file;
}

/** `relay` stands between the widget and the server, as a host does. */
async function open(t, client, { relay = (call) => call(), ...mounting } = {}) {
  const page = await openPage(t);
  const calls = [];
  await page.exposeFunction("callTool", async (params) => {
    calls.push(params.arguments);
    const result = await relay(() => client.callTool(params));
    assert.ok(JSON.stringify(result).length < PAYLOAD_BUDGET);
    return result;
  });
  const frame = await mountOfficial(page, { html: readBuilt("fixture-canvas"), input: { mode: "read" }, ...mounting });
  await frame.getByRole("button").waitFor();
  const read = async (start, length, asStream = false) =>
    Buffer.from(await frame.evaluate((given) => globalThis.read(...given), [start, length, asStream]));
  async function readsEveryRange() {
    for (const asStream of [false, true])
      for (const [start, length] of RANGES)
        assert.ok((await read(start, length, asStream)).equals(BYTES.subarray(start, start + length)), `at ${start}`);
  }
  return {
    page,
    frame,
    calls,
    read,
    readsEveryRange,
    openFile: (file) => frame.evaluate((it) => globalThis.openFile(it), file),
  };
}

for (const [language, command] of Object.entries(
  conventionServers(builtWidget("fixture-canvas"), "ui://fixture-canvas/index.html"),
)) {
  const client = await connect(command, {});

  describe(language, () => {
    for (const [engine, scriptSources] of Object.entries(ENGINES)) {
      test(`any range is read on the ${engine} engine, and each block is fetched once`, async (t) => {
        const { calls, read, readsEveryRange, openFile } = await open(t, client, { scriptSources });
        await openFile(writeSample());
        await Promise.all([read(5, 5), read(7, 9)]);
        assert.deepEqual(
          calls.map(({ length }) => length),
          [0, 65_536],
        );
        await readsEveryRange();
        assert.equal(calls.length, 1 + Math.ceil(BYTES.length / 65_536));
      });
    }

    test("it works behind a host that passes on only text, and loses a reply", async (t) => {
      let count = 0;
      const relay = async (call) =>
        ++count === 2 ? Promise.reject(new Error("fetch failed")) : { content: (await call()).content };
      const { readsEveryRange, openFile } = await open(t, client, { relay });
      await openFile(writeSample());
      await readsEveryRange();
    });

    test("a file that has changed is an error, and never a mix of two versions", async (t) => {
      const { read, openFile } = await open(t, client);
      const file = writeSample();
      await openFile(file);
      await read(0, 1);
      writeFileSync(file, BYTES.toReversed());
      utimesSync(file, 1, 1);
      await assert.rejects(read(0, 200_000), /données\.bin has changed since it was opened/);
      await openFile(file);
      assert.ok((await read(0, 200_000)).equals(BYTES.toReversed().subarray(0, 200_000)));
    });

    test("a range past 4 GiB is read without the rest", async (t) => {
      const { frame, calls, read, openFile } = await open(t, client);
      const file = path.join(temporaryFolder(), "sparse.bin");
      const descriptor = openSync(file, "w");
      writeSync(descriptor, "the end", 5 * 2 ** 30);
      closeSync(descriptor);
      await openFile(file);
      assert.equal(await frame.locator("body").getAttribute("data-file"), `sparse.bin ${5 * 2 ** 30 + 7}`);
      assert.equal(String(await read(5 * 2 ** 30 + 4, 99, true)), "end");
      assert.equal(calls.length, 2);
    });
  });
}

test("a picked file is read in the same way, and nothing crosses the bridge meanwhile", async (t) => {
  const { page, frame, readsEveryRange } = await open(t);
  await page.evaluate(() => {
    globalThis.crossed = [];
    addEventListener("message", ({ data }) => globalThis.crossed.push(data));
  });
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), frame.getByRole("button").click()]);
  await chooser.setFiles(writeSample());
  await eventually(() => frame.locator("body").getAttribute("data-file"), `données.bin ${BYTES.length}`);
  await readsEveryRange();

  // Messages arrive in order, so this one shows both that the listener works and that none is still on its way.
  const last = { jsonrpc: "2.0", method: "notifications/message", params: { level: "info", data: "done" } };
  await frame.evaluate((message) => parent.postMessage(message, "*"), last);
  const crossed = () =>
    page.evaluate(() => globalThis.crossed.filter(({ method }) => !method?.endsWith("size-changed")));
  await eventually(crossed, [last]);
});
