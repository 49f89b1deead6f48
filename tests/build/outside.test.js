// A server with two widgets, in a folder whose name has a space and an accent.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, statSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { showTool } from "../support/chromium.js";
import { connect } from "../support/demo.js";
import { program, root, targetFolder } from "../support/places.js";
import { copyProject, fails, succeeds } from "../support/project.js";
import { programsEnv } from "../support/stand-ins.js";

const project = copyProject();
const scratch = (widget) => path.join(targetFolder(), "mcp-widget/widgets", widget);
const builtAt = (widget) => statSync(path.join(scratch(widget), "page.cache")).mtimeMs;

function build() {
  const { stdout, stderr, status } = project.cargo(["build", "--message-format=json-render-diagnostics"]);
  succeeds({ status, stderr });
  const messages = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const { out_dir: folder } = messages.findLast((message) => message.out_dir && message.package_id.includes("greeter"));
  return { stderr, html: (widget) => readFileSync(path.join(folder, "mcp-widget", `${widget}.html`), "utf8") };
}

test("`cargo build` gives a server whose widget runs", async (t) => {
  build();
  const client = await connect([program("greeter")]);
  const { frame } = await showTool(t, client, "greet", { name: "Zoë" });
  assert.equal(await frame.getByRole("heading").innerText(), "Hello, Zoë!");
  const [{ _meta: meta }] = (await client.readResource({ uri: "ui://greeter/greeting" })).contents;
  assert.deepEqual(
    [meta.ui.csp.connectDomains, meta["openai/widgetCSP"].connect_domains],
    [["https://api.example.com"], ["https://api.example.com"]],
  );
});

test("it uses the rmcp that the repository has compiled", () => {
  const rmcp = (stdout) =>
    stdout
      .split("\n")
      .filter((line) => /"compiler-artifact".*"name":"rmcp"/.test(line))
      .map((line) => JSON.parse(line).filenames);
  const args = ["build", "--message-format=json"];
  const ours = rmcp(
    execFileSync("cargo", [...args, "--workspace", "--bins", "--examples"], {
      cwd: root,
      env: { ...process.env, ...programsEnv() },
      encoding: "utf8",
      maxBuffer: 2 ** 26,
    }),
  );
  assert.equal(ours.length, 1);
  assert.deepEqual(rmcp(project.cargo(args).stdout), ours);
});

test("a second build does nothing", () => {
  assert.doesNotMatch(build().stderr, /Compiling/);
});

const EDITS = {
  source: ["plain/src/lib.rs", (text) => text.replace("log(concat", "log(stringify!(edited));\n    log(concat")],
  "style sheet": ["plain/src/plain.css", (text) => text.replace("teal", "navy")],
  settings: ["plain/Cargo.toml", (text) => text.replace("compress", 'title = "Edited"\ncompress')],
};
for (const [what, [file, change]] of Object.entries(EDITS)) {
  test(`an edit to a widget's ${what} rebuilds that widget alone`, (t) => {
    const before = build().html("plain");
    const other = builtAt("greeting");
    project.edit(t, file, change);
    assert.notEqual(build().html("plain"), before);
    assert.equal(builtAt("greeting"), other);
  });
}

test("another folder gives the same bytes, with no local path and with the notices of what is bundled", () => {
  const built = build();
  const elsewhere = copyProject();
  for (const widget of ["plain", "greeting"]) {
    rmSync(scratch(widget), { recursive: true });
    assert.ok(elsewhere.widget(widget) === built.html(widget), widget);
  }
  const module = readFileSync(path.join(scratch("greeting"), "optimized.wasm"), "latin1");
  assert.match(module, /leptos-[\d.]+\/src/);
  for (const local of [root, path.join(os.homedir(), ".cargo"), "mcp-widget caf"])
    assert.ok(!(module + built.html("greeting")).includes(local), local);
  assert.match(built.html("greeting"), /ext-apps[^]*leptos|leptos[^]*ext-apps/);
});

test("a renamed field of the contract breaks both the widget and the server", (t) => {
  project.edit(t, "contract/src/lib.rs", (text) => text.replace("pub text", "pub words"));
  fails(
    project.cargo(["build"]),
    /the widget `greeting` did not compile[^]*error\[E0609\]: no field `text`[^]*--> greeting.src.lib.rs:\d+/,
  );
  fails(
    project.cargo(["build"], { MCP_WIDGET_SKIP: "1" }),
    /error\[E0560\]: struct `Greeting` has no field named `text`/,
  );
});

test("a server whose widgets were skipped refuses to start", () => {
  fails(project.cargo(["run"], { MCP_WIDGET_SKIP: "1" }), /was not built. Unset MCP_WIDGET_SKIP/);
});
