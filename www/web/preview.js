// The preview page: choose a tool, run it, and use its widget.

import { getToolUiResourceUri, isToolVisibilityModelOnly } from "@modelcontextprotocol/ext-apps/app-bridge";
import { listRequests, note, textOf } from "./chat.js";
import { mount } from "./mount.js";
import { connect, forwardCalls, readWidget } from "./server.js";

/** @typedef {import("./mount.js").HostContext} HostContext */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} _kind
 */
const element = (id, _kind) => /** @type {T} */ (document.getElementById(id));

const toolChoice = element("tool", HTMLSelectElement);
const argumentsText = element("arguments", HTMLTextAreaElement);
const themeChoice = element("theme", HTMLSelectElement);
const allowWasm = element("wasm", HTMLInputElement);
const stage = element("stage", HTMLElement);
const events = element("events", HTMLElement);
const problem = element("problem", HTMLElement);
const leaveFullscreen = element("leave", HTMLButtonElement);

/** @type {HostContext} */
let context = { displayMode: "inline", availableDisplayModes: ["inline", "fullscreen"], locale: navigator.language, platform: "web" };
/** @type {Awaited<ReturnType<typeof mount>> | undefined} */
let shown;
let latestRun = 0;

/** @param {HostContext} change */
function changeContext(change) {
  context = { ...context, ...change };
  Object.assign(document.documentElement.dataset, { theme: context.theme, mode: context.displayMode });
  shown?.bridge.setHostContext(context);
}

/** @param {unknown} error */
function showProblem(error) {
  problem.textContent = error instanceof Error ? error.message : String(error);
}

function readArguments() {
  try {
    return JSON.parse(argumentsText.value.trim() || "{}");
  } catch (cause) {
    throw new Error(`The arguments must be a JSON object, such as {"filter": "ana"}. ${cause}`, { cause });
  }
}

/**
 * @param {import("@modelcontextprotocol/client").Client} client
 * @param {import("@modelcontextprotocol/client").Tool[]} tools
 */
async function run(client, tools) {
  const [input, tool, turn] = [readArguments(), tools.find(({ name }) => name === toolChoice.value), ++latestRun];
  const uri = tool && getToolUiResourceUri(tool);
  if (!uri) throw new Error("This server has no tool with a widget.");
  const [widget, result] = await Promise.all([readWidget(client, uri), client.callTool({ name: tool.name, arguments: input })]);
  if (turn !== latestRun) return;

  void shown?.bridge.close();
  shown = undefined;
  for (const part of [stage, events, problem]) part.replaceChildren();
  changeContext({ displayMode: "inline", toolInfo: { id: turn, tool } });
  note(events, "Text for the model", textOf(result.content.slice(0, 1)));
  const mounted = await mount({
    ...widget,
    container: stage,
    context,
    capabilities: { serverTools: {}, serverResources: {}, openLinks: {}, downloadFile: {}, logging: {}, message: { text: {} }, updateModelContext: { text: {} } },
    scriptSources: allowWasm.checked ? ["'wasm-unsafe-eval'"] : [],
    prepare(bridge) {
      forwardCalls(client, bridge, (name) => tools.some((other) => other.name === name && !isToolVisibilityModelOnly(other)));
      listRequests(bridge, events);
      bridge.onrequestdisplaymode = async ({ mode }) => {
        const displayMode = mode === "fullscreen" ? mode : "inline";
        changeContext({ displayMode });
        return { mode: displayMode };
      };
    },
  });
  shown = mounted;
  await mounted.initialized;
  await mounted.bridge.sendToolInput({ arguments: input });
  await mounted.bridge.sendToolResult(result);
}

/** @param {import("@modelcontextprotocol/client").Tool | undefined} tool */
function suggestArguments(tool) {
  const fields = Object.entries(tool?.inputSchema.properties ?? {});
  const examples = fields.map(([name, schema]) => [name, /** @type {{ examples?: unknown[] }} */ (schema).examples?.[0]]);
  argumentsText.value = JSON.stringify(Object.fromEntries(examples), null, 2);
}

async function start() {
  const applyTheme = () => changeContext({ theme: themeChoice.value === "dark" ? "dark" : "light" });
  themeChoice.value = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  themeChoice.addEventListener("change", applyTheme);
  applyTheme();
  leaveFullscreen.addEventListener("click", () => changeContext({ displayMode: "inline" }));

  const client = await connect(new URL("mcp", location.href));
  const { tools } = await client.listTools();
  toolChoice.append(...tools.filter((tool) => getToolUiResourceUri(tool)).map(({ name }) => new Option(name)));
  const runChosen = () => run(client, tools).catch(showProblem);
  const choose = () => {
    suggestArguments(tools.find(({ name }) => name === toolChoice.value));
    return runChosen();
  };
  toolChoice.addEventListener("change", choose);
  allowWasm.addEventListener("change", runChosen);
  element("run", HTMLButtonElement).addEventListener("click", runChosen);
  await choose();
}

start().catch(showProblem);
