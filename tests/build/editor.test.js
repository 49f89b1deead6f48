// An editor's checks build no widget, and cause no extra work for the next `cargo run`.

import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { execute } from "../support/cli.js";
import { connect } from "../support/demo.js";
import { program, root, targetFolder } from "../support/places.js";
import { copyProject, fails, succeeds } from "../support/project.js";
import { openInRustAnalyzer } from "../support/rust-analyzer.js";
import { SLOW } from "../support/slow.js";

/** What rust-analyzer runs on each save. */
const ON_SAVE = ["check", "--workspace", "--all-targets", "--keep-going"];

/**
 * Returns a function that says whether the builder has started on the widget since this call. The builder creates the
 * lock file every time it starts, even for a widget that has not changed.
 */
function watchBuilder(widget) {
  const lock = path.join(targetFolder(), "mcp-widget/widgets", widget, ".mcp-widget-lock");
  rmSync(lock, { force: true });
  return () => existsSync(lock);
}

function projectWithPlainWidget(t) {
  const project = copyProject();
  project.edit(t, "build.rs", (text) => text.replace('"greeting", ', ""));
  project.edit(t, "src/main.rs", (text) => text.replace('"greeting"', '"plain"'));
  return project;
}

async function served() {
  const client = await connect([program("greeter")]);
  const [{ text }] = (await client.readResource({ uri: "ui://greeter/plain" })).contents;
  await client.close();
  return text;
}

test("`cargo check` builds no widget, and leaves the next build just what was edited", async (t) => {
  const project = projectWithPlainWidget(t);
  function check(args) {
    const hasStarted = watchBuilder("plain");
    succeeds(project.cargo(args));
    assert.ok(!hasStarted(), args.join(" "));
  }
  check(ON_SAVE);
  const hasStarted = watchBuilder("plain");
  succeeds(project.cargo(["build"]));
  assert.ok(hasStarted());
  assert.match(await served(), /teal/);

  check(ON_SAVE);
  check(["check"]);
  assert.doesNotMatch(succeeds(project.cargo(["build"])), /Compiling/);

  project.edit(t, "plain/src/plain.css", (text) => text.replace("teal", "navy"));
  check(["--quiet", "check"]);
  check(["clippy"]);
  assert.doesNotMatch(succeeds(project.cargo(["build"])), /Compiling (?!greeter)/);
  assert.match(await served(), /navy/);

  project.edit(t, "plain/src/lib.rs", (text) => text.replace("log(concat", "lgo(concat"));
  fails(project.cargo(ON_SAVE), /cannot find function `lgo`/);
});

test("the real rust-analyzer, with no settings, does the same and reports a saved mistake", SLOW, async (t) => {
  const project = projectWithPlainWidget(t);
  succeeds(project.cargo(["build"]));
  const hasStarted = watchBuilder("plain");
  const editor = await openInRustAnalyzer(project.folder, { CARGO_TARGET_DIR: targetFolder() });
  await editor.checked();
  assert.deepEqual(editor.errors(), []);
  assert.doesNotMatch(succeeds(project.cargo(["build"])), /Compiling/);

  project.edit(t, "plain/src/lib.rs", (text) => text.replace("log(concat", "lgo(concat"));
  await editor.save(project.file("plain/src/lib.rs"));
  assert.match(editor.errors().join(), /cannot find function `lgo`/);
  assert.ok(!hasStarted());
  await editor.close();
});

test("in this repository too", SLOW, async () => {
  const build = async () => succeeds(await execute("cargo", ["build", "--workspace", "--all-targets"], { cwd: root }));
  await build();
  const hasStarted = watchBuilder("gallery");
  succeeds(await execute("cargo", ON_SAVE, { cwd: root }));
  assert.doesNotMatch(await build(), /Compiling/);
  assert.ok(!hasStarted());
});
