// The preview page: choose a tool, run it, and use its widget.

import { getToolUiResourceUri, isToolVisibilityAppOnly } from "@modelcontextprotocol/ext-apps/app-bridge";
import { readArguments, resetArguments, switchEditor } from "./arguments.js";
import { Call } from "./call.js";
import { textOf } from "./chat.js";
import { Connection, readSettings } from "./connection.js";
import { Consent } from "./consent.js";
import { Conversation } from "./conversation.js";
import { followBuilds, isServerBuilt } from "./dev.js";
import { create, element, input, messageOf } from "./dom.js";
import { argumentsOf, entrypointsOf, showEntrypoints } from "./entrypoints.js";
import { Gate } from "./gate.js";
import { describeModelRule, modelText } from "./model.js";
import { passOn } from "./profiles.js";
import { chooseHostWith, chosenProfile, setUpSwitches } from "./switches.js";

/** The prefix of the option value of a widget's own tool. It has a space, so no real tool name can start with it. */
const OWN = "widget ";

let isDev = false;
let hasMountFailed = false;
let formSchema = "";
/** @type {Set<string>} */
const clientWarnings = new Set();

/** @param {() => unknown} action */
const guarded = (action) => async () => {
  element("problem").replaceChildren();
  try {
    await action();
  } catch (error) {
    element("problem").textContent = messageOf(error);
  }
};

const connection = new Connection({
  onOpen: (isNewServer) => guarded(() => meetServer(isNewServer))(),
  onLost(reason) {
    element("connection").textContent = `The MCP server is not connected. Trying again…\n${reason}`;
    clientWarnings.clear();
  },
  onWarning: (warning) => clientWarnings.add(warning),
  mayRetry: () => !isDev || isServerBuilt(),
});
const consent = new Consent(connection, element("consent"));
const gate = new Gate(connection, consent);
const conversation = new Conversation(gate, showOwnTools);
const ownToolOptions = create("optgroup", { label: "Offered by the widget" });

const ownTools = () => conversation.current?.ownTools ?? [];
const chosenOwnTool = () => ownTools().find(({ name }) => OWN + name === input("tool").value);
const chosenTool = () => chosenOwnTool() ?? connection.tools.find(({ name }) => name === input("tool").value);

function showOwnTools() {
  const values = ownTools().map(({ name }) => OWN + name);
  const before = [...ownToolOptions.children].map((option) => option.getAttribute("value"));
  if (String(values) === String(before)) return;
  const chosen = input("tool").value;
  ownToolOptions.replaceChildren(...values.map((it) => new Option(it.slice(OWN.length), it, false, it === chosen)));
  if (values.length > 0) element("tool").append(ownToolOptions);
  else ownToolOptions.remove();
  describeTool();
}

/** The panels below the conversation are about its latest call. */
function describeCall() {
  const call = conversation.turns.at(-1)?.call;
  const profile = chosenProfile();
  const result = call?.result && passOn(profile, call.result, false);
  element("fallback").textContent = result
    ? `${result.isError ? "Error: " : ""}${textOf(result.content)}`
    : (call?.stopped ?? "");
  element("model-rule").textContent = describeModelRule(profile);
  element("model-result").textContent = result ? modelText(profile, result) : "";
  element("progress").textContent = (call?.isRunning && call.progress) || "";
  input("cancel").disabled = !conversation.turns.some((turn) => turn.call.isRunning);
}

/** @param {() => Promise<unknown>} mount */
const mounting = (mount) =>
  guarded(async () => {
    describeCall();
    hasMountFailed = false;
    try {
      await mount();
    } catch (error) {
      hasMountFailed = true;
      throw error;
    }
  });

const remount = mounting(() => conversation.remount());

