// What a split widget shows while it reads its parts: a bar over the skeleton, or a failure and a button.

import { part } from "./unpack.js";

/** @param {Element | null} element */
function reportHeightOf(element) {
  const height = Math.ceil(element?.getBoundingClientRect().height ?? 0);
  const params = { height };
  if (height > 0) parent.postMessage({ jsonrpc: "2.0", method: "ui/notifications/size-changed", params }, "*");
}

export class Status {
  #bar = document.createElement("progress");

  constructor() {
    this.#bar.id = "mcp-widget-progress";
    this.#bar.value = 0;
    this.#bar.setAttribute("aria-label", "Loading");
    // An element after the skeleton would hide it.
    document.body.prepend(this.#bar);
  }

  /** @param {number} share From 0 to 1. */
  showProgress(share) {
    this.#bar.value = share;
  }

  /**
   * Shows the failure until the user presses its button.
   * @param {string} reason
   */
  async offerRetry(reason) {
    const notice = document.createElement("p");
    const button = document.createElement("button");
    notice.className = "mcp-widget-failure";
    notice.setAttribute("role", "alert");
    button.textContent = "Try again";
    notice.append(`This widget could not start: ${reason}\n`, button);
    document.body.append(notice);
    this.#bar.hidden = true;
    // An observer is held back in a frame that the host hides until it has a height.
    reportHeightOf(notice);
    const observer = new ResizeObserver(() => reportHeightOf(notice));
    observer.observe(notice);

    await new Promise((resolve) => (button.onclick = resolve));
    observer.disconnect();
    notice.remove();
    this.#bar.hidden = false;
    reportHeightOf(part("skeleton"));
  }

  remove() {
    this.#bar.remove();
  }
}
