// Installs what is missing, and runs the chosen suites.

import { readdirSync } from "node:fs";
import path from "node:path";
import { installPackages } from "./packages.js";
import { run } from "./process.js";
import { root } from "../support/places.js";

installPackages();
// These import the packages that have just been installed.
const { installBrowsers, webdriverSettings } = await import("./browsers.js");
const { installTools } = await import("./tools.js");
const { installServices } = await import("./services.js");
const { buildWidgets } = await import("./widgets.js");

const WASM_CRATES = [
  "crates/app",
  "crates/leptos",
  ...readdirSync(path.join(root, "widgets"))
    .filter((name) => name !== "contracts")
    .map((name) => `widgets/${name}`),
];

/** @param {string} folder */
function nodeTests(folder) {
  if (folder !== "engine") buildWidgets();
  const files = readdirSync(path.join(root, "tests", folder)).filter((name) => name.endsWith(".test.js"));
  run(process.execPath, [
    "--test",
    "--test-concurrency=1",
    "--test-reporter=spec",
    ...files.map((name) => path.join("tests", folder, name)),
  ]);
}

/** @type {Record<string, () => void>} */
const SUITES = {
  setup() {},
  rust: () => run("cargo", ["test", "--workspace", "--locked", "--quiet"]),
  wasm() {
    const env = { WASM_BINDGEN_TEST_WEBDRIVER_JSON: webdriverSettings(), WASM_BINDGEN_TEST_TIMEOUT: "600" };
    for (const crate of WASM_CRATES) {
      run(
        "wasm-pack",
        ["test", "--headless", "--chrome", "--firefox", "--mode", "no-install", crate, "--test", "*"],
        env,
      );
    }
  },
  engine: () => nodeTests("engine"),
  interop: () => nodeTests("interop"),
  server: () => nodeTests("server"),
  browser: () => nodeTests("browser"),
  build: () => nodeTests("build"),
  cli: () => nodeTests("cli"),
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SUITES);
const unknown = chosen.find((name) => !Object.hasOwn(SUITES, name));
if (unknown) {
  console.error(`There is no suite called "${unknown}". Choose from: ${Object.keys(SUITES).join(", ")}.`);
  process.exit(2);
}

installBrowsers();
installTools();
installServices();
for (const name of chosen) SUITES[name]();
console.log(`\nPassed: ${chosen.join(", ")}.`);
