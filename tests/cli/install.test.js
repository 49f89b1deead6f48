// The command, installed outside the checkout, takes a newcomer from nothing to a live widget. These projects have only
// the features that the scaffold asks for, so they share little with the repository.

import assert from "node:assert/strict";
import { cpSync, existsSync, rmSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { parse } from "yaml";
import { execute } from "../support/cli.js";
import { temporaryFolder } from "../support/demo.js";
import { root, targetFolder } from "../support/places.js";
import { succeeds } from "../support/project.js";
import { newProject } from "../support/scaffold.js";
import { shareVersions } from "../support/shared-builds.js";
import { SLOW } from "../support/slow.js";
import { wasmTestEnv } from "../support/wasm.js";

async function run(cwd, command, ...args) {
  const outcome = await execute(command, args, { cwd, env: { CARGO_TARGET_DIR: targetFolder() } });
  succeeds(outcome);
  return outcome;
}

async function install(...source) {
  const home = temporaryFolder();
  // In the repository's usual target folder, this build would overwrite the binary that other tests are running.
  const target = ["--target-dir", path.join(targetFolder(), "test-installs")];
  // Clean our own crates first, or cargo would reuse their builds from an earlier checkout.
  const ownCrates = ["build", "preview", "protocol"].map((part) => `--package=mcp-widget-${part}`);
  await run(root, "cargo", "clean", ...target, "--package=cargo-mcp-widget", ...ownCrates);
  const flags = ["--debug", "--config=profile.dev.debug=false", ...target];
  await run(home, "cargo", "install", "--root", home, ...flags, ...source);
  return path.join(home, "bin/cargo-mcp-widget");
}

const SOURCES = {
  async "a git URL"() {
    // With a fixed path and commit date, an unchanged tree gives the same commit, so cargo can reuse its build.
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
      cpSync(path.join(root, file), path.join(repository, file), { verbatimSymlinks: true });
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

test("a new project compiles with the newest versions that the registry has", SLOW, async () => {
  await run((await newProject()).cwd, "cargo", "check", "--features=preview");
});

let project;

for (const [source, prepare] of Object.entries(SOURCES)) {
  test(`installed from ${source}, it makes a project that runs and passes its test`, SLOW, async (t) => {
    const { command, dependency } = await prepare();
    project = await newProject(command);
    assert.match(project.read("Cargo.toml"), dependency);
    shareVersions(project.cwd);
    await project.runs(t);
    await project.passesItsTest();
  });
}

test("with a second widget, the steps of that project's workflow pass", SLOW, async () => {
  await project.add("order-list");
  for (const args of [
    ["cargo", "fetch"],
    ["git", "init"],
    ["git", "add", "."],
  ])
    await run(project.cwd, ...args);
  const { steps } = parse(project.read(".github/workflows/ci.yml")).jobs.test;
  const { command, cwd, env } = project.options;
  const printed = {};
  // The tools are installed already.
  for (const { name, run: script } of steps.filter((step) => step.run && step.name !== "Install the tools")) {
    const forStep = script.includes("wasm-pack") ? wasmTestEnv() : {};
    const PATH = path.dirname(command) + path.delimiter + env.PATH;
    const outcome = await execute("bash", ["-eo", "pipefail", "-c", script], {
      cwd,
      env: { ...env, PATH, ...forStep },
    });
    succeeds(outcome);
    printed[name] = outcome.stdout;
  }
  assert.equal(printed["Test each widget"].match(/test result: ok\. 1 passed/g).length, 2);
  assert.match(printed["Check each widget in each emulated host"], /ui:\/\/order-list[^]*Errors: 0\. Warnings: 0\./);
});
