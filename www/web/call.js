// One call by the model. It outlasts the views that show it.

import { messageOf } from "./dom.js";

const PARTIAL_PAUSE_MS = 120;
const PARTS_PER_TEXT = 4;

/**
 * The arguments as a model would write them: field by field, and text in pieces.
 * @param {Record<string, unknown>} input
 */
function* partialsOf(input) {
  /** @type {Record<string, unknown>} */
  let written = {};
  yield written;
  for (const [name, value] of Object.entries(input)) {
    if (typeof value === "string") {
      const characters = [...value];
      for (let part = 1; part < PARTS_PER_TEXT; part++)
        yield { ...written, [name]: characters.slice(0, (characters.length * part) / PARTS_PER_TEXT).join("") };
    }
    yield (written = { ...written, [name]: value });
  }
}

export class Call {
  id = crypto.randomUUID();
  /** @type {import("./view.js").Saved} */
  saved = {};
  /** @type {import("./profiles.js").Result | undefined} */
  result;
  /** @type {string | undefined} Why there will be no result. */
  stopped;
  #isWritten = false;
  #cancellation = new AbortController();
  /** @type {import("./view.js").View | undefined} */
  #view;

  /**
   * @param {import("./gate.js").Tool} tool
   * @param {Record<string, unknown>} input
   */
  constructor(tool, input) {
    this.tool = tool;
    this.input = input;
  }

  /**
   * Replays what has happened to a view that is ready, and tells it the rest. Without a view, nothing is told.
   * @param {import("./view.js").View | undefined} view
   */
  attach(view) {
    this.#view = view;
    if (this.#isWritten) void view?.bridge.sendToolInput({ arguments: this.input });
    this.#tellEnding();
  }

  /**
   * @param {import("./gate.js").Gate} gate
   * @param {Promise<unknown>} [streamsAfter] With this, the arguments are streamed once it resolves.
   */
  async run(gate, streamsAfter) {
    const { signal } = this.#cancellation;
    try {
      await Promise.race([streamsAfter, new Promise((resolve) => signal.addEventListener("abort", resolve))]);
      for (const partial of streamsAfter ? partialsOf(this.input) : []) {
        void this.#view?.bridge.sendToolInputPartial({ arguments: partial });
        await new Promise((resolve) => setTimeout(resolve, PARTIAL_PAUSE_MS));
        signal.throwIfAborted();
      }
      this.#isWritten = true;
      void this.#view?.bridge.sendToolInput({ arguments: this.input });
      this.result = await gate.call("model", this.tool.name, this.input, { signal });
    } catch (error) {
      this.stopped = signal.aborted ? "The user cancelled the call." : messageOf(error);
    }
    this.#tellEnding();
  }

  cancel() {
    this.#cancellation.abort();
  }

  #tellEnding() {
    if (this.result) void this.#view?.sendResult(this.result);
    if (this.stopped) void this.#view?.bridge.sendToolCancelled({ reason: this.stopped });
  }
}
