// The page in which `cargo mcp-widget check` mounts a widget. Its driver provides `refusalOf`, `callTool` and
// `readResource`.

import { messageOf } from "./dom.js";
import { isProbe, remedy, withScriptSources } from "./policy.js";
import { PROFILES } from "./profiles.js";
import { View } from "./view.js";
import { isWait } from "./waits.js";

const driver = /** @type {any} */ (globalThis);

/** In the form of `Observation` in the command's facts.rs. */
const nothingSeen = () => ({
  initialized: false,
  refusal: /** @type {string | null} */ (null),
  engine: /** @type {string | null} */ (null),
  height: /** @type {number | null} */ (null),
  maxHeight: /** @type {number | null} */ (null),
  errors: /** @type {string[]} */ ([]),
  violations: /** @type {{ directive: string, blocked: string, remedy: string, isProbe: boolean }[]} */ ([]),
  refusedCalls: /** @type {{ name: string, reason: string }[]} */ ([]),
  calls: /** @type {{ name: string, input: unknown }[]} */ ([]),
  messages: 0,
  lacksServer: false,
});
const seen = nothingSeen();
let lastActivity = performance.now();
let calls = 0;

/** @param {import("./view.js").ViewEvent} event */
function observe(event) {
  lastActivity = performance.now();
  if (event.kind === "initialized") seen.initialized = true;
  if (event.kind === "no-server") seen.lacksServer = true;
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
    seen.calls.push({ name, input });
    return driver.callTool(name, input).finally(() => calls--);
  },
  async onreadresource({ uri }) {
    calls++;
    const result = await driver.readResource(uri).finally(() => (calls--, (lastActivity = performance.now())));
    return result ?? refuse("resources/read", "no-server");
  },
  async onmessage() {
    seen.messages++;
    return {};
  },
  onupdatemodelcontext: async () => ({}),
};

/**
 * @typedef {object} Mounting
 * @property {string} profile
 * @property {string} locale
 * @property {import("./view.js").Widget} widget
 * @property {{ tool?: any, input?: Record<string, unknown>, result?: import("./profiles.js").Result }} call
 * @property {boolean} [allowsProbes]
 * @property {boolean} [holdsCall]
 */

/** @type {{ view: View, mounting: Mounting } | undefined} */
let mounted;
/** @type {import("./view.js").Saved} */
const saved = {};

/**
 * @param {Mounting} mounting
 * @param {"light" | "dark"} theme
 */
async function mount(mounting, theme = "light") {
  const { profile, locale, widget, call, allowsProbes, holdsCall } = mounting;
  const { sandboxOrigin } = await (await fetch("preview.json")).json();
  Object.assign(seen, nothingSeen(), { maxHeight: PROFILES[profile].maxHeight ?? null });
  document.documentElement.style.colorScheme = theme;
  try {
    const view = new View({
      container: document.body,
      sandboxOrigin,
      profile: withScriptSources(PROFILES[profile], allowsProbes ? ["'unsafe-eval'", "blob:"] : []),
      widget,
      toolInfo: call.tool && { id: 1, tool: call.tool },
      switches: { theme, locale },
      saved,
      handlers,
      observe,
    });
    mounted = { view, mounting };
    if (!holdsCall) void sendCall();
  } catch (error) {
    seen.refusal = messageOf(error);
  }
}

async function sendCall() {
  if (!mounted) return;
  const { view, mounting } = mounted;
  const { input, result } = mounting.call;
  await view.ready;
  if (!result) return;
  await view.bridge.sendToolInput({ arguments: input });
  await view.sendResult(result);
}

async function remountInDark() {
  if (!mounted) return;
  await mounted.view.remove();
  await mount(mounted.mounting, "dark");
}

driver.inspection = {
  mount,
  sendCall,
  remountInDark,
  seen,
  isCalling: () => calls > 0,
  isCutOff: () => seen.lacksServer || seen.refusedCalls.length > 0,
  quietFor: () => (calls > 0 ? 0 : performance.now() - lastActivity),
};
