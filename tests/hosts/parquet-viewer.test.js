// The Parquet viewer, which is split and drawn with egui, in the real VS Code.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eguiIn } from "../support/canvas.js";
import { folderWithSample, startViewer } from "../support/parquet.js";
import { screenshot } from "../support/places.js";
import { openVsCode } from "../support/vscode/index.js";

const PATIENCE_MS = 90_000;

test("it reads its code and the file through VS Code, jumps to a row, and attaches what is in view", async () => {
  const { url } = await startViewer(folderWithSample());
  const vscode = await openVsCode({ server: { type: "http", url }, theme: "dark" });
  await vscode.call("view_parquet", { name: "trips.parquet" });
  const frame = await vscode.widget(".mw-egui");
  const egui = eguiIn(frame);
  await egui.shows("東京", PATIENCE_MS);
  assert.equal(await frame.locator("html").getAttribute("data-engine"), "js");

  await egui.click("Go to row");
  await vscode.page.keyboard.type("3456789\n");
  await frame.getByText("3456790", { exact: true }).nth(1).waitFor({ timeout: PATIENCE_MS });
  await vscode.attachments.first().waitFor();
  await vscode.page.screenshot({ path: screenshot("vscode-parquet-viewer") });
  await vscode.close();
});
