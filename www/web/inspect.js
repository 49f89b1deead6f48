// The page in which `cargo mcp-widget check` mounts a widget. Its driver provides `refusalOf`, `callTool`, and
// `readResource` if there is a server.

import { messageOf } from "./dom.js";
import { isProbe, remedy, withScriptSources } from "./policy.js";
import { PROFILES } from "./profiles.js";
import { View } from "./view.js";
import { isWait } from "./waits.js";

const driver = /** @type {any} */ (globalThis);

/** In the form of `Observation` in the command's facts.rs. */
const seen = {
  initialized: false,
  refusal: /** @type {string | null} */ (null),
  engine: /** @type {string | null} */ (null),
  height: /** @type {number | null} */ (null),
  maxHeight: /** @type {number | null} */ (null),
  errors: /** @type {string[]} */ ([]),
  violations: /** @type {{ directive: string, blocked: string, remedy: string, isProbe: boolean }[]} */ ([]),
  refusedCalls: /** @type {{ name: string, reason: string }[]} */ ([]),
};
let lastActivity = performance.now();
let calls = 0;

/** @param {import("./view.js").ViewEvent} event */
function observe(event) {
  lastActivity = performance.now();
  if (event.kind === "initialized") seen.initialized = true;
  if (event.kind === "height") seen.height = event.height;
  if (event.kind === "engine") seen.engine = String(event.text);
  if (event.kind === "error") seen.errors.push(String(event.text));
  if (event.kind === "violation") {
    const { directive, blocked } = event;
    seen.violations.push({
      directive,
      blocked,
      remedy: remedy(directive, blocked),
      isProbe: isProbe(directive, blocked),
    });
  }
}

/**
 * Refuses a call. If only `check` would refuse it, the call stays pending as if it awaited the user's approval, because
 * an error would be blamed on the widget.
 * @param {string} name
 * @param {string} reason A `Reason` of facts.rs.
 * @returns {Promise<never>}
 */
function refuse(name, reason) {
  seen.refusedCalls.push({ name, reason });
  const hostsRefuse = reason === "unknown" || reason === "model-only";
  return hostsRefuse ? Promise.reject(new Error(`A widget cannot call ${name}.`)) : new Promise(() => {});
}

/** @type {import("./view.js").Handlers} */
const handlers = {
  async oncalltool({ name, arguments: input }) {
    const reason = await driver.refusalOf(name);
    if (reason) return refuse(name, reason);
    // A view of a live document always has a call open, and nothing edits that document during a check.
    if (isWait(name) && input?.after !== undefined) return new Promise(() => {});
    calls++;
    return driver.callTool(name, input).finally(() => calls--);
  },
  onreadresource: ({ uri }) => driver.readResource?.(uri) ?? refuse("resources/read", "no-server"),
  onmessage: async () => ({}),
  onupdatemodelcontext: async () => ({}),
};

/**
 * @param {object} mounting
 * @param {string} mounting.profile
 * @param {string} mounting.locale
 * @param {import("./view.js").Widget} mounting.widget
 * @param {{ tool?: any, input?: Record<string, unknown>, result?: import("./profiles.js").Result }} mounting.call
 * @param {boolean} [mounting.allowsProbes]
 */
async function mount({ profile, locale, widget, call: { tool, input, result }, allowsProbes }) {
  const { sandboxOrigin } = await (await fetch("preview.json")).json();
  seen.maxHeight = PROFILES[profile].maxHeight ?? null;
  try {
    const switches = /** @type {const} */ ({ theme: "light", locale });
    const view = new View({
      container: document.body,
      sandboxOrigin,
      profile: withScriptSources(PROFILES[profile], allowsProbes ? ["'unsafe-eval'", "blob:"] : []),
      widget,
      toolInfo: tool && { id: 1, tool },
      switches,
      saved: {},
      handlers,
      observe,
    });
    void view.ready.then(
      () => result && view.bridge.sendToolInput({ arguments: input }).then(() => view.sendResult(result)),
    );
  } catch (error) {
    seen.refusal = messageOf(error);
  }
}

driver.inspection = { mount, seen, quietFor: () => (calls > 0 ? 0 : performance.now() - lastActivity) };
