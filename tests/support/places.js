// Where the tests find things.

import { execFileSync } from "node:child_process";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const isWindows = process.platform === "win32";

/** Holds the programs that the tests install, so that a fresh clone need not compile them again. */
export const toolFolder = path.join(os.homedir(), ".cache", "mcp-widget-tests");
export const testRunnerFolder = path.join(toolFolder, "wasm-bindgen");
export const pythonFolder = path.join(toolFolder, "python");
export const pythonPrograms = path.join(pythonFolder, isWindows ? "Scripts" : "bin");

let workspace;
export function metadata() {
  const args = ["metadata", "--no-deps", "--format-version=1"];
  return (workspace ??= JSON.parse(execFileSync("cargo", args, { cwd: root, encoding: "utf8" })));
}
export const targetFolder = () => metadata().target_directory;

export const program = (name) => path.join(targetFolder(), "debug", isWindows ? `${name}.exe` : name);
export const builtWidget = (name) => path.join(targetFolder(), "test-widgets", `${name}.html`);
export const demoPagesFolder = () => path.join(targetFolder(), "test-widgets", "demo");
export const demoPage = (name) => path.join(demoPagesFolder(), `${name}.html`);
export const screenshot = (name) => path.join(root, "tests", "screenshots", `${name}.png`);
