// Measures WCAG contrast from screenshots, so that it counts whatever the browser paints: the cascade, opacity, and the
// page behind a transparent frame.

/**
 * @typedef {object} Mark Something that a user must be able to see.
 * @property {"text" | "control"} kind
 * @property {string} name
 * @property {number} least The ratio that WCAG AA asks of it.
 * @property {number[]} box Its left, top, right and bottom in the widget's frame.
 */

const WITHOUT_TEXT = `*, ::before, ::after, ::placeholder {
  -webkit-text-fill-color: transparent !important; text-decoration-color: transparent !important }
  text, tspan { fill: transparent !important }`;
const STILL = "* { pointer-events: auto !important; caret-color: transparent !important }";

/**
 * Runs in the widget. Applies `css` in place of the rules from the previous call, and waits for the paint.
 * @param {string} css
 */
function restyle(css) {
  const scope = /** @type {{ contrastSheet?: CSSStyleSheet }} */ (globalThis);
  if (!scope.contrastSheet) document.adoptedStyleSheets.push((scope.contrastSheet = new CSSStyleSheet()));
  scope.contrastSheet.replaceSync(css);
  // Text that is fading in would be measured while it is faint.
  for (const animation of document.getAnimations())
    if (animation.playbackRate && Number.isFinite(animation.effect?.getComputedTiming().endTime)) animation.finish();
  // A frame that is out of view is never painted.
  const giveUp = new Promise((resolve) => setTimeout(resolve, 2000));
  return Promise.race([giveUp, new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))]);
}

/**
 * Runs in the widget. Finds the text and controls to measure. Disabled ones are skipped, since WCAG exempts them.
 * @param {string | undefined} controls
 */
function findMarks(controls) {
  const MAX_ELEMENTS = 5000;
  /** @type {Mark[]} */
  const marks = [];
  /** @param {Element} element */
  const isShown = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

  /** @type {(kind: Mark["kind"], name: string, element: Element, box: DOMRect) => void} */
  function add(kind, name, element, { left, top, right, bottom }) {
    if (right - left < 3 || top > innerHeight) return;
    const onTop = document.elementsFromPoint((left + right) / 2, (top + bottom) / 2).find(isShown);
    const isCovered = !onTop || !(element.contains(onTop) || onTop.contains(element));
    if (isCovered || !document.elementsFromPoint(left + 1, (top + bottom) / 2).includes(element)) return;
    const { fontSize, fontWeight, webkitTextFillColor } = getComputedStyle(element);
    // Text without a fill is hidden on purpose, as over a PDF's picture, or is painted by its background.
    if (kind === "text" && /^rgba\(.*, 0\)$/.test(webkitTextFillColor)) return;
    const isLarge = Number.parseFloat(fontSize) >= (Number(fontWeight) >= 700 ? 18.66 : 24);
    marks.push({ kind, name, least: kind === "text" && !isLarge ? 4.5 : 3, box: [left, top, right, bottom] });
  }

  for (const element of [document.body, ...document.body.querySelectorAll("*")].slice(0, MAX_ELEMENTS)) {
    if (!isShown(element) || element.closest(":disabled, [aria-disabled=true], [data-disabled]")) continue;
    const box = element.getBoundingClientRect();
    for (const node of element.matches("textarea") ? [] : element.childNodes) {
      if (!(node instanceof Text) || !/[\p{L}\p{N}]/u.test(node.data)) continue;
      const range = new Range();
      range.selectNode(node);
      for (const line of range.getClientRects()) add("text", node.data.trim(), element, line);
    }
    // The line numbers of our diff are generated content, which has no node.
    const line = element.closest(".mw-diff") && element.getAttribute("data-line");
    if (line) add("text", line, element, new DOMRect(box.x, box.y, 44, box.height));
    const { value, placeholder } = /** @type {HTMLInputElement} */ (element);
    const entered = element.matches("[type=text], [type=search], textarea, select") && (value || placeholder);
    if (typeof entered === "string" && entered.trim()) add("text", entered, element, box);
    if (controls && element.matches(controls)) add("control", element.outerHTML.slice(0, 70), element, box);
  }
  return marks;
}

/**
 * Runs in the host's page. Measures each mark's contrast ratio between a screenshot with the mark and one without it.
 * It uses the pixels that differ most, since the edges of a stroke are blended with the background.
 * @param {{ screenshots: string[], marks: Mark[], offset: number[] }} given `offset` is where the frame is in them.
 */
