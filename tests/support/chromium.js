// Chromium with a host page, for mounting widgets.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { CHROMIUM_FLAGS, SHELL_VARIABLE, chromiumPath } from "./browser-programs.js";
import { atEnd, listen } from "./demo.js";
import { ENGINES, hostOrigin } from "./host-page.js";
import { builtWidget } from "./places.js";

export { eventually } from "./eventually.js";
export { ENGINES, listen };

/** The `script-src` under which a job runs in a worker. */
export const WORKERS = [...ENGINES.wasm, "blob:"];

export const readBuilt = (name) => readFileSync(builtWidget(name), "utf8");

// Chromium runs each site in its own process by default, but the headless shell needs a flag for that.
const args = [...CHROMIUM_FLAGS, "--site-per-process", "--js-flags=--expose-gc", "--enable-precise-memory-info"];
const executablePath = process.env[SHELL_VARIABLE] || chromiumPath();

export async function launch(...flags) {
  const launched = await chromium.launch({ executablePath, args: [...args, ...flags] });
  atEnd(() => launched.close());
  return launched;
}

const usualBrowser = await launch();

/** Opens a page for one test. An uncaught error fails the test, unless the test removes it from `page.errors`. */
export async function openPage(t, { url = hostOrigin, browser = usualBrowser, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 736, height: 800 }, ...options });
  const page = Object.assign(await context.newPage(), { errors: [] });
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => page.errors.push(error.message));
  t.after(async () => {
    await context.close();
    assert.deepEqual(page.errors, []);
  });
  await page.goto(url);
  return page;
}

export const lastFrame = async (page) => (await page.locator("iframe").last().elementHandle()).contentFrame();

export async function mountOfficial(page, mounting) {
  await page.evaluate((given) => host.mountOfficial(given), mounting);
  return lastFrame(page);
}

/** Tears the widget down as a host does, and shows it again. */
export async function remount(page, mounting) {
  await page.evaluate(async () => (await host.bridge.teardownResource({}), document.querySelector("iframe").remove()));
  return mountOfficial(page, mounting);
}

export async function mountBare(page, mounting) {
  await page.evaluate((given) => host.mountBare(given), mounting);
  return lastFrame(page);
}

/**
 * Does what a host does for a tool call: reads the tool's widget with the official client, calls, and mounts.
 * `onCall` can delay or fail the calls that the widget makes.
 */
export async function showTool(t, client, name, input, { page: pageOptions, onCall, ...mounting } = {}) {
  const tool = (await client.listTools()).tools.find((listed) => listed.name === name);
  const [resource] = (await client.readResource({ uri: tool._meta.ui.resourceUri })).contents;
  const result = await client.callTool({ name, arguments: input });
  const page = await openPage(t, pageOptions);
  await page.exposeFunction("callTool", async (params) => (await onCall?.(params), client.callTool(params)));
  await page.exposeFunction("readResource", (params) => client.readResource(params));
  const mounted = { html: resource.text, ui: resource._meta.ui, input, result, ...mounting };
  return { page, mounted, frame: await mountOfficial(page, mounted) };
}

export const engineOf = (frame) => frame.locator("html").getAttribute("data-engine");

export const messagesOf = (page) => page.evaluate(() => host.heard.message.map(({ content }) => content[0].text));
