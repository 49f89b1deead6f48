// Chooses the suites to run, from the command line and the operating system.

import { isWindows } from "../support/places.js";

const SUITES = ["setup", "rust", "wasm", "engine", "interop", "server", "browser", "build", "cli", "hosts", "windows"];

/** The suites that run only in `tests/run all`, or when they are named. */
const OPTIONAL = {
  hosts: "the demo in real hosts",
  windows: "the lints for Windows and macOS, and the Windows programs under Wine",
};

/** These use Unix signals, shell scripts, WebKit or Wine. */
const NEED_UNIX = ["server", "browser", "build", "cli", "hosts", "windows"];

/**
 * Exits if a name is not that of a suite which can run here.
 * @param {string[]} named
 * @param {boolean} isAll
 * @returns {{ chosen: string[], leftOut: string[], unavailable: string[] }} `leftOut` describes the suites that
 *   `tests/run all` would add, and `unavailable` names those that this system cannot run.
 */
export function chooseSuites(named, isAll) {
  const unavailable = isWindows ? NEED_UNIX : [];
  const available = SUITES.filter((name) => !unavailable.includes(name));
  const refused = named.find((name) => !available.includes(name));
  if (refused) {
    const problem = SUITES.includes(refused)
      ? `The suite "${refused}" does not run on Windows, except in WSL.`
      : `There is no suite called "${refused}".`;
    console.error(`${problem} Choose from: all, ${available.join(", ")}.`);
    process.exit(2);
  }
  if (named.length > 0) return { chosen: named, leftOut: [], unavailable: [] };

  const chosen = available.filter((name) => isAll || !(name in OPTIONAL));
  const leftOut = available.filter((name) => !chosen.includes(name)).map((name) => `${name}: ${OPTIONAL[name]}`);
  return { chosen, leftOut, unavailable };
}
