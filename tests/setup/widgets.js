import { builtWidget, program } from "../support/places.js";
import { run } from "./process.js";

/** The name of each build that the tests mount, with its package and flags. */
const BUILDS = {
  "probe-ext-apps": ["probe"],
  "probe-ext-apps-2": ["probe", "--bridge", "ext-apps-2"],
  "probe-native": ["probe", "--bridge", "native"],
  "probe-wasm-only": ["probe", "--bridge", "native", "--engine", "wasm"],
  "probe-static": ["probe", "--engine", "js", "--no-compress"],
  "contact-picker": ["contact-picker"],
  "engine-corpus": ["engine-corpus"],
};

let isBuilt = false;

export function buildWidgets() {
  if (isBuilt) return;
  run("cargo", ["build", "--workspace", "--locked", "--quiet"]);
  for (const [name, [widget, ...flags]] of Object.entries(BUILDS)) {
    run(program("cargo-mcp-widget"), ["mcp-widget", "build", "-p", widget, ...flags, "--out", builtWidget(name)]);
  }
  isBuilt = true;
}
