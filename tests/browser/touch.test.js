// Overlays and fields on a phone. The host is emulated.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINES, eventually, showTool } from "../support/chromium.js";
import { connect, startDemo } from "../support/demo.js";
import { screenshot } from "../support/places.js";
import { button, heightOf } from "../support/widgets.js";

const client = await connect((await startDemo()).url);
const INSETS = { top: 59, right: 0, bottom: 34, left: 0 };

/** @type {(t: import("node:test").TestContext, tool: string, input: object, viewport: object, context?: object) => Promise<any>} */
const showOnPhone = (t, tool, input, viewport, context = {}) =>
  showTool(t, client, tool, input, { context, scriptSources: ENGINES.wasm, page: { hasTouch: true, viewport } });

/** @type {(t: import("node:test").TestContext, name: string, viewport: object, context?: object) => Promise<any>} */
async function showSpecimen(t, name, viewport, context) {
  const shown = await showOnPhone(t, "show_gallery", {}, viewport, context);
  await shown.frame.getByLabel("Component").selectOption(name);
  return shown;
}

/** @param {import("playwright-core").Locator} locator */
async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Opens the editor of the board's first ticket. @param {import("playwright-core").Frame} frame */
async function openEditor(frame) {
  await frame.locator(".mw-table-row[tabindex]").first().press("Enter");
  await frame.getByPlaceholder("Add a label").waitFor();
}

test("in full screen, a dialog and a menu stay inside the safe area", async (t) => {
  const viewport = { width: 380, height: 420 };
  const context = { displayMode: "fullscreen", safeAreaInsets: INSETS };
  const { page, frame } = await showOnPhone(t, "show_tickets", {}, viewport, context);
  const isInside = async () => {
    const { y, height } = await frame.locator(":modal").boundingBox();
    return y >= INSETS.top && y + height <= viewport.height - INSETS.bottom;
  };
  await openEditor(frame);
  await page.screenshot({ path: screenshot("safe-area-dialog") });
  await eventually(isInside, true, 3000);
  await page.keyboard.press("Escape");
  await frame.locator(".mw-table-row .mw-menu > button").first().tap();
  await eventually(isInside, true, 3000);
});

test("a toast is opaque and inside the safe area", async (t) => {
  const viewport = { width: 380, height: 260 };
  const insets = { ...INSETS, left: 47, right: 47 };
  const { page, frame } = await showSpecimen(t, "Overlays", viewport, { safeAreaInsets: insets });
  await page.addStyleTag({ content: "iframe { height: 100vh !important }" });
  const toast = frame.locator(".mw-toast[data-open]");
  const isInside = async () => {
    const { x, y, width, height } = await toast.boundingBox();
    const isAboveBottom = y + height <= viewport.height - insets.bottom;
    return isAboveBottom && x >= insets.left && x + width <= viewport.width - insets.right;
  };
  const inline = await isInside();
  await page.evaluate(() => host.setContext({ displayMode: "fullscreen" }));
  await frame.locator(".specimens").waitFor();
  const fullscreen = await isInside();
  const { x, y, height } = await toast.boundingBox();
  const paint = () => page.screenshot({ clip: { x: x + 16, y: y + 2, width: 100, height: height - 4 } });
  const before = await paint();
  await page.screenshot({ path: screenshot("safe-area-toast") });
  await frame.addStyleTag({ content: "body { background: red }" });
  const isOpaque = before.equals(await paint());
  assert.deepEqual({ inline, fullscreen, isOpaque }, { inline: true, fullscreen: true, isOpaque: true });
});

test("a menu does not open over its button, so a second tap chooses nothing", async (t) => {
  const { page, frame } = await showSpecimen(t, "Overlays", { width: 380, height: 700 });
  await button(frame, "Dismiss").press("Enter");
  await eventually(async () => (await heightOf(page)) < 200, true);
  const [x, y] = await centreOf(button(frame, "More"));
  await page.touchscreen.tap(x, y);
  await frame.getByRole("menu").waitFor();
  // Sooner, the browser would count the second tap as part of a double tap.
  await page.waitForTimeout(600);
  await page.screenshot({ path: screenshot("menu-on-phone") });
  await page.touchscreen.tap(x, y);
  await frame.getByRole("menu").waitFor({ state: "detached", timeout: 3000 });
  assert.equal(await frame.locator(".mw-toast-message").textContent(), "");
});

test("Tab and Shift+Tab go round in a dialog", async (t) => {
  const { page, frame } = await showSpecimen(t, "Overlays", { width: 380, height: 700 });
  await button(frame, "Rename").tap();
  await frame.locator(":modal input:focus").waitFor();
  const focused = () => {
    const element = document.activeElement;
    return document.hasFocus() && element.closest("dialog") ? (element.ariaLabel ?? element.textContent) : "outside";
  };
  const visited = [];
  for (const key of ["Tab", "Tab", "Shift+Tab"]) {
    await page.keyboard.press(key);
    visited.push(await frame.evaluate(focused));
  }
  assert.deepEqual(visited, ["Rename", "Close", "Rename"]);
});

test("a tap on Save counts though it ends the typing of a label, and saves that label", async (t) => {
  const { page, frame } = await showOnPhone(t, "show_tickets", {}, { width: 380, height: 900 });
  await openEditor(frame);
  const label = "needs-a-second-look";
  await frame.getByPlaceholder("Add a label").fill("regression,");
  await frame.getByPlaceholder("Add a label").pressSequentially(label);
  await button(frame, "Save").tap();
  const saved = () => page.evaluate(() => JSON.stringify(host.heard.calltool));
  await eventually(saved, new RegExp(label), 3000);
});

test("at 320 px a date is whole, also in a locale that writes it with spaces", async (t) => {
  const trip = { destination: "Oslo", start: "2040-08-08", end: "2040-10-20" };
  const { page, frame } = await showOnPhone(t, "plan_trip", trip, { width: 320, height: 520 });
  const field = frame.locator("[name=end]:enabled");
  for (const [locale, text] of Object.entries({ "en-US": "10/20/2040", "hu-HU": "2040. 10. 20." })) {
    await page.evaluate((given) => host.setContext(given), { locale });
    await eventually(() => field.inputValue(), text);
    await page.screenshot({ path: screenshot(`date-320-${locale}`) });
    assert.equal(await field.evaluate((input) => input.scrollWidth - input.clientWidth), 0, locale);
  }
});

test("at 320 px a table has a shadow on each side where it is cut", async (t) => {
  const sql = "SELECT 'Rio de Janeiro' AS city, 9223372036854775807 AS big";
  const { page, frame } = await showOnPhone(t, "explore_data", { sql }, { width: 320, height: 520 });
  const rows = frame.getByRole("group", { name: "Rows" });
  await frame.getByRole("gridcell").first().waitFor();
  // Detects the scroll shadows by sampling pixels at the top of the header, where there is no text.
  async function shadows() {
    const { x, y, width } = await rows.boundingBox();
    const paintAt = (left) => page.screenshot({ clip: { x: left, y: y + 6, width: 2, height: 2 } });
    const plain = await paintAt(x + width / 2);
    return { start: !plain.equals(await paintAt(x)), end: !plain.equals(await paintAt(x + width - 2)) };
  }
  await eventually(shadows, { start: false, end: true }, 3000);
  await page.screenshot({ path: screenshot("table-320") });
  await rows.evaluate((element) => (element.scrollLeft = element.scrollWidth));
  await eventually(shadows, { start: true, end: false }, 3000);
});
