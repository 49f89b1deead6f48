// A widget with no Rust server, and with another version of wasm-bindgen than the command's.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ENGINES, eventually, mountBare, openPage } from "../support/chromium.js";
import { cli } from "../support/cli.js";
import { temporaryFolder } from "../support/demo.js";
import { root, targetFolder } from "../support/places.js";
import { fails, succeeds } from "../support/project.js";

const cwd = temporaryFolder();
const read = (name) => readFileSync(path.join(cwd, name), "utf8");
cpSync(path.join(root, "tests/build/project/plain"), cwd, { recursive: true });
writeFileSync(
  path.join(cwd, "Cargo.toml"),
  read("Cargo.toml").replace('wasm-bindgen = "0.2"', 'wasm-bindgen = "=0.2.104"'),
);
const build = (out) =>
  cli(["build", "--out", out], {
    cwd,
    env: { CARGO_TARGET_DIR: targetFolder(), CARGO_PROFILE_RELEASE_OPT_LEVEL: "0" },
  });

test("it builds, runs on both engines, and comes with its metadata and weights", async (t) => {
  const outcome = await build("dist/plain.html");
  succeeds(outcome);
  const html = read("dist/plain.html");
  const resource = JSON.parse(read("dist/plain.json"));
  assert.equal(resource.uri, `ui://greeter/plain?v=${createHash("sha256").update(html).digest("hex").slice(0, 16)}`);
  const weights = outcome.stdout
    .trim()
    .split("\n")
    .map((line) => Number.parseInt(line));
  assert.deepEqual([weights.pop(), weights.reduce((sum, bytes) => sum + bytes)], [html.length, html.length]);

  for (const scriptSources of Object.values(ENGINES)) {
    const page = await openPage(t);
    const logged = [];
    page.on("console", (message) => logged.push(message.text()));
    await mountBare(page, { html, scriptSources });
    await eventually(() => logged.join(), /first words from/);
  }
});

test("its metadata does not replace another JSON file", async () => {
  writeFileSync(path.join(cwd, "package.json"), "{}");
  fails(await build("package.html"), /package\.json is not a widget's metadata/);
  assert.equal(read("package.json"), "{}");
});
