// Reading and operating a widget that draws on a canvas.

import { eventually } from "./eventually.js";

/** The colours that the canvas fixture draws with. Claude sends its colours in this form. */
export const HOST_STYLES = {
  variables: { "--color-text-info": "light-dark(rgb(10, 20, 200), oklch(1 0 0))", "--color-background-info": "gray" },
};

/** The part of `coloursOf` that runs in the page, under any driver. */
export async function readColours([base64, shares]) {
  const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  return shares.map(([x, y]) => [...context.getImageData(x * image.width, y * image.height, 1, 1).data].slice(0, 3));
}

/** The colours of a PNG at points that are given in shares of its size, each as `[red, green, blue]`. */
export const coloursOf = (page, png, points) =>
  page.evaluate(readColours, [Buffer.isBuffer(png) ? png.toString("base64") : png, points]);

/** The colour that the user sees at one point of an element. */
export const colourOn = async (locator, point) =>
  (await coloursOf(locator.page(), await locator.screenshot(), [point]))[0];

/** Makes the canvas lose its WebGL context, and restores it once the page has heard of that. */
export const loseAndRestoreContext = (frame) =>
  frame.locator("canvas").evaluate(async (canvas) => {
    const control = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    const next = (kind) => new Promise((resolve) => canvas.addEventListener(kind, () => setTimeout(resolve)));
    await Promise.all([next("webglcontextlost"), control.loseContext()]);
    await Promise.all([next("webglcontextrestored"), control.restoreContext()]);
  });

/** An egui widget, by the layer that repeats its texts. */
export function eguiIn(frame) {
  const all = frame.locator(".mw-egui-texts > div");
  const find = (text) => frame.locator(".mw-egui-texts").getByText(text, { exact: true }).first();
  const { mouse } = all.page();
  async function hover(text) {
    // The layer follows the canvas after a moment, so its place is taken once it has stopped moving.
    let box;
    await eventually(async () => {
      const before = JSON.stringify(await find(text).boundingBox());
      await all.page().waitForTimeout(150);
      box = await find(text).boundingBox();
      return JSON.stringify(box) === before;
    }, true);
    await mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  }
  return {
    texts: () => all.allTextContents(),
    shows: (text, timeout) => find(text).waitFor({ timeout }),
    hover,
    async click(text) {
      await hover(text);
      await mouse.down();
      await mouse.up();
    },
  };
}
