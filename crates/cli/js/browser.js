// Mounts each widget in each profile of the preview, and compares what it shows in them.

import path from "node:path";
import { chromium } from "playwright-core";
import { Data } from "./compare.js";
import { open, settle } from "./mounting.js";
import { playRemount } from "./remount.js";
import { uriOf } from "./server.js";
import { mayBeShell, staysShell } from "./shell.js";

/** @typedef {{ program: string, page: string, profiles: string[], locale: string, screenshots: string }} Browsing */
/** @typedef {import("./mounting.js").Subject} Subject */

/**
 * @typedef {Awaited<ReturnType<typeof mount>>
 *   & { needsProbed?: boolean, missingData?: { shownIn: string, fields: string[] }, isShell?: boolean }} Observation
 */

/**
 * @param {Subject} subject
 * @param {string} profile
 * @param {object} options
 * @param {string} [options.screenshot]
 * @param {boolean} [options.allowsProbes]
 * @param {(shown: import("./frame.js").Shown) => boolean} [options.isComplete]
 */
async function mount(subject, profile, { screenshot, allowsProbes, isComplete }) {
  const page = await open(subject, profile, { allowsProbes });
  const seen = await settle(page, isComplete);
  if (screenshot) await page.screenshot({ path: screenshot, fullPage: true });
  const darkScreenshot = seen.initialized && screenshot?.replace(/\.png$/, "-dark.png");
  const remounted = darkScreenshot ? await playRemount(page, seen, subject.server, darkScreenshot) : {};
  await page.close();
  return { profile, screenshot, ...seen, ...remounted };
}

/**
 * Only such a mounting is compared with others. What is wrong with the rest is known already.
 * @param {Observation} seen
 */
const seemsToWork = (seen) =>
  seen.initialized &&
  !seen.lacksServer &&
  !seen.isBlank &&
  !seen.failure &&
  seen.errors.length + seen.refusedCalls.length === 0;

/**
 * A widget of ours that names its engine has done without WebAssembly.
 * @param {Observation} seen
 */
const hasProbed = ({ violations, engine }) =>
  violations.some(({ isProbe, blocked }) => isProbe && !(engine && blocked === "wasm-eval"));

/**
 * A widget may catch the error of a blocked `eval` and carry on, or give up. A mounting that allows it tells which.
 * @param {Subject} subject
 * @param {Observation[]} observations
 */
async function tryWithProbesAllowed(subject, observations) {
  const probing = observations.filter((seen) => seemsToWork(seen) && hasProbed(seen));
  if (probing.length === 0) return;
  const [first] = probing;
  const allowed = await mount(subject, first.profile, { allowsProbes: true });
  /** @param {import("./frame.js").Shown} shown */
  const isComplete = (shown) => !subject.data.isWorse(shown, allowed);
  if (isComplete(first)) return;
  // Its fallback may only be slower.
  if (isComplete(await mount(subject, first.profile, { isComplete }))) return;
  for (const seen of probing) seen.needsProbed = true;
}

/**
 * @param {Subject} subject
 * @param {Observation[]} observations
 */
async function findMissingData(subject, observations) {
  const { data } = subject;
  const working = observations.filter((seen) => seemsToWork(seen) && !seen.needsProbed);
  const fullest = data.fullestOf(working);
  /** @param {import("./frame.js").Shown} shown */
  const isComplete = (shown) => data.missingFrom(shown, fullest).length === 0;
  for (const seen of working.filter((each) => !isComplete(each))) {
    // It may only be slower in this profile.
    Object.assign(seen, await mount(subject, seen.profile, { screenshot: seen.screenshot, isComplete }));
    if (!isComplete(seen)) seen.missingData = { shownIn: fullest.profile, fields: data.missingFrom(seen, fullest) };
  }
}

/**
 * @param {Subject} subject
 * @param {Observation[]} observations
 */
async function findShells(subject, observations) {
  /** @type {Map<string, boolean>} Profiles in which a widget shows the same have the same answer. */
  const answers = new Map();
  for (const seen of observations.filter((each) => seemsToWork(each) && !each.needsProbed && !each.missingData)) {
    if (!mayBeShell(subject.data, seen)) continue;
    const key = `${seen.hasPicture} ${seen.text}`;
    if (!answers.has(key)) answers.set(key, await staysShell(subject, seen.profile));
    seen.isShell = answers.get(key);
  }
}

/** @param {string} uri */
const fileNameOf = (uri) =>
  uri
    .replace(/^ui:\/\/|\?.*/g, "")
    .replace(/[^\w.]+/g, "-")
    .slice(0, 80);

/**
 * @param {Browsing} browsing
 * @param {{ widgets: any[], tools?: any[], resources?: any[], calls?: any[] }} facts
 * @param {import("./server.js").Server | undefined} server
 */
export async function mountEverywhere(
  { program, page: url, profiles, locale, screenshots },
  { widgets, tools = [], resources = [], calls = [] },
  server,
) {
  // The widget may be anyone's, so Chromium keeps its sandbox wherever it can have one.
  const browser = await chromium.launch({
    executablePath: program,
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--disable-background-networking"],
  });
  const all = [];
  for (const [at, { uri, contents, parts = {} }] of widgets.entries()) {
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
    const subject = { browser, url, locale, server, widget, parts, call, data: new Data(call) };

    /** @type {Observation[]} */
    const observations = [];
    for (const profile of profiles) {
      console.error(`Mounting ${uri} in ${profile}`);
      const screenshot = path.join(screenshots, `${at + 1}-${fileNameOf(uri)}-${profile}.png`);
      observations.push(await mount(subject, profile, { screenshot }));
    }
    await tryWithProbesAllowed(subject, observations);
    await findMissingData(subject, observations);
    if (call.result && !call.result.isError) await findShells(subject, observations);
    const shared = { uri, hasResult: Boolean(call.result), hasFields: subject.data.valueCount > 0 };
    all.push(...observations.map((seen) => ({ ...seen, text: undefined, calls: undefined, ...shared })));
  }
  await browser.close();
  return all;
}
