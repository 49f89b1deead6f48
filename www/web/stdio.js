// The transport to the stdio server that `cargo mcp-widget dev` starts. All tabs share that server, and each receives
// every line. A tab therefore prefixes its request ids and progress tokens, and keeps only messages with its prefix.

import { isWait } from "./waits.js";

/** @typedef {import("@modelcontextprotocol/client").Transport} Transport */

/** @param {string} path */
export const openSocket = (path) => new WebSocket(new URL(path, location.href.replace(/^http/, "ws")));

/** @returns {Transport} */
export function stdioTransport() {
  const socket = openSocket("stdio");
  const mark = `${crypto.randomUUID().slice(0, 8)}:`;
  /** @param {unknown} id */
  const marked = (id) => mark + JSON.stringify(id);
  /** @param {unknown} id */
  const unmarked = (id) => (String(id).startsWith(mark) ? JSON.parse(String(id).slice(mark.length)) : undefined);
  /** This tab's requests that the server may have a question about. */
  const open = new Set();
  /** @type {object | undefined} The server's answer to the first tab's `initialize`. Some servers refuse a second. */
  let greeting;
  let isGreetingBorrowed = false;

  /** @param {any} message */
  function send(message) {
    const { id, method, params } = message;
    if (method === "initialize" && greeting) {
      isGreetingBorrowed = true;
      return transport.onmessage?.(/** @type {any} */ ({ jsonrpc: "2.0", id, result: greeting }));
    }
    if (method === "notifications/initialized" && isGreetingBorrowed) return;
    const sent = structuredClone(message);
    if (method && id !== undefined) {
      sent.id = marked(id);
      if (!isWait(params?.name ?? "")) open.add(id);
    }
    if (params?._meta?.progressToken !== undefined)
      sent.params._meta.progressToken = marked(params._meta.progressToken);
    if (method === "notifications/cancelled") {
      sent.params.requestId = marked(params.requestId);
      open.delete(params.requestId);
    }
    socket.send(JSON.stringify(sent));
  }

  /** @param {any} message */
  function receive(message) {
    if (message.result?.protocolVersion) greeting = message.result;
    if (!message.method) {
      message.id = unmarked(message.id);
      if (message.id === undefined) return;
      open.delete(message.id);
    } else if (message.method === "notifications/progress") {
      message.params.progressToken = unmarked(message.params.progressToken);
      if (message.params.progressToken === undefined) return;
    } else if (message.method === "elicitation/create" && open.size === 0) return;
    transport.onmessage?.(message);
  }

  /** @type {Transport} */
  const transport = {
    start: () =>
      new Promise((resolve, reject) =>
        Object.assign(socket, {
          onopen: () => resolve(),
          onerror: () => reject(new Error("The server did not start.")),
        }),
      ),
    send: async (message) => send(message),
    close: async () => socket.close(),
  };
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = () => transport.onclose?.();
  return transport;
}
