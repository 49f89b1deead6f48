// Drives the image lab as a user does.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { showTool } from "./chromium.js";
import { temporaryFolder } from "./demo.js";
import { python } from "./python.js";
import { button } from "./widgets.js";

const pillow = (...args) => execFileSync(python, [fileURLToPath(new URL("photos.py", import.meta.url)), ...args]);

/** Gives a function from a photo's name to its path. */
export function makePhotos(size) {
  const folder = temporaryFolder();
  pillow(size, folder);
  return (name) => path.join(folder, name);
}

/** Compares the image in `base64` with the image that Pillow produces by applying `steps` to `source`. */
export function compareWithPillow(source, base64, steps = []) {
  writeFileSync(`${source}.saved`, base64, "base64");
  return JSON.parse(pillow("compare", source, `${source}.saved`, JSON.stringify(steps)));
}

export async function openLab(t, client, scriptSources, options = {}) {
  const { page, frame } = await showTool(t, client, "edit_image", {}, { scriptSources, ...options });
  page.setDefaultTimeout(120_000);
  const tab = (name) => frame.getByRole("tab", { name }).click();
  const settled = () => frame.locator(".lab:not(:has([role=progressbar])) [aria-busy=false] .picture").waitFor();
  async function choose(file) {
    await tab("Open");
    await frame.locator("[type=file]").setInputFiles(file);
  }
  await settled();
  return {
    page,
    frame,
    tab,
    settled,
    choose,
    size: () => frame.getByLabel("Size in pixels").innerText(),
    /** The preview, as a PNG file in base64. */
    shown: () => frame.locator("canvas").evaluate((canvas) => canvas.toDataURL().split(",")[1]),
    alert: () => frame.locator(".status [role=alert]").textContent(),
    news: () => frame.locator(".status [role=status]").textContent(),
    async open(file) {
      await choose(file);
      const heading = frame.getByRole("heading", { name: path.basename(file), exact: true });
      const refusal = frame.getByText(`${path.basename(file)} was not opened.`);
      await heading.or(refusal).waitFor();
      if (await refusal.isVisible()) throw new Error(await refusal.innerText());
      await settled();
    },
    async set(tabName, label, value) {
      await tab(tabName);
      await frame.getByLabel(label).fill(String(value));
      await frame.getByLabel(label).blur();
    },
    async save(format) {
      await tab("Save");
      await button(frame, `Save ${format}`).click();
      await page.waitForFunction(() => host.heard.downloadfile.length > 0);
      await frame.getByText("has been handed to the chat app").waitFor();
      return page.evaluate(() => host.heard.downloadfile.pop().contents[0].resource);
    },
  };
}
