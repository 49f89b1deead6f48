// Finds a widget that never gets past what it shows while it waits for its tool's result.

import { fingerprintFrame } from "./frame.js";
import { open, settle, widgetFrameOf } from "./mounting.js";

/** @typedef {import("./frame.js").Shown} Shown */

/** A result with no more values than this, such as a status and a message, may not be meant to be shown. */
const FEW_VALUES = 2;
/** A widget that says that it is loading may be at work, such as decoding a photo on a busy machine. */
const BUSY_TIMEOUT_MS = 20_000;

/**
 * Whether a widget shows a spinner or a skeleton, with at most a word or two.
 * @param {Shown} shown
 */
const isOnlyBusy = ({ looksBusy, hasPicture, text }) => looksBusy && !hasPicture && text.split(/\s+/).length < 3;

/**
 * Whether a widget shows none of its data, although it has some or seems to wait for some. One that fetches data of
 * its own need not show the result's.
 * @param {import("./compare.js").Data} data
 * @param {import("./mounting.js").Seen & Shown} seen
 */
export const mayBeShell = (data, seen) =>
  !data.isAnyShown(seen) && (seen.looksBusy || (data.valueCount > 0 && seen.calls.length === 0));

/**
 * Mounts the widget without its call, and then sees whether the input and the result change anything. Data may be shown
 * in a form that no comparison of text finds.
 * @param {import("./mounting.js").Subject} subject
 * @param {string} profile
 */
async function isUnmoved(subject, profile) {
  const page = await open(subject, profile, { holdsCall: true });
  /** @param {Shown} shown */
  const fingerprint = async ({ text }) =>
    text +
    (await widgetFrameOf(page)
      ?.evaluate(fingerprintFrame)
      .catch(() => Math.random()));
  const before = await fingerprint(await settle(page));
  /** @param {Shown} shown */
  const hasMovedOn = async (shown) => !isOnlyBusy(shown) && (await fingerprint(shown)) !== before;
  await page.evaluate("inspection.sendCall()");
  const soon = await settle(page, hasMovedOn);
  const after = soon.looksBusy ? await settle(page, hasMovedOn, BUSY_TIMEOUT_MS) : soon;
  const isStuck = !(await hasMovedOn(after)) && !(await page.evaluate("inspection.isCalling()"));
  await page.close();
  return isStuck;
}

/**
 * @param {import("./mounting.js").Subject} subject
 * @param {Shown & { profile: string }} seen
 */
export async function staysShell(subject, { profile, looksBusy }) {
  if (!(await isUnmoved(subject, profile))) return false;
  if (looksBusy || subject.data.valueCount > FEW_VALUES) return true;
  // A widget that uses the result in the specification's own profile does need it.
  return profile !== "spec" && !(await isUnmoved(subject, "spec"));
}
