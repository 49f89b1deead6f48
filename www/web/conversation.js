// Shows a call's widget, and what is seen of it.

import { getToolUiResourceUri } from "@modelcontextprotocol/ext-apps/app-bridge";
import { chatHandlers, note } from "./chat.js";
import { readSettings } from "./connection.js";
import { latestBuild, underDev } from "./dev.js";
import { create, element } from "./dom.js";
import { record } from "./journal.js";
import { remedy } from "./policy.js";
import { readWidget } from "./server.js";
import { chooseMode, chosenProfile, chosenSwitches, leaveFullscreen } from "./switches.js";
import { View } from "./view.js";

/** @type {{ view: View, call: import("./call.js").Call } | undefined} */
let shown;
let latestTurn = 0;
/** @type {Promise<unknown>} Resolves when the views that were shown before are gone. */
let removals = Promise.resolve();
/** A widget chooses its engine by the policy's refusal of WebAssembly, which the browser may report after the choice. */
let isRefusalDue = false;

export const applySwitches = () => shown?.view.change(chosenSwitches());

async function clearStage() {
  const [leaving, turn] = [shown, ++latestTurn];
  shown = undefined;
  leaving?.call.attach(undefined);
  removals = Promise.all([removals, leaving?.view.remove()]);
  await removals;
  if (turn === latestTurn)
    for (const id of ["handshake", "engine", "height", "problems"]) element(id).replaceChildren();
  return turn;
}

/** Removes the widget, and shows no other. */
export async function tearDown() {
  if ((await clearStage()) === latestTurn) chooseMode("inline");
}

/** @param {import("./view.js").Happening} happening */
function observe(happening) {
  switch (happening.kind) {
    case "sent":
    case "received":
      return record(
        "wire",
        `${happening.kind === "sent" ? "host" : "widget"}: ${happening.message?.method ?? `reply to ${happening.message?.id}`}`,
        happening.message,
      );
    case "initialized":
      return element("handshake").replaceChildren("Connected");
    case "height":
      return element("height").replaceChildren(`Height: ${happening.height} px`);
    case "engine": {
      const refusal = element("problems").querySelector("[data-blocked=wasm-eval]");
      refusal?.remove();
      isRefusalDue = !refusal && happening.text === "js";
      return element("engine").replaceChildren(`Engine: ${happening.text === "js" ? "JavaScript" : "WebAssembly"}`);
    }
    case "error":
      return note(element("problems"), "Uncaught error", String(happening.text));
    case "warning":
      return note(element("problems"), "In this host", happening.text);
    case "violation":
      if (isRefusalDue && happening.blocked === "wasm-eval") return void (isRefusalDue = false);
      note(
        element("problems"),
        `Blocked by ${happening.directive}: ${happening.blocked}`,
        remedy(happening.directive, happening.blocked),
      );
      return element("problems").firstElementChild?.setAttribute("data-blocked", happening.blocked);
    case "mode":
      return chooseMode(happening.mode);
    case "escape":
      return leaveFullscreen();
    case "teardown-request":
      return void tearDown();
  }
}

/**
 * @param {import("./gate.js").Gate} gate
 * @returns {import("./view.js").Handlers}
 */
const serverHandlers = (gate) => ({
  oncalltool({ name, arguments: input, _meta }, { mcpReq }) {
    const progressToken = _meta?.progressToken;
    return gate.call("widget", name, input, {
      signal: mcpReq.signal,
      onprogress: (progress) => {
        if (progressToken !== undefined)
          void mcpReq.notify({ method: "notifications/progress", params: { ...progress, progressToken } });
      },
    });
  },
  onreadresource: (params) => gate.connection.client.readResource(params),
  onlistresources: (params) => gate.connection.client.listResources(params),
});

/**
 * Mounts the call's widget in place of the last.
 * @param {import("./gate.js").Gate} gate
 * @param {import("./call.js").Call} call
 */
export async function show(gate, call) {
  const [turn, uri] = [await clearStage(), getToolUiResourceUri(call.tool)];
  if (!uri) return;
  const built = await latestBuild(uri);
  const widget = built ?? (await readWidget(gate.connection.client, uri));
  const { sandboxOrigin } = await readSettings();
  if (turn !== latestTurn) return;
  isRefusalDue = false;
  element("handshake").replaceChildren("Waiting for the handshake");
  // A widget may have last words as it is torn down. They are no part of the next call's chat.
  /** @param {string} id */
  const outputOf = (id) => (call.isReplaced ? create("div", {}) : element(id));
  const view = new View({
    container: element("stage"),
    sandboxOrigin,
    profile: underDev(chosenProfile(), Boolean(built?.isDraft)),
    widget,
    toolInfo: { id: call.id, tool: call.tool },
    switches: chosenSwitches(),
    saved: call.saved,
    handlers: { ...serverHandlers(gate), ...chatHandlers(outputOf) },
    observe,
  });
  shown = { view, call };
  void view.ready.then(() => turn === latestTurn && call.attach(view));
}
