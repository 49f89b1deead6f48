// Draws a glyph with the browser's fonts, for src/fonts.rs.

/** @type {CanvasRenderingContext2D | undefined} */
let pen;

/**
 * @param {string} cluster
 * @param {boolean} isMonospace
 * @param {number} size In the bitmap's pixels.
 * @param {number} shift The fraction of a pixel by which the glyph is off the grid.
 */
export function drawGlyph(cluster, isMonospace, size, shift) {
  pen ??= /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );
  const font = `${size}px ${isMonospace ? "ui-monospace, Menlo, Consolas, monospace" : "system-ui, sans-serif"}`;
  pen.font = font;
  const metrics = pen.measureText(cluster);
  const left = -Math.ceil(metrics.actualBoundingBoxLeft) - 1;
  const top = -Math.ceil(metrics.actualBoundingBoxAscent) - 1;
  const width = Math.max(1, Math.ceil(metrics.actualBoundingBoxRight + shift) + 1 - left);
  const height = Math.max(1, Math.ceil(metrics.actualBoundingBoxDescent) + 1 - top);
  // Resizing clears the canvas, and resets its font.
  Object.assign(pen.canvas, { width, height });
  Object.assign(pen, { font, fillStyle: "#fff" });
  pen.fillText(cluster, shift - left, -top);
  const pixels = new Uint8Array(pen.getImageData(0, 0, width, height).data.buffer);
  return { advance: metrics.width, left, top, width, height, pixels };
}
