// The MCP server whose widgets are previewed.

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/app-bridge";

/** @param {URL} url */
export async function connect(url) {
  const capabilities = { extensions: { "io.modelcontextprotocol/ui": { mimeTypes: [RESOURCE_MIME_TYPE] } } };
  const client = new Client({ name: "mcp-widget-preview", version: "0.1.0" }, { capabilities, versionNegotiation: { mode: "auto" } });
  await client.connect(new StreamableHTTPClientTransport(url));
  return client;
}

/**
 * @param {Client} client
 * @param {string} uri
 */
export async function readWidget(client, uri) {
  const [resource] = (await client.readResource({ uri })).contents;
  if (!resource || !("text" in resource)) throw new Error(`${uri} has no HTML text.`);
  return { html: resource.text, ui: /** @type {import("./mount.js").ResourceMeta | undefined} */ (resource._meta?.ui) };
}

/**
 * Passes a widget's call on to the server, with its progress and cancellation.
 * @param {Client} client
 * @param {import("@modelcontextprotocol/ext-apps/app-bridge").AppBridge} bridge
 * @param {(name: string) => boolean} mayCall
 */
export function forwardCalls(client, bridge, mayCall) {
  bridge.oncalltool = ({ name, arguments: input, _meta }, { mcpReq }) => {
    if (!mayCall(name)) throw new Error(`Widgets may not call ${name}.`);
    const progressToken = _meta?.progressToken;
    return client.callTool(
      { name, arguments: input },
      {
        signal: mcpReq.signal,
        onprogress: (progress) => {
          if (progressToken !== undefined) void mcpReq.notify({ method: "notifications/progress", params: { ...progress, progressToken } });
        },
      },
    );
  };
  bridge.onreadresource = (params) => client.readResource(params);
  bridge.onlistresources = (params) => client.listResources(params);
}
