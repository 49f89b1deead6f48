// Crates as they come: with SIMD, with C inside, or with calls that a browser lacks.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ENGINES, engineOf, eventually, mountBare, openPage } from "../support/chromium.js";
import { startDev } from "../support/cli.js";
import { root, targetFolder } from "../support/places.js";
import { openPreview } from "../support/preview.js";
import { copyProject, fails, succeeds } from "../support/project.js";
import { BUILD_TIMEOUT } from "../support/scaffold.js";
import { newNodePath } from "../support/service-programs.js";
import { SLOW, isAll, slowUnless } from "../support/slow.js";

const project = copyProject();
const APP = `mcp-widget = { path = ${JSON.stringify(path.join(root, "crates/app"))} }`;

/** Makes the widget `plain` log the text of a Rust expression. */
function setWidget(t, expression, { settings = "", dependencies = "", prelude = "" } = {}) {
  project.edit(t, "plain/Cargo.toml", (text) => `${text.replace("compress = false", settings)}${dependencies}\n`);
  project.edit(t, "plain/src/lib.rs", (text) =>
    text.replace(/log\(concat.*/, () => `${prelude} log(&{ ${expression} }.to_string());`),
  );
}

/** Writes a crate, and returns the line that depends on it. */
function addCrate(name, source, dependencies = "") {
  mkdirSync(project.file(`${name}/src`), { recursive: true });
  const manifest = `[package]\nname = "${name}"\nedition = "2024"\n[dependencies]\n${dependencies}`;
  writeFileSync(project.file(`${name}/Cargo.toml`), manifest);
  writeFileSync(project.file(`${name}/src/lib.rs`), source);
  return `${name} = { path = "../${name}" }`;
}

const startProjectDev = (server) =>
  startDev(["--", ...server], { cwd: project.folder, env: { ...process.env, CARGO_TARGET_DIR: targetFolder() } });

async function run(t, html, scriptSources) {
  const page = await openPage(t);
  const logged = [];
  page.on("console", (message) => message.type() === "log" && logged.push(message.text()));
  return { page, logged, frame: await mountBare(page, { html, scriptSources }) };
}

const SQUARES = `
  let mut numbers = std::hint::black_box([1u32, 2, 3, 4]);
  #[cfg(target_feature = "simd128")]
  unsafe {
      use std::arch::wasm32::*;
      let at = numbers.as_mut_ptr().cast();
      v128_store(at, u32x4_mul(v128_load(at), v128_load(at)));
  }
  #[cfg(not(target_feature = "simd128"))]
  numbers.iter_mut().for_each(|number| *number *= *number);
  format!("{numbers:?} {}", cfg!(target_feature = "simd128"))`;

test("with `simd`, a widget uses SIMD on WebAssembly and still runs on the JavaScript engine", async (t) => {
  setWidget(t, SQUARES, { settings: "simd = true" });
  const html = project.widget("plain");
  for (const [engine, scriptSources] of Object.entries(ENGINES)) {
    const { frame, logged } = await run(t, html, scriptSources);
    await eventually(() => logged, [`[1, 4, 9, 16] ${engine === "wasm"}`]);
    assert.equal(await engineOf(frame), engine);
  }
  fails(project.tryWidget("plain", {}, ["--no-compress"]), /`simd = true`.*`compress = false`/);
});

test("a split widget with `simd` reads only the build that it runs", SLOW, async (t) => {
  setWidget(t, SQUARES, {
    settings: "simd = true\nsplit = true",
    dependencies: APP,
    prelude: "mcp_widget::App::connect();",
  });
  const html = project.widget("plain");
  const parts = JSON.parse(project.read("out.parts.json"));
  for (const [engine, scriptSources] of Object.entries(ENGINES)) {
    const page = await openPage(t);
    const logged = [];
    page.on("console", (message) => message.type() === "log" && logged.push(message.text()));
    await page.evaluate((blobs) => {
      addEventListener("message", ({ data: { id, method, params } }) => {
        if (method === "resources/read")
          host.views[0].post({ id, result: { contents: [{ blob: blobs[params.uri.split("=")[1]] }] } });
      });
    }, parts);
    await mountBare(page, { html, scriptSources });
    await eventually(() => logged, [`[1, 4, 9, 16] ${engine === "wasm"}`]);
    assert.equal(
      await page.evaluate(() => host.views[0].received.filter((it) => it.method === "resources/read").length),
      2,
    );
  }
});

test("under `dev`, the release build of a split widget gets its parts from the command", SLOW, async (t) => {
  setWidget(t, '"started"', { settings: "split = true", dependencies: APP, prelude: "mcp_widget::App::connect();" });
  project.widget("plain");
  rmSync(project.file("out.parts.json"));
  const dev = await startProjectDev([newNodePath(), path.join(root, "examples/typescript/server.ts"), "out.html"]);
  const { page, widget, choose } = await openPreview(t, dev.origin);
  page.setDefaultTimeout(BUILD_TIMEOUT);
  const readsPart = page.waitForResponse((response) => response.url().includes("/dev/part") && response.ok());
  await widget.locator("html[data-engine]").waitFor();
  await choose("build", "release");
  await readsPart;
  await widget.locator("html[data-engine] [data-parts]").first().waitFor({ state: "attached" });
  await dev.stop("SIGINT");
});

test("an unresolved import is traced to its crate, although the call is inlined", (t) => {
  const inner = addCrate(
    "ticker",
    'unsafe extern "C" { fn now() -> f64; }\n#[inline] pub fn read() -> f64 { unsafe { now() } }',
  );
  setWidget(t, "ticker::read()", { dependencies: inner });
  fails(project.tryWidget("plain"), /`now`, from the crate `ticker`\n[^]*feature for browsers/);
});

for (const [version, feature] of [
  ["0.2", "js"],
  ["0.3", "wasm_js"],
]) {
  test(`getrandom ${version} is traced to its user, and the advice works`, slowUnless(version === "0.3"), async (t) => {
    const fill = version === "0.2" ? "getrandom" : "fill";
    const source = `pub fn roll() -> bool { let mut bytes = [0; 16]; getrandom::${fill}(&mut bytes).unwrap(); bytes != [0; 16] }`;
    setWidget(t, "dice::roll()", { dependencies: addCrate("dice", source, `getrandom = "${version}"`) });
    const outcome = project.tryWidget("plain");
    fails(outcome, /uses `getrandom` through these crates:\s+getrandom v.*\n.*dice v.*\n.*plain v/);
    const [advice] = new RegExp(`getrandom = .*"${feature}".*`).exec(outcome.stderr.split("help: Random")[1]);
    writeFileSync(project.file("plain/Cargo.toml"), project.read("plain/Cargo.toml") + advice);
    const { logged } = await run(t, project.widget("plain"), ENGINES.js);
    await eventually(() => logged, ["true"]);
  });
}

const PANICS = {
  "the clock": ["std::time::Instant::now().elapsed().as_secs()", /web-time/],
  "a thread": ["std::thread::spawn(|| 1).join().unwrap()", /no threads.*as a job/],
  sleep: ["std::thread::sleep(std::time::Duration::from_secs(1)); 1", /cannot block/],
};

for (const [what, [call, wayOut]] of Object.entries(PANICS)) {
  test(
    `a panic for ${what} names the crate and the way out, in a release and under \`dev\``,
    slowUnless(what === "the clock"),
    async (t) => {
      const dependencies = `${APP}\n${addCrate("native", `pub fn work() -> u64 { ${call} }`)}`;
      setWidget(t, "native::work()", { dependencies, prelude: "mcp_widget::App::connect();" });
      const pages = [[project.widget("plain"), /The cause is in .*the crate `native`/]];
      if (isAll()) pages.push([await draftOf(), /The crate `native` caused this/]);
      for (const [html, cause] of pages) {
        for (const scriptSources of Object.values(ENGINES)) {
          const { page, frame } = await run(t, html, scriptSources);
          const text = await frame.getByRole("alert").innerText();
          assert.match(text, cause);
          assert.match(text, wayOut);
          await page.close();
          page.errors.length = 0;
        }
      }
    },
  );
}

async function draftOf() {
  const dev = await startProjectDev([process.execPath, path.join(root, "tests/fixtures/broken-server.js"), "static"]);
  const read = () => fetch(`${dev.origin}/dev/widget?uri=ui://greeter/plain&draft=true`);
  await eventually(async () => (await read()).ok, true, BUILD_TIMEOUT);
  const html = await (await read()).text();
  await dev.stop("SIGINT");
  return html;
}

test("the manual's recipe builds a tree-sitter grammar, which parses on both engines", SLOW, async (t) => {
  const manual = readFileSync(path.join(root, "docs/crates.md"), "utf8").split("## Crates with C inside")[1];
  const [dependencies, config] = [...manual.matchAll(/```toml\n([^]*?)```/g)].map(([, block]) => block);
  const parse = `let mut parser = tree_sitter::Parser::new();
    parser.set_language(&tree_sitter_json::LANGUAGE.into()).unwrap();
    parser.parse("[1, null]", None).unwrap().root_node().to_sexp()`;
  setWidget(t, parse, { dependencies: dependencies.replace("[dependencies]\n", "") });
  fails(
    project.tryWidget("plain", { CC_wasm32_unknown_unknown: "no-such-clang" }),
    /uses `tree-sitter[^]*Install clang/,
  );
  fails(project.tryWidget("plain"), /uses `tree-sitter-json`[^]*headers of a C library/);

  project.edit(t, ".cargo/config.toml", (text) => `${text}\n${config}`);
  succeeds(project.tryWidget("plain"));
  for (const scriptSources of Object.values(ENGINES)) {
    const { logged } = await run(t, project.read("out.html"), scriptSources);
    await eventually(() => logged, ["(document (array (number) (null)))"]);
  }
});
