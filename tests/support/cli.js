// `cargo mcp-widget`, as a user runs it.

import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import { SHELL_VARIABLE } from "./browser-programs.js";
import { startServer, temporaryFolder } from "./demo.js";
import { program, root } from "./places.js";

const builtCli = () => program("cargo-mcp-widget");

/** Gives `status`, `stdout` and `stderr`. */
export async function execute(command, args, { env, ...options } = {}) {
  const settings = { maxBuffer: 2 ** 26, env: { ...process.env, CARGO_TERM_COLOR: "never", ...env }, ...options };
  const { code = 0, stdout, stderr } = await promisify(execFile)(command, args, settings).catch((error) => error);
  return { status: code, stdout, stderr };
}

export const cli = (args, { command = builtCli(), ...options } = {}) =>
  execute(command, ["mcp-widget", ...args], { cwd: temporaryFolder(), ...options });

export const startDev = (args, { command = builtCli(), ...options } = {}) =>
  startServer(command, ["mcp-widget", "dev", "--port", "0", ...args], { cwd: temporaryFolder(), ...options });

/** Runs `check`. Returns its JSON report, its exit code, and each finding summarized as `level rule`. */
export async function check(args, options) {
  const shell = process.env[SHELL_VARIABLE];
  const browser = shell && !args.includes("--no-browser") ? ["--browser", shell] : [];
  const { status, stdout, stderr } = await cli(["check", "--json", ...browser, ...args], options);
  if (!stdout) throw new Error(stderr);
  const report = JSON.parse(stdout);
  return {
    ...report,
    status,
    found: report.findings.map(({ level, rule }) => `${level} ${rule}`),
    errors: report.findings.filter(({ level }) => level === "error"),
  };
}

/** The command of one of the official example servers. */
export const officialServer = (name) => [
  process.execPath,
  path.join(root, `tests/node_modules/@modelcontextprotocol/server-${name}/dist/index.js`),
  "--stdio",
];
