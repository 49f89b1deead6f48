import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINES, engineOf, eventually, showTool } from "../support/chromium.js";
import { connect, startDemo, temporaryDatabase } from "../support/demo.js";
import { sqlite } from "../support/python.js";
import { button, contextOf, inDays } from "../support/widgets.js";

const database = temporaryDatabase();
const client = await connect((await startDemo(database)).url);
const stored = (requestId) =>
  sqlite(database, "SELECT * FROM bookings")
    .filter(([id]) => id === requestId)
    .map((row) => row.slice(1));

for (const [engine, scriptSources] of Object.entries(ENGINES)) {
  test(`${engine}: the server's error shows at its field, and the corrected trip is booked once`, async (t) => {
    const [start, end] = [inDays(30), inDays(33)];
    const input = { destination: "Kraków", start, end: inDays(20) };
    const { page, frame, mounted } = await showTool(t, client, "plan_trip", input, {
      scriptSources,
      context: { locale: "de-DE" },
    });
    await eventually(() => frame.locator(".mw-marker").allInnerTexts(), ["Kraków"]);
    await frame.getByLabel("Travelers").fill("3");
    await button(frame, "Book").dblclick();
    await eventually(
      () => frame.locator(".mw-field:has([aria-invalid]:focus)").innerText(),
      /Last day\s+This is before the first day/,
    );
    await frame.getByLabel("Last day").fill(end.split("-").toReversed().join("."));
    await page.keyboard.press("Enter");

    await eventually(() => contextOf(page), /is confirmed: Kraków, .* travelers: 3/);
    const trip = { ...input, end, travelers: 3, request_id: mounted.result.structuredContent.request_id };
    const { booking_id } = (await client.callTool({ name: "book_trip", arguments: trip })).structuredContent;
    assert.deepEqual(stored(trip.request_id), [[booking_id, "Kraków", start, end, 3]]);
    assert.equal(await frame.getByText(booking_id).count(), 1);
    assert.deepEqual([await engineOf(frame), await page.evaluate(() => host.heard.calltool.length)], [engine, 2]);
  });
}

test("an input method composes undisturbed, and its Enter does not book", async (t) => {
  const { page, frame } = await showTool(t, client, "plan_trip", { destination: "", start: inDays(3), end: inDays(4) });
  await frame.locator("[name=destination]:enabled").click();
  const keyboard = await page.context().newCDPSession(page);
  for (const text of ["と", "とう", "とうきょう"])
    await keyboard.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  await keyboard.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await keyboard.send("Input.insertText", { text: "東京" });
  await eventually(() => frame.getByLabel("Destination", { exact: true }).inputValue(), "東京");
  await page.keyboard.press("Enter");
  await eventually(() => page.evaluate(() => host.heard.calltool.map((call) => call.arguments.destination)), ["東京"]);
});

test("a finger pans the map", async (t) => {
  const { page, frame } = await showTool(
    t,
    client,
    "plan_trip",
    { destination: "Atlantis", latitude: 31, longitude: -24 },
    { page: { hasTouch: true } },
  );
  const left = async () => Math.round((await frame.locator(".mw-marker").boundingBox()).x);
  await frame.locator("[name=end]:enabled").waitFor();
  const [before, screen] = [await left(), await page.context().newCDPSession(page)];
  for (const [type, x] of [["touchStart", 100], ["touchMove", 140], ["touchMove", 180], ["touchEnd"]]) {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: x ? [{ x, y: 100 }] : [] });
  }
  await eventually(left, before + 80);
});
