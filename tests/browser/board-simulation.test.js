// Plays seeded random sequences on the real board, and compares the screen with the database after each step.
// A failure lists the steps that led to it. `SEED=7` plays one sequence.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  STATUSES,
  WITH_STORAGE,
  choose,
  fail,
  loseReply,
  rowsOf,
  startBoard,
  withResolvers,
} from "../support/board.js";
import { eventually } from "../support/chromium.js";
import { seeded } from "../support/random.js";
import { ALL_VARIABLE } from "../support/slow.js";
import { button } from "../support/widgets.js";

const STEPS = 30;
const SEQUENCES = process.env[ALL_VARIABLE] ? 8 : 3;
const SEEDS = process.env.SEED ? [Number(process.env.SEED)] : Array.from({ length: SEQUENCES }, (_, at) => at + 1);
const PAGE_ROWS = 10;
const SEARCHES = ["", "sync", "roux", "#49", "#400"];
const ORDERS = ["id DESC", "status ASC, id DESC", "status DESC, id DESC"];

/** What the host does with the next write. */
const FATES = {
  "passes it on": (forward) => forward(),
  "delays the request": (forward) => sleep(300).then(forward),
  "delays the reply": (forward) => forward().then((reply) => sleep(300, reply)),
  "is busy once": fail("Too many requests"),
  "loses the reply": loseReply,
};

const board = await startBoard();
const statusesInDatabase = () => new Map(board.query("SELECT id, status FROM tickets"));

/** The test's model of what the user has done. The expected database and screen are computed from it. */
const startModel = () => ({ search: "", status: -1, order: 0, ticks: new Set(), statuses: statusesInDatabase() });

