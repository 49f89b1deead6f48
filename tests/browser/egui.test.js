// The egui adapter, with a real keyboard, mouse and clipboard.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { colourOn, eguiIn, loseAndRestoreContext } from "../support/canvas.js";
import { ENGINES, eventually, mountOfficial, openPage, readBuilt } from "../support/chromium.js";
import { screenshot } from "../support/places.js";
import { slowUnless } from "../support/slow.js";
import { drag, heightOf } from "../support/widgets.js";

const html = readBuilt("fixture-egui");

for (const [engine, scriptSources] of Object.entries(ENGINES)) {
  const matrix = slowUnless(engine === "wasm");

  async function open(t, options) {
    const page = await openPage(t, { permissions: ["clipboard-read", "clipboard-write"], ...options });
    const frame = await mountOfficial(page, { html, scriptSources, context: { theme: "light" } });
    const egui = eguiIn(frame);
    await egui.shows("Line 3");
    return { page, frame, egui };
  }

  describe(engine, () => {
    test("text is typed, composed with an input method, cut and pasted", async (t) => {
      const { page, egui } = await open(t);
      await egui.click("Type here");
      await page.keyboard.type("Zoë x");
      await page.keyboard.press("Backspace");
      const browser = await page.context().newCDPSession(page);
      for (const text of ["に", "にほ"])
        await browser.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
      await egui.shows("Typed: [Zoë にほ]");
      await browser.send("Input.insertText", { text: "日本" });
      await egui.shows("Typed: [Zoë 日本]");
      await page.screenshot({ path: screenshot(`egui-${engine}`) });

      for (const key of ["a", "x"]) await page.keyboard.press(`ControlOrMeta+${key}`);
      await egui.shows("Typed: []");
      for (const key of ["v", "v"]) await page.keyboard.press(`ControlOrMeta+${key}`);
      await egui.shows("Typed: [Zoë 日本Zoë 日本]");
    });

    test("a click in the middle of a composition keeps its text once", matrix, async (t) => {
      const { page, egui } = await open(t);
      await egui.click("Type here");
      const browser = await page.context().newCDPSession(page);
      await browser.send("Input.imeSetComposition", { text: "にほ", selectionStart: 2, selectionEnd: 2 });
      await egui.click("にほ");
      await page.keyboard.press("End");
      await page.keyboard.type("!");
      await egui.shows("Typed: [にほ!]");
    });

    test("a finger taps and drags, and one that scrolls the chat changes nothing", matrix, async (t) => {
      const { page, frame, egui } = await open(t, { hasTouch: true });
      await page.evaluate(() => (document.body.style.paddingBottom = "2000px"));
      const copy = await frame.getByText("Copy").boundingBox();
      await page.touchscreen.tap(copy.x + 5, copy.y + 5);
      await eventually(() => page.evaluate(() => navigator.clipboard.readText()), "From the button");

      const label = await frame.getByText("Level 50").boundingBox();
      const y = label.y - 19;
      await drag(page, [label.x + 50, label.x + 90, label.x + 200], y);
      await egui.shows("Level 100, pressed: false");
      const screen = await page.context().newCDPSession(page);
      for (let step = 0; step < 8; step++) {
        const touchPoints = [{ x: label.x + 20, y: y - 10 * step }];
        await screen.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
      }
      await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await eventually(() => page.evaluate(() => scrollY > 0), true);
      await egui.hover("Line 2");
      await egui.shows("Level 100, pressed: false");
    });

    test("two mouse buttons are both released, in either order", matrix, async (t) => {
      const { page, egui } = await open(t);
      await egui.hover("Typed: []");
      for (const button of ["left", "right"]) await page.mouse.down({ button });
      await egui.shows("Level 50, pressed: true");
      for (const button of ["left", "right"]) await page.mouse.up({ button });
      await egui.shows("Level 50, pressed: false");
    });

    test("a button copies, and a link goes through the host, which may refuse it", matrix, async (t) => {
      const { page, egui } = await open(t);
      await egui.click("Copy");
      await eventually(() => page.evaluate(() => navigator.clipboard.readText()), "From the button");
      await egui.click("A link");
      await eventually(() => page.evaluate(() => host.heard.openlink.map(({ url }) => url)), ["https://example.com/a"]);
      await page.evaluate(() => (host.heard.openlink.push = null));
      await egui.click("A link");
      await egui.shows("The host did not open https://example.com/a");
      await egui.click("Dismiss");
      await eventually(async () => (await egui.texts()).includes("Dismiss"), false);
    });

    test("the wheel scrolls a scroll area while it can, and the chat otherwise", matrix, async (t) => {
      const { page, egui } = await open(t);
      await page.evaluate(() => (document.body.style.paddingBottom = "2000px"));
      const chatPosition = () => page.evaluate(() => scrollY);
      await egui.hover("Line 2");
      await page.mouse.wheel(0, 500);
      await egui.shows("Line 12");
      assert.equal(await chatPosition(), 0);
      await eventually(async () => (await page.mouse.wheel(0, 20), (await chatPosition()) > 0), true);

      await page.evaluate(() => scrollTo(0, 0));
      await egui.hover("Copy");
      await page.mouse.wheel(0, 50);
      await eventually(async () => (await chatPosition()) > 0, true);
    });

    test("Tab goes through the controls and on to the chat", matrix, async (t) => {
      const { page, egui } = await open(t);
      await page.evaluate(() => document.body.append(document.createElement("input")));
      await egui.click("Type here");
      for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
      await eventually(() => page.evaluate(() => host.heard.openlink.length), 1);
      const isInChat = () => page.evaluate(() => document.activeElement.localName === "input");
      for (let presses = 0; presses < 8 && !(await isInChat()); presses++) await page.keyboard.press("Tab");
      assert.ok(await isInChat());
    });

    test("its height follows its content up to the host's limit, and its frame in full screen", matrix, async (t) => {
      const { page, frame, egui } = await open(t);
      const canvasHeight = () => frame.locator("canvas").evaluate((it) => it.clientHeight);
      await eventually(async () => (await heightOf(page)) === (await canvasHeight()), true);
      const short = await heightOf(page);
      for (const expected of [short + 100, short]) {
        await egui.click("More");
        await eventually(() => heightOf(page), expected);
      }
      await page.evaluate(() => host.setContext({ containerDimensions: { maxHeight: 150 } }));
      await eventually(canvasHeight, 150);
      await page.evaluate(() => host.setContext({ displayMode: "fullscreen", containerDimensions: {} }));
      await eventually(canvasHeight, 800);
      await page.evaluate(() => host.setContext({ displayMode: "inline" }));
      await eventually(() => heightOf(page), short);
    });

    test("it follows the theme, and keeps its textures through a lost context", matrix, async (t) => {
      const { page, frame } = await open(t);
      const canvas = frame.locator("canvas");
      const colourAt = async (x, y) => {
        const { width, height } = await canvas.boundingBox();
        return colourOn(canvas, [x / width, y / height]);
      };
      const field = await frame.getByText("Type here").boundingBox();
      const corner = await canvas.boundingBox();
      const inField = () => colourAt(200, field.y - corner.y + 8);
      await eventually(inField, [255, 255, 255]);
      await page.evaluate(() => host.setContext({ theme: "dark" }));
      await eventually(inField, [31, 31, 35]);
      const before = await canvas.screenshot({ path: screenshot("egui-dark") });
      await loseAndRestoreContext(frame);
      await eventually(async () => before.equals(await canvas.screenshot()), true);
      assert.deepEqual(await colourAt(20, 26), [255, 0, 255]);
    });
  });
}
