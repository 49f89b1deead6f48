// The page's side of `cargo mcp-widget dev`.

import { element, input } from "./dom.js";
import { openSocket } from "./server.js";

/** @typedef {{ step: string | null, errors: Record<string, string>, widgets: Record<string, number>, server: number }} Status As in status.rs. */

const RECONNECT_MS = 1000;

/** @type {Status} */
let status = { step: null, errors: {}, widgets: {}, server: 0 };

/** @param {string} uri */
const plain = (uri) => uri.split("?")[0];

/** @param {{ onServer: () => void, onWidget: (isChanged: (uri: string) => boolean) => void }} listeners */
export function followBuilds(listeners) {
  element("dev").hidden = false;
  const socket = openSocket("dev/status");
  socket.onmessage = ({ data }) => {
    const before = status;
    status = JSON.parse(data);
    element("step").textContent = status.step;
    element("build-errors").textContent = Object.values(status.errors).join("\n\n");
    if (status.server !== before.server) listeners.onServer();
    else listeners.onWidget((uri) => status.widgets[plain(uri)] !== before.widgets[plain(uri)]);
  };
  socket.onclose = () => {
    element("step").textContent = "Waiting for cargo mcp-widget dev";
    status = { ...status, server: 0 };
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
