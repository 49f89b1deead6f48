// The preview as a conversation: turns, widgets that stay, streaming, a widget's own tools, and pictures.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../support/chromium.js";
import { startDev } from "../support/cli.js";
import { startDemo } from "../support/demo.js";
import { dragBy, nodeOf, whenSaved } from "../support/flows.js";
import { screenshot } from "../support/places.js";
import { openPreview, openScripted } from "../support/preview.js";
import { startScripted } from "../support/scripted-server.js";

const scripted = await startDev(["--url", (await startScripted()).url]);
const demo = await startDemo();
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPj/HwADBwIAMCbHYQAAAABJRU5ErkJggg==";

const widgetAt = (page, at) => page.locator(".turn iframe").nth(at).contentFrame().frameLocator("iframe");

async function drawFlow(t) {
  const preview = await openPreview(t, demo.origin);
  await eventually(preview.text("audit"), /pick_contact: ok/);
  await preview.press("New conversation");
  await preview.choose("profile", "claude");
  await preview.choose("tool", "draw_flow");
  await preview.page.getByLabel("Stream the arguments").check();
  await preview.press("Run");
  return preview;
}

test("a flow is streamed, edited by a tool with no widget, dragged, and looked at", async (t) => {
  const { page, widget, choose, press, text } = await drawFlow(t);
  await widget.getByText("Drawing…").waitFor();
  const first = await nodeOf(widget, "Order comes in").elementHandle();
  await press("Allow");
  await whenSaved(widget);
  await dragBy(page, nodeOf(widget, "Ship it"), -150, 0);
  await press("Always allow");
  await whenSaved(widget);

  await choose("tool", "edit_flow");
  await press("Run");
  await press("Allow");
  await nodeOf(widget, "Send the bill").waitFor();
  await eventually(() => page.locator(".outcome").last().innerText(), /the user has made these edits:\n.*"move_node"/);
  await choose("tool", "snapshot_flow");
  await page.locator(".turn img").waitFor();
  assert.ok(
    await page.locator(".turn img").evaluate(async (image) => (await image.decode(), image.naturalWidth > 500)),
  );
  assert.deepEqual([await page.locator(".turn").count(), await page.locator(".turn iframe").count()], [3, 1]);
  assert.deepEqual([await first.evaluate((node) => node.isConnected), await text("problems")()], [true, ""]);
  await page.screenshot({ path: screenshot("preview-conversation") });
});

test("seven views of one flow all follow it, and hold up no call", async (t) => {
  const { page, widget, choose, press, text } = await drawFlow(t);
  await press("Allow");
  await page.getByLabel("Stream the arguments").uncheck();
  await whenSaved(widget);
  await choose("tool", "show_flow");
  for (let views = 2; views <= 7; views++) {
    if (views > 2) await press("Run");
    await whenSaved(widgetAt(page, views - 1));
  }
  await choose("tool", "edit_flow");
  await press("Run");
  await press("Allow");
  // If the call had to wait for a free connection, it would take as long as a widget's long poll.
  await eventually(text("audit"), /edit_flow: ok in \d{1,4} ms/);
  for (let at = 0; at < 7; at++) await nodeOf(widgetAt(page, at), "Send the bill").waitFor({ state: "attached" });
});

test("earlier widgets stay mounted, follow the host's switches, and can ask for full screen", async (t) => {
  const { page, inWidget, request, choose, press, text } = await openScripted(t, scripted.origin);
  const earlier = widgetAt(page, 0).locator("p");
  const contexts = () =>
    Promise.all(
      [0, 1].map((at) =>
        widgetAt(page, at)
          .locator("p")
          .evaluate(() => [context.theme, context.displayMode]),
      ),
    );
  const tell = (words) => ["ui/update-model-context", { content: [{ type: "text", text: words }] }];
  await inWidget(() => (globalThis.mark = "first"));
  await request(...tell("One"));
  await press("Run");
  await request(...tell("Two"));
  assert.deepEqual(
    [await earlier.evaluate(() => globalThis.mark), await text("model-context")()],
    ["first", "One\n\nTwo"],
  );

  await choose("theme", "dark");
  await earlier.evaluate(() => globalThis.request("ui/request-display-mode", { mode: "fullscreen" }));
  await eventually(contexts, [
    ["dark", "fullscreen"],
    ["dark", "inline"],
  ]);
  await press("Back to the chat");
  await press("New conversation");
  await eventually(() => page.locator(".turn").count(), 0);
  assert.equal(await text("model-context")(), "");
});

test("streamed arguments grow inside lists and nested values", async (t) => {
  const { page, inWidget, press, text } = await openScripted(t, scripted.origin);
  const input = { rows: [{ name: "The first of them" }, { name: "The second of them", tags: ["a long tag", "more"] }] };
  await page.getByLabel("Stream the arguments").check();
  await page.getByLabel("Edit as JSON").check();
  await page.getByLabel("Arguments", { exact: true }).fill(JSON.stringify(input));
  await press("Run");
  await eventually(text("audit"), /show: ok[^]*show: ok/);
  const partials = (await inWidget(() => globalThis.partials)).map((partial) => JSON.stringify(partial));
  for (const partial of partials) assert.ok(JSON.stringify(input).startsWith(partial.replace(/["\]}]+$/, "")), partial);
  assert.ok(
    partials.some((partial) => /^\{"rows":\[\{"name":"[^"]{1,16}"\}\]\}$/.test(partial)),
    partials.join("\n"),
  );
  assert.ok(
    partials.some((partial) => /"tags":\["[^"]*"\]/.test(partial)),
    partials.join("\n"),
  );
});

test("a widget's own tools are listed while it offers them, and their pictures are shown", async (t) => {
  const { page, inWidget, choose, press, text } = await openScripted(t, scripted.origin);
  await inWidget((_, data) => {
    const properties = { zoom: { type: "number", examples: [2] } };
    globalThis.tools = [{ name: "show", inputSchema: { type: "object", properties } }];
    globalThis.onCall = ({ arguments: { zoom } }) => ({
      content: [
        { type: "text", text: `At ${zoom}` },
        { type: "image", mimeType: "image/png", data },
      ],
    });
    globalThis.post({ method: "notifications/tools/list_changed" });
  }, PIXEL);
  await choose("tool", "widget show");
  await press("Run");
  await eventually(text("audit"), /model → the widget's show: ok/);
  await eventually(text("fallback"), "At 2\n[image]");
  assert.equal(await page.locator(".turn img").getAttribute("src"), `data:image/png;base64,${PIXEL}`);
  await press("Tear down");
  await eventually(() => page.locator("#tool optgroup").count(), 0);
});
