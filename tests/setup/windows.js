// Installs the cross compiler and Wine. They take over a gigabyte, so only the suite that uses them does this.

import { existsSync } from "node:fs";
import path from "node:path";
import { MACOS_TARGET, WINDOWS_TARGET, WINE_ENV, winePrefix } from "../support/wine.js";
import { run } from "./process.js";
import { find, installSystemPackages } from "./system.js";
import { installRustTarget } from "./tools.js";

const COMPILER = "x86_64-w64-mingw32-gcc";
const ADVICE = `The windows suite needs Linux on x86-64, with \`wine\` and \`${COMPILER}\` on PATH.`;

export function installWindowsTools() {
  const missing = [
    ...(find("wine") ? [] : ["wine", "wine64"]),
    ...(find(COMPILER) ? [] : ["gcc-mingw-w64-x86-64-win32"]),
  ];
  if (missing.length > 0) installSystemPackages(missing, ADVICE);
  installRustTarget(WINDOWS_TARGET);
  installRustTarget(MACOS_TARGET);
  run("rustup", ["component", "add", "clippy"]);
  createPrefix();
}

function createPrefix() {
  const library = path.join(winePrefix, "drive_c/windows/system32/bcryptprimitives.dll");
  if (existsSync(library)) return;
  run("wine", ["wineboot", "--init"], WINE_ENV);
  // Later versions of Wine bring the library themselves.
  if (!existsSync(library)) run(COMPILER, ["-shared", "-o", library, "tests/setup/process-prng.c", "-ladvapi32"]);
}
