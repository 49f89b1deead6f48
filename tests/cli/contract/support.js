// Servers for `contract` to read.

import { writeFileSync } from "node:fs";
import path from "node:path";
import { json } from "node:stream/consumers";
import { listen, temporaryFolder } from "../../support/demo.js";
import { root } from "../../support/places.js";
import { python } from "../../support/python.js";
import { newNodePath } from "../../support/service-programs.js";

const PAGE_SIZE = 2;

/**
 * An object's schema, in which every field is required.
 * @param {Record<string, unknown>} properties
 */
export const object = (properties, more = {}) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  ...more,
});

/**
 * Starts a server that lists the current contents of `tools` in pages, even tools that an SDK would refuse. Returns its
 * URL.
 * @param {unknown[]} tools
 * @param {string} [authorization] The Authorization header that the server requires.
 */
export function serveTools(tools, authorization) {
  return listen(async (request, response) => {
    if (request.headers.authorization !== authorization) return response.writeHead(401).end();
    if (request.method !== "POST") return response.writeHead(405).end();
    const { id, method, params } = await json(request);
    if (id === undefined) return response.writeHead(202).end();
    const start = Number(params?.cursor ?? 0);
    // A long list is sent as one page, to stay under the limit on the number of pages.
    const end = tools.length > 100 ? tools.length : start + PAGE_SIZE;
    const result = {
      initialize: {
        protocolVersion: "2025-11-25",
        capabilities: { tools: {} },
        serverInfo: { name: "list", version: "0" },
      },
      "tools/list": { tools: tools.slice(start, end), nextCursor: end < tools.length ? String(end) : undefined },
    }[method];
    const outcome = result ? { result } : { error: { code: -32_601, message: "Method not found" } };
    response.writeHead(200, { "content-type": "application/json" });
    return response.end(JSON.stringify({ jsonrpc: "2.0", id, ...outcome }));
  });
}

/** The command of each server in `examples`, by its folder. Their tools do not depend on the widget's HTML. */
export function exampleServers() {
  const html = path.join(temporaryFolder(), "picker.html");
  const resource = { uri: "ui://picker", name: "picker", mimeType: "text/html;profile=mcp-app", _meta: { ui: {} } };
  writeFileSync(html, "<!doctype html>");
  writeFileSync(html.replace(/html$/, "json"), JSON.stringify(resource));
  return {
    python: [python, path.join(root, "examples/python/server.py"), path.join(temporaryFolder(), "not-built.html")],
    typescript: [newNodePath(), path.join(root, "examples/typescript/server.ts"), html],
  };
}
