// Draws a glyph with the browser's fonts, for src/fonts.rs.

/** @type {CanvasRenderingContext2D | undefined} */
let pen;

export class Glyph {
  /**
   * @param {string} cluster
   * @param {boolean} isMonospace
   * @param {number} size In the bitmap's pixels.
   * @param {number} shift The fraction of a pixel by which the glyph is off the grid.
   */
  constructor(cluster, isMonospace, size, shift) {
    pen ??= /** @type {CanvasRenderingContext2D} */ (
      document.createElement("canvas").getContext("2d", { willReadFrequently: true })
    );
    const font = `${size}px ${isMonospace ? "ui-monospace, Menlo, Consolas, monospace" : "system-ui, sans-serif"}`;
    pen.font = font;
    const metrics = pen.measureText(cluster);
    this.advance = metrics.width;
    this.left = -Math.ceil(metrics.actualBoundingBoxLeft) - 1;
    this.top = -Math.ceil(metrics.actualBoundingBoxAscent) - 1;
    this.width = Math.max(1, Math.ceil(metrics.actualBoundingBoxRight + shift) + 1 - this.left);
    this.height = Math.max(1, Math.ceil(metrics.actualBoundingBoxDescent) + 1 - this.top);
    // Resizing clears the canvas, and resets its font.
    Object.assign(pen.canvas, { width: this.width, height: this.height });
    Object.assign(pen, { font, fillStyle: "#fff" });
    pen.fillText(cluster, shift - this.left, -this.top);
    this.pixels = new Uint8Array(pen.getImageData(0, 0, this.width, this.height).data.buffer);
  }
}
