// The demo server behind a proxy that notes each tool call, whichever host has made it.

import { request as send } from "node:http";
import { buffer } from "node:stream/consumers";
import { listen, startDemo } from "../../support/demo.js";

export async function startWatchedDemo() {
  const demo = await startDemo();
  const heard = [];
  const failing = new Set();
  const origin = await listen(async (request, response) => {
    const body = await buffer(request);
    const message = request.method === "POST" ? JSON.parse(body) : {};
    if (message.method === "tools/call") heard.push(message.params);
    if (failing.has(message.params?.name)) return response.writeHead(502).end();
    const forwarded = send(new URL(request.url, demo.origin), { method: request.method, headers: request.headers });
    forwarded.on("response", (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers)));
    forwarded.on("error", () => response.destroy());
    response.on("close", () => forwarded.destroy());
    forwarded.end(body);
  });
  return {
    serverUrl: `${origin}/mcp`,
    reset() {
      heard.length = 0;
      failing.clear();
    },
    /** The arguments of each call of a tool. */
    calls: (tool) => heard.filter(({ name }) => name === tool).map((call) => call.arguments),
    /** Makes each call of a tool fail before it reaches the server. */
    fail: (tool) => void failing.add(tool),
  };
}
