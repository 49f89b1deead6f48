// The fixture server on stdio, line by line.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { atEnd } from "./demo.js";
import { program } from "./places.js";
import { initialize } from "./rpc.js";

/** Starts the server and does the `initialize` handshake. The returned `ask` sends a line and gives the next reply. */
export async function startOnStdio(...flags) {
  const child = spawn(program("fixture-server"), ["--stdio", ...flags]);
  atEnd(() => child.kill());
  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text) => (log += text));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const send = (line) => child.stdin.write(`${typeof line === "string" ? line : JSON.stringify(line)}\n`);
  const next = async () => JSON.parse((await lines.next()).value);
  const ask = (line) => (send(line), next());
  await ask(initialize("2025-03-26"));
  send({ jsonrpc: "2.0", method: "notifications/initialized" });
  return { child, send, next, ask, log: () => log };
}
