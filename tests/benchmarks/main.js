// Builds what the chosen benchmarks need, and runs them one at a time.

import path from "node:path";
import { installPackages } from "../setup/packages.js";
import { fail, run } from "../setup/process.js";
import { builtWidget, program, root } from "../support/places.js";

installPackages();
const { installBrowsers } = await import("../setup/browsers.js");
const { installTools } = await import("../setup/tools.js");
const { VIEWER_FOLDER } = await import("../runner/builds.js");
const { find, installSystemPackages } = await import("../setup/system.js");

const BUILDS = {
  "contact-picker": ["contact-picker"],
  "picker-ext-apps-1": ["contact-picker", "--bridge", "ext-apps"],
  "picker-native": ["contact-picker", "--bridge", "native"],
  "picker-wasm-only": ["contact-picker", "--bridge", "native", "--engine", "wasm"],
  "bench-widget": ["bench-widget"],
  "engine-programs": ["engine-programs"],
};
const NAMES = ["size", "start", "engine", "pauses", "table", "picker", "scale", "server", "documents", "dev", "canvas"];

const chosen = process.argv.length > 2 ? process.argv.slice(2) : NAMES;
if (!chosen.every((name) => NAMES.includes(name))) fail(`Choose from: ${NAMES.join(", ")}.`);

function build(name, [widget, ...flags], cwd) {
  run(
    program("cargo-mcp-widget"),
    ["mcp-widget", "build", "-p", widget, ...flags, "--out", builtWidget(name)],
    {},
    cwd,
  );
}

installBrowsers();
if (chosen.includes("pauses") || chosen.includes("canvas")) installTools();
run("cargo", ["build", "--all-targets", "--workspace", "--locked", "--quiet"]);
if (chosen.some((name) => name !== "canvas")) for (const [name, flags] of Object.entries(BUILDS)) build(name, flags);
if (chosen.includes("canvas")) {
  (await import("../setup/c-compiler.js")).installCCompiler();
  build("fixture-canvas", ["fixture-canvas"]);
  build("parquet-viewer", ["parquet-viewer"], path.join(root, VIEWER_FOLDER));
  build("parquet-viewer-inlined", ["parquet-viewer", "--split", "false"], path.join(root, VIEWER_FOLDER));
}
if (chosen.some((name) => ["server", "documents"].includes(name)) && !find("wrk"))
  installSystemPackages(["wrk"], "The server's benchmarks need wrk. Install it on PATH.");
if (chosen.includes("documents")) {
  (await import("../setup/services.js")).installServices();
  run("cargo", ["build", "--release", "--locked", "--quiet", "-p", "mcp-widget-demo"]);
}
if (chosen.includes("server")) run("cargo", ["build", "--release", "--locked", "--quiet", "-p", "bench-server"]);
if (chosen.includes("dev")) run("cargo", ["build", "--release", "--locked", "--quiet", "-p", "cargo-mcp-widget"]);
for (const name of chosen) run(process.execPath, ["--test-reporter=dot", `tests/benchmarks/${name}.js`]);
