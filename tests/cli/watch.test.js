// `dev` notices the edit that mends a widget, wherever the file is.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { officialServer, startDev } from "../support/cli.js";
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
