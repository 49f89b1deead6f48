// A Rust widget against the official debug server, which sends every kind of content, errors and late replies.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { eventually, mountOfficial, openPage } from "../support/chromium.js";
import { connect } from "../support/demo.js";
import { root } from "../support/places.js";
import { onEachBridge } from "../support/probe.js";

const server = path.join(root, "tests/node_modules/@modelcontextprotocol/server-debug/dist/index.js");
const client = await connect([process.execPath, server, "--stdio"], {});
const run = (input) => client.callTool({ name: "debug-tool", arguments: input });

onEachBridge((html) => {
  test("every kind of result reaches the widget whole, as a notification and as a reply", async (t) => {
    const page = await openPage(t);
    let replied;
    await page.exposeFunction("callTool", async (params) => (replied = await client.callTool(params)));
    const frame = await mountOfficial(page, { html, input: {} });
    const kinds = ["text", "image", "audio", "resource", "resourceLink", "mixed"].map((contentType) => ({
      contentType,
    }));
    for (const input of [
      ...kinds,
      { simulateError: true },
      { delayMs: 400 },
      { includeMeta: false, largeInput: "é".repeat(50_000) },
    ]) {
      const result = await run(input);
      await page.evaluate((given) => host.bridge.sendToolResult(given), result);
      await eventually(
        async () => JSON.parse((await frame.locator("#state").textContent()).replace(/^\w+$/, "0")),
        result,
      );
      const reply = await frame.evaluate((text) => probe.call("debug-tool", text), JSON.stringify(input));
      assert.deepEqual(JSON.parse(reply), { Ok: replied });
    }
  });
});
