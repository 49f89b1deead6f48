// The loader shakes hands before the widget runs, and the widget carries on from there.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, mountBare, openPage } from "../support/chromium.js";
import { onEachBridge, post, sent, shows, toolInput, toolResult } from "../support/probe.js";

const [INITIALIZE, INITIALIZED] = ["ui/initialize", "ui/notifications/initialized"];

/** Mounts a page that waits for `start()` before it unpacks the widget. */
async function mountHeld(t, html, mounting) {
  const held = html.replace(/<script>(McpWidget\.start\(.*?\))/, "<script>start = () => $1");
  assert.notEqual(held, html);
  const page = await openPage(t);
  const frame = await mountBare(page, { html: held, ...mounting });
  await eventually(async () => (await sent(page, INITIALIZE)).length, 1);
  await frame.waitForFunction(() => globalThis.start);
  return { page, frame, start: () => frame.evaluate(() => start()) };
}

const answer = (page) => page.evaluate(() => host.views[0].answer(0));
const count = async (page, method) => (await sent(page, method)).length;

onEachBridge((html) => {
  test("all that the host says before the widget runs reaches it in order, and the host is greeted once", async (t) => {
    const { page, frame, start } = await mountHeld(t, html, { context: { locale: "he" } });
    await eventually(() => count(page, INITIALIZED), 1);
    for (const message of [
      toolInput({ a: 1 }),
      toolResult({ b: 2 }),
      toolResult({ b: 3 }),
      { id: "early", method: "ping" },
    ])
      await post(page, message);
    await start();
    await shows(frame, "#state", /"b":3/);
    assert.equal(await frame.locator("html").getAttribute("dir"), "rtl");
    await eventually(() => page.evaluate(() => host.views[0].received.find(({ id }) => id === "early")?.result), {});
    // Past the first repeat of a handshake that is unanswered.
    await page.waitForTimeout(500);
    assert.deepEqual([await count(page, INITIALIZE), await count(page, INITIALIZED)], [1, 1]);
  });

  test("if the host missed it, the widget repeats the same handshake", async (t) => {
    const { page, start } = await mountHeld(t, html, { answers: false });
    await start();
    await eventually(async () => (await count(page, INITIALIZE)) > 1, true);
    const [first, second] = await page.evaluate(() => host.views[0].received);
    assert.deepEqual(second, first);
    assert.equal(await count(page, INITIALIZED), 0);
    await answer(page);
    await answer(page);
    await eventually(async () => (await count(page, "ui/notifications/size-changed")) > 0, true);
    assert.equal(await count(page, INITIALIZED), 1);
  });

  test("a widget that panics before the answer still gets a frame", async (t) => {
    const { page, frame, start } = await mountHeld(t, html, { answers: false });
    await start();
    await frame.locator("#panic").dispatchEvent("click");
    await frame.getByRole("alert").waitFor();
    await answer(page);
    await eventually(async () => (await sent(page, "ui/notifications/size-changed")).at(-1)?.height > 0, true);
    page.errors.length = 0;
  });
});
