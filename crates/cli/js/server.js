// What a server says, as it says it.

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { z } from "zod";

const MAX_PAGES = 100;
const capabilities = { extensions: { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } } };

/** @param {any} error */
const reasonOf = (error) => [error?.message ?? String(error), error?.cause?.message].filter(Boolean).join(": ");

/** @param {any} tool */
export const uriOf = (tool) =>
  tool._meta?.ui?.resourceUri ?? tool._meta?.["ui/resourceUri"] ?? tool._meta?.["openai/outputTemplate"];

/**
 * Arguments from the schema's examples and defaults, or nothing if a required one has neither.
 * @param {any} schema
 */
function sampleInput(schema) {
  const required = Array.isArray(schema?.required) ? schema.required : [];
  const entries = required.map((/** @type {string} */ name) => [
    name,
    schema.properties?.[name]?.examples?.[0] ?? schema.properties?.[name]?.default,
  ]);
  return entries.some((/** @type {unknown[]} */ [, value]) => value === undefined)
    ? undefined
    : Object.fromEntries(entries);
}

/**
 * @param {NonNullable<import("./survey.js").Job["server"]>} server
 * @param {import("./survey.js").Job["calls"]} named
 */
export async function openServer(server, named) {
  const client = new Client(
    { name: "mcp-widget-check", version: "0.1.0" },
    { capabilities, versionNegotiation: { mode: "auto" } },
  );
  // The client's own schemas would refuse a whole list for one fault in it.
  /** @type {(method: string, params: any) => Promise<any>} */
  const request = (method, params) => client.request({ method, params }, z.looseObject({}));
  /** @param {string} kind */
  const list = async (kind) => {
    const all = [];
    for (let page = 0, cursor; page < MAX_PAGES && (page === 0 || cursor); page++) {
      const reply = await request(`${kind}/list`, { cursor });
      all.push(...reply[kind]);
      cursor = reply.nextCursor;
    }
    return all;
  };

  /** @type {{ unreachable?: string, capabilities?: object, tools: any[], resources: any[], widgets: any[], calls: any[] }} */
  const facts = { tools: [], resources: [], widgets: [], calls: [] };
  /** @param {string} name */
  const mayCall = (name) =>
    Object.hasOwn(named, name) ||
    facts.tools.some((tool) => tool.name === name && tool.annotations?.readOnlyHint === true);
  /** @type {(name: string, input: unknown) => Promise<any>} */
  const callTool = async (name, input) =>
    mayCall(name)
      ? request("tools/call", { name, arguments: input })
      : { isError: true, content: [{ type: "text", text: `check calls ${name} only if --call names it.` }] };
  /** @param {string} uri */
  const readResource = (uri) => request("resources/read", { uri });

  try {
    const env = /** @type {Record<string, string>} */ (process.env);
    await client.connect(
      "url" in server
        ? new StreamableHTTPClientTransport(new URL(server.url), { requestInit: { headers: server.headers } })
        : new StdioClientTransport({ ...server, env }),
    );
    facts.capabilities = client.getServerCapabilities() ?? {};
    facts.tools = await list("tools");
  } catch (error) {
    facts.unreachable = reasonOf(error);
  }
  // A server need not list its widgets.
  if (!facts.unreachable) facts.resources = await list("resources").catch(() => []);
  for (const uri of new Set(facts.tools.map(uriOf).filter((found) => typeof found === "string"))) {
    facts.widgets.push({
      uri,
      ...(await readResource(uri).then(
        ({ contents }) => ({ contents }),
        (error) => ({ error: reasonOf(error) }),
      )),
    });
  }
  for (const { name, inputSchema } of facts.tools.filter(
    (tool) => mayCall(tool.name) && (uriOf(tool) || Object.hasOwn(named, tool.name)),
  )) {
    const input =
      (Object.hasOwn(named, name) && (named[name] ?? sampleInput(inputSchema) ?? {})) || sampleInput(inputSchema);
    if (input)
      facts.calls.push({
        tool: name,
        input,
        ...(await callTool(name, input).then(
          (result) => ({ result }),
          (error) => ({ error: reasonOf(error) }),
        )),
      });
  }
  return { facts, callTool, readResource, close: () => client.close() };
}
