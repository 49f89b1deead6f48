// Finds a widget that never gets past what it shows while it waits for its tool's result.

import { fingerprintFrame } from "./frame.js";
import { open, settle, widgetFrameOf } from "./mounting.js";

/** @typedef {import("./frame.js").Shown} Shown */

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
  !data.isAnyShown(seen) && (seen.looksBusy || (data.hasFields && seen.calls.length === 0));

/**
 * Mounts the widget without its result, and then sees whether the result changes anything. Data may be shown in a form
 * that no comparison of text finds.
 * @param {import("./mounting.js").Subject} subject
 * @param {string} profile
 */
export async function staysShell(subject, profile) {
  const page = await open(subject, profile, { holdsResult: true });
  /** @param {Shown} shown */
  const fingerprint = async ({ text }) =>
    text +
    (await widgetFrameOf(page)
      ?.evaluate(fingerprintFrame)
      .catch(() => Math.random()));
  const before = await fingerprint(await settle(page));
  /** @param {Shown} shown */
  const hasMovedOn = async (shown) => !isOnlyBusy(shown) && (await fingerprint(shown)) !== before;
  await page.evaluate("inspection.sendResult()");
  const after = await settle(page, hasMovedOn);
  const isStuck = !(await hasMovedOn(after)) && !(await page.evaluate("inspection.isCalling()"));
  await page.close();
  return isStuck;
}
