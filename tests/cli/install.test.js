// The command, installed outside the checkout, takes a newcomer from nothing to a live widget.

import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { webdriverSettings } from "../setup/browsers.js";
import { eventually } from "../support/chromium.js";
import { check, cli, execute, startDev } from "../support/cli.js";
import { startServer, temporaryFolder } from "../support/demo.js";
import { root, screenshot, targetFolder } from "../support/places.js";
import { openPreview } from "../support/preview.js";
import { fails, succeeds } from "../support/project.js";

const BUILD_TIMEOUT = 900_000;
// The repository's target folder already holds most of what these projects depend on.
const env = {
  ...process.env,
  CARGO_TARGET_DIR: targetFolder(),
  CARGO_TERM_COLOR: "never",
  WASM_BINDGEN_TEST_WEBDRIVER_JSON: webdriverSettings(),
  PORT: "0",
};

async function run(cwd, command, ...args) {
  const outcome = await execute(command, args, { cwd, env });
  succeeds(outcome);
  return outcome;
}

async function install(...source) {
  const home = temporaryFolder();
  const profile = [
    "--debug",
    "--config",
    'profile.dev.debug="line-tables-only"',
    "--config",
    'profile.dev.package."*".debug=false',
  ];
  await run(home, "cargo", "install", "--root", home, ...profile, ...source);
  return path.join(home, "bin/cargo-mcp-widget");
}

