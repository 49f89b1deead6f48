// A new project, from nothing to its first preview, and from an edit to the next.

import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { eventually } from "../support/chromium.js";
import { cli, execute, startDev } from "../support/cli.js";
import { temporaryFolder } from "../support/demo.js";
import { targetFolder } from "../support/places.js";
import { openPreview } from "../support/preview.js";
import { succeeds } from "../support/project.js";
import { compare, describe, interleave, row } from "./measure.js";

const { CARGO_TARGET_DIR: _, CARGO_INCREMENTAL: __, ...env } = process.env;
const project = { command: path.join(targetFolder(), "release/cargo-mcp-widget"), cwd: temporaryFolder(), env };

async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

test("dev", async (t) => {
  succeeds(await cli(["new", "."], project));
  const manifest = path.join(project.cwd, "widget/Cargo.toml");
  const sheet = path.join(project.cwd, "widget/style.css");
  writeFileSync(manifest, readFileSync(manifest, "utf8").replace("\nuri =", '\nstyles = ["style.css"]$&'));
  writeFileSync(sheet, "");
  succeeds(await execute("cargo", ["fetch"], project));
  let widget;
  const cold = await seconds(async () => {
    const dev = await startDev([], project);
    await eventually(dev.log, /^(?=[^]*server: ready)[^]*widget: ready|error:/, 1_800_000);
    ({ widget } = await openPreview(t, dev.origin));
    await widget.getByRole("button").waitFor();
  });
  row("First `dev`, with nothing compiled, s", describe([cold]));

  let turn = 0;
  const source = path.join(project.cwd, "widget/src/lib.rs");
  const edit = () =>
    seconds(async () => {
      writeFileSync(source, readFileSync(source, "utf8").replace(/"Wave back.*?"/, `"Wave back ${++turn}"`));
      await eventually(() => widget.getByRole("button").innerText().catch(String), `Wave back ${turn}`, 60_000);
    });
  const indent = () => widget.getByRole("button").evaluate((button) => getComputedStyle(button).textIndent);
  const restyle = () =>
    seconds(async () => {
      writeFileSync(sheet, `button { text-indent: ${++turn}px }`);
      await eventually(() => indent().catch(String), `${turn}px`, 60_000);
    });
  const times = await interleave({ edit, restyle }, { rounds: 9 });
  compare("An edit to a style sheet ÷ one to Rust, s", times.restyle, times.edit, "≤ 0.2");
  const build = async () =>
    succeeds(
      await cli(["build", "--out", "widget.html"], {
        ...project,
        env: { CARGO_TARGET_DIR: path.join(project.cwd, "target") },
      }),
    );
  row("First release build of the widget after that, s", describe([await seconds(build)]));
});
