// The preview keeps the widget and its switches in reach, and tells the widget the size that it has.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../support/chromium.js";
import { startDev } from "../support/cli.js";
import { openScripted } from "../support/preview.js";
import { startScripted } from "../support/scripted-server.js";

const { origin } = await startDev(["--url", (await startScripted()).url]);
const SWITCHES = ["#profile", "#theme", "#width", "#mode", "#locale"];
const FRAME = "#stage iframe";

/** Those of the elements that are not wholly in the window, or that something covers. */
const outOfReach = (page, selectors) =>
  page.evaluate((all) => {
    return all.filter((selector) => {
      const node = document.querySelector(selector);
      const { left, top, right, bottom } = node.getBoundingClientRect();
      const isInside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
      return !isInside || document.elementFromPoint((left + right) / 2, (top + bottom) / 2) !== node;
    });
  }, selectors);

const modeOf =
  ({ inWidget }) =>
  () =>
    inWidget(() => globalThis.context.displayMode);

for (const viewport of [
  { width: 1280, height: 720 },
  { width: 320, height: 480 },
]) {
  test(`at ${viewport.width} × ${viewport.height} the widget and its switches are in reach in each mode`, async (t) => {
    const preview = await openScripted(t, origin, { viewport });
    const { page, inWidget, request, choose, press } = preview;
    const sizeErrors = () =>
      inWidget(() => {
        const { width, height = innerHeight } = globalThis.context.containerDimensions;
        return [width - innerWidth, height - innerHeight];
      });
    await choose("tool", "regional");
    await page.getByText("Consent", { exact: true }).click();
    await page.getByLabel("Consent for regional").scrollIntoViewIfNeeded();
    if (viewport.width < 720) await press("Run");
    await eventually(() => outOfReach(page, [FRAME, ...SWITCHES]).catch(String), []);
    await eventually(() => sizeErrors().catch(String), [0, 0]);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);

    for (const mode of ["fullscreen", "pip"]) {
      for (const enter of [() => choose("mode", mode), () => request("ui/request-display-mode", { mode })]) {
        await enter();
        await eventually(modeOf(preview), mode);
        await page.locator("#wire").evaluate((log) => log.scrollIntoView());
        await eventually(() => outOfReach(page, [FRAME, "#leave", ...SWITCHES]), []);
        await eventually(sizeErrors, [0, 0]);
        await press("Back to the chat");
        await eventually(modeOf(preview), "inline");
      }
    }
  });
}

test("Escape leaves fullscreen from the page or the widget, unless the widget has a use for it", async (t) => {
  const preview = await openScripted(t, origin);
  const { page, widget, inWidget, request, choose } = preview;
  for (const focused of [page.locator("#theme"), widget.getByLabel("Field")]) {
    await choose("mode", "fullscreen");
    await eventually(modeOf(preview), "fullscreen");
    await focused.press("Escape");
    await eventually(modeOf(preview), "inline");
  }

  await choose("mode", "fullscreen");
  await inWidget(() => document.querySelector("dialog").showModal());
  await widget.getByRole("dialog").press("Escape");
  await widget.getByLabel("Field").evaluate((field) => (field.onkeydown = (event) => event.preventDefault()));
  await widget.getByLabel("Field").press("Escape");
  // If the frame had reported either Escape press to the host, that message would arrive before this ping.
  await inWidget(() => new Promise((resolve) => setTimeout(resolve)));
  await request("ping", {});
  assert.equal(await page.locator("#mode").inputValue(), "fullscreen");
});

test("pip outlasts a remount, and is refused by a host that does not have it", async (t) => {
  const preview = await openScripted(t, origin);
  const { page, request, emulate, press } = preview;
  assert.deepEqual(await request("ui/request-display-mode", { mode: "pip" }), { mode: "pip" });
  await press("Remount");
  assert.equal(await modeOf(preview)(), "pip");
  await emulate("claude");
  assert.deepEqual(await request("ui/request-display-mode", { mode: "pip" }), { mode: "inline" });

  await emulate("spec");
  await request("ui/request-display-mode", { mode: "pip" });
  await press("Tear down");
  await eventually(() => page.locator("#mode").inputValue(), "inline");
});

test("a mode that the widget does not declare is shown with a warning", async (t) => {
  const { choose, text } = await openScripted(t, origin);
  await choose("tool", "no-pip");
  await eventually(text("wire"), /tool-result[^]*tool-result/);
  await choose("mode", "fullscreen");
  assert.equal(await text("problems")(), "");
  await choose("mode", "pip");
  assert.match(await text("problems")(), /would not show it in pip.*display-modes/);
});
