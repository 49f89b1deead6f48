// How the tests run Windows programs on Linux.

import path from "node:path";
import { targetFolder, toolFolder } from "./places.js";

export const WINDOWS_TARGET = "x86_64-pc-windows-gnu";
export const MACOS_TARGET = "x86_64-apple-darwin";

/** The folder in which Wine keeps its drive C: and its registry. */
export const winePrefix = path.join(toolFolder, "wine");

export const WINE_ENV = {
  WINEPREFIX: winePrefix,
  WINEDEBUG: "-all",
  // Without these, Wine would offer to download Mono and Gecko, add entries to the desktop's menus, and hold a process
  // that has crashed in its debugger.
  WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
  // With no display, Wine opens no dialogs.
  DISPLAY: "",
  // Wine decodes file names and arguments as the locale says.
  LC_ALL: "C.UTF-8",
};

/**
 * The command that runs the demo's Windows executable. It carries Wine's settings itself, because the official client
 * passes only a few variables on to a server.
 * @param {string[]} args
 */
export function windowsDemo(...args) {
  const settings = Object.entries(WINE_ENV).map(([name, value]) => `${name}=${value}`);
  const program = path.join(targetFolder(), WINDOWS_TARGET, "debug", "mcp-widget-demo.exe");
  return ["env", ...settings, "wine", program, ...args];
}

/**
 * The path by which a Windows program knows a file of this machine. Wine shows the root folder as drive Z:.
 * @param {string} file
 */
export const windowsPath = (file) => path.win32.join("Z:", file);
