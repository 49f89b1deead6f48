import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINES } from "../support/chromium.js";
import { compare, defineRandom, describe, interleave, row } from "./measure.js";
import { openBench, openPeer } from "./pages.js";
import { load, splitIntoPages, time, watchScreen } from "./table-data.js";

const COUNT = 1_000_000;
const FILTER_TEXT = ["filter", "city:7"];
const GROUP_TEXT = ["group", 0, 2];

const REPEATED_TEXT = {
  "Filter by number": { operation: ["filter", "delay > 30"] },
  "Filter by text": { operation: FILTER_TEXT },
  "Sort by number": { operation: ["sort", 2] },
  "Sort by text": { operation: ["sort", 0] },
  "Group by text": { operation: GROUP_TEXT },
  "Group by number": { operation: ["group", 1, 2] },
  "From raw values to the first groups": { operation: GROUP_TEXT, isFromRaw: true },
};

const DISTINCT_TEXT = {
  "Filter by text": { operation: FILTER_TEXT },
  "From raw values to the first filter": { operation: FILTER_TEXT, isFromRaw: true },
};

const PAUSING_CHOICES = {
  "sort by number": { sort: 2 },
  filter: { filter: "7" },
  "filter by order": { filter: "city < m" },
  "group by text": { groupBy: 0 },
  "group by fractions": { groupBy: 2 },
};

function answer(method) {
  if (method === "group") return [...bench.statistics()].map((value) => value.toPrecision(9));
  return [bench.rows().length, bench.rows().reduce((hash, at) => (Math.imul(hash, 31) + at) | 0, 0)];
}

async function openPages(t, data) {
  const pages = Object.entries({
    wasm: await openBench(t, ENGINES.wasm),
    js: await openBench(t, ENGINES.js),
    peer: await openPeer(t, "arquero.js"),
  });
  for (const [, page] of pages) {
    await page.evaluate(defineRandom);
    await page.evaluate(load, { count: COUNT, ...data });
  }
  return pages;
}

async function measure(pages, cases, rounds) {
  for (const [name, { operation, isFromRaw }] of Object.entries(cases)) {
    const run = (page) => page.evaluate(time, { operation, isFromRaw });
    const answers = [];
    for (const [, page] of pages) answers.push(await run(page).then(() => page.evaluate(answer, operation[0])));
    assert.deepEqual(answers.slice(0, 2), [answers[2], answers[2]]);
    const times = await interleave(Object.fromEntries(pages.map(([side, page]) => [side, () => run(page)])), rounds);
    compare(`${name}, wasm`, times.wasm, times.peer);
    compare(`${name}, JavaScript`, times.js, times.peer);
  }
}

/** Sorts by text in a real `Table`. Ours always follows the locale, which is the main cost, so the peer does too. */
async function measureScreen(pages) {
  const [wasm, js, peer] = pages.map(([, page]) => page);
  const pauses = { wasm: {}, js: {} };
  const watch = async (side, name, choice) => {
    const outcome = await { wasm, js }[side].evaluate(watchScreen, choice);
    pauses[side][name] = Math.max(pauses[side][name] ?? 0, outcome.longestPause);
    return outcome;
  };
  for (const [side, page] of pages.slice(0, 2)) {
    await page.evaluate(splitIntoPages);
    await page.page().requestGC();
    await page.evaluate(() => bench.show());
    await watch(side, "load");
  }

  const sort = (side) => watch(side, "clear", {}).then(() => watch(side, "sort by text", { sort: 0 }));
  const collate = () => peer.evaluate(time, { operation: ["collate", 0] });
  const times = await interleave(
    { wasm: () => sort("wasm"), js: () => sort("js"), collate },
    { rounds: 3, warmUps: 0 },
  );
  const firstText = await peer.evaluate(() => rawColumns[0][bench.rows()[0]]);
  for (const [side, page] of pages.slice(0, 2)) {
    await page.evaluate(() => bench.take_rows());
    assert.deepEqual(await page.evaluate(answer), await peer.evaluate(answer));
    assert.deepEqual(new Set(times[side].map(({ text }) => text)), new Set([firstText]));
    const part = (name) => times[side].map((outcome) => outcome[name]);
    compare(`The first sorted page, ${side}`, part("firstPage"), times.collate, side === "wasm" ? "≤ 0.2" : undefined);
    compare(`The whole order, ${side}`, part("whole"), times.collate, side === "wasm" ? "≤ 1.0" : undefined);
    for (const [name, choice] of Object.entries(PAUSING_CHOICES)) await watch(side, name, choice);
    for (const [name, pause] of Object.entries(pauses[side])) row(`Longest pause, ${side}: ${name}`, describe([pause]));
  }
}

test("table", async (t) => measure(await openPages(t, { distinct: 200 }), REPEATED_TEXT, { rounds: 9, warmUps: 2 }));

for (const [name, hasNames] of Object.entries({ ids: false, names: true })) {
  test(`table of distinct ${name}`, async (t) => {
    row(`All ${name} differ`);
    const pages = await openPages(t, { distinct: COUNT, hasNames });
    await measure(pages, DISTINCT_TEXT, { rounds: 3, warmUps: 0 });
    await measureScreen(pages);
  });
}
