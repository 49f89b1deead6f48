// bench-server's tool and widget on the official TypeScript SDK, stateless and with JSON replies.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { localhostHostValidation, localhostOriginValidation, toNodeHandler } from "@modelcontextprotocol/node";
import { McpServer, createMcpHandler } from "@modelcontextprotocol/server";
import { z } from "zod";

const text = readFileSync(process.argv[2], "utf8");
const uri = "ui://bench/widget";
const mimeType = "text/html;profile=mcp-app";
const tool = {
  inputSchema: z.object({ filter: z.string().optional() }),
  outputSchema: z.object({
    contacts: z.array(z.object({ id: z.int(), name: z.string(), email: z.string() })),
    total: z.int(),
    filter: z.string(),
  }),
  _meta: { ui: { resourceUri: uri } },
};

function pick({ filter = "" }) {
  const page = {
    contacts: [1, 2, 3, 4, 5].map((id) => ({ id, name: `${filter} ${id}`, email: `${id}@example.com` })),
    total: 5,
    filter,
  };
  return {
    content: [
      { type: "text", text: "5 contacts match." },
      { type: "text", text: JSON.stringify(page) },
    ],
    structuredContent: { ...page, _text: "5 contacts match." },
  };
}

function build() {
  const server = new McpServer({ name: "bench", version: "0" });
  server.registerTool("pick_contact", tool, pick);
  server.registerResource("widget", uri, { mimeType }, () => ({ contents: [{ uri, mimeType, text }] }));
  return server;
}

const handle = toNodeHandler(createMcpHandler(build, { responseMode: "json" }));
const guards = [localhostHostValidation(), localhostOriginValidation()];
const http = createServer(
  (request, response) => guards.every((passes) => passes(request, response)) && handle(request, response),
);
http.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${http.address().port}/mcp`));
