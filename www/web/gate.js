// The one path of the model's calls and the widget's: visibility, consent, the call, and the audit log.

import { isToolVisibilityAppOnly, isToolVisibilityModelOnly } from "@modelcontextprotocol/ext-apps/app-bridge";
import { ask } from "./dialog.js";
import { create, messageOf } from "./dom.js";
import { record } from "./journal.js";

/** @typedef {import("@modelcontextprotocol/client").Tool} Tool */

const POLICIES = { auto: "Auto-approve", ask: "Ask", blocked: "Blocked" };

export class Gate {
  /**
   * @param {import("@modelcontextprotocol/client").Client} client
   * @param {Tool[]} tools
   */
  constructor(client, tools) {
    this.client = client;
    this.tools = tools;
  }

  /** @param {Tool} tool */
  #key(tool) {
    return JSON.stringify(["consent", this.client.getServerVersion()?.name, tool.name]);
  }

  /** @param {Tool} tool */
  policyOf(tool) {
    return localStorage.getItem(this.#key(tool)) ?? (tool.annotations?.readOnlyHint ? "auto" : "ask");
  }

  /** A control for each tool's policy. */
  controls() {
    return this.tools.map((tool) => {
      const select = create(
        "select",
        { ariaLabel: `Consent for ${tool.name}` },
        ...Object.entries(POLICIES).map(([value, text]) => new Option(text, value)),
      );
      select.value = this.policyOf(tool);
      select.onchange = () => localStorage.setItem(this.#key(tool), select.value);
      const only = isToolVisibilityAppOnly(tool)
        ? " widget only"
        : isToolVisibilityModelOnly(tool)
          ? " model only"
          : "";
      return create("label", { className: "pair" }, create("span", {}, tool.name, create("small", {}, only)), select);
    });
  }

  /**
   * @param {"model" | "widget"} caller
   * @param {string} name
   * @param {Record<string, unknown> | undefined} input
   * @param {import("@modelcontextprotocol/client").RequestOptions} options
   */
  async call(caller, name, input, options) {
    /** @type {(outcome: string, more?: object) => void} */
    const audit = (outcome, more) => record("audit", `${caller} → ${name}: ${outcome}`, { arguments: input, ...more });
    const refusal = await this.#refusal(caller, name, input, options.signal);
    if (refusal) {
      audit(refusal);
      throw new Error(`The call of ${name} was refused: ${refusal}.`);
    }
    const start = performance.now();
    try {
      const result = await this.client.callTool({ name, arguments: input }, options);
      audit(`${result.isError ? "tool error" : "ok"} in ${Math.round(performance.now() - start)} ms`, { result });
      return result;
    } catch (error) {
      audit(options.signal?.aborted ? "cancelled" : "failed", { error: messageOf(error) });
      throw error;
    }
  }

  /**
   * @param {"model" | "widget"} caller
   * @param {string} name
   * @param {unknown} input
   * @param {AbortSignal | undefined} signal
   */
  async #refusal(caller, name, input, signal) {
    const tool = this.tools.find((listed) => listed.name === name);
    if (!tool) return "no such tool";
    if ((caller === "model" ? isToolVisibilityAppOnly : isToolVisibilityModelOnly)(tool))
      return `not visible to the ${caller}`;
    const policy = this.policyOf(tool);
    if (policy === "blocked") return "blocked";
    if (
      policy === "ask" &&
      !(await ask(`Let the ${caller} call ${name}?`, JSON.stringify(input ?? {}, null, 2), {}, signal))
    )
      return "declined";
  }
}
