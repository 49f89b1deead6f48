import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINES } from "../support/chromium.js";
import { compare, defineRandom, interleave } from "./measure.js";
import { openBench, openPeer } from "./pages.js";
import { load, time } from "./table-data.js";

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

// Ours always orders text by the locale. That is the main cost here, so the peer is told to do so too.
const DISTINCT_TEXT = {
  "All strings differ: filter by text": { operation: FILTER_TEXT },
  "All strings differ: sort by text": { operation: ["sort", 0], peerOperation: ["collate", 0] },
  "All strings differ: from raw values to the first filter": { operation: FILTER_TEXT, isFromRaw: true },
};

function answer(method) {
  if (method === "group") return [...bench.statistics()].map((value) => value.toPrecision(9));
  return [bench.rows().length, bench.rows().reduce((hash, row) => (Math.imul(hash, 31) + row) | 0, 0)];
}

async function measure(t, distinct, cases, rounds) {
  const pages = Object.entries({
    wasm: await openBench(t, ENGINES.wasm),
    js: await openBench(t, ENGINES.js),
    peer: await openPeer(t, "arquero.js"),
  });
  for (const [, page] of pages) {
    await page.evaluate(defineRandom);
    await page.evaluate(load, { count: COUNT, distinct });
  }
  for (const [name, { operation, peerOperation = operation, isFromRaw }] of Object.entries(cases)) {
    const run = (side, page) =>
      page.evaluate(time, { operation: side === "peer" ? peerOperation : operation, isFromRaw });
    const answers = [];
    for (const [side, page] of pages)
      answers.push(await run(side, page).then(() => page.evaluate(answer, operation[0])));
    assert.deepEqual(answers.slice(0, 2), [answers[2], answers[2]]);
    const times = await interleave(
      Object.fromEntries(pages.map(([side, page]) => [side, () => run(side, page)])),
      rounds,
    );
    compare(`${name}, wasm`, times.wasm, times.peer, "≤ 0.33");
    compare(`${name}, JavaScript`, times.js, times.peer, "≤ 1.0");
  }
}

test("table", (t) => measure(t, 200, REPEATED_TEXT, { rounds: 9, warmUps: 2 }));

test("table of distinct strings", (t) => measure(t, COUNT, DISTINCT_TEXT, { rounds: 3, warmUps: 0 }));
