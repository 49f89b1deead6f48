// The MCP server whose widgets are previewed.

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/app-bridge";

/** @param {string} path */
export const openSocket = (path) => new WebSocket(new URL(path, location.href.replace(/^http/, "ws")));

/**
 * The stdin and stdout of a server that `cargo mcp-widget dev` starts for this page.
 * @returns {import("@modelcontextprotocol/client").Transport}
 */
function stdioTransport() {
  const socket = openSocket("stdio");
  /** @type {import("@modelcontextprotocol/client").Transport} */
  const transport = {
    start: () =>
      new Promise((resolve, reject) =>
        Object.assign(socket, {
          onopen: () => resolve(),
          onerror: () => reject(new Error("The server did not start.")),
        }),
      ),
    send: async (message) => socket.send(JSON.stringify(message)),
    close: async () => socket.close(),
  };
  socket.onmessage = ({ data }) => transport.onmessage?.(JSON.parse(data));
  socket.onclose = () => transport.onclose?.();
  return transport;
}

/** @param {boolean} isStdio */
export async function connect(isStdio) {
  /** @param {"auto" | "legacy"} mode */
  const attempt = async (mode) => {
    const capabilities = {
      elicitation: { form: {} },
      extensions: { "io.modelcontextprotocol/ui": { mimeTypes: [RESOURCE_MIME_TYPE] } },
    };
    const client = new Client(
      { name: "mcp-widget-preview", version: "0.1.0" },
      { capabilities, versionNegotiation: { mode } },
    );
    await client.connect(isStdio ? stdioTransport() : new StreamableHTTPClientTransport(new URL("mcp", location.href)));
    return client;
  };
  // Some servers exit when their first message is not `initialize`.
  return isStdio ? attempt("auto").catch(() => attempt("legacy")) : attempt("auto");
}

/**
 * @param {Client} client
 * @param {string} uri
 * @returns {Promise<import("./view.js").Widget>}
 */
export async function readWidget(client, uri) {
  const [resource] = (await client.readResource({ uri })).contents;
  if (resource?.mimeType !== RESOURCE_MIME_TYPE)
    throw new Error(`Hosts will not show ${uri}, because its MIME type is not ${RESOURCE_MIME_TYPE}.`);
  const listed = async () => (await client.listResources()).resources.find((entry) => entry.uri === uri)?._meta?.ui;
  const ui = /** @type {import("./view.js").Widget["ui"]} */ (resource._meta?.ui ?? (await listed()));
  if ("text" in resource) return { html: resource.text, ui };
  return { html: await (await fetch(`data:;base64,${resource.blob}`)).text(), isBlob: true, ui };
}
