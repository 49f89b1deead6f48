// The flow board on the real server, by mouse, keyboard and touch, while the model edits too.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { ENGINES, engineOf, eventually, mountOfficial, showTool } from "../support/chromium.js";
import { connect, startDemo } from "../support/demo.js";
import { addNode, dragBy, middleOf, modelAt, nodeOf, nodesInText, nodesInView, whenSaved } from "../support/flows.js";
import { screenshot } from "../support/places.js";
import { FLOW, button } from "../support/widgets.js";

const { url } = await startDemo();
const client = await connect(url);
const model = modelAt(url);

async function show(t, options, flow = FLOW) {
  const mounting = { scriptSources: ENGINES.wasm, sandbox: "allow-scripts allow-same-origin", ...options };
  const shown = await showTool(t, client, "draw_flow", flow, mounting);
  const id = shown.mounted.result.structuredContent.flow_id;
  await whenSaved(shown.frame);
  return { ...shown, id, read: () => model.read(id) };
}

async function equalsServer(frame, id) {
  await whenSaved(frame);
  await eventually(() => nodesInView(frame), nodesInText(await model.read(id)));
}

for (const [engine, scriptSources] of Object.entries(ENGINES)) {
  test(`on the ${engine} engine, the user and the model edit one board, and each learns of the other`, async (t) => {
    const { page, frame, id } = await show(t, { scriptSources });
    assert.equal(await engineOf(frame), engine);
    const ship = nodeOf(frame, "Ship").locator("rect");
    const before = await middleOf(ship);
    await dragBy(page, ship, -160, -30);
    await whenSaved(frame);
    const dropped = await middleOf(ship);
    assert.ok(Math.hypot(dropped.x - before.x + 160, dropped.y - before.y + 30) < 2);

    const told = await model.edit(id, addNode("bill", "Send the bill"), {
      op: "add_edge",
      from: "reorder",
      to: "bill",
    });
    assert.match(told, /^Applied 2 edits\. Since you last looked.*\n\{"op":"move_node","id":"ship",[^\n]*$/);
    await nodeOf(frame, "Send the bill").waitFor();
    assert.deepEqual(await middleOf(ship), dropped);
    await equalsServer(frame, id);

    await button(frame, "Undo").click();
    await whenSaved(frame);
    assert.match(await model.edit(id), /\nUndid \{"op":"move_node"/);
    await equalsServer(frame, id);
    assert.equal(await frame.locator(".node").count(), 6);
  });
}

test("with the mouse, nodes are added, renamed, connected and deleted, and the view is panned and zoomed", async (t) => {
  const { page, frame, id, read } = await show(t);
  await nodeOf(frame, "Reorder").dblclick();
  await page.keyboard.type("Order <more>");
  await page.keyboard.press("Enter");
  await eventually(read, /"reorder": "Order <more>"/);

  const port = await middleOf(frame.locator(".selected > .port"));
  const target = await middleOf(nodeOf(frame, "Ship"));
  await dragBy(page, frame.locator(".selected > .port"), target.x - port.x, target.y - port.y);
  await eventually(read, /"reorder": .* -> \["ship"\]/);

  await nodeOf(frame, "Ship").click();
  await button(frame, "Add").dblclick();
  await frame.getByLabel("Label").fill("Done");
  await nodeOf(frame, "Pack").click();
  await eventually(read, /has 6 nodes[^]*"ship": .* -> \["n\w+"\]\n"n\w+": "Done"/);

  const arrow = await middleOf(frame.locator("[data-from=order] .line"));
  await page.mouse.click(arrow.x, arrow.y);
  await button(frame, "Delete").click();
  await eventually(read, /"Order comes in" at \S+ \S+\n/);
  await equalsServer(frame, id);
  await page.locator("iframe").screenshot({ path: screenshot("flow-board-edited") });

  const pack = () => nodeOf(frame, "Pack").boundingBox();
  const fitted = await pack();
  await page.mouse.move(40, 100);
  await page.mouse.down();
  await page.mouse.move(90, 130, { steps: 3 });
  await page.mouse.up();
  await eventually(async () => Math.round((await pack()).x - fitted.x), 50);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await eventually(async () => (await pack()).width > fitted.width * 1.2, true);
  await button(frame, "Fit").click();
  await eventually(pack, fitted);
});

test("with the keyboard alone, nodes are moved, renamed, connected, added, deleted and restored", async (t) => {
  const { page, frame, id, read } = await show(t);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await frame.getByRole("application").focus();
  await press("Tab", "ArrowRight", "ArrowRight", "Shift+ArrowUp");
  await eventually(read, /"Order comes in" at \(20, -50\), pinned/);
  for (let repeats = 0; repeats < 6; repeats++) await page.keyboard.down("ArrowLeft");
  await page.keyboard.up("ArrowLeft");
  await eventually(read, /"Order comes in" at \(-40, -50\)/);
  await press("Control+z");
  await eventually(read, /"Order comes in" at \(10, -50\)/);
  await press("Enter", "End", "!", "Enter", "c", "Tab", "Tab", "Enter");
  await eventually(read, /"Order comes in!" .* -> \["stock", "pack"\]/);
  await press("n", "X", "Enter");
  await eventually(read, /"pack": .* -> \["ship", "n\w+"\][^]*"X"/);
  await press("Enter", "Y", "Escape", "Delete");
  await eventually(read, /has 5 nodes/);
  await press("Control+z");
  await eventually(read, /has 6 nodes[^]*"X"/);
  await press("Control+Shift+z");
  await eventually(read, /has 5 nodes/);
  await equalsServer(frame, id);
});

test("at 320 px a finger drags a node, connects two by tapping, and two fingers zoom", async (t) => {
  const phone = { viewport: { width: 320, height: 640 }, hasTouch: true };
  const { page, frame, read } = await show(t, {
    page: phone,
    context: { deviceCapabilities: { touch: true }, theme: "dark" },
  });
  const screen = await page.context().newCDPSession(page);
  async function touch(...steps) {
    for (const [at, touchPoints] of steps.entries())
      await screen.send("Input.dispatchTouchEvent", { type: at ? "touchMove" : "touchStart", touchPoints });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
  const { x, y } = await middleOf(nodeOf(frame, "Reorder"));
  await touch(...[0, 20, 40, 60].map((down) => [{ x, y: y + down }]));
  await eventually(read, /"Reorder" at .*pinned/);
  await button(frame, "Connect").tap();
  await page.locator("iframe").screenshot({ path: screenshot("flow-board-touch") });
  await nodeOf(frame, "Ship").tap();
  await eventually(read, /"Reorder" .* -> \["ship"\]/);

  const width = async () => (await nodeOf(frame, "Pack").boundingBox()).width;
  const before = await width();
  await touch(...[20, 30, 40].map((reach) => [0, 1].map((id) => ({ id, x: 70 + (id ? reach : -reach), y: 90 }))));
  await eventually(async () => (await width()) > before * 1.3, true);
});

test("an edit whose reply is lost, and one that is never sent, survive a remount without warning", async (t) => {
  let isCut = false;
  const onCall = async (params) => {
    if (!isCut || !params.name.includes("save")) return;
    await client.callTool(params);
    await new Promise(() => {});
  };
  const { page, frame, mounted, id, read } = await show(t, { onCall });
  await model.edit(id, { op: "rename_node", id: "pack", label: "Wrap" });
  await nodeOf(frame, "Wrap").click();
  isCut = true;
  await page.keyboard.press("n");
  await eventually(read, /"New step"/);
  await frame.getByLabel("Label").fill("Label it");
  await page.keyboard.press("Enter");
  await nodeOf(frame, "Label it").waitFor();
  await frame.getByText("Saving…").waitFor();
  // The frame's storage is encrypted, which takes a moment.
  await sleep(300);
  await page.locator("iframe").evaluate((node) => node.remove());

  isCut = false;
  const watch = `<script>seen = new Set(); new MutationObserver(() => document.querySelectorAll(".node").forEach((node) => seen.add(node.ariaLabel))).observe(document, { childList: true, subtree: true })</script>`;
  const again = await mountOfficial(page, { ...mounted, html: mounted.html.replace("<head>", `<head>${watch}`) });
  await eventually(read, /has 6 nodes[^]*"Label it"/);
  await equalsServer(again, id);
  assert.deepEqual(await again.evaluate(() => ["Pack", "Wrap"].map((label) => seen.has(label))), [false, true]);
  await button(again, "Undo").click();
  await eventually(read, /has 6 nodes[^]*"New step"/);
});

test("the user is told when the server is out of reach, and when it refuses an edit", async (t) => {
  let isDown = false;
  const onCall = () => assert.ok(!isDown, "fetch failed");
  const { page, frame, id } = await show(t, { onCall, page: { viewport: { width: 360, height: 700 } } });
  isDown = true;
  await nodeOf(frame, "Pack").press("ArrowLeft");
  await frame.getByText("Not connected. Your edits are kept").waitFor();
  await page.locator("iframe").screenshot({ path: screenshot("flow-board-offline") });
  await model.edit(id, { op: "remove_node", id: "pack" });
  isDown = false;
  await frame.getByText('There is no node "pack".').waitFor();
  await button(frame, "Dismiss").click();
  await equalsServer(frame, id);
});

for (const theme of ["light", "dark"]) {
  test(`snapshot_flow gives the model the ${theme} board, with the edit that came just before`, async (t) => {
    const { page, id } = await show(t, { context: { theme } });
    const snapshot = async () =>
      (await client.callTool({ name: "snapshot_flow", arguments: { flow_id: id } })).content[1];
    const first = await snapshot();
    await model.edit(id, { op: "rename_node", id: "ship", label: "Ship it at once" });
    const { data, mimeType } = await snapshot();
    assert.deepEqual([mimeType, data !== first.data, data === (await snapshot()).data], ["image/png", true, true]);
    writeFileSync(screenshot(`flow-board-snapshot-${theme}`), Buffer.from(data, "base64"));
    const corner = await page.evaluate(async (source) => {
      const image = await createImageBitmap(await (await fetch(source)).blob());
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(image, -20, -20);
      return context.getImageData(0, 0, 1, 1).data[0] > 128 ? "light" : "dark";
    }, `data:image/png;base64,${data}`);
    assert.equal(corner, theme);
  });
}

test("a flow of 3,000 nodes loads in parts, and shows those that are in view", async (t) => {
  const nodes = Array.from({ length: 3000 }, (_, at) => ({ id: `n${at}`, label: `Step ${at}` }));
  const { frame, id } = await show(t, {}, { title: "Many", nodes });
  const label = await frame.locator(".node").first().getAttribute("aria-label");
  await model.edit(id, { op: "rename_node", id: label.replace("Step ", "n"), label: "Found" });
  await nodeOf(frame, "Found").waitFor({ state: "attached" });
  assert.ok((await frame.locator(".node").count()) <= 400);
});
