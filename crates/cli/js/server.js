// What a server says, as it says it.

import { randomUUID } from "node:crypto";
import { createClient, reasonOf } from "./client.js";
// It is in www/web, and is written beside this script.
import { paramHeaders } from "./param-headers.js";

/** @typedef {Awaited<ReturnType<typeof openServer>>} Server */

/** Progress restarts the client's timeout, but a check must end. */
const CALL_OPTIONS = { onprogress() {}, resetTimeoutOnProgress: true, maxTotalTimeout: 600_000 };

/** The end of the URI of a widget of ours, and that of an earlier build. */
const BUILD_HASH = /\?v=[\da-f]{16}$/;
const OLD_HASH = `?v=${"0".repeat(16)}`;
const GET_TASK_TOOL = "mcp_widget_get_task";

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
  if (entries.some((/** @type {unknown[]} */ [, value]) => value === undefined)) return undefined;
  // A widget may draw from its arguments, and does not know the defaults that its server applies.
  const defaults = Object.entries(schema?.properties ?? {}).map(([name, property]) => [name, property?.default]);
  return Object.fromEntries([...defaults.filter(([, value]) => value !== undefined && value !== null), ...entries]);
}

/**
 * @param {import("./client.js").Address} server
 * @param {import("./survey.js").Job["calls"]} named
 */
export async function openServer(server, named) {
  const { client, connect, request, list } = createClient(server);

  /** @type {{ unreachable?: string, capabilities?: object, tools: any[], resources: any[], widgets: any[], calls: any[], taskProbe?: object }} */
  const facts = { tools: [], resources: [], widgets: [], calls: [] };
  /** @param {string} name */
  const toolNamed = (name) => facts.tools.find((tool) => tool.name === name);
  /** @param {string} name */
  const mayCall = (name) => Object.hasOwn(named, name) || toolNamed(name)?.annotations?.readOnlyHint === true;
  /**
   * Why a widget's call is not made, as a `Reason` of facts.rs.
   * @param {string} name
   */
  const refusalOf = (name) => {
    if (!toolNamed(name)) return "unknown";
    const visibility = toolNamed(name)._meta?.ui?.visibility;
    if (Array.isArray(visibility) && !visibility.includes("app")) return "model-only";
    return mayCall(name) ? undefined : "not-named";
  };
  /** @type {(name: string, input: unknown) => Promise<any>} */
  const callTool = async (name, input) => {
    if (!mayCall(name)) throw new Error(`check calls ${name} only if --call names it.`);
    const headers =
      client.getProtocolEra() === "modern" ? paramHeaders(toolNamed(name)?.inputSchema, input) : undefined;
    return request("tools/call", { name, arguments: input }, { ...CALL_OPTIONS, headers });
  };
  /** @param {string} uri */
  const readResource = (uri) => request("resources/read", { uri });

  try {
    await connect();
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
      oldUriError: BUILD_HASH.test(uri)
        ? await readResource(uri.replace(BUILD_HASH, OLD_HASH)).then(() => undefined, reasonOf)
        : undefined,
    });
  }
  if (mayCall(GET_TASK_TOOL) && toolNamed(GET_TASK_TOOL)) {
    const answer = await callTool(GET_TASK_TOOL, { id: randomUUID(), ask: false }).then(
      (result) => ({ result }),
      (error) => ({ error: reasonOf(error) }),
    );
    facts.taskProbe = { tool: GET_TASK_TOOL, ...answer };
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
  /** @param {string} name */
  const annotationsOf = (name) => toolNamed(name)?.annotations;
  return { facts, callTool, readResource, refusalOf, annotationsOf, close: () => client.close() };
}
