// The hosts that are emulated, and what each does to a widget's context and result.

import { floatingSizes } from "./frame.js";
import data from "./profiles.json";
import { VSCODE_VARIABLES } from "./vscode.js";

/** @typedef {import("@modelcontextprotocol/ext-apps/app-bridge").McpUiHostContext} HostContext */
/** @typedef {import("@modelcontextprotocol/client").CallToolResult} Result */

/**
 * @typedef {object} Profile
 * @property {string} title
 * @property {string} summary
 * @property {string} sandbox The `sandbox` attribute of the inner frame.
 * @property {import("./policy.js").Changes} policy
 * @property {import("@modelcontextprotocol/ext-apps/app-bridge").McpUiHostCapabilities} capabilities
 * @property {string[]} [unadvertised] Capabilities that it has and does not claim.
 * @property {Partial<Record<import("./modalities.js").Capability, string[]>>} [undeclaredContent] Kinds of content
 *   that it takes and does not claim.
 * @property {import("./model.js").ModelReads} [modelReads] Absent if it has no model.
 * @property {import("@modelcontextprotocol/ext-apps/app-bridge").McpUiDisplayMode[]} displayModes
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
 * @param {Profile} profile
 * @param {Switches} switches
 * @returns {HostContext}
 */
export function contextOf(profile, { width = profile.width, displayMode = "inline", ...switches }) {
  const { quirks, height, maxHeight, displayModes } = profile;
  /** @param {string[]} pair */
  const pick = (pair) =>
    quirks.includes("light-dark-variables") ? `light-dark(${pair})` : pair[Number(switches.theme === "dark")];
  const variables = /** @type {any} */ (
    quirks.includes("vscode-look")
      ? VSCODE_VARIABLES
      : Object.fromEntries(Object.entries(VARIABLES).map(([name, pair]) => [name, pick(pair)]))
  );
  const inline = height ? { height, maxWidth: width } : { width, ...(maxHeight && { maxHeight }) };
  const sizes = { inline, ...floatingSizes() };
  return {
    ...switches,
    ...(!quirks.includes("no-variables") && { styles: { variables } }),
    displayMode,
    availableDisplayModes: displayModes,
    containerDimensions: sizes[displayMode],
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    platform: "web",
  };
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
