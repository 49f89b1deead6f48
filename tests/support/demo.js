// The demo server, and the official TypeScript client.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { program } from "./places.js";

export const demoProgram = () => program("mcp-widget-demo");

const releases = [];
after(async () => {
  for (const release of releases.toReversed()) await release();
});

/** Runs `release` after the tests of this file. */
export const atEnd = (release) => void releases.push(release);

export function temporaryFolder() {
  const folder = mkdtempSync(path.join(os.tmpdir(), "mcp-widget café "));
  atEnd(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const temporaryDatabase = () => path.join(temporaryFolder(), "demo.sqlite");

/** Starts a server that prints its address on its first line. */
export async function startServer(command, args) {
  const child = spawn(command, args, { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const stop = async () => void (child.kill(), await exited);
  atEnd(stop);
  const [line] = await Promise.race([
    once(createInterface(child.stdout), "line"),
    exited.then(([code]) => Promise.reject(new Error(`${command} ended with ${code} before it listened`))),
  ]);
  const [origin] = /http:\/\/[^/]+/.exec(line);
  return { origin, url: `${origin}/mcp`, stop };
}

export const startDemo = (database = temporaryDatabase(), ...flags) =>
  startServer(demoProgram(), ["--port", "0", "--database", `sqlite://${database}`, ...flags]);

export const ERAS = { "2026-07-28": { versionNegotiation: { mode: { pin: "2026-07-28" } } }, "the older handshake": {} };

/** `server` is a URL, or a command and its arguments. */
export async function connect(server, options = ERAS["2026-07-28"]) {
  const client = new Client({ name: "tests", version: "0" }, options);
  await client.connect(
    typeof server === "string" ? new StreamableHTTPClientTransport(new URL(server)) : new StdioClientTransport({ command: server[0], args: server.slice(1) }),
  );
  atEnd(() => client.close());
  return client;
}
