import assert from "node:assert/strict";
import { test } from "node:test";
import { WITH_STORAGE, withResolvers } from "../support/board.js";
import { ENGINES, engineOf, eventually, messagesOf, remount, showTool } from "../support/chromium.js";
import { connect, startDemo, temporaryDatabase } from "../support/demo.js";
import { screenshot } from "../support/places.js";
import { sqlite } from "../support/python.js";
import { ASKS, answer, call } from "../support/rpc.js";
import { button, contextOf, drag, inDays } from "../support/widgets.js";

const database = temporaryDatabase();
const { url } = await startDemo(database);
const client = await connect(url);
const stored = (requestId) =>
  sqlite(database, "SELECT request_id, booking_id, destination, first_day, last_day, travelers FROM bookings")
    .filter(([id]) => id === requestId)
    .map((row) => row.slice(1));

const bookCalls = (page) => page.evaluate(() => host.heard.calltool.filter((made) => made.name === "book_trip"));

for (const [engine, scriptSources] of Object.entries(ENGINES)) {
  test(`${engine}: the server's error shows at its field, and the corrected trip is booked once`, async (t) => {
    const start = inDays(30);
    const end = inDays(33);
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

    await eventually(() => contextOf(page), /is confirmed: "Kraków", .* travelers: 3/);
    const trip = { ...input, end, travelers: 3, request_id: mounted.result.structuredContent.request_id };
    const { booking_id } = (await client.callTool({ name: "book_trip", arguments: trip })).structuredContent;
    assert.deepEqual(stored(trip.request_id), [[booking_id, "Kraków", start, end, 3]]);
    assert.equal(await frame.getByText(booking_id).count(), 1);
    assert.deepEqual([await engineOf(frame), (await bookCalls(page)).length], [engine, 2]);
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
  await eventually(async () => (await bookCalls(page)).map((made) => made.arguments.destination), ["東京"]);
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
  const before = await left();
  await drag(page, [100, 140, 180], 100);
  await eventually(left, before + 80);
});

async function plan(t, context) {
  const input = { destination: "Oslo", start: "2031-05-01", end: "2031-12-01", travelers: 2 };
  const shown = await showTool(t, client, "plan_trip", input, { context, sandbox: "allow-scripts allow-same-origin" });
  const bookFrom = async (start) => {
    await shown.frame.locator("[name=start]:enabled").fill(start);
    await shown.page.keyboard.press("Enter");
  };
  const refusal = () => shown.frame.locator(".mw-field:has([aria-invalid]) p").innerText();
  return { ...shown, bookFrom, refusal };
}

test("a day is read whole or refused", async (t) => {
  const { page, bookFrom, refusal } = await plan(t);
  for (const typed of ["10-12 May 2031", "after 5/10/2031", "5/10/2031 or 6"]) {
    await bookFrom(typed);
    assert.match(await refusal(), /^Enter a date/, typed);
  }
  await bookFrom("10 May 2031");
  await eventually(() => contextOf(page), /"Oslo", 2031-05-10 to/);
});

test("in Thailand, the field and the confirmation count the years alike", async (t) => {
  const { page, frame, bookFrom } = await plan(t, { locale: "th-TH" });
  await eventually(() => frame.locator("[name=end]:enabled").inputValue(), "01/12/2574", 3000);
  await bookFrom("02/05/2574");
  await eventually(() => contextOf(page), /"Oslo", 2031-05-02 to/);
  assert.match(await frame.locator("body").innerText(), /2 พ\.ค\. 2574/);
});

test("a day that has passed where the user is, is refused", async (t) => {
  const timeZone = "Pacific/Kiritimati";
  const { bookFrom, refusal } = await plan(t, { timeZone });
  await bookFrom(new Date(Date.now() - 86_400_000).toLocaleDateString("sv-SE", { timeZone }));
  assert.equal(await refusal(), "This day has passed");
});

test("text that does not parse yet survives a remount", async (t) => {
  const { page, frame, mounted } = await plan(t);
  await frame.locator("[name=start]:enabled").fill("05/02/20");
  await frame.getByLabel("Travelers").fill("15");
  const again = await remount(page, mounted);
  const values = () => Promise.all(["First day", "Travelers"].map((label) => again.getByLabel(label).inputValue()));
  await eventually(values, ["05/02/20", "15"], 3000);
});

test("the focus moves from Book to the confirmation", async (t) => {
  const { frame } = await plan(t);
  await frame.locator("[name=end]:enabled").waitFor();
  await button(frame, "Book").press("Enter");
  await eventually(() => frame.evaluate(() => document.activeElement.innerText), /^Booked: Oslo/, 3000);
});

test("a booking that the model has cancelled shows so after a remount, and its context is taken back", async (t) => {
  const { page, mounted, bookFrom } = await plan(t);
  await bookFrom("5/1/2031");
  await eventually(() => contextOf(page), /is confirmed/);
  const booking = { booking_id: stored(mounted.result.structuredContent.request_id)[0][0] };
  const asked = await call(url, "cancel_trip", booking, { capabilities: ASKS });
  await answer(url, "cancel_trip", booking, asked, { action: "accept", content: {} });
  await (await remount(page, mounted)).getByText("Cancelled: Oslo").waitFor();
  await eventually(() => contextOf(page), "");
});

test("in a host that takes no model context, the user can tell the chat of a booking", async (t) => {
  const { page, frame, bookFrom } = await plan(t);
  await page.evaluate(() => void (host.bridge.onupdatemodelcontext = () => Promise.reject(new Error("Unsupported"))));
  await bookFrom("5/1/2031");
  await button(frame, "Tell the chat").waitFor({ timeout: 5000 });
  await page.locator("iframe").screenshot({ path: screenshot("tell-the-chat") });
  await button(frame, "Tell the chat").click();
  await eventually(async () => (await messagesOf(page)).join(), /^Booking \S+ is confirmed: "Oslo", 2031-05-01/);
});

for (const when of ["before", "after"]) {
  test(`a booking that lands ${when} a remount, and whose reply is lost, is confirmed`, async (t) => {
    const { promise: released, resolve: release } = withResolvers();
    async function onCall(params) {
      if (params.name !== "book_trip") return;
      await released;
      await client.callTool(params);
      await new Promise(() => {});
    }
    const input = { destination: "Oslo", start: inDays(3), end: inDays(4) };
    const { page, frame, mounted } = await showTool(t, client, "plan_trip", input, { onCall, ...WITH_STORAGE });
    const bookings = () => stored(mounted.result.structuredContent.request_id).length;
    const callsOf = (name) =>
      page.evaluate((tool) => host.heard.calltool.filter((it) => it.name === tool).length, name);
    await frame.locator("[name=end]:enabled").press("Enter");
    await eventually(() => callsOf("book_trip"), 1);
    if (when === "before") await eventually(() => (release(), bookings()), 1);
    const again = await remount(page, mounted);
    if (when === "after") await again.getByText("It is not known whether this went through.").waitFor();
    release();
    await again.getByText("Booked: Oslo").waitFor();
    await eventually(() => contextOf(page), /is confirmed/);
    assert.deepEqual([bookings(), await callsOf("book_trip"), await again.getByText("not known").count()], [1, 1, 0]);
  });
}
