// The page that plays the host in browser tests.

import { mount, withPolicy } from "./mount.js";

/** The requests that the widget has sent to the official bridge, grouped by the name of their handler. */
const heard = { message: [], updatemodelcontext: [], openlink: [], downloadfile: [], setviewstate: [], calltool: [] };

/** Mounts a widget under the official AppBridge. Its tool calls go to `callTool`, which the test provides. */
async function mountOfficial({ input, result, capabilities = { serverTools: {} }, context, ...mounting }) {
  let current = { availableDisplayModes: ["inline", "fullscreen"], locale: "en-US", ...context };
  const { bridge, frame, initialized } = await mount({
    ...mounting,
    container: document.body,
    capabilities,
    context: current,
    prepare(prepared) {
      for (const name of Object.keys(heard)) {
        prepared[`on${name}`] = async (params) => {
          heard[name].push(params);
          return name === "calltool" ? globalThis.callTool({ name: params.name, arguments: params.arguments }) : {};
        };
      }
      prepared.addEventListener("sizechange", ({ height }) => host.heights.push(height));
      prepared.onreadresource = ({ uri }) => globalThis.readResource({ uri });
      prepared.onrequestdisplaymode = async ({ mode }) => (host.setContext({ displayMode: mode }), { mode });
    },
  });
  host.bridge = bridge;
  host.setContext = (change) => {
    current = { ...current, ...change };
    frame.className = current.displayMode ?? "";
    document.documentElement.style.colorScheme = current.theme ?? "light";
    bridge.setHostContext(current);
  };
  host.setContext({});
  await initialized;
  if (input) await bridge.sendToolInput({ arguments: input });
  if (result) await bridge.sendToolResult(result);
}

/**
 * Mounts a widget under a minimal hand-written host, which the test can make misbehave. The host posts the `onLoad`
 * messages without waiting for the handshake.
 */
function mountBare({
  html,
  csp,
  sandbox = "allow-scripts",
  scriptSources = [],
  context = {},
  onLoad = [],
  answers = true,
  resizes = true,
  writes = false,
}) {
  const frame = document.createElement("iframe");
  frame.setAttribute("sandbox", sandbox);
  const view = {
    received: [],
    post: (message) => frame.contentWindow.postMessage({ jsonrpc: "2.0", ...message }, "*"),
  };
  view.answer = (id) =>
    view.post({
      id,
      result: {
        protocolVersion: "2026-01-26",
        hostInfo: { name: "bare", version: "0" },
        hostCapabilities: {},
        hostContext: context,
      },
    });
  addEventListener("message", ({ source, data }) => {
    if (source !== frame.contentWindow || host.isDeaf) return;
    view.received.push(data);
    if (data.method === "ui/initialize" && answers) view.answer(data.id);
    if (data.method === "ui/notifications/size-changed" && resizes)
      frame.style.setProperty("--height", `${data.params.height}px`);
  });
  const page = withPolicy(html, csp, scriptSources);
  if (!writes) frame.srcdoc = page;
  frame.addEventListener("load", () => writes || onLoad.forEach(view.post));
  document.body.append(frame);
  if (writes) {
    frame.contentDocument.write(page);
    frame.contentDocument.close();
    onLoad.forEach(view.post);
  }
  host.views.push(view);
}

const host = { heard, heights: [], views: [], mountOfficial, mountBare };
globalThis.host = host;