async function measure({ screenshots, marks, offset }) {
  const [whole, withoutText, withoutControls] = await Promise.all(
    screenshots.map(async (base64) => {
      const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d", { willReadFrequently: true });
      context?.drawImage(bitmap, 0, 0);
      return /** @type {OffscreenCanvasRenderingContext2D} */ (context);
    }),
  );
  const linear = Array.from({ length: 256 }, (_, level) =>
    level <= 10 ? level / 255 / 12.92 : ((level / 255 + 0.055) / 1.055) ** 2.4,
  );
  /** @type {(rgba: Uint8ClampedArray, at: number) => number} */
  const luminance = (rgba, at) =>
    0.2126 * linear[rgba[at]] + 0.7152 * linear[rgba[at + 1]] + 0.0722 * linear[rgba[at + 2]];
  return marks.map(({ kind, box }) => {
    const [left, top, right, bottom] = box.map((edge, side) =>
      Math.round((edge + offset[side % 2]) * devicePixelRatio),
    );
    const pair = kind === "text" ? [whole, withoutText] : [withoutText, withoutControls];
    const [front, back] = pair.map((image) => image.getImageData(left, top, right - left, bottom - top || 1).data);
    let best = 1;
    for (let at = 0; at < front.length; at += 4) {
      const ratio = (luminance(front, at) + 0.05) / (luminance(back, at) + 0.05);
      best = Math.max(best, ratio, 1 / ratio);
    }
    return best;
  });
}

/**
 * Runs in the host's page. Returns the part of a frame that is in the window, since only that is painted.
 * @param {{ x: number, y: number, width: number, height: number }} frame
 */
function visiblePart({ x, y, width, height }) {
  const left = Math.max(x, 0);
  const top = Math.max(y, 0);
  const size = { width: Math.min(x + width, innerWidth) - left, height: Math.min(y + height, innerHeight) - top };
  return { clip: { x: left + scrollX, y: top + scrollY, ...size, scale: 1 }, offset: [x - left, y - top] };
}

/**
 * Each text of a widget that is in the window, with the contrast that it is painted with. With a device scale factor
 * under 2, thin strokes have no pixel of their full colour, so the ratios are somewhat too low.
 * @param {import("playwright-core").Frame} frame The widget's.
 * @param {string} [controls] A selector for the controls to measure too.
 * @returns {Promise<{ marks: (Mark & { ratio: number })[], isAtRest: boolean, screenshot?: string }>} A mark that has
 *   moved meanwhile is left out. The screenshot is a PNG in base64.
 */
export async function paintedContrast(frame, controls) {
  const page = frame.page();
  await frame.evaluate(restyle, STILL);
  const found = await frame.evaluate(findMarks, controls);
  const placeOfFrame = async () => (await frame.frameElement()).boundingBox();
  const box = await placeOfFrame();
  const { clip, offset } = await page.evaluate(visiblePart, box ?? { x: 0, y: 0, width: 0, height: 0 });
  if (Math.min(clip.width, clip.height) < 1) return { marks: [], isAtRest: true };

  // Playwright's own screenshot spends most of its time compressing.
  const session = await page.context().newCDPSession(page);
  const capture = async () => (await session.send("Page.captureScreenshot", { clip, optimizeForSpeed: true })).data;
  const screenshots = [await capture()];
  const hasControls = found.some(({ kind }) => kind === "control");
  for (const css of hasControls ? ["", `${controls} { opacity: 0 !important }`] : [""]) {
    await frame.evaluate(restyle, STILL + WITHOUT_TEXT + css);
    screenshots.push(await capture());
  }
  await session.detach();
  await frame.evaluate(restyle, STILL);
  const now = new Set((await frame.evaluate(findMarks, controls)).map((mark) => JSON.stringify(mark)));
  await frame.evaluate(restyle, "");
  // A chat may scroll meanwhile, and then no mark is where the screenshots have it.
  if (JSON.stringify(await placeOfFrame()) !== JSON.stringify(box)) return { marks: [], isAtRest: false };

  const steady = found.filter((mark) => now.has(JSON.stringify(mark)));
  const marks = steady.filter(
    ({ box: [, top, , bottom] }) => top + offset[1] >= -2 && bottom + offset[1] <= clip.height + 2,
  );
  const ratios = await page.evaluate(measure, { screenshots, marks, offset });
  return {
    marks: marks.map((mark, index) => ({ ...mark, ratio: ratios[index] })),
    isAtRest: steady.length === found.length && now.size <= found.length,
    screenshot: screenshots[0],
  };
}