const readScreen = (frame) =>
  frame.locator(".mw-table").evaluate((table) => {
    const rows = [...table.querySelectorAll(".mw-table-row")].map((row) => ({
      id: Number(/#(\d+)/.exec(row.textContent)?.[1]),
      status: row.querySelector("[data-column=Status]")?.textContent,
      isTicked: row.querySelector("input")?.checked,
    }));
    const numbersIn = (selector) =>
      table.querySelector(selector).textContent.replaceAll(",", "").match(/\d+/g)?.map(Number) ?? [0];
    const position = numbersIn(".mw-rows-footer [role=status]");
    const [ticks, ticksOutOfView = 0] = numbersIn(".mw-table-bulk [role=status]");
    const offset = position.length === 3 ? position[0] - 1 : 0;
    return { search: table.querySelector("input").value, offset, total: position.at(-1), rows, ticks, ticksOutOfView };
  });

function expectedScreen({ search, status, order, ticks }, offset) {
  const where = `folded LIKE '%${search}%' AND ${status} IN (-1, status)`;
  const all = board.query(`SELECT id, status FROM tickets WHERE ${where} ORDER BY ${ORDERS[order]}`);
  const lastPage = Math.floor(Math.max(all.length - 1, 0) / PAGE_ROWS) * PAGE_ROWS;
  const first = Math.min(offset, lastPage);
  const page = all.slice(first, first + PAGE_ROWS);
  const rows = page.map(([id, index]) => ({ id, status: STATUSES[index], isTicked: ticks.has(id) }));
  const ticksOutOfView = ticks.size - rows.filter((row) => row.isTicked).length;
  return { search, offset: first, total: all.length, rows, ticks: ticks.size, ticksOutOfView };
}

function stepsOf(shown, model, { below, pick }) {
  const { intercept } = shown;
  const nameOf = (status) => STATUSES[status] ?? "Any status";

  function mark(ids, status, fate) {
    const changed = ids.filter((id) => model.statuses.get(id) !== status);
    if (changed.length === 0) return;
    // After a lost reply the server cannot say that this user made the change, so there is no Undo.
    model.undo = fate === "loses the reply" ? undefined : changed.map((id) => [id, model.statuses.get(id)]);
    for (const id of changed) model.statuses.set(id, status);
  }

  function chooseFate() {
    const fate = pick(Object.keys(FATES));
    intercept("change_tickets", FATES[fate]);
    return fate;
  }

  async function clearTicks() {
    if (model.ticks.size > 0) await button(shown.frame, "Clear the selection").click();
    model.ticks.clear();
  }

  async function tickRow({ rows }) {
    if (rows.length === 0) return;
    const index = below(rows.length);
    await rowsOf(shown.frame).nth(index).getByRole("checkbox").click();
    if (!model.ticks.delete(rows[index].id)) model.ticks.add(rows[index].id);
  }

  async function tickPage({ rows }) {
    if (rows.length === 0) return;
    await shown.frame.getByLabel("Select the rows in view").check();
    for (const { id } of rows) model.ticks.add(id);
  }

  async function search() {
    const text = pick(SEARCHES.filter((other) => other !== model.search));
    await shown.frame.getByRole("textbox").fill(text);
    Object.assign(model, { search: text, offset: 0 });
  }

  async function filterByStatus() {
    const status = pick([-1, 0, 0, 1, 2].filter((other) => other !== model.status));
    await choose(shown.frame, nameOf(model.status), nameOf(status));
    Object.assign(model, { status, offset: 0 });
  }

  async function sort() {
    await button(shown.frame, "Status").click();
    Object.assign(model, { order: (model.order + 1) % ORDERS.length, offset: 0 });
  }

  async function turnPage({ offset, total }) {
    const isForward = offset === 0 || below(3) > 0;
    if (isForward && offset + PAGE_ROWS >= total) return;
    await button(shown.frame, isForward ? "Next" : "Previous").click();
    model.offset = offset + (isForward ? PAGE_ROWS : -PAGE_ROWS);
  }

  async function markTicked(screen) {
    if (model.ticks.size === 0) await tickPage(screen);
    if (model.ticks.size === 0) return;
    const status = below(3);
    const fate = chooseFate();
    await choose(shown.frame, "Mark", STATUSES[status]);
    mark([...model.ticks], status, fate);
    model.ticks.clear();
    return `${STATUSES[status]}; the host ${fate}`;
  }

  /** The first change is held until the second has been made. */
  async function markOneTwice({ rows }) {
    if (rows.length === 0) return;
    await clearTicks();
    const { id } = pick(rows);
    const [first, second] = [1, 2].map((step) => (model.statuses.get(id) + step) % 3);
    const { promise: released, resolve: release } = withResolvers();
    intercept("change_tickets", (forward) => released.then(() => sleep(100)).then(forward));
    for (const status of [first, second]) {
      await choose(shown.frame, `Actions for #${id}`, STATUSES[status]);
      mark([id], status);
    }
    release();
  }

  async function undo() {
    if (!model.undo) return;
    await clearTicks();
    const fate = chooseFate();
    await button(shown.frame, "Undo").click();
    for (const [id, status] of model.undo) model.statuses.set(id, status);
    model.undo = undefined;
    return `the host ${fate}`;
  }

  /** Another user may change a ticket while the widget is away. */
  async function remount({ rows }) {
    const row = rows.find(({ id }) => model.ticks.size === 0 && !model.undo?.some(([other]) => other === id));
    if (row && below(2) === 0) {
      const status = (model.statuses.get(row.id) + 1) % 3;
      await board.change(row.id, { status: STATUSES[status].toLowerCase() });
      model.statuses.set(row.id, status);
    }
    shown.frame = await shown.remount();
  }

  const often = [tickRow, turnPage, markTicked, remount, undo, filterByStatus];
  return [...often, ...often, tickPage, search, search, sort, markOneTwice, markOneTwice];
}

for (const seed of SEEDS) {
  test(`sequence ${seed}: after each step the screen equals the database`, async (t) => {
    const shown = await board.show(t, WITH_STORAGE);
    const model = { ...startModel(), offset: 0 };
    const random = seeded(Math.imul(seed, 2_654_435_761));
    const steps = stepsOf(shown, model, random);
    const log = [];
    let screen = await readScreen(shown.frame);
    try {
      for (let count = 0; count < STEPS; count++) {
        const step = random.pick(steps);
        log.push(step.name);
        log[count] += ` ${(await step(screen)) ?? ""}`;
        const wrongTickets = () =>
          [...statusesInDatabase()].filter(([id, status]) => model.statuses.get(id) !== status);
        await eventually(wrongTickets, [], 8000);
        screen = expectedScreen(model, model.offset);
        await eventually(() => readScreen(shown.frame), screen, 8000);
        await eventually(() => button(shown.frame, "Undo").count(), model.undo ? 1 : 0, 8000);
        // A write reaches the database before its reply reaches the widget, so wait for the reply too. Another test
        // covers a remount between the two.
        await eventually(shown.isIdle, true);
        assert.deepEqual(await shown.frame.locator(".mw-page-notice, [data-tone=danger][data-open]").count(), 0);
      }
    } catch (error) {
      t.diagnostic(`The steps were: ${log.join(" → ")}`);
      throw error;
    }
  });
}
