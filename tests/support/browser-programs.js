// Where the browsers are, and how they start: quietly, with no traffic of their own.

import { existsSync, realpathSync } from "node:fs";
import { find } from "../setup/system.js";

const installed = (...paths) => paths.find((file) => existsSync(file));

export const chromiumPath = () =>
  find("chromium", "chromium-browser", "google-chrome") ??
  installed(
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
  );

/** Finds Chromium's headless shell. It has the same engine, and a page in it costs less than half as much. */
export const headlessShellPath = () => find("chromium-headless-shell", "chrome-headless-shell");

/** The runner sets this to the shell's path when the shell is to stand in for Chromium. */
export const SHELL_VARIABLE = "MCP_WIDGET_TEST_SHELL";

export function firefoxPath() {
  const found =
    find("firefox-esr", "firefox") ??
    installed("/Applications/Firefox.app/Contents/MacOS/firefox", "C:/Program Files/Mozilla Firefox/firefox.exe");
  return found && realpathSync(found);
}

export const webkitDriverPath = () => find("WebKitWebDriver", "safaridriver");

export const CHROMIUM_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

export const FIREFOX_PREFERENCES = {
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
};
