import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINES, engineOf, eventually, messagesOf, showTool } from "../support/chromium.js";
import { connect, startDemo, temporaryDatabase } from "../support/demo.js";
import { sqlite } from "../support/python.js";
import { button } from "../support/widgets.js";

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
    await eventually(() => messagesOf(page), ['I picked "Zoë Müller (zoe.muller@example.com)".']);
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
      ['I picked "Zoë Yılmaz', 'I picked "Łukasz Weiß'],
    );
  });
}

test("a contact whose name is markup shows as that text", async (t) => {
  const database = temporaryDatabase();
  const name = "<img src=x onerror=alert(1)>";
  await (await startDemo(database)).stop();
  sqlite(database, "INSERT INTO contacts (name, email) VALUES (?, ?)", [[name, "x@example.com"]]);
  const { frame } = await showTool(t, await connect((await startDemo(database)).url), "pick_contact", {
    filter: "onerror",
  });
  await eventually(() => names(frame), [name]);
  assert.equal(await frame.locator("img").count(), 0);
});

async function search(t, onCall) {
  const { page, frame } = await showTool(t, client, "pick_contact", {}, { onCall });
  await frame.getByRole("option").first().waitFor();
  await frame.getByRole("combobox").fill("Alice Hall");
  return { page, frame, picks: async () => (await messagesOf(page)).map((text) => text.split(" (")[0]) };
}

test("Enter picks nobody when the search has failed", async (t) => {
  let isDown = true;
  const { page, frame, picks } = await search(t, () => isDown && Promise.reject(new Error("Down")));
  await button(frame, "Try again").waitFor();
  await page.keyboard.press("Enter");
  isDown = false;
  await button(frame, "Try again").click();
  await frame.getByRole("option", { name: /^Alice Hall/ }).click();
  await eventually(picks, ['I picked "Alice Hall'], 3000);
});

test("a slow search shows, and Enter picks nobody but its answer, once", async (t) => {
  let answer;
  const slow = new Promise((resolve) => (answer = resolve));
  const { page, frame, picks } = await search(t, () => slow);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  assert.deepEqual(await picks(), []);
  await frame.getByText("Searching…").waitFor();
  answer();
  await eventually(() => names(frame), ["Alice Hall"]);
  await page.keyboard.press("Enter");
  await eventually(picks, ['I picked "Alice Hall'], 3000);
});

test("Enter twice sends one message", async (t) => {
  const { page, frame, picks } = await search(t);
  await eventually(() => names(frame), ["Alice Hall"]);
  await page.keyboard.press("Enter");
  await eventually(picks, ['I picked "Alice Hall']);
  await page.keyboard.press("Enter");
  await frame.getByRole("combobox").fill("zoe mul");
  await page.keyboard.press("Enter");
  await eventually(picks, ['I picked "Alice Hall', 'I picked "Zoë Müller'], 3000);
});

test("a host that takes no messages is named in plain words, with the message to copy", async (t) => {
  const { page, frame } = await search(t);
  await page.evaluate(() => host.bridge.removeRequestHandler("ui/message"));
  await frame.getByRole("option", { name: /^Alice Hall/ }).click();
  const alert = () => frame.getByRole("alert").innerText();
  await eventually(alert, /does not let widgets do that.*copy it there yourself:\s+I picked "Alice Hall/s, 3000);
});

test("a host that reports the widget's own calls as results changes nothing", async (t) => {
  const { page, frame } = await showTool(t, client, "pick_contact", {});
  await page.evaluate(() => {
    host.bridge.oncalltool = async ({ name, arguments: input }) => {
      const result = await callTool({ name, arguments: input });
      await host.bridge.sendToolInput({ arguments: input });
      await host.bridge.sendToolResult(result);
      return result;
    };
  });
  const box = await frame.getByRole("combobox").elementHandle();
  for (const name of ["Alice Hall", "Zoë Müller"]) {
    await box.fill(name);
    await eventually(() => names(frame), [name]);
  }
  assert.ok(await box.evaluate((element) => element.isConnected));
});
