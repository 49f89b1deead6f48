// The size of the widget's frame in fullscreen and picture-in-picture, as frame.css lays it out.

/** @param {string} variable */
const pixels = (variable) => Number.parseFloat(getComputedStyle(document.documentElement).getPropertyValue(variable));

export function floatingSizes() {
  const fullscreen = { width: innerWidth, height: innerHeight - pixels("--bar-height") };
  /** @param {number} room */
  const fit = (room) => Math.min(pixels("--pip-size"), room - 2 * pixels("--pip-margin"));
  return { fullscreen, pip: { width: fit(fullscreen.width), height: fit(fullscreen.height) } };
}
