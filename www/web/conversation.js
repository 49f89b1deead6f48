// The calls of the model, one below the other. Earlier widgets stay mounted, as in a chat.

import { chatHandlers, note } from "./chat.js";
import { latestPart } from "./dev.js";
import { element } from "./dom.js";
import { record } from "./journal.js";
import { remedy } from "./policy.js";
import { chooseMode, chosenSwitches, leaveFullscreen } from "./switches.js";
import { Turn } from "./turn.js";

/** How many widgets stay mounted. Real hosts also remove the frames that are far up in the chat. */
const MAX_MOUNTED = 8;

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
  onreadresource: async (params) => (await latestPart(params.uri)) ?? gate.connection.client.readResource(params),
  onlistresources: (params) => gate.connection.client.listResources(params),
});

export class Conversation {
  /** @type {Turn[]} */
  turns = [];
  /** @type {Turn | undefined} The turn whose widget owns the display mode and the status line. */
  current;
  #gate;
  #onOwnTools;

  /**
   * @param {import("./gate.js").Gate} gate
   * @param {() => void} onOwnTools For when the tools that the current widget offers may have changed.
   */
  constructor(gate, onOwnTools) {
    this.#gate = gate;
    this.#onOwnTools = onOwnTools;
  }

  /** @param {import("./call.js").Call} call */
  add(call) {
    const turn = new Turn(call, () => this.applySwitches());
    this.turns.push(turn);
    element("turns").append(turn.node);
    if (turn.uri) {
      this.#makeCurrent(turn);
      element("problems").replaceChildren();
      chooseMode("inline");
      for (const old of this.#withWidgets().slice(0, -MAX_MOUNTED)) void old.unmount();
    }
    return turn;
  }

  /** @param {Turn} turn */
  async mount(turn) {
    /** @param {string} text */
    const onModelContext = (text) => {
      turn.modelContext = text;
      this.#showModelContext();
    };
    // A widget may still send messages during its teardown. They must not appear in the next conversation.
    const events = () => (this.turns.includes(turn) ? element("events") : undefined);
    await turn.mount(this.#gate, {
      handlers: { ...serverHandlers(this.#gate), ...chatHandlers(events, onModelContext) },
      observe: (event) => this.#observe(turn, event),
      switches: () => this.#switchesOf(turn),
    });
    this.#showCurrent();
  }

  /** @param {(uri: string) => boolean} [isChosen] */
  async remount(isChosen = () => true) {
    const chosen = this.#withWidgets()
      .slice(-MAX_MOUNTED)
      .filter(({ uri }) => isChosen(uri ?? ""));
    const removed = await this.#unmount(chosen);
    await Promise.all(removed.map((turn) => this.mount(turn)));
  }

  /** Removes the widgets, and keeps their turns. */
  async tearDown(turns = this.turns) {
    const removed = await this.#unmount(turns);
    if (this.current && removed.includes(this.current)) chooseMode("inline");
  }

  /** Starts a new conversation. */
  async clear() {
    const turns = this.turns.splice(0);
    this.#makeCurrent(undefined);
    element("events").replaceChildren();
    this.#showModelContext();
    chooseMode("inline");
    for (const { call } of turns) call.cancel();
    await this.#unmount(turns);
    for (const { node } of turns) node.remove();
  }

  applySwitches() {
    for (const turn of this.turns) turn.view?.change(this.#switchesOf(turn));
  }

  #withWidgets() {
    return this.turns.filter(({ uri }) => uri);
  }

  /**
   * Unmounts the turns, and returns those that nothing else has mounted or removed meanwhile.
   * @param {Turn[]} turns
   */
  async #unmount(turns) {
    const left = (await Promise.all(turns.map(async (turn) => ((await turn.unmount()) ? [turn] : [])))).flat();
    if (left.length > 0) element("problems").replaceChildren();
    this.#showCurrent();
    return left;
  }

  /**
   * @param {Turn} turn
   * @returns {import("./profiles.js").Switches}
   */
  #switchesOf(turn) {
    return turn === this.current ? chosenSwitches() : { ...chosenSwitches(), displayMode: "inline" };
  }

  /** @param {Turn | undefined} turn */
  #makeCurrent(turn) {
    this.current?.stage.removeAttribute("id");
    this.current = turn;
    turn?.stage.setAttribute("id", "stage");
    this.#showCurrent();
  }

  #showCurrent() {
    for (const id of /** @type {const} */ (["handshake", "engine", "height"]))
      element(id).textContent = this.current?.facts[id] ?? "";
    this.#onOwnTools();
  }

  #showModelContext() {
    const texts = this.turns.map(({ modelContext }) => modelContext).filter(Boolean);
    element("model-context").textContent = texts.join("\n\n");
  }

  /**
   * @param {Turn} turn
   * @param {import("./view.js").ViewEvent} event
   */
  #observe(turn, event) {
    const listOwnTools = () => void turn.listOwnTools().then(() => this.#showCurrent());
    switch (event.kind) {
      case "sent":
      case "received": {
        const { method, id } = event.message ?? {};
        if (event.kind === "received" && method === "notifications/tools/list_changed") listOwnTools();
        const sender = event.kind === "sent" ? "host" : "widget";
        return record("wire", `${sender}: ${method ?? `reply to ${id}`}`, event.message);
      }
      case "initialized":
        turn.facts.handshake = "Connected";
        listOwnTools();
        break;
      case "height":
        turn.facts.height = `Height: ${event.height} px`;
        break;
      case "engine": {
        const refusal = element("problems").querySelector("[data-blocked=wasm-eval]");
        refusal?.remove();
        turn.isRefusalDue = !refusal && event.text === "js";
        turn.facts.engine = `Engine: ${event.text === "js" ? "JavaScript" : "WebAssembly"}`;
        break;
      }
      case "error":
        return note(element("problems"), "Uncaught error", String(event.text));
      case "warning":
        return note(element("problems"), "In this host", event.text);
      case "no-server": {
        const text = "A widget cannot make this request of its server.";
        return element("problems").textContent?.includes(text)
          ? undefined
          : note(element("problems"), "In this host", text);
      }
      case "violation": {
        const { directive, blocked } = event;
        if (turn.isRefusalDue && blocked === "wasm-eval") return void (turn.isRefusalDue = false);
        note(element("problems"), `Blocked by ${directive}: ${blocked}`, remedy(directive, blocked));
        return element("problems").firstElementChild?.setAttribute("data-blocked", blocked);
      }
      case "mode":
        this.#makeCurrent(turn);
        return chooseMode(event.mode);
      case "escape":
        return leaveFullscreen();
      case "teardown-request":
        return void this.tearDown([turn]);
    }
    this.#showCurrent();
  }
}
