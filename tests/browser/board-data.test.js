// The ticket board under a host that delays, fails and loses calls, with a second user at work.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import * as board from "../support/board.js";
import { WITH_STORAGE, choose, fail, find, loseReply, numbersOf, openTicket, statusesOf } from "../support/board.js";
import { eventually } from "../support/chromium.js";
import { screenshot } from "../support/places.js";
import { button, contextOf } from "../support/widgets.js";

const { show, change, fieldsOf, query } = await board.startBoard();
const statusOf = async (id) => (await fieldsOf(id)).status;
const callsOf = (page, name) => page.evaluate((tool) => host.heard.calltool.filter((it) => it.name === tool), name);
const declined = fail("The user declined the call.");

async function showOpen(t, id, options) {
  await change(id, { status: "open" });
  const shown = await show(t, options);
  await find(shown.frame, id);
  return { ...shown, mark: (status) => choose(shown.frame, `Actions for #${id}`, status) };
}

test("a page of open tickets that is marked Closed makes way for the next, twice", async (t) => {
  const { frame } = await show(t);
  const firstOpen = () => query("SELECT id FROM tickets WHERE status = 0 ORDER BY id DESC LIMIT 30").flat();
  const open = firstOpen();
  await choose(frame, "Any status", "Open");
  for (const start of [0, 10]) {
    await eventually(() => numbersOf(frame), open.slice(start, start + 10));
    await frame.getByLabel("Select the rows in view").check();
    await choose(frame, "Mark", "Closed");
  }
  await eventually(() => numbersOf(frame), open.slice(20));
  assert.deepEqual(firstOpen().slice(0, 10), open.slice(20));
});

test("ticks of two searches are counted, survive a refusal, and are both changed at the second try", async (t) => {
  await change(4002, { status: "open" });
  const { frame, intercept } = await showOpen(t, 4001);
  await frame.getByLabel("Select row 1").check();
  await find(frame, 4002);
  await frame.getByLabel("Select row 1").check();
  await frame.getByText("2 selected, 1 out of view").waitFor();
  intercept("change_tickets", declined);
  await choose(frame, "Mark", "Closed");
  await frame.getByText("The user declined the call.").waitFor();
  await choose(frame, "Mark", "Closed");
  await eventually(() => Promise.all([4001, 4002].map(statusOf)), ["closed", "closed"]);
});

for (const [id, delayed] of [
  [4003, "request"],
  [4004, "reply"],
]) {
  test(`of two quick changes the later one stands, though the first ${delayed} is delayed`, async (t) => {
    const { page, frame, intercept, mark } = await showOpen(t, id);
    const { promise: released, resolve: release } = board.withResolvers();
    const delayRequest = (forward) => released.then(forward);
    const delayReply = (forward) => forward().then((reply) => released.then(() => reply));
    intercept("change_tickets", delayed === "request" ? delayRequest : delayReply);
    await mark("Started");
    await mark("Closed");
    await eventually(() => statusesOf(frame), ["Closed"]);
    await sleep(200);
    release();
    await eventually(() => contextOf(page), /now Started[^]*now Closed/);
    await frame.getByText(`Changed #${id}: the status is now Closed.`).waitFor();
    assert.deepEqual([await statusOf(id), await frame.getByText("Someone else").count()], ["closed", 0]);
    await button(frame, "Undo").click();
    await eventually(() => statusOf(id), "started");
  });
}

test("a change whose replies are all lost is called unknown, and the row shows what became of it", async (t) => {
  const { page, frame, intercept, mark } = await showOpen(t, 4005);
  intercept("change_tickets", loseReply, loseReply, loseReply, loseReply);
  await mark("Closed");
  await frame.getByText("It is not known whether this went through.").waitFor();
  await eventually(() => contextOf(page), /now Closed.*not known/);
  assert.deepEqual([await statusesOf(frame), await frame.getByText("refused").count()], [["Closed"], 0]);
});

test("a change that a remount cuts off is reported, and is not sent again", async (t) => {
  const { page, hold, remount, mark } = await showOpen(t, 4006, WITH_STORAGE);
  const release = hold("change_tickets");
  await mark("Closed");
  const again = await remount();
  await again.getByText("Change tickets: It is not known whether this went through.").waitFor();
  await eventually(() => statusesOf(again), ["Open"]);
  await page.locator("iframe").screenshot({ path: screenshot("ticket-board-interrupted") });
  release();
  await eventually(() => statusesOf(again), ["Closed"]);
  assert.equal((await callsOf(page, "change_tickets")).length, 1);
});

test("an Undo that fails can be tried again, and leaves what another user has done since", async (t) => {
  const { frame, intercept, mark } = await showOpen(t, 4007);
  await mark("Closed");
  await button(frame, "Undo").waitFor();
  await change(4007, { title: "Theirs" });
  intercept("change_tickets", declined);
  await button(frame, "Undo").click();
  await frame.getByText("The user declined the call.").waitFor();
  await button(frame, "Undo").click();
  await eventually(() => statusOf(4007), "open");
  assert.equal((await fieldsOf(4007)).title, "Theirs");
});

