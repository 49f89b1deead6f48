// The preview page: choose a tool, run it, and use its widget.

import { getToolUiResourceUri, isToolVisibilityAppOnly } from "@modelcontextprotocol/ext-apps/app-bridge";
import { Call } from "./call.js";
import { textOf } from "./chat.js";
import { followBuilds } from "./dev.js";
import { ask } from "./dialog.js";
import { element, input, messageOf } from "./dom.js";
import { buildForm } from "./form.js";
import { Gate } from "./gate.js";
import { passOn } from "./profiles.js";
import { connect } from "./server.js";
import { applySwitches, clearStage, show } from "./stage.js";
import { chooseMode, chosenProfile, setUpSwitches } from "./switches.js";

/** @type {{ sandboxOrigin: string, isDev: boolean, isStdio: boolean }} */
let settings;
/** @type {Gate} */
let gate;
/** @type {Call | undefined} */
let call;
let [readArguments, formSchema] = [() => ({}), ""];

/** @param {() => unknown} action */
const guarded = (action) => async () => {
  element("problem").replaceChildren();
  try {
    await action();
  } catch (error) {
    element("problem").textContent = messageOf(error);
  }
};

const chosenTool = () => gate.tools.find(({ name }) => name === input("tool").value);

function describeCall() {
  const result = call?.result && passOn(chosenProfile(), call.result, false);
  element("fallback").textContent = result
    ? `${result.isError ? "Error: " : ""}${textOf(result.content)}`
    : (call?.stopped ?? "");
  element("model-result").textContent = result ? JSON.stringify({ ...result, _meta: undefined }, null, 2) : "";
  input("cancel").disabled = !call || Boolean(call.result ?? call.stopped);
}

const remount = guarded(() => call && (describeCall(), show(gate, call, settings.sandboxOrigin)));

async function run() {
  const tool = chosenTool();
  if (!tool) throw new Error("This server has no tool for the model.");
  const started = new Call(tool, readArguments());
  call?.cancel();
  call = started;
  for (const id of ["events", "model-context"]) element(id).replaceChildren();
  chooseMode("inline");
  const mounted = remount();
  await started.run(gate, input("stream").checked ? mounted : undefined);
  describeCall();
}

/** Keeps what has been typed, unless the schema is another. */
function describeTool() {
  const tool = chosenTool();
  const schema = JSON.stringify([tool?.name, tool?.inputSchema]);
  element("tool-summary").textContent = tool?.description ?? "";
  if (schema !== formSchema)
    [readArguments, formSchema] = [buildForm(element("arguments"), tool?.inputSchema ?? {}), schema];
}

/** Any web page can open this one, so only a tool that changes nothing runs by itself. */
async function runIfHarmless() {
  const tool = chosenTool();
  if (tool?.annotations?.readOnlyHint && gate.policyOf(tool) === "auto") await run();
}

async function meetServer() {
  void gate?.client.close();
  const client = await connect(settings.isStdio).catch((cause) => {
    throw new Error(`Cannot connect to the MCP server. ${messageOf(cause)}`, { cause });
  });
  client.setRequestHandler("elicitation/create", async ({ params }, { mcpReq }) => {
    const content = await ask(
      "The server asks",
      params.message,
      "requestedSchema" in params ? params.requestedSchema : {},
      mcpReq.signal,
    );
    return content ? { action: "accept", content } : { action: "decline" };
  });
  gate = new Gate(client, (await client.listTools()).tools);

  const before = input("tool").value;
  const offered = gate.tools.filter((tool) => !isToolVisibilityAppOnly(tool));
  const first = offered.find(({ name }) => name === before) ?? offered.find((tool) => getToolUiResourceUri(tool));
  element("tool").replaceChildren(...offered.map((tool) => new Option(tool.name, tool.name, false, tool === first)));
  element("consent").replaceChildren(...gate.controls());
  describeTool();
  await (call ? remount() : runIfHarmless());
}

void guarded(async () => {
  settings = await (await fetch("preview.json")).json();
  setUpSwitches(remount, applySwitches);
  element("tool").onchange = guarded(() => (describeTool(), runIfHarmless()));
  element("run").onclick = guarded(run);
  element("cancel").onclick = () => call?.cancel();
  element("remount").onclick = element("build").onchange = element("allow-wasm").onchange = remount;
  element("teardown").onclick = guarded(clearStage);
  if (!settings.isDev) return meetServer();
  followBuilds({
    onServer: guarded(meetServer),
    onWidget: (isChanged) => call && isChanged(getToolUiResourceUri(call.tool) ?? "") && remount(),
  });
})();
