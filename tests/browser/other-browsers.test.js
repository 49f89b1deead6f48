// The picker, end to end on the preview page, in Firefox and WebKit.

import assert from "node:assert/strict";
import { test } from "node:test";
import { By, Key, until } from "selenium-webdriver";
import { startDemo } from "../support/demo.js";
import { BROWSERS } from "../support/webdriver.js";

const { origin } = await startDemo();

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
        await driver.wait(until.elementTextContains(await find("#events"), "I picked Zoë Müller"), 30_000);
      });
    }
  });
}
