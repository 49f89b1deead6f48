// One tool call by the model, or by the user through an entrypoint. It outlives the views that show it.

import { getToolUiResourceUri } from "@modelcontextprotocol/ext-apps/app-bridge";
import { messageOf } from "./dom.js";
import { partialsOf } from "./streaming.js";

/** How long streaming waits for a view. A real model would not wait, but the user wants to watch the stream. */
const VIEW_TIMEOUT_MS = 5000;
const PARTIAL_PAUSE_MS = 80;

export class Call {
  id = crypto.randomUUID();
  /** @type {import("./view.js").Saved} */
  saved = {};
  /** @type {import("./profiles.js").Result | undefined} */
  result;
  /** @type {string | undefined} Why there will be no result. */
  stopped;
  /** The latest progress, in words. */
  progress = "";
  #isWritten = false;
  #cancellation = new AbortController();
  /** @type {import("./view.js").View | undefined} */
  #view;
  #onView = () => {};

  /**
   * @param {import("./gate.js").Tool} tool
   * @param {Record<string, unknown>} input
   * @param {import("./entrypoints.js").Opening} [opening]
   */
  constructor(tool, input, opening) {
    this.opening = opening;
    this.tool = tool;
    this.input = input;
  }

  get isRunning() {
    return !this.result && !this.stopped;
  }

  /**
   * Attaches a view that is ready: replays the call's events so far, and sends it the later ones. `undefined` detaches.
   * @param {import("./view.js").View | undefined} view
   */
  attach(view) {
    this.#view = view;
    if (view) this.#onView();
    if (this.#isWritten) void view?.bridge.sendToolInput({ arguments: this.input });
    this.#tellEnding();
  }

  /**
   * @param {import("./gate.js").Gate} gate
   * @param {{ isStreamed: boolean, onProgress: () => void, owner?: import("./view.js").View }} options `owner` is the
   *   widget that offers the tool, unless that is the server's.
   */
  async run(gate, { isStreamed, onProgress, owner }) {
    const { signal } = this.#cancellation;
    /** @type {import("@modelcontextprotocol/client").ProgressCallback} */
    const onprogress = ({ progress, total, message }) => {
      this.progress = `Progress: ${progress}${total ? ` of ${total}` : ""}${message ? `, ${message}` : ""}`;
      onProgress();
    };
    try {
      if (isStreamed && getToolUiResourceUri(this.tool)) await this.#stream(signal);
      this.#isWritten = true;
      void this.#view?.bridge.sendToolInput({ arguments: this.input });
      this.result = owner
        ? await gate.callWidget(owner, this.tool.name, this.input, signal)
        : await gate.call(this.opening ? "user" : "model", this.tool.name, this.input, { signal, onprogress });
    } catch (error) {
      this.stopped = signal.aborted ? "The user cancelled the call." : messageOf(error);
    }
    this.#tellEnding();
  }

  cancel() {
    this.#cancellation.abort();
  }

  /** @param {AbortSignal} signal */
  async #stream(signal) {
    await new Promise((resolve) => {
      this.#onView = () => resolve(undefined);
      signal.addEventListener("abort", resolve);
      setTimeout(resolve, VIEW_TIMEOUT_MS);
    });
    for (const partial of partialsOf(this.input)) {
      signal.throwIfAborted();
      void this.#view?.bridge.sendToolInputPartial({ arguments: partial });
      await new Promise((resolve) => setTimeout(resolve, PARTIAL_PAUSE_MS));
    }
    signal.throwIfAborted();
  }

  #tellEnding() {
    if (this.result) void this.#view?.sendResult(this.result);
    if (this.stopped) void this.#view?.bridge.sendToolCancelled({ reason: this.stopped });
  }
}
