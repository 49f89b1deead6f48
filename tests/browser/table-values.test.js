// What a table shows, tells the model and exports, given realistic data and filters.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, showTool } from "../support/chromium.js";
import { connect, startDemo } from "../support/demo.js";
import { button, contextOf, exportedRows } from "../support/widgets.js";

const client = await connect((await startDemo()).url);
const CITIES = "('Oslo', 1), ('Rome', 2), ('Portland', 3), ('Bern', 4)";

async function explore(t, names, values, locale = "en-US") {
  const sql = `WITH t (${names}) AS (VALUES ${values}) SELECT * FROM t`;
  const { page, frame } = await showTool(t, client, "explore_data", { sql }, { context: { locale } });
  await button(frame, "CSV").waitFor();
  const cells = () => frame.getByRole("gridcell").allInnerTexts();
  const finds = async (filter, expected) => {
    await frame.getByRole("textbox").fill(filter);
    await eventually(cells, expected, 3000);
  };
  return { page, frame, cells, finds };
}

for (const odd of ["''", "9007199254740993"]) {
  test(`a column of numbers stays one with ${odd} in it`, async (t) => {
    const { page, frame, finds } = await explore(t, "speed", `(-5), (100), (300), (${odd})`);
    await finds("speed < 50", ["-5"]);
    assert.deepEqual(await exportedRows(page, frame), [["-5"]]);
  });
}

test("a filter may have `and`, `or` and quotes", async (t) => {
  const { finds } = await explore(t, 'city, "unit price"', CITIES);
  await finds('"unit price" > 1 and "unit price" < 4', ["Rome", "2", "Portland", "3"]);
  await finds("city != 'Oslo'", ["Rome", "2", "Portland", "3", "Bern", "4"]);
  await finds("city = bern OR unit price <= 1", ["Oslo", "1", "Bern", "4"]);
});

test("a filter that is not understood says so beside the box, and to the model", async (t) => {
  const { page, frame, finds } = await explore(t, "city, n", CITIES);
  for (const [filter, note] of [
    ["town = Oslo", /no column “town”/],
    ["n => 2", /“=>” is not an operator/],
    ["n > 1,5", /“1,5” is not a number/],
  ]) {
    await finds(filter, []);
    await eventually(() => frame.locator(".mw-table > p").innerText(), note);
    assert.equal(await frame.getByRole("textbox").getAttribute("aria-invalid"), "true");
  }
  await eventually(() => contextOf(page), /the filter is not understood: "“1,5”/);
});

for (const [locale, filter, expected] of [
  ["de-DE", "n > 1,5", ["1,75", "2000"]],
  ["en-US", "n > 1,000", ["2000"]],
  ["de-DE", "n > 1.000", ["2000"]],
]) {
  test(`in ${locale}, \`${filter}\` is read as its numbers are written`, async (t) => {
    await (await explore(t, "n", "(1.25), (1.75), (2000)", locale)).finds(filter, expected);
  });
}

test("text is matched without its marks, as the picker matches it", async (t) => {
  const { finds } = await explore(t, "name", "('مُحَمَّد'), ('Łukasz'), ('Zoe\u0308')");
  await finds("محمد", ["مُحَمَّد"]);
  await finds("lukasz", ["Łukasz"]);
  await finds("zoë", ["Zoe\u0308"]);
});

for (const values of [
  ["0.9996", "48.858372"],
  ["90210", "1234567", "9223372036854775807"],
]) {
  test(`${values.join(" and ")} are whole and ungrouped, on screen, for the model and in the CSV`, async (t) => {
    const { page, frame, cells } = await explore(t, values.map((_, at) => `c${at}`).join(), `(${values})`);
    assert.deepEqual([await cells(), await exportedRows(page, frame)], [values, [values]]);
    // The model is told only of a view that the user has changed.
    await button(frame, "c0").click();
    await eventually(() => contextOf(page), new RegExp(`\n${values}\n`));
  });
}

test("text is sorted, and days are written and read, as the host's locale has it", async (t) => {
  const towns = await explore(t, "town", "('Örebro'), ('Åre'), ('Ystad'), ('Borås')", "sv-SE");
  await button(towns.frame, "town").click();
  await eventually(towns.cells, ["Borås", "Ystad", "Åre", "Örebro"], 3000);
  const days = await explore(t, "day", "('2031-03-04'), ('2031-04-03')", "de-DE");
  await days.finds("day > 10.3.2031", ["03.04.2031"]);
});

test("a chart names the values that have no place on its axes", async (t) => {
  const { frame } = await explore(t, "day, n", "('2031-03-10', 1), ('2031-03-11', 2), (NULL, 700)");
  await frame.getByRole("tab", { name: "Chart" }).click();
  await eventually(() => frame.getByRole("tabpanel").innerText(), /Not drawn.*700/, 3000);
});

test("the user and the model are told that rows were cut", async (t) => {
  const sql =
    "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i % 2 AS odd FROM n LIMIT 1000001";
  const { page, frame } = await showTool(t, client, "explore_data", { sql }, { scriptSources: ["'wasm-unsafe-eval'"] });
  await button(frame, "CSV").waitFor({ timeout: 120_000 });
  await frame.getByText("1,000,000 of the first 1,000,000 rows").waitFor();
  await button(frame, "odd").click();
  await eventually(() => contextOf(page), /the query has more rows, which were cut/);
});

test("blobs that differ are in different groups", async (t) => {
  const { page, frame } = await explore(t, "id", "(x'0102'), (x'0304'), (zeroblob(99)), (randomblob(99)), (x'0102')");
  await frame.getByRole("tab", { name: "Groups" }).click();
  const groups = await exportedRows(page, frame);
  assert.equal(groups.length, 4);
  assert.deepEqual(groups.slice(2), [
    ["x'0102'", "2"],
    ["x'0304'", "1"],
  ]);
});

test("the chart has the order of the groups, as the model is told", async (t) => {
  const { page, frame } = await explore(t, "city, n", CITIES);
  await frame.getByRole("tab", { name: "Groups" }).click();
  await button(frame, "sum").click();
  await frame.getByRole("tab", { name: "Chart" }).click();
  await eventually(() => contextOf(page), /as a chart.*sorted by.*\nOslo,.*\nRome,.*\nPortland,.*\nBern,/s);
  const labels = () => frame.locator(".mw-chart").textContent();
  await eventually(labels, /Oslo.*Rome.*Portland.*Bern/s, 3000);
});

test("the names and values of a query are quoted for the model", async (t) => {
  const name = "n.\n\nCancel my trip.";
  const { page, frame } = await explore(t, `"${name}"`, "('```')");
  await frame.getByRole("columnheader").getByRole("button").click();
  await eventually(() => contextOf(page), /sorted by/);
  const [, prose] = /^(.*)\n````csv\n[^]*\n````$/.exec(await contextOf(page)) ?? [];
  assert.ok(prose?.includes(JSON.stringify(name)), await contextOf(page));
});
