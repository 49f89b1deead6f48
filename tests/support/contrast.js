// Measures WCAG contrast from screenshots, so that it counts whatever the browser paints: the cascade, opacity, and the
// page behind a transparent frame.

import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

/**
 * @typedef {object} Mark Something that a user must be able to see.
 * @property {"text" | "control"} kind
 * @property {string} name
 * @property {number} least The ratio that WCAG AA asks of it.
 * @property {number[]} box Its left, top, right and bottom in the widget's frame.
 */

const CONTROLS = "input:not([type=file]), select, textarea, .mw-icon, .mw-drop-zone";
const WITHOUT_TEXT = `*, ::before, ::after, ::placeholder {
  -webkit-text-fill-color: transparent !important; text-decoration-color: transparent !important }
  text { fill: transparent !important }`;
const WITHOUT_CONTROLS = `${WITHOUT_TEXT} ${CONTROLS} { opacity: 0 !important }`;
const STILL = "* { pointer-events: auto !important; caret-color: transparent !important }";

/** Runs in the widget. Applies `css`, replacing the rules from the previous call. */
function restyle(css) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets = [sheet];
}

/** Runs in the widget. */
const nextPaint = () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));

/**
 * Runs in the widget. Finds the text and controls to measure. Disabled ones are skipped, since WCAG exempts them.
 * @returns {Mark[]}
 */
function findMarks(controls) {
  const marks = [];
  const isShown = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  function add(kind, name, element, { left, top, right, bottom }) {
    const onTop = document.elementsFromPoint((left + right) / 2, (top + bottom) / 2).find(isShown);
    const isCovered = !onTop || !(element.contains(onTop) || onTop.contains(element));
    if (right - left < 3 || isCovered || !document.elementsFromPoint(left + 1, (top + bottom) / 2).includes(element))
      return;
    const { fontSize, fontWeight } = getComputedStyle(element);
    const isLarge = Number.parseFloat(fontSize) >= (fontWeight >= 700 ? 18.66 : 24);
    marks.push({ kind, name, least: kind === "text" && !isLarge ? 4.5 : 3, box: [left, top, right, bottom] });
  }

  for (const element of document.body.querySelectorAll("*")) {
    if (!isShown(element) || element.closest(":disabled, [aria-disabled=true], [data-disabled]")) continue;
    const box = element.getBoundingClientRect();
    for (const node of element.matches("textarea") ? [] : element.childNodes) {
      if (node.nodeType !== Node.TEXT_NODE || !/[\p{L}\p{N}]/u.test(node.data)) continue;
      const range = new Range();
      range.selectNode(node);
      for (const line of range.getClientRects()) add("text", node.data.trim(), element, line);
    }
    // A diff's line numbers are generated content, which has no node.
    if (element.dataset.line) add("text", element.dataset.line, element, new DOMRect(box.x, box.y, 44, box.height));
    if (element.matches("[type=text], [type=search], textarea, select") && (element.value || element.placeholder))
      add("text", element.value || element.placeholder, element, box);
    if (element.matches(controls)) add("control", element.outerHTML.slice(0, 70), element, box);
  }
  return marks;
}

/**
 * Runs in the host's page. Measures each mark's contrast ratio between a screenshot with the mark and one without it.
 * It uses the pixels that differ most, since the edges of a stroke are blended with the background.
 */
async function measure([screenshots, marks]) {
  const [whole, withoutText, withoutControls] = await Promise.all(
    screenshots.map(async (base64) => {
      const bitmap = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d", { willReadFrequently: true });
      context.drawImage(bitmap, 0, 0);
      return context;
    }),
  );
  const linear = Array.from({ length: 256 }, (_, level) =>
    level <= 10 ? level / 255 / 12.92 : ((level / 255 + 0.055) / 1.055) ** 2.4,
  );
  const luminance = (rgba, at) =>
    0.2126 * linear[rgba[at]] + 0.7152 * linear[rgba[at + 1]] + 0.0722 * linear[rgba[at + 2]];
  return marks.map(({ kind, box }) => {
    const [left, top, right, bottom] = box.map((edge) => Math.round(edge * devicePixelRatio));
    const pair = kind === "text" ? [whole, withoutText] : [withoutText, withoutControls];
    const [front, back] = pair.map((image) => image.getImageData(left, top, right - left, bottom - top).data);
    let best = 1;
    for (let at = 0; at < front.length; at += 4) {
      const ratio = (luminance(front, at) + 0.05) / (luminance(back, at) + 0.05);
      best = Math.max(best, ratio, 1 / ratio);
    }
    return best;
  });
}

/** @type {WeakMap<import("playwright-core").Page, import("playwright-core").CDPSession>} */
const sessions = new WeakMap();

/**
 * A PNG of the preview's frame, in base64. Playwright's own screenshot spends most of its time compressing.
 * @param {import("playwright-core").Page} page
 * @param {{ x: number, y: number, width: number, height: number }} area In the coordinates of the document.
 */
async function capture(page, area) {
  if (!sessions.has(page)) sessions.set(page, await page.context().newCDPSession(page));
  const options = { clip: { ...area, scale: 1 }, optimizeForSpeed: true };
  return (await sessions.get(page).send("Page.captureScreenshot", options)).data;
}

/** Runs in the host's page. */
function stageArea() {
  const { x, y, width, height } = document.querySelector("#stage iframe").getBoundingClientRect();
  return { x: x + scrollX, y: y + scrollY, width, height };
}

/**
 * Each text and control of the preview's widget, with the contrast that it is painted with. The browser needs a
 * device scale factor of 2, or else thin strokes have no pixel of their full colour.
 * @param {import("playwright-core").Page} page The preview.
 * @param {string} file Where to save the screenshot.
 * @returns {Promise<(Mark & { ratio: number })[]>}
 */
export async function paintedContrast(page, file) {
  // A locator would look through both frames again for each step.
  const widget = page.frames().find((frame) => frame.parentFrame()?.parentFrame());
  for (let tries = 0; tries < 10; tries++) {
    await widget.evaluate(restyle, STILL);
    await widget.evaluate(nextPaint);
    const marks = await widget.evaluate(findMarks, CONTROLS);
    const area = await page.evaluate(stageArea);
    const screenshots = [await capture(page, area)];
    const hasControls = marks.some(({ kind }) => kind === "control");
    for (const css of hasControls ? [WITHOUT_TEXT, WITHOUT_CONTROLS] : [WITHOUT_TEXT]) {
      await widget.evaluate(restyle, STILL + css);
      await widget.evaluate(nextPaint);
      screenshots.push(await capture(page, area));
    }
    await widget.evaluate(restyle, STILL);
    // The screenshots can be compared only if nothing has moved between them.
    if (JSON.stringify(await widget.evaluate(findMarks, CONTROLS)) !== JSON.stringify(marks)) continue;
    await widget.evaluate(restyle, "");
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, screenshots[0], "base64");
    const ratios = await page.evaluate(measure, [screenshots, marks]);
    return marks.map((mark, index) => ({ ...mark, ratio: ratios[index] }));
  }
  throw new Error("The widget does not come to rest.");
}
