// What the demo's widgets keep when a host removes their frame without a warning, or changes its size.

import assert from "node:assert/strict";
import { test } from "node:test";
import { WORKERS, eventually, mountOfficial, showTool } from "../support/chromium.js";
import { connect, startDemo } from "../support/demo.js";
import { makePhotos } from "../support/image-lab.js";
import { button } from "../support/widgets.js";

const client = await connect((await startDemo()).url);
const SAME_ORIGIN = "allow-scripts allow-same-origin";

/** Mounts the widget again with no teardown, as VS Code does on scrolling. */
async function replaceFrame(page, mounted) {
  await page.locator("iframe").evaluate((frame) => frame.remove());
  return mountOfficial(page, mounted);
}

const storageOf = (page) => page.evaluate(() => JSON.stringify(localStorage));

test("the gallery's form keeps its text in fullscreen and through a remount, and storage has none of it", async (t) => {
  const { page, frame, mounted } = await showTool(t, client, "show_gallery", {}, { sandbox: SAME_ORIGIN });
  const name = (within) => within.getByLabel("Name", { exact: true });
  await frame.getByLabel("Component").selectOption("Form");
  await name(frame).fill("Marguerite");
  await button(frame, "Full screen").click();
  await button(frame, "Exit full screen").waitFor();
  await eventually(() => name(frame).inputValue(), "Marguerite");
  await button(frame, "Exit full screen").click();
  await frame.getByLabel("Component").waitFor();
  await eventually(() => name(frame).inputValue(), "Marguerite");

  const stored = await storageOf(page);
  assert.match(stored, /mcp-widget\/sealed/);
  for (const secret of ["Marguerite", mounted.result._meta["mcp-widget/call"]]) assert.ok(!stored.includes(secret));
  const again = await replaceFrame(page, mounted);
  await eventually(() => name(again).inputValue(), "Marguerite");

  const result = await client.callTool({ name: "show_gallery", arguments: {} });
  const other = await replaceFrame(page, { ...mounted, result });
  await other.getByLabel("Component").selectOption("Form");
  assert.equal(await name(other).inputValue(), "");
});

test("a diff stays at its change through other widths, fullscreen and a remount", async (t) => {
  const lines = Array.from({ length: 900 }, (_, at) => `let total_${at} = sum(prices, "a line of a usual length");\n`);
  const input = { before: lines.join(""), after: lines.join("").replaceAll("4 = sum", "4 = add") };
  const { page, frame, mounted } = await showTool(t, client, "review_diff", input, { sandbox: SAME_ORIGIN });
  const changes = (within) => within.locator(".mw-diff-heading b").allInnerTexts();
  await button(frame, "Next").waitFor();
  while (!(await changes(frame)).includes("Change 49")) await button(frame, "Next").press("Enter");
  const [first] = await changes(frame);
  const isInPlace = (within) => eventually(async () => (await changes(within)).includes(first), true);

  for (const width of [360, 736]) {
    const status = await frame.getByText(/^Page /).innerText();
    await page.setViewportSize({ width, height: 800 });
    await frame.getByText(status).waitFor({ state: "detached" });
    await isInPlace(frame);
  }
  await button(frame, "Full screen").click();
  await frame.locator("[data-scrolls]").waitFor();
  await isInPlace(frame);
  await isInPlace(await replaceFrame(page, mounted));
});

async function rotatePhoto(t, options) {
  const photo = makePhotos("small")("plain.png");
  const shown = await showTool(t, client, "edit_image", {}, { scriptSources: WORKERS, ...options });
  const { frame } = shown;
  await frame.locator("[type=file]").setInputFiles(photo);
  await frame.getByRole("heading", { name: "plain.png" }).waitFor();
  await frame.getByRole("tab", { name: "Size" }).click();
  await button(frame, "Rotate right").click();
  return { ...shown, photo, size: await frame.getByLabel("Size in pixels").innerText() };
}

async function assertRestored(frame, size) {
  await frame.getByRole("heading", { name: "plain.png" }).waitFor();
  await eventually(() => frame.getByLabel("Size in pixels").innerText(), size);
  await button(frame, "Undo").click();
  await eventually(() => frame.getByLabel("Size in pixels").innerText(), size.split(" × ").toReversed().join(" × "));
}

/**
 * Describes each IndexedDB entry of the origin: "plain" if a PNG header is readable in it, and otherwise "sealed".
 * Returns "none" if there is no database.
 */
const storedBytes = (page) =>
  page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const [listed] = await indexedDB.databases();
    if (!listed) return "none";
    const entries = await done(
      (await done(indexedDB.open(listed.name))).transaction("entries").objectStore("entries").getAll(),
    );
    return entries
      .map(({ sealed }) => (new TextDecoder().decode(sealed[1]).includes("IHDR") ? "plain" : "sealed"))
      .join();
  });

test("the lab has the photo and its edits after a remount, where there is storage", async (t) => {
  const { page, mounted, size } = await rotatePhoto(t, { sandbox: SAME_ORIGIN });
  await eventually(() => storedBytes(page), "sealed");
  await assertRestored(await replaceFrame(page, mounted), size);
});

test("with no storage the lab asks for the photo again, and has its edits", async (t) => {
  const capabilities = { serverTools: {}, viewState: { maxBytes: 65_536 } };
  const { page, mounted, size, photo } = await rotatePhoto(t, { capabilities, context: { viewState: null } });
  const saved = () => page.evaluate(() => host.heard.setviewstate.at(-1)?.state);
  await eventually(async () => `${JSON.stringify(await saved())}`, /"quarter_turns":1/);
  const frame = await replaceFrame(page, { ...mounted, context: { viewState: await saved() } });
  await frame.getByText("Open plain.png again").waitFor();
  await frame.getByRole("tab", { name: "Open" }).click();
  await frame.locator("[type=file]").setInputFiles(photo);
  await assertRestored(frame, size);
});
