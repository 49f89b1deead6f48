import assert from "node:assert/strict";
import { test } from "node:test";
import { engineOf, eventually, lastFrame, openPage } from "../support/chromium.js";
import { startDemo } from "../support/demo.js";
import { screenshot } from "../support/places.js";

const { origin } = await startDemo();

for (const colorScheme of ["light", "dark"]) {
  test(`a newcomer sees the picker working, in ${colorScheme}`, async (t) => {
    const page = await openPage(t, { url: origin, colorScheme, viewport: { width: 1100, height: 760 } });
    const frame = await lastFrame(page);
    await frame.getByRole("combobox").fill("ana o");
    await frame.getByRole("option", { name: /^Ana Okafor/ }).click();
    await eventually(() => page.locator("#events").innerText(), /I picked Ana Okafor/);
    assert.deepEqual([await engineOf(frame), await frame.locator("html").getAttribute("data-theme")], ["js", colorScheme]);
    await page.screenshot({ path: screenshot(`preview-${colorScheme}`) });
  });
}

test("arguments that are not JSON get an explanation", async (t) => {
  const page = await openPage(t, { url: origin });
  await lastFrame(page);
  await page.getByLabel("Arguments").fill("{filter");
  await page.getByRole("button", { name: "Run" }).click();
  await eventually(() => page.getByRole("alert").innerText(), /must be a JSON object/);
});
