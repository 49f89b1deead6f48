// The JavaScript side of src/canvas: it decides when a canvas is drawn, and at what size. Only a widget that has a
// canvas loads this file.

/** Safari on iOS draws nothing on a larger canvas. */
const MAX_PIXELS = 4096 * 4096;
/** A longer gap between frames is a pause or a stall, over which an animation should not jump. */
const MAX_ELAPSED_MS = 100;

/** @typedef {(width: number, height: number, ratio: number, elapsed: number, isNewContext: boolean) => void} Draw */

export class CanvasDriver {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {string} css
   * @param {Draw} draw
   */
  constructor(canvas, css, draw) {
    this.canvas = canvas;
    this.draw = draw;
    this.stopping = new AbortController();
    this.isVisible = true;
    this.isInView = true;
    this.isLost = false;
    this.isNewContext = true;
    this.isDrawing = false;
    this.isWanted = true;
    this.request = 0;
    /** @type {number | undefined} When the last frame was drawn, if it asked for another. */
    this.lastTime = undefined;
    /** @type {Map<string, string>} */
    this.styles = new Map();

    addStyleSheet(css);
    canvas.classList.add("mw-canvas");
    this.observers = this.observe();
    this.followContext();
    this.followPixelRatio();
    this.schedule();
  }

  observe() {
    // Resizing clears a canvas, so it is drawn again before the browser paints.
    const size = new ResizeObserver(() => (this.isRunning() ? this.drawNow() : this.redraw()));
    size.observe(this.canvas);
    const view = new IntersectionObserver((entries) => {
      this.isInView = Boolean(entries.at(-1)?.isIntersecting);
      this.schedule();
    });
    view.observe(this.canvas);
    // `App` applies the host's theme and variables to the root element.
    const theme = new MutationObserver(() => this.restyle());
    theme.observe(document.documentElement, { attributeFilter: ["data-theme", "style", "lang"] });
    document.fonts.addEventListener("loadingdone", () => this.redraw(), { signal: this.stopping.signal });
    return [size, view, theme];
  }

  followContext() {
    const { signal } = this.stopping;
    /** @param {Event} event */
    const lose = (event) => {
      // A browser restores a WebGL context only if the default is prevented, and a 2D context only if it is not.
      if (event.type.startsWith("webgl")) event.preventDefault();
      this.isLost = true;
    };
    const restore = () => {
      this.isLost = false;
      this.isNewContext = true;
      this.redraw();
    };
    for (const kind of ["webglcontext", "context"]) {
      this.canvas.addEventListener(`${kind}lost`, lose, { signal });
      this.canvas.addEventListener(`${kind}restored`, restore, { signal });
    }
  }

  followPixelRatio() {
    const onChange = () => (this.redraw(), this.followPixelRatio());
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", onChange, { once: true, signal: this.stopping.signal });
  }

  /** @param {boolean} isVisible Whether the user can see the widget. */
  setVisible(isVisible) {
    this.isVisible = isVisible;
    this.schedule();
  }

  isRunning() {
    return this.isVisible && this.isInView && !this.isLost && !this.stopping.signal.aborted;
  }

  restyle() {
    this.styles.clear();
    this.redraw();
  }

  redraw() {
    this.isWanted = true;
    this.schedule();
  }

  schedule() {
    if (!this.isRunning()) this.lastTime = undefined;
    if (this.request || !this.isWanted || !this.isRunning()) return;
    this.request = requestAnimationFrame(() => {
      this.request = 0;
      if (this.isWanted && this.isRunning()) this.drawNow();
    });
  }

  /** Draws even while the canvas is out of view. Returns false if it has no size or no context. */
  drawNow() {
    const { canvas } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    if (this.isDrawing || this.isLost || this.stopping.signal.aborted || !width || !height) return false;
    const ratio = Math.min(devicePixelRatio, Math.sqrt(MAX_PIXELS / (width * height)));
    const pixelWidth = Math.round(width * ratio);
    const pixelHeight = Math.round(height * ratio);
    if (canvas.width !== pixelWidth) canvas.width = pixelWidth;
    if (canvas.height !== pixelHeight) canvas.height = pixelHeight;

    const now = performance.now();
    const elapsed = Math.min(now - (this.lastTime ?? now), MAX_ELAPSED_MS);
    const { isNewContext } = this;
    this.isWanted = this.isNewContext = false;
    this.isDrawing = true;
    this.draw(width, height, ratio, elapsed, isNewContext);
    this.isDrawing = false;
    this.lastTime = this.isWanted && this.isRunning() ? now : undefined;
    return true;
  }

  /**
   * Returns what the browser makes of a value of a CSS property at the canvas, with its variables resolved.
   * @param {string} property
   * @param {string} value
   */
  resolve(property, value) {
    const key = `${property}:${value}`;
    let resolved = this.styles.get(key);
    if (resolved === undefined) {
      const probe = this.canvas.appendChild(document.createElement("i"));
      probe.style.setProperty(property, value);
      resolved = getComputedStyle(probe).getPropertyValue(property);
      probe.remove();
      this.styles.set(key, resolved);
    }
    return resolved;
  }

  stop() {
    this.stopping.abort();
    cancelAnimationFrame(this.request);
    for (const observer of this.observers) observer.disconnect();
  }
}

/** @param {string} css */
function addStyleSheet(css) {
  const id = "mcp-widget-canvas-styles";
  if (!document.getElementById(id))
    document.head.append(Object.assign(document.createElement("style"), { id, textContent: css }));
}
