import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINES } from "../support/chromium.js";
import { compare, defineRandom, interleave } from "./measure.js";
import { openBench, openPeer } from "./pages.js";
import { load, time } from "./table-data.js";

const OPERATIONS = {
  "Filter by number": ["filter", "delay > 30"],
  "Filter by text": ["filter", "city:7"],
  "Sort by number": ["sort", 2],
  "Sort by text": ["sort", 0],
  "Group by text": ["group", 0, 2],
  "Group by number": ["group", 1, 2],
};

function answer(method) {
  if (method === "group") return [...bench.statistics()].map((value) => value.toPrecision(9));
  return [bench.rows().length, bench.rows().reduce((hash, row) => (Math.imul(hash, 31) + row) | 0, 0)];
}

test("table", async (t) => {
  const pages = {
    wasm: await openBench(t, ENGINES.wasm),
    js: await openBench(t, ENGINES.js),
    peer: await openPeer(t, "arquero.js"),
  };
  for (const page of Object.values(pages)) await page.evaluate(defineRandom).then(() => page.evaluate(load, 1_000_000));
  for (const [name, operation] of Object.entries(OPERATIONS)) {
    const answers = [];
    for (const page of Object.values(pages))
      answers.push(await page.evaluate(time, operation).then(() => page.evaluate(answer, operation[0])));
    assert.deepEqual(answers.slice(0, 2), [answers[2], answers[2]]);
    const times = await interleave(
      Object.fromEntries(Object.entries(pages).map(([side, page]) => [side, () => page.evaluate(time, operation)])),
      { rounds: 9, warmUps: 2 },
    );
    compare(`${name}, wasm`, times.wasm, times.peer, "≤ 0.33");
    compare(`${name}, JavaScript`, times.js, times.peer, "≤ 1.0");
  }
});
