// Mounts each widget in each profile of the preview.

import path from "node:path";
import { chromium } from "playwright-core";
import { uriOf } from "./server.js";

/** @typedef {{ program: string, page: string, profiles: string[], screenshots: string }} Browsing */
/** @typedef {Awaited<ReturnType<typeof import("./server.js").openServer>> | undefined} Server */

const HANDSHAKE_TIMEOUT_MS = 8000;
const SETTLE_TIMEOUT_MS = 5000;
const QUIET_MS = 300;

/** Runs in the widget's frame. */
function describeFrame() {
  const isShown = (/** @type {Element} */ node) => node.checkVisibility() && node.getBoundingClientRect().height > 0;
  const hasShapes = [...document.body.querySelectorAll("*")].some(
    (node) =>
      (node.shadowRoot || node.matches("img, svg, canvas, video, audio, iframe, input, button, select, textarea")) &&
      isShown(node),
  );
  return {
    isBlank: !hasShapes && !document.body.innerText.trim(),
    failure: document.querySelector(".mcp-widget-failure")?.textContent,
  };
}

/**
 * @param {import("playwright-core").Page} page
 * @param {[profile: string, widget: object, call: object]} mounting
 */
async function watch(page, mounting) {
  await page.evaluate((given) => /** @type {any} */ (globalThis).inspection.mount(...given), mounting);
  // Running out of time is itself what is seen.
  await page
    .waitForFunction("inspection.seen.initialized || inspection.seen.refusal", null, {
      timeout: HANDSHAKE_TIMEOUT_MS,
      polling: 50,
    })
    .catch(() => {});
  const describe = () =>
    page
      .frames()[2]
      ?.evaluate(describeFrame)
      .catch(() => undefined);
  // A widget may shake hands well before it draws, and report its height only after that.
  let blankAt = Date.now();
  for (const deadline = Date.now() + SETTLE_TIMEOUT_MS; Date.now() < deadline; await page.waitForTimeout(50)) {
    if ((await describe())?.isBlank) blankAt = Date.now();
    if (Math.min(Date.now() - blankAt, /** @type {number} */ (await page.evaluate("inspection.quietFor()"))) > QUIET_MS)
      break;
  }
  return { .../** @type {object} */ (await page.evaluate("inspection.seen")), ...(await describe()) };
}

/**
 * @param {Browsing} browsing
 * @param {{ widgets: any[], tools?: any[], resources?: any[], calls?: any[] }} facts
 * @param {Server} server
 */
export async function mountEverywhere(
  { program, page: url, profiles, screenshots },
  { widgets, tools = [], resources = [], calls = [] },
  server,
) {
  // The widget may be anyone's, so Chromium keeps its sandbox wherever it can have one.
  const browser = await chromium.launch({
    executablePath: program,
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--disable-background-networking"],
  });
  const sightings = [];
  for (const [at, { uri, contents }] of widgets.entries()) {
    const { text, blob, _meta } = contents?.[0] ?? {};
    if (typeof (text ?? blob) !== "string") continue;
    const widget = {
      html: text ?? Buffer.from(blob, "base64").toString(),
      isBlob: text === undefined,
      ui: _meta?.ui ?? resources.find((entry) => entry.uri === uri)?._meta?.ui,
    };
    const shown = tools
      .filter((tool) => uriOf(tool) === uri)
      .map((tool) => ({ ...calls.find((call) => call.tool === tool.name), tool }));
    const call = shown.find(({ result }) => result) ?? shown[0] ?? {};

    for (const profile of profiles) {
      console.error(`Mounting ${uri} in ${profile}`);
      const page = await browser.newPage({ viewport: { width: 800, height: 600 } });
      const noServer = () => Promise.reject(new Error("A file is checked without its server."));
      await page.exposeFunction("callTool", server?.callTool ?? noServer);
      await page.exposeFunction("readResource", server?.readResource ?? noServer);
      await page.goto(url);
      const screenshot = path.join(
        screenshots,
        `${at + 1}-${uri
          .replace(/^ui:\/\/|\?.*/g, "")
          .replace(/[^\w.]+/g, "-")
          .slice(0, 80)}-${profile}.png`,
      );
      const seen = await watch(page, [profile, widget, call]);
      await page.screenshot({ path: screenshot, fullPage: true });
      sightings.push({ uri, profile, hasResult: Boolean(call.result), screenshot, ...seen });
      await page.close();
    }
  }
  await browser.close();
  return sightings;
}
