// The preview page.

import { readFileSync } from "node:fs";
import { openPage } from "./chromium.js";

export const PROFILES = JSON.parse(readFileSync(new URL("../../www/web/profiles.json", import.meta.url)));

export async function openPreview(t, url, options) {
  const page = await openPage(t, { url, viewport: { width: 1200, height: 900 }, ...options });
  return {
    page,
    widget: page.frameLocator("#stage iframe").frameLocator("iframe"),
    text: (id) => () => page.locator(`#${id}`).innerText(),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    choose: (id, value) => page.locator(`#${id}`).selectOption(value),
  };
}
