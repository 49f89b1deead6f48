// The hosts that are emulated, and what each does to a widget's context and result.

import { floatingSizes } from "./frame.js";
import inspector from "./inspector.json";
import data from "./profiles.json";
import { VSCODE_VARIABLES } from "./vscode.js";

/** @typedef {import("@modelcontextprotocol/ext-apps/app-bridge").McpUiHostContext} HostContext */
/** @typedef {import("@modelcontextprotocol/client").CallToolResult} Result */

/**
 * @typedef {object} Profile
 * @property {string} title
 * @property {string} summary
 * @property {string} [hostName] Its name in the handshake, where a widget acts on that.
 * @property {string} sandbox The `sandbox` attribute of the inner frame.
 * @property {import("./policy.js").Changes} policy
 * @property {import("@modelcontextprotocol/ext-apps/app-bridge").McpUiHostCapabilities} capabilities
 * @property {string[]} [unadvertised] Capabilities that it has and does not claim.
 * @property {Partial<Record<import("./modalities.js").Capability, string[]>>} [undeclaredContent] Kinds of content
 *   that it takes and does not claim.
 * @property {import("./model.js").ModelReads} [modelReads] Absent if it has no model.
 * @property {import("@modelcontextprotocol/ext-apps/app-bridge").McpUiDisplayMode[]} displayModes
 * @property {string[]} [entrypoints] The kinds of entrypoint that it opens.
 * @property {string[]} [context] The fields of the context that it sends, if not all.
 * @property {number} width
 * @property {number} [height]
 * @property {number} [maxHeight]
 * @property {number} [maxResultCharacters]
 * @property {number} [maxHtmlBytes]
 * @property {string[]} quirks
 */

export const PROFILES = /** @type {Record<string, Profile>} */ (data);

/** The light and dark value of each variable. These are the preview's own colours, and not a real host's. */
const VARIABLES = {
  "--color-background-primary": ["#fff", "#1f1f23"],
  "--color-background-secondary": ["#f5f5f6", "#2a2a2f"],
  "--color-text-primary": ["#1b1b1f", "#f3f3f5"],
  "--color-text-secondary": ["#52525b", "#c2c2c9"],
};

/** @typedef {Pick<HostContext, "theme" | "locale" | "displayMode"> & { width?: number }} Switches */

/**
 * @param {string[]} quirks
 * @param {"light" | "dark"} theme
 * @returns {any}
 */
function variablesOf(quirks, theme = "light") {
  if (quirks.includes("vscode-look")) return VSCODE_VARIABLES;
  if (quirks.includes("inspector-look")) return { ...inspector.shared, ...inspector[theme] };
  /** @param {string[]} pair */
  const pick = (pair) =>
    quirks.includes("light-dark-variables") ? `light-dark(${pair})` : pair[Number(theme === "dark")];
  return Object.fromEntries(Object.entries(VARIABLES).map(([name, pair]) => [name, pick(pair)]));
}

/**
 * @param {Profile} profile
 * @param {Switches} switches
 * @param {HostContext["toolInfo"]} toolInfo
 * @returns {HostContext}
 */
export function contextOf(profile, { width = profile.width, displayMode = "inline", ...switches }, toolInfo) {
  const { quirks, height, maxHeight, displayModes } = profile;
  const inline = height ? { height, maxWidth: width } : { width, ...(maxHeight && { maxHeight }) };
  const sizes = { inline, ...floatingSizes() };
  const context = {
    ...switches,
    ...(toolInfo && { toolInfo }),
    ...(!quirks.includes("no-variables") && { styles: { variables: variablesOf(quirks, switches.theme) } }),
    displayMode,
    availableDisplayModes: displayModes,
    containerDimensions: sizes[displayMode],
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    platform: "web",
  };
  return Object.fromEntries(Object.entries(context).filter(([field]) => profile.context?.includes(field) ?? true));
}

/**
 * The display mode in which a host shows a widget at first, when the model has called its tool.
 * @param {Profile} profile
 * @param {import("./view.js").Widget} widget
 */
export function firstModeOf({ quirks, displayModes }, { ui, openaiUi }) {
  if (quirks.includes("openai-display-modes") && openaiUi) {
    const { availableDisplayModes: modes = displayModes, preferredDisplayMode: preferred } = openaiUi;
    return [preferred, "fullscreen"].find((mode) => displayModes.some((it) => it === mode && modes.includes(it)));
  }
  return displayModes.find((mode) => mode === ui?.preferredDisplayMode);
}

/**
 * A result as the host passes it on.
 * @param {Profile} profile
 * @param {Result} result
 * @param {boolean} isNotification
 * @returns {Result}
 */
export function passOn({ quirks, maxResultCharacters = Infinity }, result, isNotification) {
  if (JSON.stringify(result).length > maxResultCharacters) {
    return {
      content: [
        {
          type: "text",
          text: `The result has over ${maxResultCharacters} characters, so this host has moved it to a file.`,
        },
      ],
    };
  }
  const passed = { ...result };
  if (isNotification && quirks.includes("strips-structured-content")) delete passed.structuredContent;
  if (isNotification && quirks.includes("drops-result-meta")) delete passed._meta;
  return passed;
}
