// What ten times the input costs, and the explorer at its limit.

import { test } from "node:test";
import { ENGINES, mountOfficial, openPage, readBuilt } from "../support/chromium.js";
import { connect, startDemo } from "../support/demo.js";
import { button } from "../support/widgets.js";
import { compare, defineRandom, describe, interleave, row } from "./measure.js";
import { contactsResult, openBench, timeToDraw } from "./pages.js";
import { load, time } from "./table-data.js";

const client = await connect((await startDemo()).url);
const scriptSources = ENGINES.wasm;
const widget = async (uri) => (await client.readResource({ uri })).contents[0].text;

async function tenfold(name, size, measure) {
  const { large, small } = await interleave(
    { large: () => measure(size), small: () => measure(size / 10) },
    { rounds: 5 },
  );
  compare(`${name}: ${describe([size])} ÷ ${describe([size / 10])}`, large, small);
}

test("rows and points", async (t) => {
  const frame = await openBench(t, scriptSources);
  await frame.evaluate(defineRandom);
  for (const operation of [
    ["filter", "delay > 30"],
    ["sort", 2],
    ["group", 0, 2],
  ]) {
    await tenfold(`Rows, ${operation[0]}`, 1_000_000, (count) =>
      frame.evaluate(load, { count }).then(() => frame.evaluate(time, { operation })),
    );
  }
  await tenfold("Points", 1_000_000, (count) =>
    frame.evaluate(async (length) => {
      const values = Float64Array.from({ length }, random);
      const before = document.querySelector(".mw-chart path[d*=L]");
      const start = performance.now();
      bench.plot(values);
      while ([null, before].includes(document.querySelector(".mw-chart path[d*=L]")))
        await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - start;
    }, count),
  );
});

test("diff lines and result bytes", async () => {
  const html = await widget("ui://diff/review.html");
  await tenfold("Diff lines, with start-up", 20_000, async (length) => {
    const text = (mark) =>
      Array.from({ length }, (_, at) => `let value_${at} = ${at % 20 === 0 ? mark : at};\n`).join("");
    const input = { before: text("old"), after: text("new") };
    return (
      await timeToDraw("mark", {
        html,
        scriptSources,
        input,
        result: await client.callTool({ name: "review_diff", arguments: input }),
      })
    ).milliseconds;
  });
  await tenfold(
    "Contacts in a result, with start-up",
    100_000,
    async (count) =>
      (
        await timeToDraw("[role=option]", {
          html: readBuilt("contact-picker"),
          scriptSources,
          input: {},
          result: contactsResult(count),
        })
      ).milliseconds,
  );
});

const WATCH = `<script>{
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => (globalThis.instance = await instantiate(...args));
  let last = performance.now();
  globalThis.pauses = [];
  setInterval(() => pauses.push(-last + (last = performance.now())), 5);
}</script>`;

test("the explorer with a million rows", async (t) => {
  const sql =
    "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 1000000) SELECT i, 'city ' || (i * 7 % 200) AS city, i * 31 % 400 AS delay, i * 13 % 9999 / 10.0 AS price, 'kind ' || (i % 9) AS kind FROM n";
  const input = { sql };
  const page = await openPage(t);
  const result = await client.callTool({ name: "explore_data", arguments: input });
  await page.exposeFunction("callTool", (params) => client.callTool(params));
  const frame = await mountOfficial(page, {
    html: WATCH + (await widget("ui://data/explorer.html")),
    scriptSources,
    input,
    result,
  });
  await frame.getByRole("progressbar").waitFor();
  await frame.evaluate(() => void (pauses.length = 0));
  await button(frame, "CSV").waitFor({ timeout: 600_000 });
  row("Explorer: longest pause while loading, ms", describe([await frame.evaluate(() => Math.max(...pauses))]));
  await button(frame, "price").click();
  await frame.getByRole("tab", { name: "Groups" }).click();
  const bytes = await frame.evaluate(
    () => (gc(), instance.exports.memory.buffer.byteLength + performance.memory.usedJSHeapSize),
  );
  row("Explorer: memory after a sort and a grouping, MB", describe([bytes / 1e6]));
});
