// What a widget shows.

/**
 * @typedef {object} Shown
 * @property {string} text With that of fields and shadow trees.
 * @property {boolean} hasPicture A chart, a drawing or a photo, as opposed to an icon.
 * @property {boolean} isBlank
 * @property {boolean} looksBusy It has a spinner, a skeleton or a text such as "Loading…".
 * @property {string | undefined} failure What a widget of ours says when it has stopped.
 */

/**
 * Runs in the widget's frame, as text, so it may use nothing outside itself.
 * @returns {Shown}
 */
export function describeFrame() {
  const LARGEST_ICON = 64;
  const MAX_CHARACTERS = 200_000;
  // A bar with a value may be the widget's content, such as the share of a budget that is spent.
  const SPINNERS = "[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value])";

  /** @type {(root: ParentNode) => Element[]} */
  const elementsIn = (root) =>
    [...root.querySelectorAll("*")].flatMap((node) => [node, ...(node.shadowRoot ? elementsIn(node.shadowRoot) : [])]);

  /** @param {HTMLCanvasElement} canvas */
  function isPainted(canvas) {
    const empty = Object.assign(document.createElement("canvas"), { width: canvas.width, height: canvas.height });
    try {
      return canvas.toDataURL() !== empty.toDataURL();
    } catch {
      // It holds an image of another origin.
      return true;
    }
  }

  /** @param {Element} node */
  function isPicture(node) {
    const { width, height } = node.getBoundingClientRect();
    if (Math.max(width, height) <= LARGEST_ICON) return false;
    if (node instanceof HTMLCanvasElement) return isPainted(node);
    if (node instanceof HTMLImageElement) return node.naturalWidth > 0;
    return node instanceof SVGSVGElement && node.childElementCount > 0;
  }

  /** @param {Element} node */
  function textBesideBody(node) {
    if (node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement) return [node.value];
    return node instanceof HTMLElement && node.parentNode instanceof ShadowRoot ? [node.innerText] : [];
  }

  const shown = elementsIn(document.body).filter(
    (node) => node.checkVisibility() && node.getBoundingClientRect().height > 0,
  );
  const hasShapes = shown.some(
    (node) =>
      node.shadowRoot || node.matches("img, svg, canvas, video, audio, iframe, input, button, select, textarea"),
  );
  const text = [document.body.innerText, ...shown.flatMap(textBesideBody)].join("\n").trim();
  const looksBusy =
    /^loading$|\b(loading|waiting|connecting)\b.{0,40}(…|\.\.\.)/im.test(text) ||
    shown.some((node) => node.matches(SPINNERS)) ||
    document.getAnimations().some(({ effect }) => effect?.getComputedTiming().iterations === Infinity);
  return {
    looksBusy,
    text: text.slice(0, MAX_CHARACTERS),
    hasPicture: shown.some(isPicture),
    isBlank: !hasShapes && !text,
    failure: document.querySelector(".mcp-widget-failure")?.textContent,
  };
}

/** Runs in the widget's frame. Returns a text that changes when anything that the widget shows does. */
export function fingerprintFrame() {
  const markup = [...document.body.children]
    .filter((node) => node.localName !== "script")
    .map((node) => node.outerHTML);
  const pictures = [...document.querySelectorAll("canvas")].map((canvas) => {
    try {
      return canvas.toDataURL();
    } catch {
      // It holds an image of another origin, and may have changed.
      return Math.random();
    }
  });
  return [...markup, ...pictures].join();
}