test("a change that another user had made already cannot be undone", async (t) => {
  const { page, frame, mark } = await showOpen(t, 4008);
  await change(4008, { status: "closed" });
  await mark("Closed");
  await eventually(() => contextOf(page), /#4008/);
  assert.equal(await button(frame, "Undo").count(), 0);
});

test("a merge keeps both users' labels, and offers both titles", async (t) => {
  await change(4009, { labels: ["old"] });
  const { page, frame } = await show(t);
  const dialog = await openTicket(frame, 4009);
  await dialog.getByLabel("Title").fill("Mine");
  await dialog.locator("[name$=labels]").fill("mine");
  await page.keyboard.press("Enter");
  await change(4009, { title: "Theirs", labels: ["old", "theirs"] });
  await button(dialog, "Save").click();
  await button(dialog, "Add their changes to mine").click();
  await dialog.getByRole("radio", { name: "Mine", checked: true }).waitFor();
  await page.locator("iframe").screenshot({ path: screenshot("ticket-board-merge") });
  await dialog.getByRole("radio", { name: "Theirs" }).check();
  await button(dialog, "Save").click();
  await dialog.waitFor({ state: "hidden" });
  const { title, labels } = await fieldsOf(4009);
  assert.deepEqual([title, labels], ["Theirs", ["old", "mine", "theirs"]]);
});

test("the editor opens with a change made elsewhere, and keeps what is typed during a save", async (t) => {
  const { frame, hold } = await showOpen(t, 4010);
  await change(4010, { title: "Fresh" });
  const dialog = await openTicket(frame, 4010);
  const title = dialog.getByLabel("Title");
  await eventually(() => title.inputValue(), "Fresh");
  await title.fill("First");
  const release = hold("change_tickets");
  await button(dialog, "Save").click();
  await title.fill("First and more");
  release();
  await eventually(async () => (await fieldsOf(4010)).title, "First");
  await dialog.locator("button[aria-busy]").waitFor({ state: "detached" });
  assert.equal(await title.inputValue(), "First and more");
  await dialog.press("Escape");
  await dialog.getByText("Your edits are not saved.").waitFor();
  await button(dialog, "Save").click();
  await dialog.waitFor({ state: "hidden" });
  assert.equal((await fieldsOf(4010)).title, "First and more");
});

test("a remount keeps the search, the order, the page and an open editor with its draft", async (t) => {
  const { frame, remount } = await show(t, WITH_STORAGE);
  await choose(frame, "Any status", "Started");
  await frame.getByRole("textbox").fill("sync");
  await button(frame, "Title").click();
  const where = "WHERE status = 1 AND folded LIKE '%sync%' ORDER BY folded, id DESC";
  const expected = query(`SELECT id FROM tickets ${where}`).flat();
  await eventually(() => numbersOf(frame), expected.slice(0, 10));
  await button(frame, "Next").click();
  await frame.getByText(`#${expected[10]}`).click();
  await frame.getByRole("dialog").getByLabel("Title").fill("Half a tit");

  const again = await remount();
  const dialog = again.getByRole("dialog");
  await eventually(() => dialog.getByLabel("Title").inputValue(), "Half a tit");
  await eventually(() => numbersOf(again), expected.slice(10, 20));
  await dialog.press("Escape");
  await dialog.getByText("Your edits are not saved.").waitFor();
});

test("uploads go on past a rate limit, take few calls, and name each file that fails", async (t) => {
  const { page, frame, intercept } = await show(t);
  const dialog = await openTicket(frame, 4011);
  await dialog.getByRole("tab", { name: "Attachments" }).click();
  const file = (name, size) => ({ name, mimeType: "text/plain", buffer: randomBytes(size) });
  const add = (files) => dialog.getByLabel("Add files").setInputFiles(files);

  intercept("attach_file", (forward) => forward(), fail("Too many requests"));
  await add(file("small.bin", 600_000));
  await button(dialog, "small.bin 600 kB").waitFor();
  const before = (await callsOf(page, "attach_file")).length;
  await add(file("large.bin", 5_000_000));
  await button(dialog, "large.bin 5 MB").waitFor();
  assert.equal((await callsOf(page, "attach_file")).length - before, 7);

  const refuseSome = (forward, params) => (params.arguments.name.startsWith("no") ? declined() : forward());
  intercept("attach_file", ...Array(20).fill(refuseSome));
  await add(["no1", "yes1", "no2", "yes2", "no3"].map((name) => file(name, 10)));
  const named = async () =>
    (await dialog.getByRole("alert").allInnerTexts())
      .join("\n")
      .match(/^\w+(?=:)/gm)
      ?.toSorted();
  await eventually(named, ["no1", "no2", "no3"]);
  for (const name of ["yes1", "yes2"]) await dialog.getByRole("button", { name }).waitFor();
});
