// Injects into a widget's HTML the host's quirks, and the preview's own error monitor and style reloading.

import { VSCODE_STYLE } from "./vscode.js";

/**
 * @typedef {{ kind: "violation", directive: string, blocked: string }
 *   | { kind: "error" | "engine", text: string }
 *   | { kind: "escape" }
 *   | { kind: "openai-state", state: unknown }} Report
 */

/**
 * Runs in the widget's frame. It is injected as source text, so it must not refer to anything outside itself.
 * @param {string[]} quirks
 * @param {string} theme
 * @param {unknown} widgetState
 */
function inFrame(quirks, theme, widgetState) {
  const real = parent;
  const listen = addEventListener;
  /** @param {Report} report */
  const tell = (report) => real.postMessage({ report }, "*");
  listen("securitypolicyviolation", (event) =>
    tell({ kind: "violation", directive: event.effectiveDirective, blocked: event.blockedURI }),
  );
  listen("error", ({ message }) => tell({ kind: "error", text: message }));
  listen("unhandledrejection", ({ reason }) => tell({ kind: "error", text: String(reason?.message ?? reason) }));
  /** @param {KeyboardEvent} event */
  function reportUnusedEscape(event) {
    if (event.key !== "Escape" || document.querySelector(":modal, [popover]:popover-open")) return;
    setTimeout(() => event.defaultPrevented || tell({ kind: "escape" }));
  }
  listen("keydown", reportUnusedEscape, { capture: true });
  listen("message", (event) => {
    if (event.source !== real || typeof event.data?.previewStyles !== "string") return;
    // No real host sends this, so the widget must not hear it.
    event.stopImmediatePropagation();
    document.getElementById("mcp-widget-styles")?.replaceChildren(event.data.previewStyles);
  });
  const root = document.documentElement;
  new MutationObserver(() => tell({ kind: "engine", text: root.dataset.engine ?? "" })).observe(root, {
    attributeFilter: ["data-engine"],
  });

  if (quirks.includes("vscode-look")) {
    /** @param {string | undefined} kind */
    const setTheme = (kind) => kind && (root.dataset.vscodeThemeKind = `vscode-${kind}`);
    setTheme(theme);
    listen("message", ({ source, data }) => {
      if (source === real) setTheme(data?.result?.hostContext?.theme ?? data?.params?.theme);
    });
  }
  if (quirks.includes("openai-global")) {
    const openai = {
      widgetState,
      setWidgetState: async (/** @type {unknown} */ state) =>
        tell({ kind: "openai-state", state: (openai.widgetState = state) }),
    };
    Object.assign(window, { openai });
  }
  if (quirks.includes("proxies-parent")) {
    const disguised = new Proxy(
      {},
      {
        get: (_, key) =>
          key === "postMessage" ? (/** @type {unknown} */ message) => real.postMessage(message, "*") : undefined,
      },
    );
    /** @param {any} event */
    const disguise = (event) =>
      new Proxy(event, { get: (_, key) => (key === "source" && event.source === real ? disguised : event[key]) });
    const wrappers = new WeakMap();
    const unlisten = removeEventListener;
    /** @type {(type: string, handler: any) => any} */
    const wrap = (type, handler) => {
      if (type !== "message") return handler;
      if (!wrappers.has(handler)) wrappers.set(handler, (/** @type {Event} */ event) => handler(disguise(event)));
      return wrappers.get(handler);
    };
    /** @type {(change: typeof listen) => (type: string, handler: any, options: any) => void} */
    const wrapping = (change) => (type, handler, options) => change(type, wrap(type, handler), options);
    Object.assign(window, {
      parent: disguised,
      addEventListener: wrapping(listen),
      removeEventListener: wrapping(unlisten),
    });
  }
}

/**
 * @param {string} html
 * @param {string[]} quirks
 * @param {string} [theme]
 * @param {unknown} [openaiState]
 */
export function inject(html, quirks, theme = "light", openaiState = null) {
  const script = `<script>(${inFrame})(...${JSON.stringify([quirks, theme, openaiState]).replaceAll("<", "\\u003c")})</script>`;
  if (quirks.includes("wraps-in-body")) return `<!doctype html><html><head>${script}</head><body>${html}</body></html>`;
  const style = quirks.includes("vscode-look") ? `<style>${VSCODE_STYLE}</style>` : "";
  const head = /<head[^>]*>/i;
  return html.replace(
    quirks.includes("injects-after-head") && head.test(html) ? head : /^\s*(<!doctype[^>]*>)?/i,
    (before) => before + style + script,
  );
}
