import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ENGINES, engineOf, eventually, remount, showTool } from "../support/chromium.js";
import { connect, startDemo, temporaryDatabase } from "../support/demo.js";
import { sqlite } from "../support/python.js";
import { button, contextOf, downloadsOf } from "../support/widgets.js";

// Flights from the U.S. Bureau of Transportation Statistics, through vega-datasets.
const flights = JSON.parse(
  readFileSync(new URL("../node_modules/vega-datasets/data/flights-200k.json", import.meta.url)),
);
const file = temporaryDatabase();
sqlite(file, "CREATE TABLE flights (delay INTEGER, distance INTEGER, time REAL)");
sqlite(
  file,
  "INSERT INTO flights VALUES (?, ?, ?)",
  flights.map(({ delay, distance, time }) => [delay, distance, time]),
);
const client = await connect((await startDemo(undefined, "--explore", file)).url);
const sql = "SELECT printf('%02d h', time) AS hour, nullif(delay, 0) AS delay, distance, time FROM flights";

for (const [engine, scriptSources] of Object.entries(ENGINES)) {
  test(`${engine}: 200,000 flights are filtered, sorted, grouped as SQLite groups them, charted and exported`, async (t) => {
    const { page, frame } = await showTool(t, client, "explore_data", { sql }, { scriptSources });
    await frame.getByRole("progressbar").waitFor();
    await button(frame, "CSV").waitFor({ timeout: 120_000 });
    await frame.getByRole("textbox").fill("distance > 500");
    await button(frame, "delay").click();
    const [[count, least]] = sqlite(file, "SELECT count(*), min(delay) FROM flights WHERE distance > 500");
    const told = `shows ${count} of 200000 rows, filtered by "distance > 500", sorted by "delay" ascending. They begin:\n...csv\nhour.*\n.. h,${least},`;
    await eventually(() => contextOf(page), new RegExp(told));

    await frame.getByRole("tab", { name: "Groups" }).click();
    await button(frame, "CSV").click();
    const totals = sqlite(
      file,
      `SELECT hour, count(*), sum(delay), avg(delay), min(delay), max(delay) FROM (${sql}) WHERE distance > 500 GROUP BY 1`,
    );
    await eventually(
      () => downloadsOf(page),
      [`\ufeffhour,count,sum,mean,min,max\r\n${totals.map((row) => `${row.join()}\r\n`).join("")}`],
    );

    await frame.getByRole("tab", { name: "Chart" }).click();
    await frame.getByLabel("Show").selectOption("count");
    await frame.getByRole("group", { name: "count by hour" }).press("End");
    await eventually(
      () =>
        frame
          .locator(".mw-tooltip b")
          .last()
          .innerText()
          .then((text) => Number(text.replace(",", ""))),
      totals.at(-1)[1],
    );
    await eventually(() => contextOf(page), /as a chart of the "count by hour"/);
    assert.equal(await engineOf(frame), engine);
  });
}

test("a client without widgets gets progress and a table, and any replica serves the next page", async () => {
  const reports = [];
  const result = await client.callTool(
    { name: "explore_data", arguments: { sql } },
    { onprogress: ({ progress }) => reports.push(progress) },
  );
  assert.match(
    result.content[0].text,
    /^Rows: 200000\. The first 20:\n\n\| hour \| delay \|.*\n.*\n\| 00 h \| NULL \| 1452 \| 0 \|/,
  );
  assert.ok(reports.length > 0);
  const replica = await connect((await startDemo(undefined, "--explore", file)).url);
  const fetch = (server, cursor) => server.callTool({ name: "fetch_rows", arguments: cursor });
  const { next } = result._meta["mcp-widget/output"];
  assert.ok(next);
  assert.deepEqual((await fetch(replica, next)).structuredContent, (await fetch(client, next)).structuredContent);
  assert.match((await fetch(replica, { ...next, fingerprint: "other" })).content[0].text, /now gives other rows/);
});

test("a remount keeps the filter, the order and the page", async (t) => {
  const input = { sql: `${sql} LIMIT 20000` };
  const { page, frame, mounted } = await showTool(t, client, "explore_data", input, {
    scriptSources: ENGINES.wasm,
    sandbox: "allow-scripts allow-same-origin",
  });
  await button(frame, "CSV").waitFor();
  await frame.getByRole("textbox").fill("distance > 500");
  await button(frame, "delay").click();
  for (const position of [/^13–24 of/, /^25–36 of/]) {
    await button(frame, "Next").click();
    await frame.getByText(position).waitFor();
  }
  const shown = await frame.getByRole("grid").innerText();
  const again = await remount(page, mounted);
  await eventually(() => again.getByRole("grid").innerText(), shown);
  assert.equal(await again.getByRole("textbox").inputValue(), "distance > 500");
});
