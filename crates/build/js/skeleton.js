// The loading skeleton is part of the HTML, and holds the widget's place until its view has something to show.

import { reportHeight } from "./handshake.js";
import { part } from "./unpack.js";

/**
 * Reports the skeleton's height, since many hosts hide a frame until it has reported one.
 * @param {Answer} answer
 */
export function showSkeleton(answer) {
  const skeleton = part("skeleton");
  const { displayMode, containerDimensions } = answer?.hostContext ?? {};
  if (!skeleton || (displayMode ?? "inline") !== "inline") return;
  // The declared height is preferred, because measuring forces a layout before the widget has started.
  const height = Number(skeleton.dataset.height) || skeleton.offsetHeight;
  const fitting = Math.min(height, containerDimensions?.maxHeight || Infinity);
  if (fitting < height) skeleton.style.height = `${fitting}px`;
  if (fitting > 0) reportHeight(fitting);
}

/** Removes the skeleton once the body changes, unless the view only shows its own pending state. */
export function yieldToView() {
  const skeleton = part("skeleton");
  if (!skeleton) return;
  const observer = new MutationObserver(() => {
    const others = [...document.body.children].filter((child) => child !== skeleton && child.localName !== "script");
    if (others.length === 1 && others[0].hasAttribute("data-pending")) return;
    observer.disconnect();
    skeleton.remove();
  });
  observer.observe(document.body, { childList: true });
}
