// The builder accepts source files as people really save them, and its errors say how to fix the problem.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import which from "which";
import { temporaryFolder } from "../support/demo.js";
import { targetFolder } from "../support/places.js";
import { copyProject, fails, succeeds } from "../support/project.js";

const project = copyProject();

test("CRLF and a byte order mark change nothing", (t) => {
  const clean = project.widget("plain");
  for (const file of ["plain/src/lib.rs", "plain/src/plain.css", "plain/Cargo.toml"]) {
    project.edit(t, file, (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`);
  }
  assert.ok(project.widget("plain") === clean);
});

test("an author's skeleton is in the page, and an edit to it alone reaches the next build", (t) => {
  const skeletonOf = (html) => /<div id="mcp-widget-skeleton"(.*?)<\/div>/.exec(html)[1];
  const file = "plain/src/écran vide.html";
  writeFileSync(project.file(file), "<p>Un café…</p>");
  t.after(() => rmSync(project.file(file)));
  const settings = 'skeleton = "src/écran vide.html"\nskeleton-height = 88';
  project.edit(t, "plain/Cargo.toml", (text) => text.replace("compress", `${settings}\ncompress`));
  assert.equal(
    skeletonOf(project.widget("plain")),
    ' inert data-height="88" style="height:88px"><p>Un caf&#233;&#8230;</p>',
  );
  writeFileSync(project.file(file), "<p>Tea</p>");
  assert.match(skeletonOf(project.widget("plain")), /<p>Tea<\/p>$/);
});

const SIMD = `
#[target_feature(enable = "simd128")]
pub fn twice(numbers: &mut [u32]) {
    use std::arch::wasm32::*;
    let at = numbers.as_mut_ptr().cast();
    unsafe { v128_store(at, u32x4_mul(v128_load(at), v128_load(at))) }
}
`;

const MISTAKES = {
  "SIMD, which the JavaScript engine lacks": [
    "plain/src/lib.rs",
    (text) =>
      text.replace(
        "    log(concat",
        "    let mut numbers = std::hint::black_box([1; 4]);\n    twice(std::hint::black_box(&mut numbers));\n    log(concat",
      ) + SIMD,
    /SIMD[^]*engine = "wasm"/i,
  ],
  "an import of an npm package that is not installed": [
    "plain/src/lib.rs",
    (text) => text.replace("#[wasm_bindgen]\nextern", '#[wasm_bindgen(module = "left-pad")]\nextern'),
    /"left-pad"[^]*cannot be inlined[^]*npm install left-pad/,
  ],
  "an import of a URL": [
    "plain/src/lib.rs",
    (text) => text.replace("#[wasm_bindgen]\nextern", '#[wasm_bindgen(module = "https://a.example/b.js")]\nextern'),
    /"https:\/\/a\.example\/b\.js"[^]*cannot be inlined/,
  ],
  "no entry point": [
    "plain/src/lib.rs",
    (text) => text.replace("#[wasm_bindgen(start)]\nfn", "#[wasm_bindgen]\npub fn"),
    /mcp_widget_leptos::widget!/,
  ],
  "a style sheet from the network": [
    "plain/src/plain.css",
    (text) => `@import "https://fonts.example.com/a.css";\n${text}`,
    /https:\/\/fonts\.example\.com[^]*resource-domains/,
  ],
  "a missing style sheet": ["plain/Cargo.toml", (text) => text.replace("plain.css", "gone.css"), /gone\.css/],
  "a missing skeleton": [
    "plain/Cargo.toml",
    (text) => text.replace("compress", 'skeleton = "gone.html"\ncompress'),
    /gone\.html/,
  ],
  "an opt-level that there is not": [
    "plain/Cargo.toml",
    (text) => text.replace("compress", "opt-level = 4\ncompress"),
    /opt-level.*4 is no level.*"s" or "z"/,
  ],
  "an opt-level for a package that the widget lacks": [
    "plain/Cargo.toml",
    (text) => text.replace("compress", "package.imag.opt-level = 3\ncompress"),
    /does not depend on `imag`/,
  ],
  "a preferred display mode that the widget rules out": [
    "plain/Cargo.toml",
    (text) => text.replace("compress", 'display-modes = ["inline"]\npreferred-display-mode = "fullscreen"\ncompress'),
    /`display-modes` .* must have the `preferred-display-mode`/,
  ],
  "a misspelt setting": ["plain/Cargo.toml", (text) => text.replace("styles", "stiles"), /stiles[^]*styles/],
};
for (const [mistake, [file, change, message]] of Object.entries(MISTAKES)) {
  test(`explains ${mistake}`, (t) => {
    project.edit(t, file, change);
    fails(project.tryWidget("plain"), message);
  });
}

test("opt-level applies to the widget, or to a package and what it brings in, and its cost is told", (t) => {
  for (const [name, manifest, source] of [
    ["outer", 'inner = { path = "../inner" }', "pub use inner::LEVEL;"],
    ["inner", "", 'pub const LEVEL: &str = concat!("inner at ", env!("LEVEL"));'],
  ]) {
    mkdirSync(project.file(`${name}/src`), { recursive: true });
    writeFileSync(
      project.file(`${name}/Cargo.toml`),
      `[package]\nname = "${name}"\nedition = "2024"\n[dependencies]\n${manifest}`,
    );
    writeFileSync(project.file(`${name}/src/lib.rs`), source);
  }
  const tellLevel = 'fn main() { println!("cargo::rustc-env=LEVEL={}", std::env::var("OPT_LEVEL").unwrap()); }';
  for (const name of ["inner", "plain"]) writeFileSync(project.file(`${name}/build.rs`), tellLevel);
  t.after(() => rmSync(project.file("plain/build.rs")));
  const lockfile = project.read("Cargo.lock");
  t.after(() => writeFileSync(project.file("Cargo.lock"), lockfile));
  project.edit(t, "plain/Cargo.toml", (text) => text.replace("[dependencies]", '$&\nouter = { path = "../outer" }'));
  const logLevels = '    log(outer::LEVEL);\n    log(concat!("plain at ", env!("LEVEL")));\n$&';
  project.edit(t, "plain/src/lib.rs", (text) => text.replace("    log(concat", logLevels));

  const manifest = project.read("plain/Cargo.toml");
  const usual = project.widget("plain");
  for (const [setting, levels] of [
    ["package.outer.opt-level = 3", ["inner at 3", "plain at z"]],
    ["opt-level = 2", ["inner at 2", "plain at 2"]],
  ]) {
    writeFileSync(project.file("plain/Cargo.toml"), manifest.replace("compress", `${setting}\ncompress`));
    const { stdout } = project.tryWidget("plain");
    const html = project.read("out.html");
    const module = atob(/id="mcp-widget-module">([^<]+)/.exec(html)[1]);
    assert.deepEqual(module.match(/(inner|plain) at ./g).toSorted(), levels);
    const [, cost, without] = /([+-]\d+) +of them for `opt-level`, without which there would be (\d+)/.exec(stdout);
    assert.deepEqual([Number(cost), Number(without)], [html.length - usual.length, usual.length]);
  }
});

test("binaryen on PATH is used in place of npm's", (t) => {
  const usual = project.widget("plain");
  const programs = temporaryFolder();
  const cache = path.join(os.homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache", "mcp-widget/npm");
  const installed = path.join(
    cache,
    readdirSync(cache).find((name) => name.startsWith("binaryen")),
    "node_modules/binaryen/bin",
  );
  writeFileSync(
    path.join(programs, "wasm-opt"),
    `#!/bin/sh\necho "$1" >> "$0.log"\nexec node "${installed}/wasm-opt" "$@"\n`,
    { mode: 0o755 },
  );
  t.after(() => project.widget("plain"));
  succeeds(project.tryWidget("plain", { PATH: programs + path.delimiter + process.env.PATH }));
  assert.match(readFileSync(path.join(programs, "wasm-opt.log"), "utf8"), /input\.wasm/);
  assert.ok(readFileSync(project.file("out.html"), "utf8") === usual);
});

test("explains a widget that is not in the workspace", () => {
  fails(project.tryWidget("plian"), /plian[^]*plain/);
});

test("offline with nothing cached, gives the command to run", () => {
  const env = { CARGO_NET_OFFLINE: "true", MCP_WIDGET_CACHE: temporaryFolder(), npm_config_cache: temporaryFolder() };
  fails(project.tryWidget("plain", env), /Once you are online, build again, or run:\s+npm ci --prefix/);
});

test("without Node, says what to install", (t) => {
  // An unchanged widget comes from the cache, with no Node.
  project.edit(t, "plain/src/lib.rs", (text) => text.replace("first words", "other words"));
  const programs = path.join(temporaryFolder(), "bin");
  mkdirSync(programs);
  for (const found of ["cargo", "rustc", "rustup"].map((name) => which.sync(name)))
    symlinkSync(found, path.join(programs, path.basename(found)));
  fails(project.tryWidget("plain", { PATH: programs }), /`node` was not found on PATH[^]*nodejs\.org/);
});

const NEEDS_CFG = '\n#[cfg(not(wanted = "yes"))]\ncompile_error!("no flag");\n';

test("flags reach a widget from its settings, cargo's settings or their variable", (t) => {
  const flag = 'wanted="yes"';
  project.edit(t, "plain/src/lib.rs", (text) => text + NEEDS_CFG);
  fails(
    project.tryWidget("plain", { RUSTFLAGS: `--cfg ${flag}` }),
    /no flag[^]*RUSTFLAGS.*do not reach a widget.*`rustflags`/,
  );
  succeeds(project.tryWidget("plain", { CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: `--cfg ${flag}` }));

  const setting = `rustflags = ["--cfg", '${flag}']\n`;
  const config = project.read(".cargo/config.toml");
  project.edit(t, ".cargo/config.toml", (text) => `${text}\n[target.wasm32-unknown-unknown]\n${setting}`);
  succeeds(project.tryWidget("plain"));
  writeFileSync(project.file(".cargo/config.toml"), config);
  fails(project.tryWidget("plain"), /no flag/);
  project.edit(t, "plain/Cargo.toml", (text) => text.replace("compress", `${setting}compress`));
  succeeds(project.tryWidget("plain"));
});

test("a --cfg in RUSTFLAGS is not dropped in silence", () => {
  assert.match(
    succeeds(project.tryWidget("plain", { RUSTFLAGS: "--cfg x" })),
    /warning: RUSTFLAGS.*do not reach a widget/,
  );
});

test("--locked refuses a stale lockfile, and leaves it as it is", (t) => {
  project.widget("plain");
  succeeds(project.tryWidget("plain", {}, ["--locked"]));
  const lockfile = project.read("Cargo.lock");
  project.edit(t, "plain/Cargo.toml", (text) => text.replace("1.0.0", "1.0.1"));
  fails(project.tryWidget("plain", {}, ["--locked"]), /lock file.*--locked/);
  assert.ok(project.read("Cargo.lock") === lockfile);
});

// Windows refuses to truncate a file that another build has locked. Other systems allow it, so the test detects
// truncation by checking the file's contents.
test("a build does not truncate a lock file", () => {
  project.widget("plain");
  const lock = path.join(targetFolder(), "mcp-widget/.mcp-widget-lock");
  writeFileSync(lock, "held");
  project.widget("plain");
  assert.equal(readFileSync(lock, "utf8"), "held");
});

test("the outer build's compiler wrapper does not reach a widget, unless it is a cache", (t) => {
  const programs = temporaryFolder();
  /** A wrapper that adds `flags` when it compiles the widget, and notes that it did. */
  function wrapper(name, flags) {
    const script = `#!/bin/sh\n[ "$CARGO_PKG_NAME" = plain ] || exec "$@"\ntouch "$0.ran"\nexec "$@" ${flags}\n`;
    writeFileSync(path.join(programs, name), script, { mode: 0o755 });
    return path.join(programs, name);
  }
  const coverage = wrapper("cargo-llvm-cov", "-Cinstrument-coverage");
  const cache = wrapper("sccache", "");
  project.edit(t, "plain/src/lib.rs", (text) => `${text}\n`);
  const source = project.read("plain/src/lib.rs");
  for (const [index, env] of [
    { RUSTC_WRAPPER: coverage, RUSTFLAGS: "-Cinstrument-coverage" },
    // A wrapper from cargo's config reaches a build script as RUSTC_WRAPPER, and the nested cargo also reads that
    // config again.
    { RUSTC_WRAPPER: coverage, CARGO_BUILD_RUSTC_WRAPPER: coverage },
    { RUSTC_WRAPPER: cache },
  ].entries()) {
    writeFileSync(project.file("plain/src/lib.rs"), `${source}// ${index}\n`);
    succeeds(project.tryWidget("plain", env));
  }
  assert.deepEqual(
    readdirSync(programs).filter((name) => name.endsWith(".ran")),
    ["sccache.ran"],
  );
});
