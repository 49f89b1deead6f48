import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINES, engineOf, eventually, messagesOf, showTool } from "../support/chromium.js";
import { connect, startDemo, temporaryDatabase } from "../support/demo.js";
import { sqlite } from "../support/python.js";

const client = await connect((await startDemo()).url);
const names = (frame) => frame.locator("[role=option] bdi:first-child").allInnerTexts();

for (const [engine, scriptSources] of Object.entries(ENGINES)) {
  test(`${engine}: searches beyond the first page, and a click sends the contact`, async (t) => {
    const { page, frame } = await showTool(t, client, "pick_contact", {}, { scriptSources });
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await frame.getByRole("combobox").pressSequentially("zoe mul");
    await eventually(() => names(frame), ["Zoë Müller"]);
    await frame.getByRole("option").dblclick();
    await eventually(() => messagesOf(page), ["I picked Zoë Müller (zoe.muller@example.com)."]);
    assert.equal(await engineOf(frame), engine);
    assert.deepEqual(requests, []);
  });

  test(`${engine}: works by keyboard alone, through pages that it has to fetch`, async (t) => {
    const { page, frame } = await showTool(t, client, "pick_contact", { filter: "zoe" }, { scriptSources });
    await frame.getByRole("combobox").focus();
    await eventually(async () => (await page.keyboard.press("Control+End"), (await names(frame)).at(-1)), "Zoë Zhang");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("Enter");
    await page.keyboard.press("Escape");
    await page.keyboard.type("lukasz weiss");
    await page.keyboard.press("Enter");
    await eventually(
      async () => (await messagesOf(page)).map((text) => text.split(" (")[0]),
      ["I picked Zoë Yılmaz", "I picked Łukasz Weiß"],
    );
  });
}

test("a contact whose name is markup shows as that text", async (t) => {
  const [database, name] = [temporaryDatabase(), "<img src=x onerror=alert(1)>"];
  await (await startDemo(database)).stop();
  sqlite(database, "INSERT INTO contacts (name, email) VALUES (?, ?)", [[name, "x@example.com"]]);
  const { frame } = await showTool(t, await connect((await startDemo(database)).url), "pick_contact", {
    filter: "onerror",
  });
  await eventually(() => names(frame), [name]);
  assert.equal(await frame.locator("img").count(), 0);
});
