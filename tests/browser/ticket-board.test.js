// The ticket board under the official bridge, on the demo's database.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { numbersOf, openTicket, rowsOf, startBoard, statusesOf } from "../support/board.js";
import { ENGINES, engineOf, eventually, remount } from "../support/chromium.js";
import { screenshot } from "../support/places.js";
import { button, contextOf, downloadsOf, heightOf } from "../support/widgets.js";

const { client, show, change, fieldsOf, query } = await startBoard();
const count = (table) => query(`SELECT count(*) FROM ${table}`)[0][0];

for (const [engine, scriptSources] of Object.entries(ENGINES)) {
  test(`on ${engine}, a bulk change shows before the server has it, and is undone`, async (t) => {
    const { page, frame, hold } = await show(t, { scriptSources });
    assert.equal(await engineOf(frame), engine);
    const before = await statusesOf(frame);
    const closed = () => query("SELECT count(*) FROM tickets WHERE id > 4990 AND status = 2")[0][0];
    const closedBefore = closed();
    const release = hold("change_tickets");
    assert.ok(closedBefore < 10);
    await frame.getByLabel("Select the rows in view").check();
    await button(frame, "Mark").click();
    await frame.getByRole("menuitem", { name: "Closed" }).click();
    await eventually(() => statusesOf(frame), Array(10).fill("Closed"));
    assert.equal(closed(), closedBefore);
    release();
    await eventually(() => contextOf(page), /the status is now Closed/);
    assert.equal(closed(), 10);
    await frame.locator(".mw-rows:focus").waitFor();
    await button(frame, "Undo").click();
    await frame.locator(".mw-rows:focus").waitFor();
    await eventually(() => statusesOf(frame), before);
    await eventually(closed, closedBefore);
  });

  test(`on ${engine}, a file goes up in parts and comes back the same`, async (t) => {
    const { page, frame } = await show(t, { scriptSources });
    const dialog = await openTicket(frame, engine === "js" ? 4100 : 4101);
    await dialog.getByRole("tab", { name: "Attachments" }).click();
    const buffer = randomBytes(600_001);
    await dialog.getByLabel("Add files").setInputFiles({ name: "résumé #1.bin", mimeType: "image/png", buffer });
    await dialog.getByRole("button", { name: "résumé #1.bin 600 kB" }).click();
    await page.waitForFunction(() => host.heard.downloadfile.length > 0);
    const { uri, blob } = await page.evaluate(() => host.heard.downloadfile[0].contents[0].resource);
    assert.equal(uri, "file:///r%C3%A9sum%C3%A9%20%231.bin");
    assert.ok(Buffer.from(blob, "base64").equals(buffer));
  });
}

test("a dropped file that is stopped, or is too large, leaves nothing behind", async (t) => {
  const { page, frame, hold } = await show(t);
  const dialog = await openTicket(frame, 4102);
  const stored = count("attachments");
  await dialog.getByRole("tab", { name: "Attachments" }).click();
  const dataTransfer = await frame.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(1_000_000)], "log.txt"));
    transfer.items.add(new File([new Uint8Array(5_000_001)], "film.mov"));
    return transfer;
  });
  const release = hold("attach_file");
  await dialog.getByLabel("Add files").dispatchEvent("drop", { dataTransfer });
  await dialog.getByText("film.mov was not added. The most allowed is 5 MB.").waitFor();
  const actions = () => page.evaluate(() => host.heard.calltool.flatMap((params) => params.arguments.action ?? []));
  await eventually(actions, ["part"]);
  await button(dialog, "Stop").click();
  await dialog.getByRole("progressbar").waitFor({ state: "detached" });
  release();
  await eventually(actions, ["part", "cancel"]);
  const parts = "mcp_widget_upload_parts WHERE upload NOT LIKE '%-receipt'";
  await eventually(() => [count(parts), count("attachments")], [0, stored]);
});

