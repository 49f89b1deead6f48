// The cargo commands of the `windows` suite.

import { MACOS_TARGET, WINDOWS_TARGET, WINE_ENV } from "../support/wine.js";

/** @typedef {import("./scheduler.js").Task} Task */

/** The packages that use files, processes or signals. One selection serves all commands, so they share one build. */
const PACKAGES = ["mcp-widget-server", "mcp-widget-build", "mcp-widget-demo", "cargo-mcp-widget"];
const FOR_WINDOWS = ["--locked", "--quiet", "--target", WINDOWS_TARGET];
const SELECTION = [...FOR_WINDOWS, ...PACKAGES.flatMap((name) => ["--package", name])];
/** Compiling C for macOS needs Apple's SDK, which rules out the other packages, and the features with SQLite or TLS. */
const FOR_MACOS = ["--locked", "--quiet", "--target", MACOS_TARGET, "--package=mcp-widget-server", "--features=jobs"];
const DENY_WARNINGS = ["--", "-D", "warnings"];

/** Widgets would be built by this machine's tools and say nothing about Windows, so the demo embeds stand-ins. */
const env = { MCP_WIDGET_DEV: "1" };

export const WINDOWS_PROGRAMS = "windows programs";

/** @returns {Task[]} */
export const windowsTasks = () => [
  { name: WINDOWS_PROGRAMS, compiles: true, commands: [["cargo", "build", ...SELECTION, "--bins", "--tests"]], env },
  {
    name: "windows/rust",
    compiles: true,
    after: [WINDOWS_PROGRAMS],
    commands: [["cargo", "test", ...SELECTION, "--tests", "--no-fail-fast"]],
    env: { ...env, ...WINE_ENV, CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER: "wine" },
  },
  {
    name: "windows/lints",
    compiles: true,
    commands: [
      ["cargo", "clippy", ...FOR_WINDOWS, "--workspace", "--all-targets", "--all-features", ...DENY_WARNINGS],
      ["cargo", "clippy", ...FOR_MACOS, ...DENY_WARNINGS],
    ],
    env,
  },
];
