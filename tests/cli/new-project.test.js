// A newcomer's first hour: `new`, `cargo run`, the tutorial, `dev` and `add`. Each test goes on from the last.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { eventually } from "../support/chromium.js";
import { cli, execute, startDev } from "../support/cli.js";
import { connect, startServer, temporaryFolder } from "../support/demo.js";
import { program, root, screenshot, targetFolder } from "../support/places.js";
import { openPreview } from "../support/preview.js";
import { fails, succeeds } from "../support/project.js";
import { statusForHost } from "../support/host-header.js";
import { BUILD_TIMEOUT, newProject } from "../support/scaffold.js";
import { shareBuilds, shareWasmTests } from "../support/shared-builds.js";
import { SLOW } from "../support/slow.js";

const project = await newProject();
const { file, edit } = project;

test("`new` overwrites nothing, and refuses an SDK that is not one", async () => {
  const folder = temporaryFolder();
  mkdirSync(path.join(folder, "src"));
  writeFileSync(path.join(folder, "src/main.rs"), "mine");
  fails(await cli(["new", folder]), /already has src\/main\.rs/);
  fails(await cli(["new", path.join(folder, "other"), "--sdk", folder]), /does not hold mcp-widget/);
  assert.deepEqual([readdirSync(folder), readFileSync(path.join(folder, "src/main.rs"), "utf8")], [["src"], "mine"]);

  succeeds(await cli(["new", path.join(folder, "other"), "--sdk", "."], { cwd: root }));
  const manifest = readFileSync(path.join(folder, "other/Cargo.toml"), "utf8");
  assert.ok(manifest.includes(JSON.stringify(path.join(root, "crates/leptos"))));
});

test("the workflow installs the command from where the project takes its crates", async () => {
  const folder = temporaryFolder();
  succeeds(await cli(["new", folder, "--sdk", "https://example.com/it's $mine.git#abc123"]));
  const workflow = readFileSync(path.join(folder, ".github/workflows/ci.yml"), "utf8");
  const [install] = /cargo install .*cargo-mcp-widget/.exec(workflow);
  const { stdout } = await execute("sh", ["-c", `printf '%s|' ${install}`]);
  assert.equal(
    stdout,
    "cargo|install|--locked|--git|https://example.com/it's $mine.git|--rev|abc123|cargo-mcp-widget|",
  );
});

test("the server has the preview only as a feature, which is off", async () => {
  const tree = async (...flags) =>
    (await execute("cargo", ["tree", "--edges=normal", ...flags], project.options)).stdout;
  assert.match(await tree("--features=preview"), /mcp-widget-preview/);
  assert.match(await tree(), /^(?![^]*mcp-widget-preview)[^]*mcp-widget-server/);
});

test("it runs", async (t) => {
  shareBuilds(project.cwd);
  shareWasmTests(file("widget"));
  await project.runs(t);
});

test("its server takes its address and public name from the environment", async () => {
  const start = (env) => startServer(program("mon-cafe-mcp"), [], { env: { ...project.options.env, ...env } });
  const statuses = ({ url }) =>
    Promise.all(["tools.example.com", "example.com"].map((host) => statusForHost(url, host)));
  assert.deepEqual(await statuses(await start({})), [403, 403]);
  const deployed = await start({ PUBLIC_URL: "https://Tools.example.com/mcp", SIGNING_KEY: "k".repeat(32) });
  assert.deepEqual(await statuses(deployed), [200, 403]);
  // On a machine without IPv6, the error names the address.
  assert.match(await start({ BIND_ADDRESS: "::1" }).then(({ origin }) => origin, String), /\[::1\]:\d/);
});

test("a bad value in the environment stops it, with the variable's name and without the value", async () => {
  const BAD_VALUES = {
    BIND_ADDRESS: ["localhost", "127.0.0.1:80"],
    PORT: ["", "65536"],
    PUBLIC_URL: ["tools.test", "ftp://tools.test", "https://*.tools.test"],
    SIGNING_KEY: ["", "k".repeat(31)],
  };
  for (const [name, values] of Object.entries(BAD_VALUES)) {
    for (const value of values) {
      const outcome = await execute(program("mon-cafe-mcp"), [], {
        env: { PORT: "0", [name]: value },
        timeout: 20_000,
      });
      fails(outcome, new RegExp(`^error: ${name} must be`));
      assert.ok(!value || !outcome.stderr.includes(value));
    }
  }
});

