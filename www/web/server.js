// The MCP server whose widgets are previewed.

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/app-bridge";
import { ask, inTurn } from "./dialog.js";
import { messageOf } from "./dom.js";
import { stdioTransport } from "./stdio.js";

/** What a proxy, such as that of `dev --url`, answers for a server that is gone. */
const BAD_GATEWAY = 502;
/** The status with which a server answers a session from before its restart. */
const NOT_FOUND = 404;

/** @param {(reason: string) => void} onLost */
function httpTransport(onLost) {
  /** @type {import("@modelcontextprotocol/client").FetchLike} */
  async function watchedFetch(url, options) {
    // A server need not offer the stream that a GET asks for.
    if (options?.method !== "POST") return fetch(url, options);
    try {
      const response = await fetch(url, options);
      const hasSession = new Headers(options.headers).has("mcp-session-id");
      if (response.status === BAD_GATEWAY || (response.status === NOT_FOUND && hasSession))
        onLost(`A request got the status ${response.status}.`);
      return response;
    } catch (error) {
      if (!options.signal?.aborted) onLost(messageOf(error));
      throw error;
    }
  }
  return new StreamableHTTPClientTransport(new URL("mcp", location.href), { fetch: watchedFetch });
}

/** @param {Client} client */
function answerQuestions(client) {
  client.setRequestHandler("elicitation/create", async ({ params }, { mcpReq }) => {
    const question = {
      title: "The server asks",
      detail: params.message,
      schema: "requestedSchema" in params ? params.requestedSchema : {},
      answers: { decline: "Decline", allow: "Allow" },
    };
    const { answer, content } = await inTurn(() => ask(question, mcpReq.signal));
    if (content) return { action: "accept", content };
    return { action: answer ? "decline" : "cancel" };
  });
}

/**
 * @param {boolean} isStdio
 * @param {{ onLost: (reason: string) => void, onWarning: (warning: string) => void }} listeners
 */
export async function connect(isStdio, { onLost, onWarning }) {
  /** @param {"auto" | "legacy"} mode */
  const attempt = async (mode) => {
    const capabilities = {
      elicitation: { form: {} },
      extensions: { "io.modelcontextprotocol/ui": { mimeTypes: [RESOURCE_MIME_TYPE] } },
    };
    const client = new Client(
      { name: "mcp-widget-preview", version: "0.1.0" },
      { capabilities, versionNegotiation: { mode }, logger: { warn: (warning) => onWarning(String(warning)) } },
    );
    answerQuestions(client);
    await client.connect(isStdio ? stdioTransport() : httpTransport(onLost));
    client.onclose = () => onLost("It has stopped.");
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
  const openaiUi = /** @type {typeof ui} */ (resource._meta?.["openai/ui"]);
  if ("text" in resource) return { html: resource.text, ui, openaiUi };
  return { html: await (await fetch(`data:;base64,${resource.blob}`)).text(), isBlob: true, ui, openaiUi };
}
