// `App::canvas`, in a widget without a framework.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { HOST_STYLES, colourOn, coloursOf, loseAndRestoreContext } from "../support/canvas.js";
import { ENGINES, eventually, mountOfficial, openPage, readBuilt } from "../support/chromium.js";
import { root, screenshot } from "../support/places.js";
import { drag } from "../support/widgets.js";

// An emulated pixel ratio does not reach a frame in another process.
const SANDBOX = "allow-scripts allow-same-origin";
const html = readBuilt("fixture-canvas");

for (const [engine, scriptSources] of Object.entries(ENGINES)) {
  async function open(t, mode, pageOptions) {
    const page = await openPage(t, pageOptions);
    const context = { theme: "light", styles: HOST_STYLES };
    const frame = await mountOfficial(page, { html, scriptSources, sandbox: SANDBOX, input: { mode }, context });
    const canvas = frame.locator("canvas");
    await canvas.waitFor();
    const reported = (name) => () => frame.locator("body").getAttribute(`data-${name}`);
    return { page, frame, canvas, reported };
  }

  describe(engine, () => {
    test("it draws in the host's colours, and again when the theme changes", async (t) => {
      const { page, frame, canvas, reported } = await open(t, "2d");
      await eventually(() => colourOn(canvas, [0.25, 0.5]), [10, 20, 200]);
      await page.evaluate(() => host.setContext({ theme: "dark" }));
      await eventually(reported("color"), "#ffffffff");
      for (const [paint, expected] of [
        ["rgb(255 0 0 / 50%)", "#ff000080"],
        ["--no-such-variable", "#f3f3f5ff"],
        ["no colour", "#f3f3f5ff"],
      ]) {
        await frame.evaluate((value) => ((document.body.dataset.paint = value), globalThis.redraw()), paint);
        await eventually(reported("color"), expected);
      }
    });

    test("its bitmap follows its size and the pixel ratio, and its size does not follow the bitmap", async (t) => {
      const { page, canvas } = await open(t, "2d", { deviceScaleFactor: 2 });
      const sizes = () => canvas.evaluate((it) => [it.width / it.clientWidth, it.height, it.clientHeight]);
      await eventually(sizes, [2, 480, 240]);
      await page.setViewportSize({ width: 333, height: 800 });
      await eventually(() => canvas.evaluate((it) => it.width < 700 && it.width === 2 * it.clientWidth), true);
      assert.deepEqual(await sizes(), [2, 480, 240]);
      assert.deepEqual(await colourOn(canvas, [0.48, 0.9]), [10, 20, 200]);
      assert.deepEqual(await colourOn(canvas, [0.52, 0.9]), [255, 255, 255]);
    });

    test("a drag goes on outside the canvas", async (t) => {
      const { page, canvas, reported } = await open(t, "2d");
      await canvas.evaluate((it) => (it.style.cssText = "width: 100px; margin: 0 20px"));
      const { x, y } = await canvas.boundingBox();
      await page.mouse.move(x + 10, y + 30);
      await page.mouse.down();
      await eventually(reported("pointer"), "Down 10 30");
      await page.mouse.move(x + 300, y + 40);
      await eventually(reported("pointer"), "Move 300 40");
    });

    test("an animation pauses while the canvas is out of view, and still gives a picture", async (t) => {
      const { page, frame, reported } = await open(t, "2d");
      const frames = async () => Number(await reported("frames")());
      const isRunning = async () => {
        const before = await frames();
        await page.waitForTimeout(250);
        return (await frames()) > before;
      };
      await eventually(isRunning, false);
      await frame.evaluate(() => ((document.body.dataset.animate = ""), globalThis.redraw()));
      await eventually(isRunning, true);
      // The widget stays in view, so that the browser does not pause the frame by itself.
      await frame.locator("canvas").evaluate((it) => (it.style.translate = "-200%"));
      await eventually(isRunning, false);
      const picture = await frame.evaluate(() => globalThis.picture());
      assert.deepEqual(await coloursOf(page, picture, [[0.25, 0.5]]), [[10, 20, 200]]);
      await frame.locator("canvas").evaluate((it) => (it.style.translate = ""));
      await eventually(isRunning, true);
    });

    test("a WebGL canvas comes back after a lost context, and gives a picture", async (t) => {
      const { page, frame, canvas, reported } = await open(t, "webgl");
      await eventually(reported("contexts"), "1");
      for (const count of ["2", "3"]) {
        await loseAndRestoreContext(frame);
        await eventually(reported("contexts"), count);
      }
      await eventually(() => colourOn(canvas, [0.5, 0.5]), [255, 0, 0]);
      const picture = await frame.evaluate(() => globalThis.picture());
      assert.deepEqual(await coloursOf(page, picture, [[0.5, 0.5]]), [[255, 0, 0]]);
    });

    test("the plotters recipe draws its line in the theme's colour", async (t) => {
      const { page, canvas } = await open(t, "plot", { deviceScaleFactor: 2 });
      // The values are level at the top of the plot.
      const column = Array.from({ length: 40 }, (_, at) => [0.5, at / 480]);
      const hasLine = async () =>
        (await coloursOf(page, await canvas.screenshot(), column)).some((it) => `${it}` === "10,20,200");
      await eventually(hasLine, true);
      await canvas.screenshot({ path: screenshot("canvas-plotters") });
    });
  });
}

test("a finger drags sideways on a canvas, and leaves scrolling to the chat", async (t) => {
  const page = await openPage(t, { hasTouch: true });
  const frame = await mountOfficial(page, { html, input: { mode: "2d" } });
  const canvas = frame.locator("canvas");
  const { x, y } = await canvas.boundingBox();
  await frame.evaluate(() => addEventListener("pointerup", () => (globalThis.last = document.body.dataset.pointer)));
  await drag(page, [x + 20, x + 60, x + 120], y + 50);
  await eventually(() => frame.evaluate(() => globalThis.last), "Up 120 50");
  assert.equal(await canvas.evaluate((it) => getComputedStyle(it).touchAction), "pan-y pinch-zoom");
});

test("the manual's plotters recipe is the one that is tested", () => {
  const read = (file) => readFileSync(path.join(root, file), "utf8");
  assert.ok(read("docs/canvas.md").includes(read("tests/fixtures/canvas/src/plotting.rs").replace(/^\/\/!.*\n\n/, "")));
});
