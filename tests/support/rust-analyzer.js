// rust-analyzer, driven as an editor drives it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { StreamMessageReader, StreamMessageWriter, createMessageConnection } from "vscode-jsonrpc/node";
import { execute } from "./cli.js";
import { atEnd } from "./demo.js";
import { eventually } from "./eventually.js";
import { succeeds } from "./project.js";

const TIMEOUT = 900_000;

export async function openInRustAnalyzer(folder, env) {
  succeeds(await execute("rustup", ["component", "add", "rust-analyzer", "rust-src"]));
  const server = spawn("rust-analyzer", {
    cwd: folder,
    env: { ...process.env, ...env },
    stdio: ["pipe", "pipe", "ignore"],
  });
  const exited = once(server, "exit");
  atEnd(() => server.kill());
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );

  const diagnostics = new Map();
  let checks = 0;
  connection.onRequest(() => null);
  connection.onNotification("textDocument/publishDiagnostics", (params) =>
    diagnostics.set(params.uri, params.diagnostics),
  );
  connection.onUnhandledProgress(({ token, value }) => (checks += /flycheck/.test(token) && value.kind === "end"));
  connection.listen();
  const capabilities = { window: { workDoneProgress: true } };
  await connection.sendRequest("initialize", {
    processId: process.pid,
    rootUri: pathToFileURL(folder).href,
    capabilities,
  });
  await connection.sendNotification("initialized", {});

  const errors = () =>
    [...diagnostics.values()]
      .flat()
      .filter(({ severity }) => severity === 1)
      .map(({ message }) => message);
  return {
    errors,
    /** Waits for its first check of the workspace. */
    checked: () => eventually(() => checks > 0, true, TIMEOUT),
    /** Reports that `file` was saved, then waits until rust-analyzer has run another check and reported an error. */
    async save(file) {
      const before = checks;
      // Send the text first, as an editor does. If rust-analyzer read it from disk after the save, it would cancel the
      // check.
      const uri = pathToFileURL(file).href;
      const textDocument = { uri, languageId: "rust", version: 1, text: readFileSync(file, "utf8") };
      await connection.sendNotification("textDocument/didOpen", { textDocument });
      const announce = () => connection.sendNotification("textDocument/didSave", { textDocument: { uri } });
      await announce();
      // rust-analyzer drops a save notification that arrives while its view of the files is changing, so repeat it.
      const repeat = setInterval(() => checks === before && announce(), 30_000);
      try {
        await eventually(() => checks > before && errors().length > 0, true, 120_000);
      } finally {
        clearInterval(repeat);
      }
    },
    async close() {
      await connection.sendRequest("shutdown");
      await connection.sendNotification("exit");
      await exited;
      connection.dispose();
    },
  };
}
