// Remounts a widget in the dark theme, as a host does after a scroll or a reload, and sees what it does again.

import { paintedContrast } from "./contrast.js";
import { settle, widgetFrameOf } from "./mounting.js";

/** @typedef {import("./mounting.js").Seen} Seen */

/** Far below the 4.5 of WCAG AA. Text that is merely faint, such as #999 on white, has more. */
const LEAST_READABLE_RATIO = 1.8;
const READING_NAME = /^(get|list|read|fetch|load|poll|search|find|query)(?![a-z])/;

/**
 * In the form of `Contrast` in facts.rs.
 * @param {import("playwright-core").Page} page
 * @param {"light" | "dark"} theme
 */
async function contrastIn(page, theme) {
  const frame = widgetFrameOf(page);
  // The widget may be anyone's, and may replace its page at any moment.
  const { marks = [] } = (frame && (await paintedContrast(frame).catch(() => undefined))) ?? {};
  const unreadable = marks.filter(({ ratio }) => ratio < LEAST_READABLE_RATIO).map(({ name }) => name);
  return { theme, texts: marks.length, unreadable };
}

/**
 * Many servers give their tools no hints, and then only the name tells a read from a write.
 * @param {string} name
 * @param {import("./server.js").Server | undefined} server
 */
const mayWrite = (name, server) => !(server?.annotationsOf(name)?.readOnlyHint ?? READING_NAME.test(name));

/**
 * The tools that both mounts have called, and that may change something each time.
 * @param {Seen} first
 * @param {Seen} second
 * @param {import("./server.js").Server | undefined} server
 */
function repeatedWrites(first, second, server) {
  const isRepeated = (/** @type {Seen["calls"][number]} */ { name, input }) => {
    const earlier = first.calls.filter((call) => call.name === name).map((call) => JSON.stringify(call.input));
    const isHarmless = server?.annotationsOf(name)?.idempotentHint && earlier.includes(JSON.stringify(input));
    return mayWrite(name, server) && earlier.length > 0 && !isHarmless;
  };
  return [...new Set(second.calls.filter(isRepeated).map(({ name }) => name))];
}

/**
 * Returns the facts to add to those of the first mount.
 * @param {import("playwright-core").Page} page
 * @param {Seen & import("./frame.js").Shown} first
 * @param {import("./server.js").Server | undefined} server
 * @param {string} screenshot
 */
export async function playRemount(page, first, server, screenshot) {
  const light = await contrastIn(page, "light");
  await page.emulateMedia({ colorScheme: "dark" });
  await page.evaluate("inspection.remountInDark()");
  const second = await settle(page, (shown) => first.looksBusy || !shown.looksBusy);
  await page.screenshot({ path: screenshot, fullPage: true });
  /** @param {string} name */
  const isRefusedAgain = (name) => mayWrite(name, server) && second.refusedCalls.some((call) => call.name === name);
  /** @param {Seen["violations"][number]} violation */
  const isNewViolation = ({ isProbe, blocked }) => !isProbe && !first.violations.some((old) => old.blocked === blocked);
  return {
    contrast: [light, await contrastIn(page, "dark")],
    errors: [...first.errors, ...second.errors.filter((error) => !first.errors.includes(error))],
    isGoneAfterRemount: !first.isBlank && (second.isBlank || !second.initialized),
    violations: [...first.violations, ...second.violations.filter(isNewViolation)],
    failure: first.failure ?? second.failure,
    refusedCalls: first.refusedCalls.map((call) => ({ ...call, isRepeated: isRefusedAgain(call.name) })),
    repeatedWrites: repeatedWrites(first, second, server),
    repeatsMessage: first.messages > 0 && second.messages > 0,
  };
}
