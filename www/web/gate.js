// Every tool call by the model, a widget or the user passes through here: visibility, consent, the call, and the audit log.

import { isToolVisibilityAppOnly, isToolVisibilityModelOnly } from "@modelcontextprotocol/ext-apps/app-bridge";
import { messageOf } from "./dom.js";
import { record } from "./journal.js";
import { paramHeaders } from "./param-headers.js";
import { limitWaits } from "./waits.js";

/** @typedef {import("@modelcontextprotocol/client").Tool} Tool */
/** @typedef {"model" | "widget" | "user"} Caller */

/**
 * Describes a call that was sent but returned no result. The server may still have done its work.
 * @param {Tool} tool
 * @param {boolean} isCancelled
 */
function unfinishedOutcome(tool, isCancelled) {
  if (tool.annotations?.readOnlyHint) return isCancelled ? "cancelled" : "failed";
  return `${isCancelled ? "sent" : "failed"}; it may have taken effect`;
}

export class Gate {
  #consent;

  /**
   * @param {import("./connection.js").Connection} connection
   * @param {import("./consent.js").Consent} consent
   */
  constructor(connection, consent) {
    this.connection = connection;
    this.#consent = consent;
  }

  /**
   * @param {Caller} caller
   * @param {string} name
   * @param {Record<string, unknown> | undefined} input
   * @param {{ signal: AbortSignal, onprogress: import("@modelcontextprotocol/client").ProgressCallback }} options
   */
  async call(caller, name, input, { signal, onprogress }) {
    /** @type {(outcome: string, more?: object) => void} */
    const audit = (outcome, more) => record("audit", `${caller} → ${name}: ${outcome}`, { arguments: input, ...more });
    const tool = this.connection.tools.find((listed) => listed.name === name);
    const refusal = tool ? await this.#refusal(caller, tool, input, signal) : "no such tool";
    if (!tool || refusal) {
      audit(String(refusal));
      throw new Error(`The call of ${name} was refused: ${refusal}.`);
    }
    const { client } = this.connection;
    const headers = client.getProtocolEra() === "modern" ? paramHeaders(tool.inputSchema, input) : undefined;
    const options = { signal, onprogress, resetTimeoutOnProgress: true, headers };
    const start = performance.now();
    try {
      const result = await limitWaits(name, input, (sent) => client.callTool({ name, arguments: sent }, options));
      audit(`${result.isError ? "tool error" : "ok"} in ${Math.round(performance.now() - start)} ms`, { result });
      return result;
    } catch (error) {
      audit(unfinishedOutcome(tool, signal.aborted), { error: messageOf(error) });
      throw error;
    }
  }

  /**
   * The model's call of a tool that a widget offers.
   * @param {import("./view.js").View} view
   * @param {string} name
   * @param {Record<string, unknown>} input
   * @param {AbortSignal} signal
   */
  async callWidget(view, name, input, signal) {
    /** @type {(outcome: string, more: object) => void} */
    const audit = (outcome, more) =>
      record("audit", `model → the widget's ${name}: ${outcome}`, { arguments: input, ...more });
    try {
      const result = await view.bridge.callTool({ name, arguments: input }, { signal });
      audit(result.isError ? "tool error" : "ok", { result });
      return result;
    } catch (error) {
      audit("failed", { error: messageOf(error) });
      throw error;
    }
  }

  /**
   * @param {Caller} caller
   * @param {Tool} tool
   * @param {unknown} input
   * @param {AbortSignal} signal
   */
  async #refusal(caller, tool, input, signal) {
    // The user may open any tool that has an entrypoint.
    const isHidden = { model: isToolVisibilityAppOnly(tool), widget: isToolVisibilityModelOnly(tool), user: false };
    if (isHidden[caller]) return `not visible to the ${caller}`;
    const refusal = await this.#consent.refusal(caller, tool, input, signal);
    if (signal.aborted) return "cancelled before it was sent";
    if (!refusal && !this.connection.isOpen) return "not sent, since the server is not connected";
    return refusal;
  }
}
