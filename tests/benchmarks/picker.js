import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { ENGINES } from "../support/chromium.js";
import { compare, interleave } from "./measure.js";
import { openBench, openPeer } from "./pages.js";

const [given, family] = ["given", "family"].map((kind) =>
  readFileSync(new URL(`../../src/contacts/${kind}-names.txt`, import.meta.url), "utf8")
    .trim()
    .split(/\s+/),
);
const names = Array.from(
  { length: 100_000 },
  (_, at) => `${given[at % given.length]} ${family[Math.floor(at / given.length) % family.length]} ${at}`,
);
const QUERIES = ["zoe muller", "okafor", "maria okafor"];

/** Runs in a page: types each text, and gives the mean milliseconds until the rows are laid out, and the last counts. */
async function type(texts) {
  const input = document.querySelector("input");
  const set = async (text) => {
    input.value = text;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    await scheduler.yield();
    return document.body.offsetHeight;
  };
  await set("");
  const start = performance.now();
  for (const text of texts) await set(text);
  return {
    milliseconds: (performance.now() - start) / texts.length,
    count: Number(document.querySelector("[role=option]")?.ariaSetSize),
    rows: document.querySelectorAll("[role=option]").length,
  };
}

const keystrokes = (query) => [...query].map((_, at) => query.slice(0, at + 1));

test("picker", async (t) => {
  const pages = {
    wasm: await openBench(t, ENGINES.wasm),
    js: await openBench(t, ENGINES.js),
    peer: await openPeer(t, "ufuzzy.js"),
  };
  const onEach = (measure, rounds) =>
    interleave(Object.fromEntries(Object.entries(pages).map(([side, page]) => [side, () => measure(page)])), {
      rounds,
    });
  const firstKeystroke = (pause) => async (page) => {
    await page.evaluate(type, [""]);
    await page.evaluate((all) => bench.offer(all), names);
    await sleep(pause);
    return (await page.evaluate(type, ["z"])).milliseconds;
  };
  const atOnce = await onEach(firstKeystroke(0), 15);
  const afterReading = await onEach(firstKeystroke(1000), 15);

  for (const query of QUERIES) {
    const counts = [];
    for (const page of Object.values(pages)) {
      const { count, rows } = await page.evaluate(type, keystrokes(query));
      assert.ok(count > 0, query);
      counts.push(`${rows} of ${count}`);
    }
    assert.equal(new Set(counts).size, 1, `${query}: ${counts}`);
  }
  const times = await onEach(async (page) => {
    let total = 0;
    for (const query of QUERIES) total += (await page.evaluate(type, keystrokes(query))).milliseconds * query.length;
    return total / QUERIES.join("").length;
  }, 15);
  compare("Keystroke, wasm", times.wasm, times.peer, "≤ 1.0");
  compare("Keystroke, JavaScript", times.js, times.peer);
  compare("First keystroke, a second after the items, wasm", afterReading.wasm, afterReading.peer, "≤ 3");
  compare("First keystroke, at once, wasm", atOnce.wasm, atOnce.peer, "≤ 3");
  compare("The same, beside a peer that has its index already", atOnce.wasm, afterReading.peer, "≤ 3");
});
