// A user's project, outside the repository.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { temporaryFolder } from "./demo.js";
import { program, root, targetFolder } from "./places.js";
import { shareBuilds } from "./shared-builds.js";

export function copyProject() {
  const folder = temporaryFolder();
  const file = (name) => path.join(folder, name);
  const read = (name) => readFileSync(file(name), "utf8");
  cpSync(path.join(root, "tests/build/project"), folder, { recursive: true });
  shareBuilds(folder);
  for (const manifest of ["Cargo.toml", "contract/Cargo.toml", "greeting/Cargo.toml"]) {
    writeFileSync(file(manifest), read(manifest).replaceAll('"SDK/', `"${root.replaceAll("\\", "/")}`));
  }

  const run = (command, args, env) =>
    spawnSync(command, args, {
      cwd: folder,
      encoding: "utf8",
      maxBuffer: 2 ** 26,
      env: { ...process.env, CARGO_TARGET_DIR: targetFolder(), CARGO_TERM_COLOR: "never", ...env },
    });
  const tryWidget = (name, env, flags = []) =>
    run(program("cargo-mcp-widget"), ["mcp-widget", "build", "-p", name, "--out", "out.html", ...flags], env);
  return {
    folder,
    file,
    read,
    cargo: (args, env) => run("cargo", args, env),
    tryWidget,
    widget(name) {
      succeeds(tryWidget(name));
      return read("out.html");
    },
    /** Changes a file until the end of the test. */
    edit(t, name, change) {
      const before = read(name);
      assert.notEqual(change(before), before);
      writeFileSync(file(name), change(before));
      t.after(() => writeFileSync(file(name), before));
    },
  };
}

export function succeeds({ status, stderr }) {
  assert.equal(status, 0, stderr);
  return stderr;
}

export function fails({ status, stderr }, message) {
  assert.notEqual(status, 0);
  assert.match(stderr, message);
}
