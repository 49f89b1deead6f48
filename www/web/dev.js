// The page's side of `cargo mcp-widget dev`.

import { element, input } from "./dom.js";
import { withScriptSources } from "./policy.js";
import { openSocket } from "./stdio.js";

/**
 * @typedef {object} Status As in status.rs.
 * @property {Record<string, string>} steps
 * @property {Record<string, string>} errors
 * @property {Record<string, number>} widgets
 * @property {Record<string, number>} styles
 * @property {number} server
 */

const RECONNECT_MS = 1000;
const MANIFEST = /id="mcp-widget-manifest">([^<]*)</;

/** @type {Status} */
let status = { steps: {}, errors: {}, widgets: {}, styles: {}, server: 0 };

/** @param {string} uri */
const plain = (uri) => uri.split("?")[0];

const showsDrafts = () => input("build").value === "draft";

export const isServerBuilt = () => status.server > 0;

/**
 * Counts the builds that have changed only the widget's style sheets.
 * @param {string} uri
 */
export const styleVersion = (uri) => status.styles[plain(uri)] ?? 0;

/** @param {string} uri */
export const latestStyles = (uri) => read("dev/styles", { uri: plain(uri) });

/**
 * @param {string} path
 * @param {Record<string, string>} query
 */
async function read(path, query) {
  const response = await fetch(`${path}?${new URLSearchParams(query)}`);
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

/**
 * @param {object} listeners
 * @param {() => void} listeners.onServer
 * @param {(isChanged: (uri: string) => boolean) => void} listeners.onWidget
 * @param {() => void} listeners.onStyles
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
    /** @type {(kind: "widgets" | "styles", uri: string) => boolean} */
    const hasChanged = (kind, uri) => status[kind][plain(uri)] !== before[kind][plain(uri)];
    if (status.server !== before.server) listeners.onServer();
    else listeners.onWidget((uri) => hasChanged("widgets", uri) || (!showsDrafts() && hasChanged("styles", uri)));
    listeners.onStyles();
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
  const isDraft = showsDrafts();
  const html = await read("dev/widget", { uri: plain(uri), draft: String(isDraft) });
  const manifest = JSON.parse(MANIFEST.exec(html)?.[1] ?? "{}");
  return { html, ui: manifest.ui, isDraft };
}

/**
 * Reads a part of a split widget, if the widget is one of those that are watched.
 * @param {string} uri
 */
export async function latestPart(uri) {
  if (!uri.includes("?part=") || !(plain(uri) in status.widgets)) return;
  return { contents: [{ uri, blob: await read("dev/part", { uri }) }] };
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
