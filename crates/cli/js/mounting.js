// Mounts one widget in one profile, and watches it until it has settled.

import { describeFrame } from "./frame.js";

/** @typedef {import("./frame.js").Shown} Shown */

/**
 * @typedef {object} Subject
 * @property {import("playwright-core").Browser} browser
 * @property {string} url Of inspect.html.
 * @property {string} locale
 * @property {import("./server.js").Server | undefined} server
 * @property {object} widget
 * @property {{ tool?: object, input?: unknown, result?: unknown }} call
 * @property {import("./compare.js").Data} data Takes the results of the widget's own calls.
 */

/**
 * @typedef {object} Options
 * @property {string} [screenshot]
 * @property {boolean} [allowsProbes] Lifts the policy's ban on eval, WebAssembly and workers.
 * @property {(shown: Shown) => boolean} [isComplete] It is watched until this holds, or time is up.
 */

const HANDSHAKE_TIMEOUT_MS = 8000;
const SETTLE_TIMEOUT_MS = 5000;
const QUIET_MS = 300;
/** @type {Shown} */
const NOT_MOUNTED = { text: "", hasPicture: false, isBlank: false, failure: undefined };

/**
 * @param {import("playwright-core").Page} page
 * @param {(shown: Shown) => boolean} isComplete
 */
async function settle(page, isComplete) {
  // Running out of time is itself what is seen.
  await page
    .waitForFunction("inspection.seen.initialized || inspection.seen.refusal", null, {
      timeout: HANDSHAKE_TIMEOUT_MS,
      polling: 50,
    })
    .catch(() => {});
  const describe = async () =>
    (await page
      .frames()[2]
      ?.evaluate(describeFrame)
      .catch(() => undefined)) ?? NOT_MOUNTED;
  // A widget may shake hands well before it draws, and report its height only after that.
  let unfinishedAt = Date.now();
  for (const deadline = Date.now() + SETTLE_TIMEOUT_MS; Date.now() < deadline; await page.waitForTimeout(50)) {
    const shown = await describe();
    const awaitsDrawing = shown.isBlank && !(await page.evaluate("inspection.seen.refusedCalls.length"));
    if (awaitsDrawing || !isComplete(shown)) unfinishedAt = Date.now();
    const quietFor = /** @type {number} */ (await page.evaluate("inspection.quietFor()"));
    if (Math.min(Date.now() - unfinishedAt, quietFor) > QUIET_MS) break;
  }
  return describe();
}

/**
 * @param {Subject} subject
 * @param {string} profile
 * @param {Options} options
 */
export async function mount(
  { browser, url, locale, server, widget, call, data },
  profile,
  { screenshot, allowsProbes, isComplete = () => true },
) {
  const page = await browser.newPage({ locale, viewport: { width: 800, height: 600 } });
  await page.exposeFunction("refusalOf", (/** @type {string} */ name) =>
    server ? server.refusalOf(name) : "no-server",
  );
  await page.exposeFunction("callTool", async (/** @type {string} */ name, /** @type {unknown} */ input) => {
    const result = await server?.callTool(name, input);
    data.add(result);
    return result;
  });
  if (server) await page.exposeFunction("readResource", server.readResource);
  await page.goto(url);
  await page.evaluate((given) => /** @type {any} */ (globalThis).inspection.mount(given), {
    profile,
    locale,
    widget,
    call,
    allowsProbes,
  });
  const shown = await settle(page, isComplete);
  /** @type {{ initialized: boolean, engine: string | null, errors: string[], refusedCalls: object[], violations: { isProbe: boolean, blocked: string }[] }} */
  const seen = await page.evaluate("inspection.seen");
  if (screenshot) await page.screenshot({ path: screenshot, fullPage: true });
  await page.close();
  return { profile, screenshot, ...seen, ...shown };
}
