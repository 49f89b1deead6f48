// The demo server, and the official TypeScript client.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { demoPagesFolder, program } from "./places.js";
import { PAGES_VARIABLE } from "./stand-ins.js";

process.env[PAGES_VARIABLE] ??= demoPagesFolder();

export const demoProgram = () => program("mcp-widget-demo");

const releases = [];
after(async () => {
  for (const release of releases.toReversed()) await release();
});

/** Runs `release` as soon as the tests declared so far have ended. So a file must not await between its tests. */
export const atEnd = (release) => void releases.push(release);

export function temporaryFolder() {
  // On macOS the folder is behind a symbolic link, and programs report its real path.
  const folder = mkdtempSync(path.join(realpathSync(os.tmpdir()), "mcp-widget café "));
  // Windows refuses to delete a file until the process that had it open has quite gone.
  atEnd(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export const temporaryDatabase = () => path.join(temporaryFolder(), "demo.sqlite");

/** Starts an HTTP server on loopback, and gives its origin. */
export async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  atEnd(() => (server.closeAllConnections(), server.close()));
  return `http://127.0.0.1:${server.address().port}`;
}

/** Starts a server that prints its address. `log` gives what it has written to stderr. */
export async function startServer(command, args, options = {}) {
  const child = spawn(command, args, { stdio: ["ignore", "pipe", "pipe"], ...options });
  const exited = once(child, "exit");
  const stop = async (signal) => (child.kill(signal), (await exited)[0]);
  atEnd(() => stop("SIGTERM"));
  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text) => (log += text));
  const address = await new Promise((resolve, reject) => {
    createInterface(child.stdout).on(
      "line",
      (line) => line.includes("http://") && resolve(/http:\/\/\S+/.exec(line)[0]),
    );
    exited.then(([code]) => reject(new Error(`${command} ended with ${code} before it listened:\n${log}`)), reject);
  });
  const { origin } = new URL(address);
  return { address, origin, url: `${origin}/mcp`, pid: child.pid, exited, stop, log: () => log };
}

export const startFixture = (...flags) => startServer(program("fixture-server"), flags);

export const startDemo = (database = temporaryDatabase(), ...flags) =>
  startServer(demoProgram(), ["--port", "0", "--database", `sqlite://${database}`, ...flags]);

export const ERAS = {
  "2026-07-28": { versionNegotiation: { mode: { pin: "2026-07-28" } } },
  "the older handshake": {},
};

/** `server` is a URL, or a command and its arguments. */
export async function connect(server, options = ERAS["2026-07-28"]) {
  const client = new Client({ name: "tests", version: "0" }, options);
  await client.connect(
    typeof server === "string"
      ? new StreamableHTTPClientTransport(new URL(server))
      : new StdioClientTransport({ command: server[0], args: server.slice(1) }),
  );
  atEnd(() => client.close());
  return client;
}
