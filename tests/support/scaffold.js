// A project of `cargo mcp-widget new`.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { eventually } from "./chromium.js";
import { check, cli, execute } from "./cli.js";
import { startServer, temporaryFolder } from "./demo.js";
import { targetFolder } from "./places.js";
import { openPreview } from "./preview.js";
import { succeeds } from "./project.js";
import { wasmTestEnv } from "./wasm.js";

export const BUILD_TIMEOUT = 900_000;

/** Creates a project. `command` is the `cargo-mcp-widget` binary to use, by default the repository's own build. */
export async function newProject(command, flags = []) {
  const cwd = path.join(temporaryFolder(), "Mon café");
  const env = { ...process.env, CARGO_TARGET_DIR: targetFolder(), CARGO_TERM_COLOR: "never", PORT: "0" };
  succeeds(await cli(["new", cwd, ...flags], { command }));
  const file = (name) => path.join(cwd, name);
  const read = (name) => readFileSync(file(name), "utf8");

  return {
    cwd,
    options: { command, cwd, env },
    file,
    read,
    edit(name, from, to) {
      const edited = read(name).replace(from, to);
      assert.notEqual(edited, read(name));
      writeFileSync(file(name), edited);
    },

    async passesItsTest(widget = "widget") {
      const args = ["test", "--headless", "--chrome", "--mode", "no-install", widget];
      const outcome = await execute("wasm-pack", args, { cwd, env: { ...env, ...wasmTestEnv() } });
      succeeds(outcome);
      assert.match(outcome.stdout, /test result: ok\. 1 passed/);
    },

    async passesItsServerTest() {
      const outcome = await execute("cargo", ["test", "--features", "preview"], { cwd, env });
      succeeds(outcome);
      assert.match(outcome.stdout, /test tools::.* ok\r?\n/);
    },

    /** Asserts that the project's first widget works in the server's own preview, and that `check` finds nothing. */
    async runs(t) {
      const server = await startServer("cargo", ["run", "--features", "preview"], { cwd, env });
      // A packaged command patches in every crate of the SDK, and cargo names those that the project does not use.
      assert.doesNotMatch(server.log(), /^warning: (?![Pp]atch `mcp-widget)/m);
      const { widget, text } = await openPreview(t, server.origin);
      await widget.getByRole("heading", { name: "Hello, world!" }).waitFor();
      await widget.getByRole("button", { name: "Wave back" }).click();
      await eventually(text("events"), /I wave back/);
      assert.deepEqual((await check(["--profile", "minimal", server.url], { command })).findings, []);
      await server.stop();
    },

    /** Runs `add`, and does what it says is left to do. */
    async add(name, addFlags = []) {
      const outcome = await cli(["add", name, ...addFlags], { command, cwd, env });
      succeeds(outcome);
      const printed = (pattern) => pattern.exec(outcome.stdout)[1];
      this.edit("build.rs", '["widget"]', `["widget", ${printed(/widgets\(\[(.*)\]\)/)}]`);
      this.edit("src/tools.rs", /, greet\)/, (call) => call + printed(/(\.widget_tool.*)/));
      this.edit("src/tools.rs", /$/, printed(/^( {4}async fn[^]*?^ {4}\}\n)/m));
    },
  };
}
