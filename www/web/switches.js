// The controls for the host: its profile, theme, width, display mode and locale.

import { element, input } from "./dom.js";
import { PROFILES } from "./profiles.js";

export const chosenProfile = () => PROFILES[input("profile").value];

/** @returns {import("./profiles.js").Switches} */
export function chosenSwitches() {
  const [theme, locale, displayMode] = /** @type {any[]} */ (["theme", "locale", "mode"].map((id) => input(id).value));
  // The widget is told the width that it has, which on a narrow page is less than was chosen.
  const width = Math.min(Number(input("width").value) || chosenProfile().width, element("turns").clientWidth);
  return { theme, locale, displayMode, width };
}

/** @param {string} mode */
export function chooseMode(mode) {
  input("mode").value = mode;
  element("mode").dispatchEvent(new Event("change"));
}

/**
 * Switches to ChatGPT's profile, which has every kind of entrypoint, unless the chosen host has this one.
 * @param {string} type
 */
export function chooseHostWith(type) {
  if (chosenProfile().entrypoints?.includes(type)) return;
  input("profile").value = "chatgpt";
  element("profile").dispatchEvent(new Event("change"));
}

export function leaveFullscreen() {
  if (input("mode").value === "fullscreen") chooseMode("inline");
}

function reflect() {
  const { theme, displayMode } = chosenSwitches();
  Object.assign(document.documentElement.dataset, { theme, mode: displayMode });
}

function describeProfile() {
  const { title, summary, displayModes } = chosenProfile();
  const before = input("mode").value;
  element("profile-summary").textContent = `${title}, emulated. ${summary}`;
  element("mode").replaceChildren(...displayModes.map((mode) => new Option(mode, mode, false, mode === before)));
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
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !document.querySelector(":modal")) leaveFullscreen();
  });
  addEventListener("resize", onSwitch);
}
