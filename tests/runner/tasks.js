// What each suite runs, and what must be built first.

import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { offline } from "../support/offline.js";
import { root } from "../support/places.js";
import { newNodePath } from "../support/service-programs.js";
import { PAGES_VARIABLE, programsEnv } from "../support/stand-ins.js";
import { DEMO_WIDGETS, wasmTestEnv } from "../support/wasm.js";
import { NATIVE, WASM, builds } from "./builds.js";
import { WINDOWS_PROGRAMS, windowsTasks } from "./windows.js";

/** @typedef {import("./scheduler.js").Task} Task */

/** The files, besides those of the build suite, whose tests compile Rust. */
const COMPILING_FILES = [
  "cli/checklist",
  "cli/contract-types",
  "cli/dockerfile",
  "cli/install",
  "cli/ledger",
  "cli/lone-widget",
  "cli/no-server",
  "cli/new-project",
  "cli/other-uis",
  "cli/package",
  "cli/watch",
];

/** The files whose tests spend most of their time waiting for a timer or a time limit. */
const WAITING_FILES = [
  "cli/check",
  "cli/process-tree",
  "server/access",
  "server/bad-requests",
  "server/connections",
  "server/documents",
  "server/frozen-servers",
  "server/shares",
  "server/stdio",
  "server/task-replicas",
  "server/tasks",
];

/**
 * @param {"chrome" | "firefox"} browser
 * @param {string[]} tests The test targets.
 * @param {string[]} skipped Parts of the names of tests.
 * @param {string} [leftOut]
 * @returns {Task}
 */
function wasmTask(browser, tests, skipped, leftOut) {
  const options = ["--headless", `--${browser}`, "--mode", "no-install"];
  const selection = [
    ...tests.flatMap((name) => ["--test", name]),
    "--",
    ...skipped.flatMap((name) => ["--skip", name]),
  ];
  const command = ["wasm-pack", "test", ...options, "crates/app", ...WASM, ...selection];
  return { name: `wasm in ${browser}`, after: ["wasm build"], commands: [command], env: wasmTestEnv(), leftOut };
}

/** @param {boolean} isAll */
function wasmTasks(isAll) {
  if (isAll) return [wasmTask("chrome", ["*"], []), wasmTask("firefox", ["*"], [])];
  return [
    wasmTask("chrome", ["*"], ["::ext_apps_1"], "wasm in chrome: ext-apps 1.7.5"),
    wasmTask(
      "firefox",
      ["bridge", "browser"],
      ["::ext_apps_1"],
      `wasm in firefox: ext-apps 1.7.5, ${DEMO_WIDGETS.join(", ")}`,
    ),
  ];
}

/**
 * The tasks that build the programs which a suite's test files start.
 * @param {string} suite
 */
function programsOf(suite) {
  if (suite === "engine") return [];
  return [suite === "windows" ? WINDOWS_PROGRAMS : "programs"];
}

/**
 * @param {string} suite
 * @param {string} file
 * @returns {Task}
 */
function nodeTask(suite, file) {
  const name = `${suite}/${path.basename(file, ".test.js")}`;
  const source = readFileSync(path.join(root, "tests", suite, file), "utf8");
  // Only these files need the demo's real widgets. For the others, the demo serves placeholder pages.
  const mountsDemo = ["browser", "hosts"].includes(suite) || (suite === "cli" && source.includes("startDemo"));
  const mountsTestWidgets = /builtWidget|readBuilt|probe\.js/.test(source);
  const args = ["--test", "--test-reporter=spec", path.join("tests", suite, file)];
  return {
    name,
    after: [
      ...programsOf(suite),
      ...(mountsDemo ? ["demo widgets"] : []),
      ...(mountsTestWidgets ? ["test widgets"] : []),
      ...(source.includes("startViewer") ? ["parquet viewer"] : []),
    ],
    compiles: suite === "build" || COMPILING_FILES.includes(name),
    waits: WAITING_FILES.includes(name),
    commands: [suite === "hosts" ? offline([newNodePath(), ...args]) : [process.execPath, ...args]],
    env: mountsDemo ? {} : { [PAGES_VARIABLE]: "" },
  };
}

/**
 * @param {string} suite
 * @param {boolean} isAll
 * @returns {Task[]}
 */
function testsOf(suite, isAll) {
  if (suite === "setup") return [];
  if (suite === "wasm") return wasmTasks(isAll);
  if (suite === "rust") {
    const commands = [["cargo", "test", ...NATIVE]];
    return [{ name: "rust", compiles: true, after: ["programs"], commands, env: programsEnv() }];
  }
  const files = readdirSync(path.join(root, "tests", suite)).filter((file) => file.endsWith(".test.js"));
  return [...(suite === "windows" ? windowsTasks() : []), ...files.map((file) => nodeTask(suite, file))];
}

/**
 * @param {string[]} suites
 * @param {{ isAll: boolean, isRelease: boolean }} options
 * @returns {Task[]}
 */
export function tasksOf(suites, { isAll, isRelease }) {
  const tests = suites.flatMap((suite) => testsOf(suite, isAll));
  const needed = builds(isRelease, isAll).filter(({ name }) => tests.some(({ after }) => after?.includes(name)));
  // Tasks that compile run one at a time, so they start as early as possible. The other tasks run in reverse order,
  // because the first suites are the shortest and can fill the gaps at the end.
  const others = tests.filter(({ compiles }) => !compiles).toReversed();
  return [...needed, ...tests.filter(({ compiles }) => compiles), ...others];
}
