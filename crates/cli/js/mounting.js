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
 * @property {Record<string, string>} parts Those of a split widget that have been read, in base64 by name.
 * @property {{ tool?: object, input?: unknown, result?: unknown }} call
 * @property {import("./compare.js").Data} data Takes the results of the widget's own calls.
 */

/**
 * @typedef {object} Options
 * @property {boolean} [allowsProbes] Lifts the policy's ban on eval, WebAssembly and workers.
 * @property {boolean} [holdsCall] Sends the tool's input and result only when `inspection.sendCall` is called.
 */

/**
 * @typedef {object} Seen What inspect.js has seen of the latest mount.
 * @property {boolean} initialized
 * @property {string | null} engine
 * @property {string[]} errors
 * @property {{ name: string, isRepeated?: boolean }[]} refusedCalls
 * @property {{ name: string, input: unknown }[]} calls The calls that reached the server.
 * @property {number} messages
 * @property {boolean} lacksServer
 * @property {{ isProbe: boolean, blocked: string }[]} violations
 */

const HANDSHAKE_TIMEOUT_MS = 8000;
const SETTLE_TIMEOUT_MS = 5000;
const QUIET_MS = 300;
/** @type {Shown} */
const NOT_MOUNTED = { text: "", hasPicture: false, isBlank: false, looksBusy: false, failure: undefined };

/**
 * The host's page and the sandbox's come first.
 * @param {import("playwright-core").Page} page
 * @returns {import("playwright-core").Frame | undefined}
 */
export const widgetFrameOf = (page) => page.frames()[2];

/**
 * @param {import("playwright-core").Page} page
 * @param {(shown: Shown) => boolean | Promise<boolean>} [isComplete] It is watched until this holds, or time is up.
 * @param {number} [timeoutMs]
 * @returns {Promise<Seen & Shown>}
 */
export async function settle(page, isComplete = () => true, timeoutMs = SETTLE_TIMEOUT_MS) {
  // Running out of time is itself what is seen.
  await page
    .waitForFunction("inspection.seen.initialized || inspection.seen.refusal", null, {
      timeout: HANDSHAKE_TIMEOUT_MS,
      polling: 50,
    })
    .catch(() => {});
  const describe = async () =>
    (await widgetFrameOf(page)
      ?.evaluate(describeFrame)
      .catch(() => undefined)) ?? NOT_MOUNTED;
  // A widget may shake hands well before it draws, and report its height only after that.
  let unfinishedAt = Date.now();
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await page.waitForTimeout(50)) {
    const shown = await describe();
    const awaitsDrawing = shown.isBlank && !(await page.evaluate("inspection.isCutOff()"));
    if (awaitsDrawing || !(await isComplete(shown))) unfinishedAt = Date.now();
    const quietFor = /** @type {number} */ (await page.evaluate("inspection.quietFor()"));
    if (Math.min(Date.now() - unfinishedAt, quietFor) > QUIET_MS) break;
  }
  return { .../** @type {Seen} */ (await page.evaluate("inspection.seen")), ...(await describe()) };
}

/**
 * Starts to mount the widget in a page of its own, which the caller closes.
 * @param {Subject} subject
 * @param {string} profile
 * @param {Options} options
 */
export async function open({ browser, url, locale, server, widget, parts, call, data }, profile, options) {
  const page = await browser.newPage({ locale, viewport: { width: 820, height: 900 } });
  await page.exposeFunction("refusalOf", (/** @type {string} */ name) =>
    server ? server.refusalOf(name) : "no-server",
  );
  await page.exposeFunction("callTool", async (/** @type {string} */ name, /** @type {unknown} */ input) => {
    const result = await server?.callTool(name, input);
    data.add(result);
    return result;
  });
  await page.exposeFunction("readResource", (/** @type {string} */ uri) => {
    const blob = parts[uri.split("?part=")[1]];
    return blob ? { contents: [{ uri, blob }] } : server?.readResource(uri);
  });
  await page.goto(url);
  const mounting = { profile, locale, widget, call, ...options };
  await page.evaluate((given) => /** @type {any} */ (globalThis).inspection.mount(given), mounting);
  return page;
}
