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
  !data.isAnyShown(seen) && (seen.looksBusy || (data.firstValueCount > 0 && seen.calls.length === 0));

/**
 * Mounts the widget without its call, and then sees whether the input and the result change anything. Data may be shown
 * in a form that no comparison of text finds.
 * @param {import("./mounting.js").Subject} subject
 * @param {string} profile
 * @returns {Promise<Shown | undefined>} What the widget is left showing, or nothing if it has moved on.
 */
async function stuckAt(subject, profile) {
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
  return isStuck ? after : undefined;
}

/**
 * @param {import("./mounting.js").Subject} subject
 * @param {string} profile
 */
export async function staysShell(subject, profile) {
  const after = await stuckAt(subject, profile);
  if (!after) return false;
  const { firstValueCount } = subject.data;
  if (after.looksBusy || firstValueCount > FEW_VALUES) return true;
  // A widget that uses the result in the specification's own profile does need it.
  return firstValueCount > 0 && profile !== "spec" && !(await stuckAt(subject, "spec"));
}
