// Asks the user whether a tool may be called. The choices are kept in localStorage, so all tabs share them.

import { isToolVisibilityAppOnly, isToolVisibilityModelOnly } from "@modelcontextprotocol/ext-apps/app-bridge";
import { ask, inTurn } from "./dialog.js";
import { create } from "./dom.js";

/** @typedef {import("./gate.js").Tool} Tool */

const POLICIES = { auto: "Auto-approve", ask: "Ask", blocked: "Blocked" };
const ANSWERS = { blocked: "Always block", auto: "Always allow", decline: "Decline", allow: "Allow" };

/** @param {Tool} tool */
function visibilityOf(tool) {
  if (isToolVisibilityAppOnly(tool)) return " widget only";
  return isToolVisibilityModelOnly(tool) ? " model only" : "";
}

export class Consent {
  #connection;
  #container;

  /**
   * @param {import("./connection.js").Connection} connection
   * @param {HTMLElement} container For the controls.
   */
  constructor(connection, container) {
    this.#connection = connection;
    this.#container = container;
    addEventListener("storage", () => this.showControls());
  }

  /** @param {Tool} tool */
  policyOf(tool) {
    const stored = localStorage.getItem(this.#key(tool)) ?? "";
    if (Object.hasOwn(POLICIES, stored)) return stored;
    return tool.annotations?.readOnlyHint ? "auto" : "ask";
  }

  /** Shows a control for each tool, with the policy that is in force. */
  showControls() {
    this.#container.replaceChildren(...this.#connection.tools.map((tool) => this.#control(tool)));
  }

  /**
   * Returns the reason why the call may not be made, if there is one.
   * @param {import("./gate.js").Caller} caller
   * @param {Tool} tool
   * @param {unknown} input
   * @param {AbortSignal | undefined} signal
   */
  async refusal(caller, tool, input, signal) {
    const decide = async () => {
      const policy = this.policyOf(tool);
      if (policy !== "ask") return policy;
      // The user's own click needs no second one.
      if (caller === "user") return "allow";
      const title = `Let the ${caller} call ${tool.name}?`;
      const { answer } = await ask({ title, detail: JSON.stringify(input ?? {}, null, 2), answers: ANSWERS }, signal);
      if (answer === "auto" || answer === "blocked") {
        localStorage.setItem(this.#key(tool), answer);
        this.showControls();
      }
      return answer;
    };
    // `decide` reads the policy again, because an "Always" answer to an earlier dialog may have settled it.
    const decision = await (this.policyOf(tool) === "ask" ? inTurn(decide) : decide());
    if (decision === "auto" || decision === "allow") return undefined;
    return decision === "blocked" ? "blocked" : "declined";
  }

  /** @param {Tool} tool */
  #key(tool) {
    return JSON.stringify(["consent", this.#connection.serverName, tool.name]);
  }

  /** @param {Tool} tool */
  #control(tool) {
    const options = Object.entries(POLICIES).map(([value, text]) => new Option(text, value));
    const select = create("select", { ariaLabel: `Consent for ${tool.name}` }, ...options);
    select.value = this.policyOf(tool);
    select.onchange = () => localStorage.setItem(this.#key(tool), select.value);
    const name = create("span", {}, tool.name, create("small", {}, visibilityOf(tool)));
    return create("label", { className: "pair" }, name, select);
  }
}
