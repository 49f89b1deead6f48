// Firefox and WebKit: a canvas, egui, a split widget and the file reader.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { By, Key } from "selenium-webdriver";
import { HOST_STYLES, readColours } from "../support/canvas.js";
import { temporaryFolder } from "../support/demo.js";
import { eventually } from "../support/eventually.js";
import { ENGINES, hostOrigin } from "../support/host-page.js";
import { builtWidget, screenshot } from "../support/places.js";
import { SLOW } from "../support/slow.js";
import { BROWSERS } from "../support/webdriver.js";

const parts = JSON.parse(readFileSync(builtWidget("probe-split").replace(/html$/, "parts.json"), "utf8"));

/** The colour that the user sees in the widget's frame, at a place in CSS pixels. */
async function colourAt(driver, x, y) {
  await driver.switchTo().defaultContent();
  const [width, height] = await driver.executeScript("return [innerWidth, innerHeight]");
  const [colour] = await driver.executeScript(readColours, [await driver.takeScreenshot(), [[x / width, y / height]]]);
  await driver.switchTo().frame(0);
  return colour;
}

describe("a canvas, egui, a split widget and a picked file", SLOW, () => {
  for (const [name, launch] of Object.entries(BROWSERS)) {
    test(name, async (t) => {
      const driver = await launch({ needsWebGl: true });
      const find = (selector) => driver.findElement(By.css(selector));
      const reported = (what) => () => find("body").getDomAttribute(`data-${what}`);

      async function inHost(script, ...args) {
        await driver.switchTo().defaultContent();
        const outcome = await driver.executeScript(script, ...args);
        await driver.switchTo().frame(0);
        return outcome;
      }

      const eguiText = (text) => driver.findElement(By.xpath(`//*[@class="mw-egui-texts"]/div[.="${text}"]`));
      async function eguiClick(text) {
        await driver.sleep(300);
        // WebKit's driver refuses to measure an element that takes no pointer events.
        const measure = (element) => element.getBoundingClientRect().toJSON();
        const { x, y, width, height } = await driver.executeScript(measure, await eguiText(text));
        const middle = { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
        await driver.actions().move(middle).press().release().perform();
      }
      const shortcut = (letter) => {
        const modifier = process.platform === "darwin" ? Key.META : Key.CONTROL;
        return driver.actions().keyDown(modifier).sendKeys(letter).keyUp(modifier).perform();
      };

      for (const [engine, scriptSources] of Object.entries(ENGINES)) {
        async function open(widget, mounting, served = {}) {
          await driver.get(hostOrigin);
          await inHost(
            (given, blobs) => {
              window.readResource = ({ uri }) => ({ contents: [{ uri, blob: blobs[uri.split("?part=")[1]] }] });
              return host.mountOfficial(given);
            },
            {
              html: readFileSync(builtWidget(widget), "utf8"),
              scriptSources,
              context: { theme: "light", styles: HOST_STYLES },
              ...mounting,
            },
            served,
          );
          await find(`html[data-engine=${engine}]`);
        }

        await t.test(`a canvas draws in the host's colours on ${engine}`, async () => {
          await open("fixture-canvas", { input: { mode: "2d" } });
          await eventually(() => colourAt(driver, 50, 50), [10, 20, 200]);
          await inHost(() => host.setContext({ theme: "dark" }));
          await eventually(reported("color"), "#ffffffff");
        });

        await t.test(`egui draws, and takes keys, clicks and the clipboard on ${engine}`, async () => {
          await open("fixture-egui");
          await eventually(() => colourAt(driver, 20, 20), [255, 0, 255]);
          await eguiClick("Type here");
          await driver.actions().sendKeys("Zoe x", Key.BACK_SPACE).perform();
          await eguiText("Typed: [Zoe ]");
          for (const letter of ["a", "x", "v", "v"]) await shortcut(letter);
          await eguiText("Typed: [Zoe Zoe ]");

          await eguiClick("Copy");
          await eguiClick("Zoe Zoe ");
          for (const letter of ["a", "v"]) await shortcut(letter);
          await eguiText("Typed: [From the button]");
          await eguiClick("A link");
          await eventually(() => inHost(() => host.heard.openlink.map(({ url }) => url)), ["https://example.com/a"]);
          const file = screenshot(`egui-${name}-${engine}`);
          mkdirSync(path.dirname(file), { recursive: true });
          writeFileSync(file, await driver.takeScreenshot(), "base64");
        });

        await t.test(`a split widget reads its code through the host on ${engine}`, async () => {
          await open("probe-split", { input: {}, result: { content: [], structuredContent: { answer: 42 } } }, parts);
          await eventually(() => find("#state").getProperty("textContent"), /"answer":42/);
        });

        await t.test(`a picked file is read on ${engine}`, async () => {
          const file = path.join(temporaryFolder(), "picked.txt");
          writeFileSync(file, `${" ".repeat(65_534)}the end`);
          await open("fixture-canvas", { input: { mode: "read" } });
          // WebDriver cannot work the dialog, and gives a file only to an element of the page.
          await driver.executeScript("HTMLInputElement.prototype.click = function () { document.body.append(this); }");
          await find("button").click();
          await find("input").sendKeys(file);
          await eventually(reported("file"), "picked.txt 65541");
          const text = await driver.executeScript(async () =>
            new TextDecoder().decode(await globalThis.read(65_534, 99)),
          );
          assert.equal(text, "the end");
        });
      }
    });
  }
});
