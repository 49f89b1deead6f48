import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../support/chromium.js";
import { connect, startDemo } from "../support/demo.js";
import { screenshot } from "../support/places.js";
import { PROFILES, openPreview } from "../support/preview.js";
import { inDays } from "../support/widgets.js";

const { origin } = await startDemo();

async function pick(widget) {
  await widget.getByRole("combobox").fill("ana o");
  await widget.getByRole("option", { name: /^Ana Okafor/ }).click();
}

/** Runs `plan_trip`, and waits for its form. */
async function planTrip({ page, widget, choose, press, text }) {
  await choose("tool", "plan_trip");
  await eventually(text("audit"), /plan_trip: ok/);
  for (const [name, days] of [
    ["start", 9],
    ["end", 12],
  ])
    await page.locator(`[name=${name}]`).fill(inDays(days));
  await press("Run");
  await eventually(
    () =>
      widget
        .locator("[name=end]:enabled")
        .inputValue()
        .catch(() => ""),
    /\d/,
  );
}

for (const colorScheme of ["light", "dark"]) {
  test(`a newcomer sees the picker working, in ${colorScheme}, in two frames on other origins`, async (t) => {
    const { page, widget, text } = await openPreview(t, origin, { colorScheme });
    await pick(widget);
    await eventually(text("events"), /I picked "Ana Okafor/);
    assert.deepEqual(
      [await text("engine")(), await text("problems")(), await widget.locator("html").getAttribute("data-theme")],
      ["Engine: JavaScript", "", colorScheme],
    );
    assert.match(await text("fallback")(), /10,?000 contacts/);
    assert.match(await text("audit")(), /widget → search_contacts: ok[^]*model → pick_contact: ok/);
    assert.match(await text("wire")(), /widget: ui\/message[^]*widget: ui\/initialize/);
    const origins = await Promise.all(page.frames().map((frame) => frame.evaluate(() => globalThis.origin)));
    assert.equal(new Set(origins).size, 3);
    await page.screenshot({ path: screenshot(`preview-${colorScheme}`) });
  });
}

test("the picker does its task in every profile", async (t) => {
  const { widget, text, choose, press } = await openPreview(t, origin);
  for (const [id, { capabilities, unadvertised = [], policy }] of Object.entries(PROFILES)) {
    await eventually(text("handshake"), "Connected");
    await press("Tear down");
    await eventually(text("handshake"), "");
    await choose("profile", id);
    const offers = (name) => name in capabilities || unadvertised.includes(name);
    if (offers("serverTools")) await pick(widget);
    else await widget.getByRole("option").first().click();
    if (offers("message")) await eventually(text("wire"), /^[^\n]*(\n[^\n]*){0,8}ui\/message/);
    else await widget.getByText("Your choice was not sent").waitFor();
    assert.equal(await text("engine")(), `Engine: ${policy.adds ? "WebAssembly" : "JavaScript"}`, id);
  }
  // Cursor and Qwen Code take no messages.
  assert.equal((await text("events")()).match(/I picked/g).length, Object.keys(PROFILES).length - 2);
});

test("the switches reach the widget while it runs", async (t) => {
  const { page, widget, choose, press } = await openPreview(t, origin);
  await widget.getByRole("option").first().waitFor();
  for (const [id, value] of Object.entries({ theme: "dark", locale: "ar-EG", width: "360" })) await choose(id, value);
  const looks = () => widget.locator("html").evaluate((root) => [root.dataset.theme, root.dir, innerWidth]);
  await eventually(looks, ["dark", "rtl", 360]);
  await widget.getByRole("button", { name: /full ?screen/i }).click();
  await eventually(looks, ["dark", "rtl", page.viewportSize().width]);
  await press("Back to the chat");
  await eventually(looks, ["dark", "rtl", 360]);
});

test("a widget's call is asked about, blocked or approved, and its draft survives a remount", async (t) => {
  const preview = await openPreview(t, origin);
  const { page, widget, press, text } = preview;
  await planTrip(preview);
  await widget.locator("[name=destination]").fill("Oslo");
  await press("Remount");
  await eventually(text("wire"), /ui\/notifications\/tool-result[^]*ui\/resource-teardown/);
  await eventually(() => widget.locator("[name=destination]").inputValue().catch(String), "Oslo");

  const book = () => widget.getByRole("button", { name: "Book" }).click();
  await book();
  await page.screenshot({ path: screenshot("preview-consent") });
  await press("Decline");
  await eventually(text("audit"), /widget → book_trip: declined/);
  await page.getByText("Consent", { exact: true }).click();
  for (const [policy, outcome] of [
    ["blocked", "blocked"],
    ["auto", "ok"],
  ]) {
    await page.getByLabel("Consent for book_trip").selectOption(policy);
    await book();
    await eventually(text("audit"), new RegExp(`widget → book_trip: ${outcome}`));
  }
  await eventually(text("model-context"), /Oslo/);
});

test("arguments stream, and a call can be cancelled", async (t) => {
  const { page, widget, press, choose, text } = await openPreview(t, origin);
  await choose("tool", "plan_trip");
  await eventually(text("audit"), /plan_trip: ok/);
  await page.getByLabel("Stream the arguments").check();
  await press("Run");
  await eventually(text("wire"), /tool-result[^]*tool-input\b[^]*tool-input-partial/);

  await choose("tool", "explore_data");
  await page
    .locator("[name=sql]")
    .fill("WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n");
  await page.getByLabel("Stream the arguments").uncheck();
  await press("Run");
  await press("Cancel");
  await widget.getByText("Cancelled", { exact: true }).waitFor();
  assert.match(await text("audit")(), /model → explore_data: cancelled/);
});

test("an argument that is not JSON gets an explanation, and app-only tools are not offered to the model", async (t) => {
  const { page, choose, press, text } = await openPreview(t, origin);
  await choose("tool", "plan_trip");
  await page.locator("[name=travelers]").fill("two");
  await press("Run");
  await eventually(text("problem"), /travelers must be JSON/);
  assert.doesNotMatch(await text("tool")(), /search_contacts/);
});

/** The arguments of the latest call that the widget was told of. */
async function sentArguments({ page, press, text }) {
  const calls = async () => (await text("audit")()).match(/model → /g).length;
  const before = await calls();
  await press("Run");
  await eventually(calls, before + 1);
  const entry = page.locator("#audit details", { hasText: "model → " }).first();
  await entry.locator("summary").click();
  // The text is written when the `toggle` event comes, which is after the click.
  return JSON.parse(await entry.locator("pre:not(:empty)").innerText()).arguments;
}

async function openDiff(t) {
  const preview = await openPreview(t, origin, { permissions: ["clipboard-read", "clipboard-write"] });
  await preview.choose("tool", "review_diff");
  await eventually(preview.text("audit"), /review_diff: ok/);
  return preview;
}

test("pasted line endings are sent as they were pasted, also after typing and undoing", async (t) => {
  const preview = await openDiff(t);
  const { page } = preview;
  const before = page.locator("[name=before]");
  await page.locator("[name=after]").fill("a\nb\n");
  await before.fill("a\nb\n");
  await page.evaluate(() => navigator.clipboard.writeText("a\r\nb\r\n"));
  for (const key of ["ControlOrMeta+a", "ControlOrMeta+v"]) await before.press(key);
  assert.equal((await sentArguments(preview)).before, "a\r\nb\r\n");

  for (const key of ["ArrowLeft", "c", "Enter"]) await before.press(key);
  assert.equal((await sentArguments(preview)).before, "a\r\nbc\n\r\n");
  for (const key of ["ControlOrMeta+a", "Delete", "ControlOrMeta+z"]) await before.press(key);
  assert.equal((await sentArguments(preview)).before, "a\r\nbc\n\r\n");
});

test("arguments can be edited as JSON, and the form takes back only what it can hold", async (t) => {
  const preview = await openDiff(t);
  const { page, press, text } = preview;
  const asJson = page.getByLabel("Edit as JSON");
  const editor = page.getByLabel("Arguments", { exact: true });
  await page.locator("[name=before]").fill("typed");
  await asJson.check();
  assert.equal(JSON.parse(await editor.inputValue()).before, "typed");
  for (const [json, problem] of [
    ['{"before": "a",}', /not JSON/],
    ["[]", /must be a JSON object/],
    ['{"id": 9007199254740993}', /9007199254740993 cannot be sent exactly/],
  ]) {
    await editor.fill(json);
    await press("Run");
    await eventually(text("problem"), problem);
  }

  const input = { before: "a\r", after: "a\r\n" };
  await editor.fill(JSON.stringify({ ...input, path: null }));
  assert.deepEqual(await sentArguments(preview), { ...input, path: null });
  await asJson.click();
  await eventually(text("problem"), /form cannot hold path/);
  await editor.fill(JSON.stringify(input));
  await asJson.uncheck();
  assert.deepEqual(await sentArguments(preview), input);
});

test("a double click on Allow does not answer the question behind it", async (t) => {
  const client = await connect(`${origin}/mcp`);
  const trip = { destination: "Oslo", start: inDays(9), end: inDays(10), travelers: 2, request_id: "twice" };
  const booking = (await client.callTool({ name: "book_trip", arguments: trip })).structuredContent;
  const { page, choose, press, text } = await openPreview(t, origin);
  await choose("tool", "cancel_trip");
  await page.locator("[name=booking_id]").fill(String(booking.booking_id));
  await press("Run");
  await press("Allow");
  const question = page.getByRole("dialog", { name: "The server asks" });
  const { x, y } = await question.getByRole("button", { name: "Allow" }).boundingBox();
  // The system counts the clicks, however long the server has taken.
  await page.mouse.move(x + 5, y + 5);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  assert.ok(await question.evaluate((dialog) => dialog.open, undefined, { timeout: 1000 }).catch(() => false));
  assert.doesNotMatch(await text("audit")(), /cancel_trip/);
  await press("Decline");
  await eventually(text("audit"), /model → cancel_trip/);
});

test("Run waits until the tools are known, so that an early click is not lost", async (t) => {
  const { page, press, text } = await openPreview(t, origin);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/preview.json", (route) => released.then(() => route.continue()));
  await page.reload();
  assert.ok(await page.locator("#run").isDisabled());
  await Promise.all([press("Run"), release()]);
  await eventually(text("audit"), /model → \S+: ok[^]*model → \S+: ok/);
});
