// The JavaScript side of src/picture.rs. Only a widget that makes pictures loads this file.

/** Models scale a larger picture down before they look at it. */
const MAX_SIDE = 1568;

/** The properties that decide how an SVG element is painted, by the start of their names. */
const PAINTING = new RegExp(
  "^(fill|stroke|font|color$|opacity|display|visibility|stop-|flood-|text-(anchor|decoration|transform)|" +
    "dominant-baseline|direction|unicode-bidi|letter-spacing|word-spacing|paint-order|vector-effect|shape-rendering|" +
    "mix-blend-mode|marker-|clip-path|filter|transform-(origin|box)|white-space|r[xy]?$)",
);

/**
 * Loads an SVG as an image. The image cannot see the page's style sheets or variables, so each element gets its
 * computed style.
 * @param {SVGSVGElement} svg
 * @param {number} width
 * @param {number} height
 */
async function loadSvg(svg, width, height) {
  const copy = /** @type {SVGSVGElement} */ (svg.cloneNode(true));
  const copies = /** @type {SVGElement[]} */ ([copy, ...copy.querySelectorAll("*")]);
  const names = [...getComputedStyle(svg)].filter((name) => PAINTING.test(name));
  [svg, ...svg.querySelectorAll("*")].forEach((original, at) => {
    const computed = getComputedStyle(original);
    const { style } = copies[at];
    for (const name of names) style?.setProperty(name, computed.getPropertyValue(name));
    if (at > 0 && !original.hasAttribute("transform")) style?.setProperty("transform", computed.transform);
  });
  // WebKit taints a canvas on which a `<foreignObject>` has been drawn.
  for (const foreign of copy.querySelectorAll("foreignObject")) foreign.remove();
  copy.setAttribute("width", String(width));
  copy.setAttribute("height", String(height));

  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  await image.decode().catch(() => {
    throw new Error("The host does not let the widget load an image.");
  });
  return image;
}

/**
 * The colours behind an element, the farthest first. The page itself is transparent, so the host's comes first.
 * @param {Element} element
 */
function backgroundsOf(element) {
  const probe = document.body.appendChild(document.createElement("i"));
  const colours = ["Canvas", "var(--color-background-primary)"].map((colour) => {
    probe.style.backgroundColor = colour;
    return getComputedStyle(probe).backgroundColor;
  });
  probe.remove();
  for (let /** @type {Element | null} */ outer = element; outer; outer = outer.parentElement)
    colours.splice(2, 0, getComputedStyle(outer).backgroundColor);
  return colours;
}

/**
 * @param {Element} element
 * @param {number} maxCharacters Of the PNG in base64.
 */
export async function toPng(element, maxCharacters) {
  const isCanvas = element instanceof HTMLCanvasElement;
  if (!isCanvas && !(element instanceof SVGSVGElement))
    throw new Error("The element is neither an <svg> nor a <canvas>.");
  const size = isCanvas ? element : element.getBoundingClientRect();
  if (!size.width || !size.height) throw new Error("The element has no size, as when it is hidden.");
  // Finishing the animations puts elements that are still fading in into the picture.
  for (const animation of element.getAnimations({ subtree: true }))
    if (Number.isFinite(animation.effect?.getComputedTiming().endTime)) animation.finish();
  const backgrounds = backgroundsOf(element);
  const source = isCanvas ? element : await loadSvg(element, size.width, size.height);

  const canvas = document.createElement("canvas");
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  let scale = Math.min(isCanvas ? 1 : 2, MAX_SIDE / Math.max(size.width, size.height));
  for (;;) {
    const width = (canvas.width = Math.ceil(size.width * scale));
    const height = (canvas.height = Math.ceil(size.height * scale));
    for (const colour of backgrounds) {
      context.fillStyle = colour;
      context.fillRect(0, 0, width, height);
    }
    context.imageSmoothingQuality = "high";
    context.drawImage(source, 0, 0, width, height);
    const [, base64] = canvas.toDataURL("image/png").split(",");
    if (base64.length <= maxCharacters) return { base64, width, height };
    scale *= 0.9 * Math.sqrt(maxCharacters / base64.length);
  }
}
