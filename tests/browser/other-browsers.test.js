// Firefox and WebKit: the picker and the ticket board, end to end on the preview page, and the engine corpus.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { By, Key, until } from "selenium-webdriver";
import { listen, startDemo } from "../support/demo.js";
import { builtWidget } from "../support/places.js";
import { SLOW } from "../support/slow.js";
import { BROWSERS } from "../support/webdriver.js";
import { CORPUS } from "../support/widgets.js";

const { origin } = await startDemo();
const corpusOrigin = await listen((request, response) => {
  const policy = `script-src 'unsafe-inline' ${request.url === "/wasm" ? "'wasm-unsafe-eval'" : ""}`;
  response.writeHead(200, { "content-type": "text/html", "content-security-policy": policy });
  response.end(readFileSync(builtWidget("engine-corpus")));
});

for (const [name, launch] of Object.entries(BROWSERS)) {
  test(name, async (t) => {
    const driver = await launch();
    const find = (selector) => driver.findElement(By.css(selector));
    for (const engine of ["js", "wasm"]) {
      await t.test(`searches and picks on the ${engine} engine`, async () => {
        await driver.get(origin);
        await driver.wait(until.elementTextContains(await find("#engine"), "JavaScript"), 30_000);
        if (engine === "wasm") {
          await find("#profile option[value=claude]").click();
          await driver.wait(until.elementTextContains(await find("#engine"), "WebAssembly"), 30_000);
        }
        await driver.switchTo().frame(await find("#stage iframe"));
        await driver.switchTo().frame(await find("iframe"));
        await find("html:not([data-connecting]) [role=option]");
        // WebKit lets nothing in a frame of another origin take the focus before a click.
        await find("[role=combobox]").click();
        await find("[role=combobox]").sendKeys("zoe mul", Key.ENTER);
        // Here WebKit's driver gives no `getText` for a row that is on the screen.
        assert.match(await find("[role=option][aria-selected=true]").getProperty("innerText"), /Zoë Müller/);
        assert.equal(await find("html").getAttribute("data-engine"), engine);
        await driver.switchTo().defaultContent();
        await driver.wait(until.elementTextContains(await find("#events"), 'I picked "Zoë Müller'), 30_000);
      });
    }

    await t.test("a row's menu opens a dialog, which gives the focus back", async () => {
      await driver.get(origin);
      await driver.wait(until.elementTextContains(await find("#engine"), "JavaScript"), 30_000);
      await find("#tool option[value=show_tickets]").click();
      await driver.wait(until.elementTextContains(await find("#audit"), "list_tickets: ok"), 30_000);
      await driver.switchTo().frame(await find("#stage iframe"));
      await driver.switchTo().frame(await find("iframe"));
      await find("[aria-haspopup][aria-label$='#5000']").click();
      await find(":modal [role=menuitem]:focus").sendKeys(Key.ENTER);
      await find(".mw-dialog:modal [name$=title]:focus").sendKeys(Key.ESCAPE);
      await find("[aria-label$='#5000']:focus");
      const fonts = await driver.executeScript("return [...document.fonts].map((font) => font.status)");
      assert.deepEqual(fonts, ["loaded", "loaded"]);
    });

    await t.test("the image lab draws the same in a worker as on the JavaScript engine", SLOW, async () => {
      const histograms = [];
      for (const profile of ["spec", "claude"]) {
        await driver.get(origin);
        await driver.wait(until.elementTextContains(await find("#engine"), "JavaScript"), 30_000);
        await find(`#profile option[value=${profile}]`).click();
        await find("#tool option[value=edit_image]").click();
        await driver.wait(until.elementTextContains(await find("#audit"), "edit_image: ok"), 30_000);
        await driver.wait(until.elementTextContains(await find("#engine"), "Engine"), 30_000);
        await driver.switchTo().frame(await find("#stage iframe"));
        await driver.switchTo().frame(await find("iframe"));
        histograms.push(await find("polygon[points]").getDomAttribute("points"));
        await driver.switchTo().defaultContent();
        // The sample is drawn by the server only if there is no worker.
        assert.equal((await find("#audit").getText()).includes("draw_sample_image"), profile === "spec");
      }
      assert.equal(histograms[0], histograms[1]);
    });

    await t.test("the corpus gives the same answers on both engines", async () => {
      const answers = {};
      for (const engine of ["js", "wasm"]) {
        await driver.get(`${corpusOrigin}/${engine}`);
        await find(`html[data-engine=${engine}]`);
        answers[engine] = [];
        for (const suite of CORPUS) answers[engine].push(...(await driver.executeScript(`return corpus.${suite}()`)));
      }
      assert.ok(answers.wasm.length > 1000);
      answers.wasm.forEach((line, at) => assert.equal(answers.js[at], line));
    });
  });
}