test("its handler passes its test", () => project.passesItsServerTest());

test("the tutorial's code passes its test", async () => {
  const tutorial = readFileSync(path.join(root, "docs/tutorial.md"), "utf8");
  const files = [...tutorial.matchAll(/`([\w/]+\.rs)`:\s+```rust\r?\n(.*?)```/gs)];
  assert.equal(files.length, 4);
  for (const [, name, code] of files) writeFileSync(file(name), code);
  await project.passesItsTest();
  await project.passesItsServerTest();
});

test("`dev` reloads an edit and keeps the call, its view state and the server", async (t) => {
  const dev = await startDev([], project.options);
  t.after(() => dev.stop("SIGTERM"));
  const timesReady = (subject) => dev.log().split(`${subject}: ready`).length - 1;
  await eventually(dev.log, /^(?=[^]*server: ready)[^]*widget: ready|error/, BUILD_TIMEOUT);
  const { page, widget, text, choose, press } = await openPreview(t, dev.origin);
  const shown = () => widget.locator("body").innerText().catch(String);
  const runUntil = (result) =>
    eventually(async () => (await press("Run"), await page.waitForTimeout(500), text("fallback")()), result);
  await widget.getByLabel("Your reply").fill("Good day");
  const linkedAt = () => statSync(path.join(targetFolder(), "mcp-widget/servers/.target/debug/mon-cafe-mcp")).mtimeMs;
  const before = linkedAt();

  await t.test("a draft runs under the profile's own policy, unless WebAssembly is switched on", async () => {
    assert.deepEqual([await text("engine")(), await text("problems")()], ["Engine: JavaScript", ""]);
    await page.screenshot({ path: screenshot("dev-draft") });
    await page.getByLabel("Allow WebAssembly").check();
    await eventually(text("engine"), "Engine: WebAssembly");
    await page.getByLabel("Allow WebAssembly").uncheck();
    await eventually(text("engine"), "Engine: JavaScript");
    await choose("profile", "claude");
    await eventually(text("engine"), "Engine: WebAssembly");
    await choose("profile", "spec");
    await eventually(text("engine"), "Engine: JavaScript");
  });

  await t.test("a widget's edit", async () => {
    edit("widget/src/lib.rs", '"Send"', '"Post"');
    await eventually(shown, /Hello, world![^]*Post/, BUILD_TIMEOUT);
    await eventually(() => widget.getByLabel("Your reply").inputValue(), "Good day");
    assert.deepEqual([linkedAt(), timesReady("server"), await page.locator("#audit details").count()], [before, 1, 1]);
  });

  await t.test("an edit to a style sheet needs no compiler and no remount", async () => {
    const style = file("widget/look.css");
    const button = widget.getByRole("button");
    const indent = () => button.evaluate((element) => getComputedStyle(element).textIndent).catch(String);
    writeFileSync(style, "button { text-indent: 1px }");
    edit("widget/Cargo.toml", "[package.metadata.mcp-widget]", '[package.metadata.mcp-widget]\nstyles = ["look.css"]');
    await eventually(indent, "1px", BUILD_TIMEOUT);
    await eventually(text("step"), "", BUILD_TIMEOUT);
    await button.evaluate(() => (globalThis.isSameFrame = true));
    const logged = dev.log().length;

    writeFileSync(style, '@import "./gone.css";');
    await eventually(text("build-errors"), /gone\.css/);
    // Many editors save by renaming a new file over the old one.
    writeFileSync(`${style}~`, "button { text-indent: 2px }");
    renameSync(`${style}~`, style);
    await eventually(indent, "2px");
    assert.deepEqual([await button.evaluate(() => globalThis.isSameFrame), await text("build-errors")()], [true, ""]);
    assert.doesNotMatch(dev.log().slice(logged), /compiling/);

    await press("Remount");
    await eventually(() => button.evaluate(() => globalThis.isSameFrame ?? "new").catch(String), "new");
    assert.equal(await indent(), "2px");
  });

  await t.test("Tailwind follows the classes in the source", async () => {
    const spacing = () =>
      widget
        .getByRole("button")
        .evaluate((button) => getComputedStyle(button).marginTop)
        .catch(String);
    edit("widget/Cargo.toml", "[package.metadata.mcp-widget]", "[package.metadata.mcp-widget]\ntailwind = true");
    edit("widget/src/lib.rs", "<Form", '<Form class="[&_button]:mt-7"');
    await eventually(spacing, "28px", BUILD_TIMEOUT);
  });

  await t.test("a compile error is in the page and the terminal", async () => {
    edit("widget/src/lib.rs", "greeting.text", "greeting.words");
    await eventually(text("build-errors"), /no field `words`[^]*widget.src.lib\.rs:\d+/, BUILD_TIMEOUT);
    assert.match(dev.log(), /no field `words`/);
    await page.screenshot({ path: screenshot("dev-compile-error") });
  });

  await t.test("a panic names its Rust function, on both engines", async () => {
    edit(
      "widget/src/lib.rs",
      /greeting\.words([^]*)/,
      'doomed(greeting.text)$1\nfn doomed(_: String) -> String {\n    panic!("on purpose")\n}\n',
    );
    await eventually(shown, /on purpose\s+in widget::doomed/, BUILD_TIMEOUT);
    assert.deepEqual([await text("build-errors")(), await text("engine")()], ["", "Engine: JavaScript"]);
    await page.screenshot({ path: screenshot("dev-panic") });
    await page.getByLabel("Allow WebAssembly").check();
    await eventually(text("engine"), "Engine: WebAssembly");
    await eventually(shown, /on purpose\s+in widget::doomed/);
    edit("widget/src/lib.rs", "doomed(greeting.text)", "greeting.text");
    await eventually(shown, /Hello, world!/, BUILD_TIMEOUT);
    page.errors.length = 0;
  });

  await t.test("a server's edit restarts it, and the cause of a failure is in its log", async () => {
    const builds = timesReady("server");
    edit(
      "src/tools.rs",
      /let text = format!\("Hello/,
      'if person.name == "nobody" {\n"x".parse::<u8>()?;\n}\nlet text = format!("Welcome',
    );
    await eventually(() => timesReady("server"), builds + 1, BUILD_TIMEOUT);
    await runUntil(/Welcome, world!/);
    await page.locator("#arguments [name=name]").fill("nobody");
    await runUntil(/The server's log has the cause/);
    await eventually(dev.log, /the tool failed.*invalid digit/);
  });

  await t.test("the release build meets the profile's own policy", SLOW, async () => {
    await page.getByLabel("Allow WebAssembly").uncheck();
    await eventually(text("engine"), "Engine: JavaScript");
    const response = page.waitForResponse(/dev\/widget.*draft=false/, { timeout: BUILD_TIMEOUT });
    await choose("build", "release");
    assert.equal((await response).status(), 200);
    await eventually(text("engine"), "Engine: JavaScript");
    await widget.locator("#mcp-widget-glue[data-deflate]").waitFor({ state: "attached" });
  });
});

test("the server that `cargo run` left still has its widget", async () => {
  const client = await connect([program("mon-cafe-mcp"), "--stdio"]);
  const [{ text }] = (await client.readResource({ uri: "ui://mon-cafe-mcp/greeting.html" })).contents;
  assert.match(text, /id="mcp-widget-glue" data-deflate/);
});

test("`add` gives a widget that passes its test, and lines that compile in the server", async () => {
  await project.add("order-list");
  shareWasmTests(file("order-list"));
  await project.passesItsTest("order-list");
  const outcome = await execute("cargo", ["build"], {
    cwd: project.cwd,
    env: { ...project.options.env, MCP_WIDGET_SKIP: "1" },
  });
  assert.doesNotMatch(succeeds(outcome), /^warning/m);
  assert.ok(existsSync(file("order-list-contract/src/lib.rs")));
});
