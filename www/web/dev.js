// The page's side of `cargo mcp-widget dev`.

import { element, input } from "./dom.js";
import { withScriptSources } from "./policy.js";
import { openSocket } from "./stdio.js";

/**
 * @typedef {object} Status As in status.rs.
 * @property {Record<string, string>} steps
 * @property {Record<string, string>} errors
 * @property {Record<string, number>} widgets
 * @property {number} server
 */

const RECONNECT_MS = 1000;

/** @type {Status} */
let status = { steps: {}, errors: {}, widgets: {}, server: 0 };

/** @param {string} uri */
const plain = (uri) => uri.split("?")[0];

export const isServerBuilt = () => status.server > 0;

/**
 * @param {object} listeners
 * @param {() => void} listeners.onServer
 * @param {(isChanged: (uri: string) => boolean) => void} listeners.onWidget
 * @param {() => void} listeners.onStop
 */
export function followBuilds(listeners) {
  element("dev").hidden = false;
  const socket = openSocket("dev/status");
  socket.onmessage = ({ data }) => {
    const before = status;
    status = JSON.parse(data);
    element("step").textContent = Object.values(status.steps).join("; ");
    element("build-errors").textContent = Object.values(status.errors).join("\n\n");
    if (status.server !== before.server) listeners.onServer();
    else listeners.onWidget((uri) => status.widgets[plain(uri)] !== before.widgets[plain(uri)]);
  };
  socket.onclose = () => {
    element("step").textContent = "Waiting for cargo mcp-widget dev";
    status = { ...status, server: 0 };
    listeners.onStop();
    setTimeout(followBuilds, RECONNECT_MS, listeners);
  };
}

/**
 * The widget as it was last built, if it is one of those that are watched.
 * @param {string} uri
 * @returns {Promise<(import("./view.js").Widget & { isDraft: boolean }) | undefined>}
 */
export async function latestBuild(uri) {
  if (!(plain(uri) in status.widgets)) return;
  const isDraft = input("build").value === "draft";
  const response = await fetch(`dev/widget?${new URLSearchParams({ uri: plain(uri), draft: String(isDraft) })}`);
  if (!response.ok) throw new Error(await response.text());
  return { ...(await response.json()), isDraft };
}

/**
 * Adapts a profile for `dev`. A draft is exempt from the size limit, since it is far larger than a release, and the
 * author can allow WebAssembly.
 * @param {import("./profiles.js").Profile} profile
 * @param {boolean} isDraft
 */
export function underDev(profile, isDraft) {
  const changed = withScriptSources(profile, input("allow-wasm").checked ? ["'wasm-unsafe-eval'"] : []);
  if (isDraft) delete changed.maxHtmlBytes;
  return changed;
}
