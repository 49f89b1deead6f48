// Shows one widget in a sandboxed frame, on the official AppBridge.

import { AppBridge, PostMessageTransport, buildAllowAttribute } from "@modelcontextprotocol/ext-apps/app-bridge";
import { policy, withPolicy } from "./policy.js";

/** @typedef {import("@modelcontextprotocol/ext-apps/app-bridge").McpUiHostContext} HostContext */
/** @typedef {import("@modelcontextprotocol/ext-apps/app-bridge").McpUiHostCapabilities} HostCapabilities */
/** @typedef {import("@modelcontextprotocol/ext-apps/app-bridge").McpUiResourceMeta} ResourceMeta */

/**
 * @typedef {object} Mounting
 * @property {HTMLElement} container
 * @property {string} html
 * @property {ResourceMeta | undefined} ui The `_meta.ui` of the widget's resource.
 * @property {HostContext} context
 * @property {HostCapabilities} capabilities
 * @property {string[]} [scriptSources] Added to the policy's `script-src`.
 * @property {string} [sandbox]
 * @property {(bridge: AppBridge) => void} prepare Sets the handlers of the widget's requests.
 */

/**
 * @param {Mounting} mounting
 * @returns {Promise<{ frame: HTMLIFrameElement, bridge: AppBridge, initialized: Promise<void> }>}
 */
export async function mount({ container, html, ui, context, capabilities, scriptSources = [], sandbox = "allow-scripts", prepare }) {
  const frame = document.createElement("iframe");
  frame.title = "Widget";
  frame.setAttribute("sandbox", sandbox);
  frame.allow = buildAllowAttribute(ui?.permissions);
  container.append(frame);

  const bridge = new AppBridge(null, { name: "mcp-widget-preview", version: "0.1.0" }, capabilities, { hostContext: context });
  bridge.addEventListener("sizechange", ({ height }) => frame.style.setProperty("--height", `${height}px`));
  /** @type {Promise<void>} */
  const initialized = new Promise((resolve) => bridge.addEventListener("initialized", () => resolve()));
  prepare(bridge);

  const view = /** @type {Window} */ (frame.contentWindow);
  await bridge.connect(new PostMessageTransport(view, view));
  frame.srcdoc = withPolicy(html, policy(ui?.csp, scriptSources));
  return { frame, bridge, initialized };
}
