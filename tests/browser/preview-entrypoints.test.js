// Opens a tool by each entrypoint in the preview, which stands in for ChatGPT as OpenAI's specification describes it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { getToolEntrypoints } from "ext-apps-2/app-bridge";
import { eventually } from "../support/chromium.js";
import { connect, startDemo, startFixture } from "../support/demo.js";
import { builtWidget, screenshot } from "../support/places.js";
import { openPreview } from "../support/preview.js";
import { button } from "../support/widgets.js";

const notes = await startFixture("--notes", builtWidget("fixture-notes"));

async function chooseFile(page, label, name, contents) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, label).click()]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });
}

async function openFile(t, contents) {
  const preview = await openPreview(t, notes.origin);
  const { page, widget, press } = preview;
  await chooseFile(page, "Open with a file…", "café.MD", contents);
  const field = widget.getByLabel("Contents");
  await field.waitFor();
  assert.equal(await page.locator("#mode").inputValue(), "fullscreen");
  await press("Back to the chat");
  async function stored() {
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download version").click()]);
    return readFileSync(await download.path(), "utf8");
  }
  return { ...preview, field, stored, change: (text) => chooseFile(page, "Change it elsewhere…", "other.md", text) };
}

test("one declaration gives both forms of each entrypoint, and a widget with no settings has every display mode", async () => {
  const client = await connect(notes.url);
  const [tool] = (await client.listTools()).tools;
  const entrypoints = [{ type: "global" }, { type: "thread" }, { type: "file", extensions: [".md", ".txt"] }];
  assert.deepEqual(getToolEntrypoints(tool), entrypoints);
  assert.deepEqual(tool._meta["openai/ui"], { entrypoints, example: true });

  const [{ _meta }] = (await client.readResource({ uri: tool._meta.ui.resourceUri })).contents;
  assert.deepEqual(_meta.ui.availableDisplayModes, ["inline", "fullscreen", "pip"]);
  assert.deepEqual(_meta["openai/ui"], {
    availableDisplayModes: ["inline", "fullscreen"],
    preferredDisplayMode: "inline",
  });
});

test("the sidebar has a deep link that the widget follows, and the thread's panel has none", async (t) => {
  const { page, widget, press } = await openPreview(t, notes.origin);
  await press("Open from the sidebar");
  await widget.getByText("No file, at /", { exact: true }).waitFor();
  await press("Back to the chat");
  await page.getByLabel("Deep link").fill("/notes/7?q=a%20b");
  await press("Follow");
  await widget.getByText("No file, at /notes/7?q=a%20b").waitFor();
  await press("Open in the thread's panel");
  await widget.getByText("No file, at no link").waitFor();
});

test("a file from Windows is read, followed and saved with its byte order mark and line endings", async (t) => {
  const { page, widget, field, stored, change } = await openFile(t, "\uFEFFZoë\r\ntwo\r\n");
  assert.equal(await field.inputValue(), "Zoë\ntwo\n");
  await change("\uFEFFthree\r\n");
  await eventually(() => field.inputValue(), "three\n");
  await field.press("ControlOrMeta+End");
  await field.pressSequentially("four\n");
  await button(widget, "Save").dblclick();
  await page.getByText("Download version 3").waitFor();
  assert.equal(await stored(), "\uFEFFthree\r\nfour\r\n");
});

test("a conflict overwrites nothing, lasts through a remount, and ends as the user chooses", async (t) => {
  const { page, widget, field, stored, change, press, choose } = await openFile(t, "one");
  await field.fill("mine");
  await change("theirs");
  const notice = widget.getByText("café.MD was changed elsewhere");
  await notice.waitFor();
  await button(widget, "Save").click();
  await page.screenshot({ path: screenshot("preview-file-conflict") });
  await choose("width", "320");
  await field.evaluate((node) => node.remove());
  await press("Remount");
  await eventually(() => field.inputValue(), "mine");
  await notice.waitFor();
  await page.screenshot({ path: screenshot("preview-file-conflict-narrow") });
  assert.equal(await stored(), "theirs");
  await button(widget, "Overwrite the file").click();
  await page.getByText("Download version 3").waitFor();
  assert.equal(await stored(), "mine");
});

test("a file that has become read-only keeps the edits, and another host says that it opens no files", async (t) => {
  const { page, widget, field, stored, choose } = await openFile(t, "one");
  await page.getByLabel("Read-only").check();
  await field.fill("mine");
  await button(widget, "Save").click();
  await widget.getByText("Your edits are not saved").waitFor();
  assert.equal(await stored(), "one");
  await page.getByLabel("Read-only").uncheck();
  await button(widget, "Try again").click();
  await page.getByText("Download version 2").waitFor();

  await choose("profile", "claude");
  await widget.getByText("This chat app does not let widgets open café.MD.").waitFor();
});

test("a file of another kind, or one that is too large, is refused with the reason", async (t) => {
  const { page, text } = await openPreview(t, notes.origin);
  await chooseFile(page, "Open with a file…", "a.png", "");
  await eventually(text("problem"), /does not open a\.png\. Its extensions are \.md, \.txt/);
  await chooseFile(page, "Open with a file…", "a.md", "x".repeat(11 << 20));
  await eventually(text("problem"), /over 10 MiB/);
});

test("the ticket board opens from the sidebar, and a remount does not follow its deep link again", async (t) => {
  const { page, widget, press, choose, text } = await openPreview(t, (await startDemo()).origin);
  await eventually(text("audit"), /: ok/);
  await choose("profile", "chatgpt");
  await choose("tool", "show_tickets");
  await widget.getByText("Tickets", { exact: true }).waitFor();
  assert.equal(await page.locator("#mode").inputValue(), "inline", "the model's call does not open in fullscreen");
  await press("New conversation");
  await press("Open from the sidebar");
  await widget.locator("html[data-display-mode=fullscreen] .mw-table-row .mw-menu").first().waitFor();
  await page.screenshot({ path: screenshot("preview-sidebar") });
  await press("Back to the chat");
  await page.getByLabel("Deep link").fill("/tickets/4993");
  await press("Follow");
  await widget.getByText("Ticket #4993").waitFor();
  await button(widget, "Close").click();
  await widget
    .getByLabel("Tickets")
    .first()
    .evaluate(() => document.body.replaceChildren());
  await press("Remount");
  await widget.locator(".mw-table-row .mw-menu").first().waitFor();
  await page.waitForTimeout(1000);
  assert.equal(await widget.getByText("Ticket #4993").count(), 0);
});