const SOURCES = {
  async "a git URL"() {
    // At a fixed place, with a fixed date, an unchanged tree is a commit that cargo has already built.
    const repository = path.join(targetFolder(), "test-repository");
    rmSync(repository, { recursive: true, force: true });
    const { stdout } = await run(
      root,
      "git",
      "ls-files",
      "-z",
      "--cached",
      "--others",
      "--exclude-standard",
      "--",
      ":!docs",
      ":!README.md",
      ":!*.test.js",
    );
    for (const file of stdout.split("\0").filter((name) => name && existsSync(path.join(root, name))))
      cpSync(path.join(root, file), path.join(repository, file));
    const identity = Object.fromEntries(
      ["AUTHOR", "COMMITTER"].flatMap((role) => [
        [`GIT_${role}_NAME`, "Tests"],
        [`GIT_${role}_EMAIL`, "tests@example.com"],
        [`GIT_${role}_DATE`, "2026-01-01T00:00Z"],
      ]),
    );
    for (const args of [["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "SDK"]])
      succeeds(await execute("git", args, { cwd: repository, env: identity }));
    return {
      command: await install("--locked", "--git", pathToFileURL(repository).href, "cargo-mcp-widget"),
      dependency: /mcp-widget-server = \{ git = "file:.*rev = "[0-9a-f]{40}"/,
    };
  },

  async "the output of cargo package"() {
    const { packages } = JSON.parse((await run(root, "cargo", "metadata", "--no-deps", "--format-version=1")).stdout);
    const published = packages
      .filter(({ publish }) => publish === null)
      .map(({ name, version }) => ({ name, folder: `${name}-${version}` }));
    const { stderr } = await run(
      root,
      "cargo",
      "package",
      "--no-verify",
      "--allow-dirty",
      ...published.flatMap(({ name }) => ["-p", name]),
    );
    assert.doesNotMatch(stderr, /warning/);
    const unpacked = temporaryFolder();
    for (const { folder } of published)
      await run(unpacked, "tar", "xzmf", path.join(targetFolder(), "package", `${folder}.crate`));
    const own = published.find(({ name }) => name === "cargo-mcp-widget");
    const patches = ["build", "preview", "protocol"].map((part) =>
      published.find(({ name }) => name === `mcp-widget-${part}`),
    );
    const flags = patches.flatMap(({ name, folder }) => [
      "--config",
      `patch.crates-io.${name}.path=${JSON.stringify(path.join(unpacked, folder))}`,
    ]);
    await run(path.join(unpacked, own.folder), "cargo", "metadata", "--format-version=1", ...flags);
    return {
      command: await install("--locked", "--path", path.join(unpacked, own.folder), ...flags),
      dependency: /\[patch\.crates-io\]/,
    };
  },
};

let project;
const file = (name) => path.join(project.cwd, name);
const edit = (name, from, to) => writeFileSync(file(name), readFileSync(file(name), "utf8").replace(from, to));

async function passesItsTest() {
  const { stdout } = await run(
    project.cwd,
    "wasm-pack",
    "test",
    "--headless",
    "--chrome",
    "--mode",
    "no-install",
    "widget",
  );
  assert.match(stdout, /test result: ok\. 1 passed/);
}

for (const [source, prepare] of Object.entries(SOURCES)) {
  test(`installed from ${source}, it makes a project that runs and passes its test`, async (t) => {
    const { command, dependency } = await prepare();
    project = { command, cwd: path.join(temporaryFolder(), "Mon café"), env };
    succeeds(await cli(["new", project.cwd], { command }));
    assert.match(readFileSync(file("Cargo.toml"), "utf8"), dependency);
    // The tests have one version of wasm-bindgen's test runner.
    cpSync(path.join(root, "Cargo.lock"), file("Cargo.lock"));

    const server = await startServer("cargo", ["run"], project);
    assert.doesNotMatch(server.log(), /^warning: (?!Patch)/m);
    const { widget, text } = await openPreview(t, server.origin);
    await widget.getByRole("heading", { name: "Hello, world!" }).waitFor();
    await widget.getByRole("button", { name: "Wave back" }).click();
    await eventually(text("events"), /I wave back/);
    assert.deepEqual((await check(["--profile", "minimal", server.url], { command })).findings, []);
    await server.stop();
    await passesItsTest();
  });
}

describe("in that project", () => {
  test("the tutorial's code passes its test", async () => {
    const files = [
      ...readFileSync(path.join(root, "docs/tutorial.md"), "utf8").matchAll(/`([\w/]+\.rs)`:\s+```rust\r?\n(.*?)```/gs),
    ];
    assert.equal(files.length, 4);
    for (const [, name, code] of files) writeFileSync(file(name), code);
    await passesItsTest();
  });

  test("`dev` reloads an edit and keeps the call, its view state and the server", async (t) => {
    const dev = await startDev([], project);
    await eventually(dev.log, /server: ready|error/, BUILD_TIMEOUT);
    const { page, widget, text, choose } = await openPreview(t, dev.origin);
    const shown = () => widget.locator("body").innerText().catch(String);
    await widget.getByLabel("Your reply").fill("Good day");
    const linkedAt = () => statSync(path.join(targetFolder(), "debug/mon-cafe-mcp")).mtimeMs;
    const before = linkedAt();

    await t.test("a widget's edit", async () => {
      edit("widget/src/lib.rs", '"Send"', '"Post"');
      await eventually(shown, /Hello, world![^]*Post/, BUILD_TIMEOUT);
      await eventually(() => widget.getByLabel("Your reply").inputValue(), "Good day");
      assert.deepEqual(
        [linkedAt(), dev.log().match(/server: ready/g).length, await page.locator("#audit details").count()],
        [before, 1, 1],
      );
    });

    await t.test("a compile error is in the page and the terminal", async () => {
      edit("widget/src/lib.rs", "greeting.text", "greeting.words");
      await eventually(text("build-errors"), /no field `words`[^]*widget.src.lib\.rs:\d+/, BUILD_TIMEOUT);
      assert.match(dev.log(), /no field `words`/);
      await page.screenshot({ path: screenshot("dev-compile-error") });
    });

    await t.test("a panic names its Rust function", async () => {
      edit("widget/src/lib.rs", /$/, '\nfn doomed(_: String) -> String {\n    panic!("on purpose")\n}\n');
      edit("widget/src/lib.rs", "greeting.words", "doomed(greeting.text)");
      await eventually(shown, /on purpose\s+in widget::doomed/, BUILD_TIMEOUT);
      assert.equal(await text("build-errors")(), "");
      await page.screenshot({ path: screenshot("dev-panic") });
      edit("widget/src/lib.rs", "doomed(greeting.text)", "greeting.text");
      await eventually(shown, /Hello, world!/, BUILD_TIMEOUT);
      page.errors.length = 0;
    });

    await t.test("a server's edit restarts it", async () => {
      edit("src/tools.rs", "Hello", "Welcome");
      await eventually(() => dev.log().match(/server: ready/g).length, 2, BUILD_TIMEOUT);
      await eventually(
        async () => (await page.locator("#run").click(), await page.waitForTimeout(500), text("fallback")()),
        /Welcome, world!/,
      );
    });

    await t.test("the release build meets the profile's own policy", async () => {
      await eventually(text("engine"), "Engine: WebAssembly");
      await choose("build", "release");
      await eventually(text("engine"), "Engine: JavaScript", BUILD_TIMEOUT);
    });
  });
});

test("`new` overwrites nothing, and refuses an SDK that is not one", async () => {
  const folder = temporaryFolder();
  mkdirSync(path.join(folder, "src"));
  writeFileSync(path.join(folder, "src/main.rs"), "mine");
  fails(await cli(["new", folder]), /already has src\/main\.rs/);
  fails(await cli(["new", path.join(folder, "other"), "--sdk", folder]), /does not hold mcp-widget/);
  assert.deepEqual([readdirSync(folder), readFileSync(path.join(folder, "src/main.rs"), "utf8")], [["src"], "mine"]);

  succeeds(await cli(["new", path.join(folder, "other"), "--sdk", "."], { cwd: root }));
  assert.ok(
    readFileSync(path.join(folder, "other/Cargo.toml"), "utf8").includes(
      JSON.stringify(path.join(root, "crates/leptos")),
    ),
  );
});
