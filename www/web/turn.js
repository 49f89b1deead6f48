// One call in the conversation: its heading, its widget if it has one, and its result.

import { getToolUiResourceUri } from "@modelcontextprotocol/ext-apps/app-bridge";
import { picturesOf, textOf } from "./chat.js";
import { readSettings } from "./connection.js";
import { latestBuild, latestStyles, styleVersion, underDev } from "./dev.js";
import { create } from "./dom.js";
import { controlsOf, describeOpening } from "./entrypoints.js";
import { firstModeOf } from "./profiles.js";
import { readWidget } from "./server.js";
import { chosenProfile } from "./switches.js";
import { View } from "./view.js";

/** @typedef {Pick<import("./view.js").Mounting, "handlers" | "observe"> & { switches: () => import("./profiles.js").Switches }} Host */

export class Turn {
  /** Holds the widget's frame. */
  stage = create("div", { className: "stage" });
  /** @type {View | undefined} */
  view;
  /** @type {import("./gate.js").Tool[]} The tools that the turn's widget offers. */
  ownTools = [];
  /** What its widget has last told the model. */
  modelContext = "";
  /** The widget's status texts, by the id of their element in the status line. */
  facts = { handshake: "", engine: "", height: "" };
  /**
   * Whether a CSP report about WebAssembly is still expected. It is part of choosing the engine, and may arrive after
   * the choice.
   */
  isRefusalDue = false;
  #outcome = create("div", { className: "outcome" });
  /** Counts mounts and removals, so that one that has been superseded stops. */
  #changes = 0;
  /** @type {number | undefined} The version of the styles that its widget has, if that is a draft. */
  #styleVersion;
  /** @type {Promise<unknown>} Resolves when the views that were shown before are gone. */
  #removals = Promise.resolve();

  /** Whether the widget has yet to be put in the display mode that it asks for. */
  #isNew = true;

  /**
   * @param {import("./call.js").Call} call
   * @param {() => void} onDeepLink
   */
  constructor(call, onDeepLink) {
    this.call = call;
    this.uri = getToolUiResourceUri(call.tool);
    const { tool, opening } = call;
    const title = opening ? `The user opens ${tool.name} ${describeOpening(opening)}` : `The model calls ${tool.name}`;
    const heading = create("summary", {}, title);
    const input = create("details", {}, heading, create("pre", {}, JSON.stringify(call.input, null, 2)));
    this.node = create(
      "article",
      { className: "turn" },
      input,
      ...controlsOf(opening, onDeepLink),
      this.stage,
      this.#outcome,
    );
  }

  /** Shows the call's result. If the call has a widget, that shows the outcome, so only the pictures are added. */
  showOutcome() {
    const { result, stopped } = this.call;
    const text = result ? `${result.isError ? "Error: " : ""}${textOf(result.content)}` : (stopped ?? "");
    this.#outcome.replaceChildren(create("pre", { tabIndex: 0 }, this.uri ? "" : text), ...picturesOf(result?.content));
  }

  /** Removes the widget. Returns false if another mount or removal has begun meanwhile. */
  async unmount() {
    const leaving = this.view;
    const change = ++this.#changes;
    this.view = undefined;
    this.ownTools = [];
    this.call.attach(undefined);
    this.#removals = Promise.all([this.#removals, leaving?.remove()]);
    await this.#removals;
    if (change === this.#changes) this.facts = { handshake: "", engine: "", height: "" };
    return change === this.#changes;
  }

  /**
   * Mounts its widget afresh.
   * @param {import("./gate.js").Gate} gate
   * @param {Host} host
   */
  async mount(gate, { handlers, observe, switches }) {
    const { call, uri } = this;
    if (!(await this.unmount()) || !uri) return;
    const change = this.#changes;
    const versionBefore = styleVersion(uri);
    const built = await latestBuild(uri);
    const widget = built ?? (await readWidget(gate.connection.client, uri));
    const { sandboxOrigin } = await readSettings();
    if (change !== this.#changes) return;
    this.isRefusalDue = false;
    // ChatGPT opens every entrypoint in fullscreen.
    const mode = call.opening ? "fullscreen" : firstModeOf(chosenProfile(), widget);
    if (this.#isNew && mode && mode !== "inline") observe({ kind: "mode", mode: /** @type {any} */ (mode) });
    this.#isNew = false;
    const view = new View({
      container: this.stage,
      sandboxOrigin,
      profile: underDev(chosenProfile(), Boolean(built?.isDraft)),
      widget,
      toolInfo: { id: call.id, tool: call.tool },
      switches: switches(),
      saved: call.saved,
      opening: call.opening,
      handlers,
      observe,
    });
    this.view = view;
    this.facts.handshake = "Waiting for the handshake";
    void view.ready.then(() => view === this.view && call.attach(view));
    this.#styleVersion = built?.isDraft ? versionBefore : undefined;
    void this.refreshStyles();
  }

  /** Gives a draft its latest style sheets, without remounting it. */
  async refreshStyles() {
    const { view, uri = "" } = this;
    const version = styleVersion(uri);
    if (!view || (this.#styleVersion ?? version) === version) return;
    this.#styleVersion = version;
    // The page already says so if `dev` has stopped.
    const [css] = await Promise.all([latestStyles(uri).catch(() => undefined), view.ready]);
    if (css !== undefined && view === this.view && version === this.#styleVersion) view.restyle(css);
  }

  async listOwnTools() {
    const { view } = this;
    if (!view?.bridge.getAppCapabilities()?.tools) return;
    const { tools } = await view.bridge.listTools({}).catch(() => ({ tools: [] }));
    if (view === this.view) this.ownTools = tools;
  }
}
