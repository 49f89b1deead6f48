// Hand-written MCP 2026-07-28 requests, for testing what the official client would hide or refuse to send.

export const ASKS = { elicitation: { form: {} } };

export const TASKS = { extensions: { "io.modelcontextprotocol/tasks": {} } };

/** The headers and body of one request. */
export function encode(method, { _meta, ...params } = {}, { capabilities = {}, headers } = {}) {
  const meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": capabilities,
    ..._meta,
  };
  const name = params.name ?? params.uri ?? params.taskId;
  return {
    method: "POST",
    headers: {
      ...JSON_HEADERS,
      "mcp-protocol-version": "2026-07-28",
      "mcp-method": method,
      ...(name && { "mcp-name": name }),
      ...headers,
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params: { ...params, _meta: meta } }),
  };
}

export const JSON_HEADERS = { "content-type": "application/json", accept: "application/json, text/event-stream" };

/** The response's status and headers, with the `result` or `error` of its last message. */
export async function decode(response) {
  const text = await response.text();
  const isStream = response.headers.get("content-type")?.includes("event-stream");
  const messages = (isStream ? [...text.matchAll(/^data: ?(.+)/gm)].map(([, data]) => data) : [text])
    .filter((json) => json.startsWith("{"))
    .map(JSON.parse);
  return { status: response.status, headers: response.headers, messages, ...messages.at(-1) };
}

export const rpc = async (url, method, params, options) =>
  decode(await fetch(url, { ...encode(method, params, options), signal: options?.signal }));

export const call = (url, name, input = {}, { params, ...options } = {}) =>
  rpc(url, "tools/call", { name, arguments: input, ...params }, options);

/** Repeats a tool call with `response` as the answer to the elicitation request in the earlier reply `asked`. */
export function answer(url, name, input, asked, response, options) {
  const inputResponses = { [Object.keys(asked.result.inputRequests)[0]]: response };
  return call(url, name, input, {
    capabilities: ASKS,
    params: { requestState: asked.result.requestState, inputResponses },
    ...options,
  });
}

export const textOf = ({ result }) => result.content[0].text;

/** The `initialize` request, with which protocol versions before 2026-07-28 begin. */
export const initialize = (protocolVersion) => ({
  jsonrpc: "2.0",
  id: 0,
  method: "initialize",
  params: { protocolVersion, capabilities: {}, clientInfo: { name: "tests", version: "0" } },
});

export const olderCall = (id, name, input = {}, _meta = undefined) => ({
  jsonrpc: "2.0",
  id,
  method: "tools/call",
  params: { name, arguments: input, _meta },
});

/** Request options that make a server behind one trusted proxy see the request as coming from `address`. */
export const from = (address, options) => ({ ...options, headers: { "x-forwarded-for": address } });