test("the server sorts, searches and pages as SQL does, inline and in full screen", async (t) => {
  const { page, frame } = await show(t);
  const where = "WHERE assignee = 'Émile Roux' AND status = 0 ORDER BY priority DESC, id DESC";
  const expected = query(`SELECT id FROM tickets ${where}`).flat();
  await frame.getByRole("textbox").fill("EMILE");
  await button(frame, "Any status").click();
  await frame.getByRole("menuitemradio", { name: "Open" }).click();
  await button(frame, "Priority").click({ clickCount: 2 });
  await eventually(() => numbersOf(frame), expected.slice(0, 10));
  for (let turn = 0; turn < 5; turn++) await button(frame, "Next").click();
  await eventually(() => numbersOf(frame), expected.slice(50, 60));
  await frame.getByText(`51–60 of ${expected.length}`).waitFor();

  await page.evaluate(() => host.setContext({ displayMode: "fullscreen" }));
  await eventually(async () => (await numbersOf(frame)).length > 10, true);
  await rowsOf(frame).nth(3).press("End");
  await eventually(() => frame.locator(".mw-table-row:focus").innerText(), new RegExp(`#${expected.at(-1)}\\b`));
});

test("by keyboard alone, a ticket is edited and the focus comes back to its row", async (t) => {
  const { page, frame } = await show(t);
  const before = await fieldsOf(4999);
  await rowsOf(frame).first().focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await frame.locator("[name$=title]:focus").waitFor();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("<b>Größe</b> 100%");
  for (let stop = 0; stop < 4; stop++) await page.keyboard.press("Tab");
  await page.keyboard.type("a label that is far too long to keep\n\n");
  await frame.locator(".mw-field-note", { hasText: "must be one line of up to 24 characters" }).waitFor();
  await frame.locator("[name$=labels]:focus").waitFor();
  await page.keyboard.press("Backspace");
  await page.keyboard.type("größe,\n");
  await eventually(() => frame.locator(".mw-table-row:focus").innerText(), /<b>Größe<\/b> 100%\s+#4999/);
  const after = { ...before, title: "<b>Größe</b> 100%", labels: [...before.labels, "größe"] };
  await eventually(() => fieldsOf(4999), after);
});

test("a change that another user has got ahead of is taken back, with what they did", async (t) => {
  await change(4998, { status: "open", assignee: "" });
  const { frame } = await show(t);
  await change(4998, { assignee: "Jonas Berg" });
  await button(frame, "Actions for #4998").click();
  await frame.getByRole("menuitemradio", { name: "Closed" }).click();
  await frame.getByText("Someone else changed #4998 first: the assignee is now Jonas Berg.").waitFor();
  await eventually(() => rowsOf(frame).nth(2).innerText(), /Open[^]*Jonas Berg/);
  assert.equal(await frame.locator(":focus").getAttribute("aria-label"), "Actions for #4998");
});

test("when the row that has the focus leaves the list, the focus stays in its place", async (t) => {
  const { frame } = await show(t);
  await button(frame, "Any status").click();
  await frame.getByRole("menuitemradio", { name: "Started" }).click();
  await eventually(() => statusesOf(frame), Array(10).fill("Started"));
  const [, second, third] = await numbersOf(frame);
  await button(frame, `Actions for #${second}`).click();
  await frame.getByRole("menuitemradio", { name: "Closed" }).click();
  await eventually(() => frame.locator("[role=row]:focus-within").innerText(), new RegExp(`#${third}\\b`));
});

test("an edit that another user has got ahead of is kept, and can be merged with theirs", async (t) => {
  await change(4200, { priority: "low" });
  const { frame } = await show(t);
  const dialog = await openTicket(frame, 4200);
  await dialog.getByLabel("Title").fill("Mine");
  await dialog.press("Escape");
  await dialog.getByText("Your edits are not saved.").waitFor();
  await change(4200, { priority: "urgent" });
  await button(dialog, "Save").click();
  await dialog.getByText("Someone else changed #4200 first: the priority is now Urgent.").waitFor();
  await button(dialog, "Add their changes to mine").click();
  await button(dialog, "Save").click();
  await dialog.waitFor({ state: "hidden" });
  const { title, priority } = await fieldsOf(4200);
  assert.deepEqual([title, priority], ["Mine", "urgent"]);
});

test("by touch at 320 px, the frame grows for a menu and a dialog, which scrolls where it may not", async (t) => {
  const options = { viewport: { width: 320, height: 700 }, hasTouch: true };
  const { page, frame } = await show(t, { page: options, context: { locale: "he-IL" } });
  const fits = (selector) =>
    frame.locator(selector).evaluate((overlay) => {
      const { top, right, bottom, left } = overlay.getBoundingClientRect();
      const isInside = top >= 0 && left >= 0 && right <= innerWidth && bottom <= innerHeight;
      return { isInside, scrolls: overlay.scrollHeight > overlay.clientHeight + 1 };
    });
  await frame.getByRole("textbox").fill("#4300");
  await eventually(() => numbersOf(frame), [4300]);
  await eventually(async () => (await heightOf(page)) < 300, true);
  const height = await heightOf(page);
  await button(frame, "Actions for #4300").tap();
  await eventually(() => fits(":modal"), { isInside: true, scrolls: false });
  await frame.getByRole("menuitem", { name: "Edit" }).tap();
  await eventually(() => fits(".mw-dialog"), { isInside: true, scrolls: false });
  assert.ok((await heightOf(page)) > height + 100);

  await page.addStyleTag({ content: "iframe { max-height: 150px }" });
  await eventually(() => fits(".mw-dialog"), { isInside: true, scrolls: true });
  await button(frame, "Save").tap();
  await page.addStyleTag({ content: "iframe { max-height: none }" });
  await eventually(() => heightOf(page), height);
});

test("its font and its Tailwind theme work under the default policy, and follow the host", async (t) => {
  const styles = { variables: { "--color-text-secondary": "rgb(1, 2, 3)", "--font-text-xs-size": "13px" } };
  const { page, frame, mounted } = await show(t, { scriptSources: [], context: { styles } });
  const styleOf = (locator, name) => locator.first().evaluate((element, key) => getComputedStyle(element)[key], name);
  const fonts = () =>
    frame.evaluate(() => [...document.fonts].map((font) => `${font.family} ${font.weight} ${font.status}`));
  await eventually(fonts, Array(2).fill("Figtree 300 900 loaded"));
  assert.doesNotMatch(mounted.html, /@font-face/);
  const number = frame.getByText("#5000");
  assert.match(await styleOf(number, "fontFamily"), /^Figtree/);
  assert.deepEqual([await styleOf(number, "color"), await styleOf(number, "fontSize")], ["rgb(1, 2, 3)", "13px"]);

  // A component's CSS rule overrides Tailwind's reset, and a utility class overrides the component's rule.
  await number.click();
  assert.equal(await styleOf(button(frame, "Save"), "paddingLeft"), "12px");
  assert.equal(await styleOf(frame.getByRole("dialog"), "width"), "640px");
  const accent = await styleOf(button(frame, "Save"), "backgroundColor");
  await page.evaluate(() => host.setContext({ theme: "dark" }));
  await eventually(async () => (await styleOf(button(frame, "Save"), "backgroundColor")) !== accent, true);
  assert.match(accent, /^oklch/);
});

for (const [engine, scriptSources] of Object.entries(ENGINES)) {
  test(`on ${engine}, an export is followed across a remount, through a host that knows no tasks`, async (t) => {
    const before = count("exports");
    let reveal;
    const hidden = new Promise((resolve) => (reveal = resolve));
    // The server receives the export call, but the reply is withheld from the first mount of the widget.
    let hasStarted = false;
    async function onCall(params) {
      hasStarted ||= params.name === "export_tickets";
      if (params.name === "export_tickets") await client.callTool(params);
      if (hasStarted && params.name !== "list_tickets") await hidden;
    }
    const { page, frame, mounted } = await show(t, {
      scriptSources,
      onCall,
      sandbox: "allow-scripts allow-same-origin",
    });
    await button(frame, "Export").click();
    await eventually(() => count("exports"), before + 1);
    const again = await remount(page, mounted);
    await again.getByRole("progressbar", { name: "Exporting" }).waitFor();
    await page.screenshot({ path: screenshot("ticket-board-exporting") });
    reveal();
    await again.getByText("5,000 tickets exported").waitFor();
    await page.screenshot({ path: screenshot("ticket-board-exported") });
    await button(again, "Save CSV").click();
    await eventually(async () => (await downloadsOf(page))[0]?.split("\r\n").length, 5002);
    assert.equal(count("exports"), before + 1);
  });
}
