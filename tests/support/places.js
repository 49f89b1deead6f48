// Where the tests find things.

import { execFileSync } from "node:child_process";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const isWindows = process.platform === "win32";

/** Holds the programs that the tests install, so that a fresh clone need not compile them again. */
export const toolFolder = path.join(os.homedir(), ".cache", "mcp-widget-tests");
export const pythonFolder = path.join(toolFolder, "python");
export const pythonPrograms = path.join(pythonFolder, isWindows ? "Scripts" : "bin");

const metadata = () =>
  execFileSync("cargo", ["metadata", "--no-deps", "--format-version=1"], { cwd: root, encoding: "utf8" });
let target;
export const targetFolder = () => (target ??= JSON.parse(metadata()).target_directory);

export const program = (name) => path.join(targetFolder(), "debug", name);
export const builtWidget = (name) => path.join(targetFolder(), "test-widgets", `${name}.html`);
export const screenshot = (name) => path.join(root, "tests", "screenshots", `${name}.png`);
