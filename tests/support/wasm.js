// How `wasm-pack test` is run.

import { readdirSync } from "node:fs";
import path from "node:path";
import { webdriverSettings } from "../setup/browsers.js";
import { root, targetFolder } from "./places.js";

// Only folders count, because the Finder of macOS leaves a file in each folder that it shows.
export const DEMO_WIDGETS = readdirSync(path.join(root, "widgets"), { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && entry.name !== "contracts")
  .map(({ name }) => name);
export const WASM_PACKAGES = ["mcp-widget", "mcp-widget-leptos", ...DEMO_WIDGETS];

export const wasmTestEnv = () => ({
  // Cargo locks its target folder while it builds. With a separate folder, these tests can start during another build.
  CARGO_TARGET_DIR: path.join(targetFolder(), "wasm-tests"),
  // The test runner takes seconds to rewrite DWARF, which no stack trace in a browser uses.
  CARGO_PROFILE_DEV_DEBUG: "false",
  WASM_BINDGEN_TEST_WEBDRIVER_JSON: webdriverSettings(),
  WASM_BINDGEN_TEST_TIMEOUT: "600",
});
