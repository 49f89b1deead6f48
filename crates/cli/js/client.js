// The official client, as a host that shows widgets sets it up.

import { isDeepStrictEqual } from "node:util";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { z } from "zod";

/** @typedef {{ url: string, headers: Record<string, string> } | { command: string, args: string[], cwd?: string }} Address */

const MAX_PAGES = 100;
const capabilities = { extensions: { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } } };

/** @param {any} error */
export const reasonOf = (error) => [error?.message ?? String(error), error?.cause?.message].filter(Boolean).join(": ");

/** @param {Address} server */
export function createClient(server) {
  const client = new Client(
    { name: "mcp-widget-check", version: "0.1.0" },
    { capabilities, versionNegotiation: { mode: "auto" } },
  );
  // The client's own schemas would refuse a whole list for one fault in it.
  /** @type {(method: string, params: any, options?: object) => Promise<any>} */
  const request = (method, params, options) => client.request({ method, params }, z.looseObject({}), options);
  /** @param {string} kind */
  const list = async (kind) => {
    const pages = [await request(`${kind}/list`, {})];
    // A cursor is opaque, so an empty one does not end the list.
    while (typeof pages.at(-1).nextCursor === "string") {
      if (pages.length === MAX_PAGES) throw new Error(`the list has not ended after ${MAX_PAGES} pages`);
      const page = await request(`${kind}/list`, { cursor: pages.at(-1).nextCursor });
      // The official client stops too when a server takes its own cursor for the start.
      if (page.nextCursor === pages.at(-1).nextCursor && isDeepStrictEqual(page[kind], pages.at(-1)[kind])) break;
      pages.push(page);
    }
    return pages.flatMap((page) => [...page[kind]]);
  };
  const connect = async () => {
    const env = /** @type {Record<string, string>} */ (process.env);
    await client.connect(
      "url" in server
        ? new StreamableHTTPClientTransport(new URL(server.url), { requestInit: { headers: server.headers } })
        : new StdioClientTransport({ ...server, env }),
    );
  };
  return { client, connect, request, list };
}
