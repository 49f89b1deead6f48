// What is built before the tests run.

import { builtWidget, demoPage, program } from "../support/places.js";
import { programsEnv } from "../support/stand-ins.js";
import { DEMO_WIDGETS, WASM_PACKAGES, wasmTestEnv } from "../support/wasm.js";

/** @typedef {import("./scheduler.js").Task} Task */

// Cargo compiles a dependency again for each set of features, so every command of one kind selects the same packages.
export const NATIVE = ["--workspace", "--locked", "--quiet"];
export const WASM = ["--locked", ...WASM_PACKAGES.flatMap((name) => ["--package", name])];

/** The name of each build that the tests mount without the demo, with its package and flags. */
export const TEST_WIDGETS = {
  "probe-ext-apps": ["probe", "--bridge", "ext-apps"],
  "probe-ext-apps-2": ["probe"],
  "probe-native": ["probe", "--bridge", "native"],
  "probe-wasm-only": ["probe", "--bridge", "native", "--engine", "wasm"],
  "probe-static": ["probe", "--engine", "js", "--no-compress"],
  "probe-split": ["probe", "--split", "true"],
  "contact-picker": ["contact-picker"],
  "engine-corpus": ["engine-corpus"],
  "fixture-canvas": ["fixture-canvas"],
  "fixture-egui": ["fixture-egui"],
  "fixture-jobs": ["fixture-jobs"],
  "fixture-notes": ["fixture-notes"],
};

/** The Parquet viewer is a workspace of its own. */
export const VIEWER_FOLDER = "examples/parquet-viewer/widget";

/** These are always release builds: the picker for its byte budget, and the corpus to check the engine. */
const RELEASE_PACKAGES = ["contact-picker", "engine-corpus"];

/**
 * The command that builds one widget.
 * @param {string[]} build Its package and flags.
 * @param {string} file
 * @param {boolean} isRelease
 */
export function widgetCommand([name, ...flags], file, isRelease) {
  const isQuick = !isRelease && !RELEASE_PACKAGES.includes(name);
  const options = ["--locked", "--package", name, ...flags, ...(isQuick ? ["--quick"] : []), "--out", file];
  return [program("cargo-mcp-widget"), "mcp-widget", "build", ...options];
}

/**
 * Builds the servers and `cargo mcp-widget`. `--examples` enables the features of dev-dependencies, so that `cargo
 * test` can reuse this build.
 * @returns {Task}
 */
export const programsTask = () => ({
  name: "programs",
  compiles: true,
  commands: [["cargo", "build", "--bins", "--examples", ...NATIVE]],
  env: programsEnv(),
});

/**
 * @param {boolean} isRelease Whether every widget gets a release build. The demo then embeds its widgets itself.
 * @param {boolean} isAll
 * @returns {Task[]}
 */
export function builds(isRelease, isAll) {
  const testWidgets = Object.entries(TEST_WIDGETS).filter(([name]) => isAll || name !== "probe-ext-apps");
  const wasmBuild = {
    name: "wasm build",
    compiles: true,
    commands: [["cargo", "build", "--quiet", "--tests", "--target", "wasm32-unknown-unknown", ...WASM]],
    env: wasmTestEnv(),
  };
  const others = [
    programsTask(),
    {
      name: "demo widgets",
      compiles: true,
      after: ["programs"],
      commands: isRelease ? [] : DEMO_WIDGETS.map((name) => widgetCommand([name], demoPage(name), false)),
      leftOut: isRelease ? undefined : "browser: release builds of every widget, in place of quick builds",
    },
    {
      name: "test widgets",
      compiles: true,
      after: ["programs"],
      commands: testWidgets.map(([name, build]) => widgetCommand(build, builtWidget(name), isRelease)),
    },
    {
      name: "parquet viewer",
      compiles: true,
      after: ["programs"],
      cwd: VIEWER_FOLDER,
      commands: isRelease ? [widgetCommand(["parquet-viewer"], builtWidget("parquet-viewer"), true)] : [],
    },
  ];
  // In release mode the programs take minutes to build. The wasm tests are built first, so they can run meanwhile.
  return isRelease ? [wasmBuild, ...others] : [...others, wasmBuild];
}
