// What the columns of the table in docs/hosts.md mean. Each scenario plays one, and returns what its cell must say.
//
// A host has `call(tool, input)`, `told()`, and `remount()` if it has a way to remount. `told` returns what has reached
// the chat. If a host has `say(text)`, its model is told the context with the user's next message.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually } from "../../support/eventually.js";
import { addNode, dragBy, modelAt, nodeOf, nodesInText, nodesInView, whenSaved } from "../../support/flows.js";
import { SAMPLES, button } from "../../support/widgets.js";
import { widgetIn } from "./frames.js";

const NO_SERVER = "This chat app does not let widgets reach their server.";

/** Waits until one of the conditions holds, and returns its name. */
async function firstOf(conditions, milliseconds = 30_000) {
  for (const deadline = Date.now() + milliseconds; Date.now() < deadline; await sleep(50))
    for (const [name, holds] of Object.entries(conditions)) if (await holds()) return name;
  assert.fail(`None of these happened: ${Object.keys(conditions).join(", ")}.`);
}

const shows = (frame, text) => () => frame.getByText(text).first().isVisible();

async function show({ host, page }, widget) {
  const [tool, input, ready] = SAMPLES[widget];
  await host.call(tool, input);
  return widgetIn(page, ready);
}

async function remount({ host, page }, frame, ready) {
  await frame.evaluate(() => document.documentElement.removeAttribute("data-engine"));
  await host.remount();
  return widgetIn(page, ready);
}

async function pick(setting) {
  const frame = await show(setting, "contact-picker");
  const name = await frame.locator(".mw-picker-label").first().innerText();
  await frame.getByRole("option").first().click();
  const Pick = await firstOf({
    Sent: async () => (await setting.host.told()).includes(`I picked "${name}`),
    "To copy": shows(frame, "Your choice was not sent"),
  });
  return {
    Engine: (await frame.locator("html").getAttribute("data-engine")) === "js" ? "JavaScript" : "WebAssembly",
    Pick,
  };
}

async function book(setting) {
  const { host, calls } = setting;
  const frame = await show(setting, "trip-planner");
  await button(frame, "Book").dblclick();
  const Booking = await firstOf({ Yes: shows(frame, "Booked: Lisbon"), No: shows(frame, NO_SERVER) });
  if (Booking === "No") return { Booking, "Model context": "No" };

  const [reference] = /\w{4}-\w{4}-\w{4}/.exec(await frame.getByText("Reference").innerText());
  const isTold = async () => (await host.told()).includes(reference);
  await sleep(1500);
  await host.say?.("Thanks.");
  const context = await firstOf({ Yes: isTold, "As a message": shows(frame, "Tell the chat") });
  if (context === "Yes") return { Booking, "Model context": context };
  await button(frame, "Tell the chat").click();
  const outcome = await firstOf({ [context]: isTold, "To copy": shows(frame, "This was not sent to the chat") });
  assert.equal(calls("book_trip").length, 1);
  return { Booking, "Model context": outcome };
}

async function editTogether(setting) {
  const { host, page, serverUrl, calls } = setting;
  const frame = await show(setting, "flow-board");
  const loaded = await firstOf({
    Yes: () => frame.getByText("Saved", { exact: true }).isVisible(),
    No: shows(frame, NO_SERVER),
  });
  if (loaded === "No") return { "Live edit": "No" };

  const flow_id = calls("mcp_widget_wait_flow").at(-1).document;
  const model = modelAt(serverUrl);
  // The edits come while the view is waiting for changes.
  await sleep(1500);
  await nodeOf(frame, "Ship").scrollIntoViewIfNeeded();
  await dragBy(page, nodeOf(frame, "Ship"), 120, -10);
  await whenSaved(frame);
  const edits = [addNode("bill", "Send the bill")];
  await (host.hasOneCall ? model.edit(flow_id, ...edits) : host.call("edit_flow", { flow_id, edits }));
  await nodeOf(frame, "Send the bill").waitFor({ state: "attached" });
  const onServer = async () => nodesInText(await model.read(flow_id));
  await eventually(async () => (await nodesInView(frame)).toSorted(), (await onServer()).toSorted());
  assert.ok(calls("mcp_widget_save_flow").length > 0, "the drag has reached the server");
  return { "Live edit": "Yes" };
}

async function remountTrip(setting) {
  const { host, calls } = setting;
  if (!host.remount) return { Remount: "Never happens" };
  const first = await show(setting, "trip-planner");
  await first.getByLabel("Travelers").fill("3");
  await sleep(1000);
  const second = await remount(setting, first, SAMPLES["trip-planner"][2]);
  await sleep(1000);
  const keepsDraft = (await second.getByLabel("Travelers").inputValue()) === "3";
  assert.equal(await second.locator("[name=destination]").inputValue(), "Lisbon");

  await button(second, "Book").click();
  if ((await firstOf({ booked: shows(second, "Booked: Lisbon"), refused: shows(second, NO_SERVER) })) === "refused")
    return { Remount: keepsDraft ? "Kept" : "Starts again" };
  await remount(setting, second, ".mw-alert:has-text('Booked: Lisbon')");
  assert.equal(calls("book_trip").length, 1, "the remount has repeated no booking");
  return { Remount: keepsDraft ? "Kept" : "Drafts lost" };
}

export const SCENARIOS = { "a pick": pick, "a booking": book, "a live edit": editTogether, "a remount": remountTrip };
