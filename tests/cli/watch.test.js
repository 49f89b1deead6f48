// `dev` notices an edit that fixes a broken widget, wherever the file is, and reports what it is waiting for.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { execute, officialServer, startDev } from "../support/cli.js";
import { eventually } from "../support/eventually.js";
import { targetFolder } from "../support/places.js";
import { copyProject } from "../support/project.js";

const BUILD_TIMEOUT = 300_000;

test("a snippet, a style sheet and an asset outside src, each broken from the start", async (t) => {
  const project = copyProject();
  for (const folder of ["plain/js", "shared"]) mkdirSync(project.file(folder));
  const save = (name, text) => writeFileSync(project.file(name), text);
  save("plain/js/log.js", "export function log(text) { console.log(text");
  save("shared/theme.css", '@import "./gone.css";');
  project.edit(t, "plain/Cargo.toml", (text) =>
    text.replace('styles = ["', 'assets = ["logo.svg"]\nstyles = ["../shared/theme.css", "'),
  );
  project.edit(t, "plain/src/lib.rs", (text) =>
    text
      .replace("#[wasm_bindgen]\nextern", '#[wasm_bindgen(module = "/js/log.js")]\nextern')
      .replace("#[wasm_bindgen(js_namespace = console)]", ""),
  );

  const env = { ...process.env, CARGO_TARGET_DIR: targetFolder() };
  const dev = await startDev(["-p", "plain", "--", ...officialServer("debug")], { cwd: project.folder, env });
  t.after(() => dev.stop("SIGTERM"));
  const draft = async () => (await fetch(`${dev.origin}/dev/widget?uri=ui://greeter/plain&draft=true`)).text();

  await eventually(dev.log, /there is no file "logo\.svg"/, BUILD_TIMEOUT);
  save("plain/logo.svg", "<svg/>");
  await eventually(dev.log, /gone\.css/);
  save("shared/theme.css", "p { color: teal }");
  await eventually(dev.log, /esbuild failed[^]*log\.js/, BUILD_TIMEOUT);
  assert.doesNotMatch(dev.log(), /ready/);
  save("plain/js/log.js", 'export function log(text) { console.log("mended", text) }');
  await eventually(draft, /mended/, 60_000);
});

test("`dev` says when it waits for another cargo, and goes on afterwards", async (t) => {
  const project = copyProject();
  const env = { ...process.env, CARGO_TARGET_DIR: targetFolder() };
  const release = project.file("release");
  // This build script keeps cargo's lock on the widgets' build folder until the file appears.
  mkdirSync(project.file("blocker/src"), { recursive: true });
  writeFileSync(project.file("blocker/Cargo.toml"), '[package]\nname = "blocker"\nedition = "2024"\n[workspace]');
  writeFileSync(project.file("blocker/src/lib.rs"), "");
  writeFileSync(
    project.file("blocker/build.rs"),
    `fn main() {
      std::fs::write("started", "").unwrap();
      while !std::fs::exists(${JSON.stringify(release)}).unwrap() { std::thread::sleep_ms(50) }
    }`,
  );
  const folder = path.join(targetFolder(), "mcp-widget");
  const options = ["--profile=mcp-widget", '--config=profile.mcp-widget.inherits="dev"', "--target-dir", folder];
  const blocker = execute("cargo", ["build", ...options], { cwd: project.file("blocker"), env });
  t.after(() => writeFileSync(release, ""));
  await eventually(() => existsSync(project.file("blocker/started")), true, BUILD_TIMEOUT);

  const dev = await startDev(["-p", "plain", "--", ...officialServer("debug")], { cwd: project.folder, env });
  t.after(() => dev.stop("SIGTERM"));
  await eventually(
    dev.log,
    /plain: waiting for another cargo, which has the file lock on \w+ directory/,
    BUILD_TIMEOUT,
  );
  writeFileSync(release, "");
  await blocker;
  await eventually(dev.log, /plain: ready/, BUILD_TIMEOUT);
});
