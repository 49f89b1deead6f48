// The server answers a usual call or read without rmcp's HTTP service. No client must be able to tell.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startFixture } from "../support/demo.js";
import { ASKS, JSON_HEADERS, decode, encode } from "../support/rpc.js";

const { url } = await startFixture();
const SAME_HEADERS = ["content-type", "cache-control", "x-accel-buffering"];

const older = (version) => (method, params) => ({
  method: "POST",
  headers: { ...JSON_HEADERS, ...(version && { "mcp-protocol-version": version }) },
  body: JSON.stringify({ jsonrpc: "2.0", id: 'an id with "text":""', method, params }),
});

const CLIENTS = {
  "2026-07-28": encode,
  "2026-07-28 with elicitation": (method, params) => encode(method, params, { capabilities: ASKS }),
  "2025-11-25": older("2025-11-25"),
  "no version": older(),
};

const REQUESTS = [
  ["tools/call", { name: "divide", arguments: { dividend: 1, divisor: 4 } }],
  ["tools/call", { name: "divide", arguments: { unknown: true } }],
  ["tools/call", { name: "divide", arguments: null }],
  ["tools/call", { name: "divide", arguments: [] }],
  ["tools/call", { name: "show" }],
  ["tools/call", { name: "panic" }],
  ["tools/call", { name: "hints", _meta: { "openai/locale": "de" } }],
  ["tools/call", { name: "order", arguments: { item: "tea" } }],
  ["tools/call", { name: "order", arguments: { item: "tea" }, requestState: "damaged" }],
  ["tools/call", { name: "test_multiple_content_types" }],
  ["tools/call", { name: "test_error_handling" }],
  ["tools/call", { name: "test_tool_with_progress", _meta: { progressToken: "p" } }],
  ["tools/call", { name: "test_simple_text", _meta: { progressToken: 7 } }],
  ["tools/call", { name: "test_simple_text", _meta: { progressToken: {} } }],
  ["tools/call", { name: "show", _meta: { "io.modelcontextprotocol/clientCapabilities": 5 } }],
  ["tools/call", { name: "show", _meta: { "io.modelcontextprotocol/protocolVersion": "2025-06-18" } }],
  ["resources/read", { uri: "ui://fixture/show" }],
  ["resources/read", { uri: 'ui://fixture/show?"text":""' }],
];

/** rmcp ignores the case of the media type, and the direct path leaves any unusual spelling to it. */
const throughRmcp = (request) => ({ ...request, headers: { ...request.headers, "content-type": "Application/JSON" } });

async function outcome(request) {
  const { status, headers, messages } = await decode(await fetch(url, request));
  const text = JSON.stringify(messages, (key, value) => (key === "requestState" ? "signed" : value));
  const stable = text.replaceAll(/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g, "random");
  return { status, headers: SAME_HEADERS.map((name) => headers.get(name)), messages: JSON.parse(stable) };
}

for (const [client, write] of Object.entries(CLIENTS)) {
  test(`${client}: both paths give the same reply`, async () => {
    for (const [method, params] of REQUESTS) {
      const request = write(method, params);
      const [direct, usual] = await Promise.all([request, throughRmcp(request)].map(outcome));
      assert.deepEqual(direct, usual, request.body);
    }
  });
}
