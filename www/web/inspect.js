// The page in which `cargo mcp-widget check` mounts a widget. Its driver provides `callTool` and `readResource`.

import { messageOf } from "./dom.js";
import { remedy } from "./policy.js";
import { PROFILES } from "./profiles.js";
import { View } from "./view.js";

const driver = /** @type {any} */ (globalThis);

/** In the form of `Sighting` in the command's facts.rs. */
const seen = {
  initialized: false,
  refusal: /** @type {string | null} */ (null),
  engine: /** @type {string | null} */ (null),
  height: /** @type {number | null} */ (null),
  errors: /** @type {string[]} */ ([]),
  violations: /** @type {{ directive: string, blocked: string, remedy: string }[]} */ ([]),
};
let [lastActivity, calls] = [performance.now(), 0];

/** @param {import("./view.js").Happening} happening */
function observe(happening) {
  lastActivity = performance.now();
  if (happening.kind === "initialized") seen.initialized = true;
  if (happening.kind === "height") seen.height = happening.height;
  if (happening.kind === "engine") seen.engine = String(happening.text);
  if (happening.kind === "error") seen.errors.push(String(happening.text));
  if (happening.kind === "violation")
    seen.violations.push({ ...happening, remedy: remedy(happening.directive, happening.blocked) });
}

/**
 * @param {string} profile
 * @param {import("./view.js").Widget} widget
 * @param {{ tool?: any, input?: Record<string, unknown>, result?: import("./profiles.js").Result }} call
 */
async function mount(profile, widget, { tool, input, result }) {
  const { sandboxOrigin } = await (await fetch("preview.json")).json();
  const accept = async () => ({});
  /** @type {import("./view.js").Handlers} */
  const handlers = {
    oncalltool: ({ name, arguments: given }) => (calls++, driver.callTool(name, given).finally(() => calls--)),
    onreadresource: ({ uri }) => driver.readResource(uri),
    onmessage: accept,
    onupdatemodelcontext: accept,
  };
  try {
    const switches = /** @type {const} */ ({ theme: "light", locale: "en-US" });
    const view = new View({
      container: document.body,
      sandboxOrigin,
      profile: PROFILES[profile],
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
