import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import {
  CHROMIUM_FLAGS,
  FIREFOX_PREFERENCES,
  chromiumPath,
  firefoxPath,
  webkitDriverPath,
} from "../support/browser-programs.js";
import { isWindows, toolFolder } from "../support/places.js";
import { find, installSystemPackages } from "./system.js";

export function installBrowsers() {
  const isLinux = process.platform === "linux";
  const needs = [
    [
      chromiumPath() && find("chromedriver"),
      "Chrome with chromedriver",
      ["chromium", "chromium-driver", "chromium-headless-shell", "fonts-liberation", "fonts-noto-color-emoji"],
    ],
    [firefoxPath(), "Firefox", ["firefox-esr"]],
    [
      // No suite that runs on Windows uses WebKit.
      isWindows || (webkitDriverPath() && (!isLinux || find("Xvfb"))),
      "Safari or WebKitGTK",
      ["webkit2gtk-driver", "xvfb"],
    ],
  ];
  const missing = needs.filter(([isThere]) => !isThere);
  if (missing.length === 0) return;
  const advice = `The tests need ${missing.map(([, name]) => name).join(", and ")}. Install them on PATH and try again.`;
  installSystemPackages(
    missing.flatMap(([, , packages]) => packages),
    advice,
  );
}

/** Writes the file that tells `wasm-pack test` how to start the browsers, and gives its path. */
export function webdriverSettings() {
  const file = path.join(toolFolder, "webdriver.json");
  mkdirSync(toolFolder, { recursive: true });
  const settings = {
    "goog:chromeOptions": { args: CHROMIUM_FLAGS },
    "moz:firefoxOptions": { binary: firefoxPath(), prefs: FIREFOX_PREFERENCES },
  };
  writeFileSync(file, JSON.stringify(settings));
  return file;
}
