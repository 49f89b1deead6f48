// Follows docs/checklist.md from an empty folder to a list that the model and the user edit.

import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { eventually } from "../support/chromium.js";
import { execute, startDev } from "../support/cli.js";
import { temporaryFolder } from "../support/demo.js";
import { root, screenshot } from "../support/places.js";
import { openPreview } from "../support/preview.js";
import { succeeds } from "../support/project.js";
import { BUILD_TIMEOUT, newProject } from "../support/scaffold.js";
import { shareBuilds } from "../support/shared-builds.js";
import { SLOW } from "../support/slow.js";

const guide = readFileSync(path.join(root, "docs/checklist.md"), "utf8");
const files = [...guide.matchAll(/`([\w/]+\.rs)`:\s+```rust\r?\n(.*?)```/gs)];
const block = (language) => new RegExp(`\`\`\`${language}\\r?\\n(.*?)\\r?\\n\`\`\``, "s").exec(guide)[1];

test("the checklist takes under 100 lines", () => {
  assert.equal(files.length, 3);
  assert.ok(files.flatMap(([, , code]) => code.trimEnd().split("\n")).length < 100);
});

test("the checklist works as its page says, in two tabs, and outlasts its server", SLOW, async (t) => {
  const project = await newProject();
  shareBuilds(project.cwd);
  const [, ...addFeature] = /cargo add .*/.exec(block("sh"))[0].split(" ");
  succeeds(await execute("cargo", addFeature, project.options));
  for (const [, name, code] of files) writeFileSync(project.file(name), code);
  rmSync(project.file("widget/tests/widget.rs"));

  const data = temporaryFolder();
  const dev = await startDev([], { ...project.options, env: { ...project.options.env, XDG_DATA_HOME: data } });
  await eventually(dev.log, /^(?=[^]*server: ready)[^]*widget: ready|error/, BUILD_TIMEOUT);
  assert.doesNotMatch(dev.log(), /error|warning/);
  const { page, widget, text, choose, press } = await openPreview(t, dev.origin);
  await press("Run");
  await press("Allow");
  await widget.getByRole("heading", { name: "Checklist" }).waitFor();
  await choose("tool", "edit_list");
  await page.locator("[name=edits]").fill(block("json"));
  await press("Run");
  await press("Always allow");
  await widget.getByLabel("Passport").check();
  await press("Always allow");
  await eventually(text("audit"), /mcp_widget_save_checklist: ok/);

  const input = await page.locator("[name=list_id]").inputValue();
  const other = await page.context().newPage();
  await other.goto(dev.origin);
  await other.locator("#tool").selectOption("edit_list");
  await other.locator("[name=list_id]").fill(input);
  await other.locator("[name=edits]").fill('[{"op": "add", "item": "Socks"}]');
  await other.locator("#run").click();
  await eventually(async () => (await other.locator("#fallback").innerText()).startsWith(block("text")), true);
  await other.close();
  await widget.getByLabel("Socks").waitFor();
  await page.screenshot({ path: screenshot("checklist") });

  project.edit("src/tools.rs", /$/, "\n");
  await eventually(text("wire"), /tool-result[^]*ui\/resource-teardown/, BUILD_TIMEOUT);
  await eventually(() => widget.getByLabel("Passport").isChecked(), true);
  await widget.getByRole("button", { name: "Undo" }).click();
  await eventually(() => widget.getByLabel("Passport").isChecked(), false);
  assert.equal(await widget.getByRole("checkbox").count(), 3);
  if (process.platform === "linux") assert.ok(existsSync(path.join(data, "mcp-widget/mon-cafe-mcp.sqlite")));
});
