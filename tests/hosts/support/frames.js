// Finds widgets in a host's page, however deep its frames are.

import { eventually } from "../../support/eventually.js";

/** The frames of the widgets that show `selector`. */
export async function widgetsIn(page, selector = "body") {
  // A frame may be detached during the query.
  const shows = (frame) =>
    frame
      .locator(`html[data-engine] ${selector}`)
      .count()
      .catch(() => 0);
  const frames = page.frames();
  const counts = await Promise.all(frames.map(shows));
  return frames.filter((_, index) => counts[index] > 0);
}

/** Waits for a widget that shows `selector`, and returns the frame of the last one. */
export async function widgetIn(page, selector, milliseconds = 60_000) {
  let found;
  await eventually(async () => Boolean((found = (await widgetsIn(page, selector)).at(-1))), true, milliseconds);
  return found;
}