/** @param {import("./entrypoints.js").Opening} [opening] Absent if the model calls the tool. */
async function run(opening) {
  const tool = chosenTool();
  if (!tool) throw new Error("There is no tool for the model to call.");
  const owner = chosenOwnTool() && conversation.current?.view;
  if (opening) chooseHostWith(opening.type);
  const turn = conversation.add(new Call(tool, opening ? argumentsOf(opening) : readArguments(), opening));
  void mounting(() => conversation.mount(turn))().then(() => turn.uri && isBesideForm() && scrollToWidget());
  await turn.call.run(gate, { isStreamed: !opening && input("stream").checked, onProgress: describeCall, owner });
  turn.showOutcome();
  describeCall();
}

/** On a narrow page the conversation is below the form, which must not scroll away while a tool is being chosen. */
const isBesideForm = () => element("main").offsetLeft > 0;

/** Scrolls to the latest widget. After a tool without a widget, that one shows what the tool has changed. */
const scrollToWidget = () => (conversation.current ?? conversation.turns.at(-1))?.node.scrollIntoView();

/** Describes the chosen tool. The typed arguments are kept unless the schema has changed. */
function describeTool() {
  const tool = chosenTool();
  const schema = JSON.stringify([tool?.name, tool?.inputSchema]);
  element("tool-summary").textContent = tool?.description ?? "";
  showEntrypoints(tool, run);
  const known = Object.assign({}, ...conversation.turns.map(({ call }) => call.result?.structuredContent));
  if (schema !== formSchema) resetArguments(tool?.inputSchema ?? {}, known);
  formSchema = schema;
}

/** Runs the chosen tool automatically, but only if it is read-only, because any web page can open the preview. */
async function runIfHarmless() {
  const tool = chosenTool();
  // A tool for files has nothing to show without one.
  const isForModel = tool && !isToolVisibilityAppOnly(tool) && !entrypointsOf(tool).some(({ type }) => type === "file");
  if (isForModel && tool.annotations?.readOnlyHint && consent.policyOf(tool) === "auto") await run();
}

/** @param {boolean} isNewServer */
async function meetServer(isNewServer) {
  element("connection").replaceChildren();
  element("client-warnings").replaceChildren(...[...clientWarnings].map((warning) => create("li", {}, warning)));
  clientWarnings.clear();

  const before = input("tool").value;
  const offered = connection.tools.filter((tool) => !isToolVisibilityAppOnly(tool) || entrypointsOf(tool).length > 0);
  const first = offered.find(({ name }) => name === before) ?? offered.find((tool) => getToolUiResourceUri(tool));
  element("tool").replaceChildren(...offered.map((tool) => new Option(tool.name, tool.name, false, tool === first)));
  if (ownTools().length > 0) element("tool").append(ownToolOptions);
  consent.showControls();
  describeTool();
  // A click before the tools are known would be lost.
  input("run").disabled = false;
  if (conversation.turns.length === 0) await runIfHarmless();
  // A plain reconnection does not remount, because a widget whose first call crashes the server would crash it again.
  else if (isNewServer || hasMountFailed) await remount();
}

void guarded(async () => {
  ({ isDev } = await readSettings());
  setUpSwitches(remount, () => conversation.applySwitches());
  describeCall();
  element("tool").onchange = guarded(() => (describeTool(), runIfHarmless()));
  element("as-json").onchange = guarded(switchEditor);
  element("run").onclick = guarded(() => {
    const running = run();
    scrollToWidget();
    return running;
  });
  element("cancel").onclick = () => conversation.turns.forEach(({ call }) => call.cancel());
  element("remount").onclick = element("build").onchange = element("allow-wasm").onchange = remount;
  element("teardown").onclick = guarded(() => conversation.tearDown());
  element("clear").onclick = guarded(() => conversation.clear().then(describeCall));
  if (isDev) {
    followBuilds({
      onServer: () => connection.openNew(),
      onWidget: (isChanged) =>
        conversation.turns.some(({ uri }) => uri && isChanged(uri)) &&
        mounting(() => conversation.remount(isChanged))(),
      onStyles: () => conversation.turns.forEach((turn) => turn.refreshStyles()),
      onStop: () => connection.lose("cargo mcp-widget dev has stopped."),
    });
  } else {
    connection.startHeartbeat();
    await connection.openNew();
  }
})();
