// The controls for the host: its profile, theme, width, display mode and locale.

import { element, input } from "./dom.js";
import { PROFILES } from "./profiles.js";

export const chosenProfile = () => PROFILES[input("profile").value];

/** @returns {import("./profiles.js").Switches} */
export function chosenSwitches() {
  const [theme, locale, displayMode] = /** @type {any[]} */ (["theme", "locale", "mode"].map((id) => input(id).value));
  return { theme, locale, displayMode, width: Number(input("width").value) || undefined };
}

/** @param {string} mode */
export function chooseMode(mode) {
  input("mode").value = mode;
  element("mode").dispatchEvent(new Event("change"));
}

function reflect() {
  const { theme, displayMode } = chosenSwitches();
  Object.assign(document.documentElement.dataset, { theme, mode: displayMode });
}

function describeProfile() {
  element("profile-summary").textContent = chosenProfile().summary;
  element("mode").replaceChildren(...chosenProfile().displayModes.map((mode) => new Option(mode)));
  reflect();
}

/**
 * @param {() => void} onProfile
 * @param {() => void} onSwitch
 */
export function setUpSwitches(onProfile, onSwitch) {
  element("profile").append(...Object.entries(PROFILES).map(([id, { title }]) => new Option(title, id)));
  element("locale").append(
    ...[...new Set([navigator.language, "en-US", "de-DE", "fr-FR", "ja-JP", "ar-EG"])].map(
      (locale) => new Option(locale),
    ),
  );
  input("theme").value = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  describeProfile();
  element("profile").addEventListener("change", () => (describeProfile(), onProfile()));
  for (const id of ["theme", "width", "mode", "locale"])
    element(id).addEventListener("change", () => (reflect(), onSwitch()));
  element("leave").addEventListener("click", () => chooseMode("inline"));
  addEventListener("resize", onSwitch);
}
