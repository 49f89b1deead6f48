// The loader starts the handshake before the widget runs, and the widget continues it. Meanwhile a skeleton is shown in
// the widget's place. The official ext-apps bundle is loaded last.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, mountBare, openPage, readBuilt } from "../support/chromium.js";
import { screenshot } from "../support/places.js";
import { onEachBridge, post, sent, shows, toolInput, toolResult } from "../support/probe.js";

const INITIALIZE = "ui/initialize";
const INITIALIZED = "ui/notifications/initialized";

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
    // Wait long enough that an unanswered handshake would have been retried once.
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

const CONTACTS = { contacts: [{ id: 1, name: "Ada", email: "ada@example.com" }], total: 1, filter: "" };
const heightsOf = async (page) => (await sent(page, "ui/notifications/size-changed")).map(({ height }) => height);

test("a skeleton has the frame from before the widget runs until its view is ready, at one height", async (t) => {
  const context = { theme: "dark", containerDimensions: { maxHeight: 300 } };
  const { page, frame, start } = await mountHeld(t, readBuilt("contact-picker"), { context });
  const skeleton = frame.locator("#mcp-widget-skeleton");
  await eventually(() => heightsOf(page), [300]);
  assert.equal(await frame.locator("html").getAttribute("data-theme"), "dark");
  assert.equal((await skeleton.boundingBox()).height, 300);
  await page.evaluate(() => (document.documentElement.style.colorScheme = "dark"));
  await page.screenshot({ path: screenshot("skeleton") });

  await start();
  await frame.getByRole("status", { name: "Loading" }).waitFor();
  assert.ok(await skeleton.isVisible());
  assert.deepEqual(new Set(await heightsOf(page)), new Set([300]));
  await post(page, toolResult(CONTACTS));
  await frame.getByRole("option").waitFor();
  assert.equal(await skeleton.count(), 0);
});

test("the skeleton gives way to a failure of the tool", async (t) => {
  const page = await openPage(t);
  const frame = await mountBare(page, { html: readBuilt("contact-picker") });
  await frame.getByRole("status", { name: "Loading" }).waitFor();
  await post(page, { method: "ui/notifications/tool-cancelled", params: { reason: "Stopped by the user" } });
  await frame.getByText("Stopped by the user").waitFor();
  assert.equal(await frame.locator("#mcp-widget-skeleton").count(), 0);
});

test("the first result is drawn before the official bundle is evaluated, which then carries an early click", async (t) => {
  const { page, frame, start } = await mountHeld(t, readBuilt("contact-picker"), {});
  await eventually(() => count(page, INITIALIZED), 1);
  await post(page, toolResult(CONTACTS));
  await frame.evaluate(() => {
    const watcher = new MutationObserver(() => {
      const row = document.querySelector("[role=option]");
      if (!row) return;
      watcher.disconnect();
      globalThis.hadBundle = Boolean(globalThis.ExtApps);
      row.click();
    });
    watcher.observe(document.body, { childList: true, subtree: true });
    let bundle;
    const spyOn = ({ App }) => {
      const { sendMessage } = App.prototype;
      App.prototype.sendMessage = function (...values) {
        globalThis.isCarried = true;
        return sendMessage.apply(this, values);
      };
    };
    const descriptor = { get: () => bundle, set: (given) => spyOn((bundle = given)) };
    Object.defineProperty(globalThis, "ExtApps", descriptor);
  });
  await start();
  await eventually(() => count(page, "ui/message"), 1);
  assert.deepEqual(await frame.evaluate(() => [globalThis.hadBundle, globalThis.isCarried]), [false, true]);
  assert.deepEqual([await count(page, INITIALIZE), await count(page, INITIALIZED)], [1, 1]);
});
