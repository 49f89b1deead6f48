// bench-server's tool and widget on the official TypeScript SDK, stateless and with JSON replies. With an issuer after
// the widget's file, it checks each request's token and has a large result.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { localhostHostValidation, localhostOriginValidation, toNodeHandler } from "@modelcontextprotocol/node";
import { McpServer, createMcpHandler } from "@modelcontextprotocol/server";
import { createRemoteJWKSet, jwtVerify } from "jose";
import { z } from "zod";

const [file, issuer] = process.argv.slice(2);
const html = readFileSync(file, "utf8");
const total = issuer ? 930 : 5;
const summary = `${total} contacts match.`;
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

const contact = (id, filter) => ({ id, name: `${filter} ${id}`, email: `${id}@example.com` });

function pick({ filter = "" }) {
  const page = { contacts: Array.from({ length: total }, (_, at) => contact(at + 1, filter)), total, filter };
  return {
    // Like ours, it repeats only a small result as text.
    content: [summary, ...(issuer ? [] : [JSON.stringify(page)])].map((text) => ({ type: "text", text })),
    structuredContent: { ...page, _text: summary },
  };
}

function build() {
  const server = new McpServer({ name: "bench", version: "0" });
  server.registerTool("pick_contact", tool, pick);
  server.registerResource("widget", uri, { mimeType }, () => ({ contents: [{ uri, mimeType, text: html }] }));
  return server;
}

const handle = toNodeHandler(createMcpHandler(build, { responseMode: "json" }));
const guards = [localhostHostValidation(), localhostOriginValidation()];
const keys = issuer && createRemoteJWKSet(new URL(`${issuer}/jwks`));

async function logIn(request) {
  const token = request.headers.authorization.slice("Bearer ".length);
  const { payload } = await jwtVerify(token, keys, { issuer, audience: "https://example.com/mcp" });
  request.auth = { token, clientId: payload.client_id, scopes: payload.scope.split(" "), expiresAt: payload.exp };
}

const http = createServer((request, response) => {
  if (!guards.every((passes) => passes(request, response))) return;
  if (!issuer) return handle(request, response);
  return logIn(request).then(
    () => handle(request, response),
    () => response.writeHead(401).end(),
  );
});
http.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${http.address().port}/mcp`));
