// One widget in a single sandboxed frame, on the official AppBridge.

import { AppBridge, PostMessageTransport } from "ext-apps-2/app-bridge";
import { policy } from "../../../www/web/policy.js";

export const withPolicy = (html, csp, scriptSources) =>
  `<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy(csp, { adds: { "script-src": scriptSources } })}">${html}`;

/** `prepare` sets the handlers of the widget's requests. */
export async function mount({
  container,
  html,
  ui,
  context,
  capabilities,
  scriptSources = [],
  sandbox = "allow-scripts",
  prepare,
}) {
  const frame = document.createElement("iframe");
  frame.title = "Widget";
  frame.setAttribute("sandbox", sandbox);
  container.append(frame);

  const bridge = new AppBridge(null, { name: "tests", version: "0" }, capabilities, { hostContext: context });
  bridge.addEventListener("sizechange", ({ height }) => frame.style.setProperty("--height", `${height}px`));
  const initialized = new Promise((resolve) => bridge.addEventListener("initialized", resolve));
  prepare(bridge);

  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = withPolicy(html, ui?.csp, scriptSources);
  return { frame, bridge, initialized };
}
