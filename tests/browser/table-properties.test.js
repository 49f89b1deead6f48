// Filter, sort and group give SQLite's answers, from the database through the server and the widget to the CSV.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINES, eventually, showTool } from "../support/chromium.js";
import { connect, startDemo, temporaryDatabase } from "../support/demo.js";
import { sqlite } from "../support/python.js";
import { seeded } from "../support/random.js";
import { slowUnless } from "../support/slow.js";
import { button, exportedRows } from "../support/widgets.js";

const ROWS = 1500;
const ROUNDS = 20;
const WHOLE = "0 -5 7 100 1234567 9007199254740992 9007199254740993 -9007199254740993".split(" ");
const EXTREME = "9223372036854775807 9223372036854775806 -9223372036854775808 1e300 -1e300 5e-324".split(" ");
const FRACTIONS = "0.9996 -0.5 0.1 7.0 48.858372".split(" ");
// These words are lowercase ASCII, for which the table matches and sorts the same way as SQLite.
const WORDS = ["'bern'", "'portland'", "'and'", "'new york'", "'or'", "'null'", "'zug'"];

/** The SQL literals of which each column is made. */
const COLUMNS = {
  whole: [...WHOLE, "NULL", "''"],
  extreme: [...WHOLE, ...EXTREME, ...FRACTIONS, "NULL"],
  mixed: [...WHOLE, ...FRACTIONS, ...WORDS, "NULL", "''"],
  word: [...WORDS, "NULL", "''"],
};
const NAMES = Object.keys(COLUMNS);

const file = temporaryDatabase();
{
  const { pick } = seeded(1);
  const rows = Array.from({ length: ROWS }, (_, id) => `(${[id, ...Object.values(COLUMNS).map(pick)]})`);
  sqlite(file, `CREATE TABLE t (id, ${NAMES})`);
  sqlite(file, `INSERT INTO t VALUES ${rows}`);
}
const client = await connect((await startDemo(undefined, "--explore", file)).url);

/**
 * Generates a table filter and the equivalent SQL condition. In the table, text is neither less nor greater than a
 * number.
 */
function condition(random, depth) {
  if (depth > 0 && random.below(3) > 0) {
    const join = random.pick(["and", "or"]);
    const left = condition(random, depth - 1);
    const right = condition(random, depth - 1);
    const around = random.pick([(text) => text, (text) => `(${text})`]);
    return {
      filter: around(`${left.filter} ${join} ${right.filter}`),
      sql: around(`${left.sql} ${join} ${right.sql}`),
    };
  }
  const name = random.pick(NAMES);
  const value = random.pick(COLUMNS[name]);
  const isText = value.startsWith("'");
  const hasOrder = value !== "NULL" && isText === (name === "word");
  const operator = random.pick(hasOrder ? ["=", "!=", "<", "<=", ">", ">="] : ["=", "!="]);
  const filter = `${name} ${operator} ${value}`;
  if (value === "NULL") return { filter, sql: `${name} IS ${operator === "=" ? "" : "NOT"} NULL` };
  return { filter, sql: /[<>]/.test(operator) && !isText ? `(typeof(${name}) != 'text' AND ${filter})` : filter };
}

/** SQL that formats a value as the CSV export does. Integers are returned as text, since JSON would round them. */
const field = (name) =>
  `iif(typeof(${name}) = 'integer', '' || ${name}, iif(${name} = '', '""', coalesce(${name}, '')))`;
const written = (rows) => rows.map((row) => row.map(String));

async function sortBy(frame, name, order) {
  const heading = frame.getByRole("columnheader").filter({ has: button(frame, name) });
  await eventually(async () => (await button(frame, name).click(), heading.getAttribute("aria-sort")), order);
}

async function open(t, scriptSources) {
  const shown = await showTool(t, client, "explore_data", { sql: "SELECT * FROM t" }, { scriptSources });
  await button(shown.frame, "CSV").waitFor();
  return shown;
}

for (const [seed, [engine, scriptSources]] of Object.entries(ENGINES).entries()) {
  test(
    `${engine}: any filter and order give SQLite's rows, with each value as it is stored`,
    slowUnless(engine === "wasm"),
    async (t) => {
      const [{ page, frame }, random] = [await open(t, scriptSources), seeded(seed + 2)];
      for (let round = 0; round < ROUNDS; round++) {
        const [{ filter, sql }, name, isDown] = [condition(random, 2), random.pick(NAMES), random.below(2)];
        await frame.getByRole("textbox").fill(filter);
        await sortBy(frame, name, isDown ? "descending" : "ascending");
        const order = `${name} ${isDown ? "DESC" : "ASC"} NULLS LAST, id`;
        const expected = sqlite(file, `SELECT id, ${NAMES.map(field)} FROM t WHERE ${sql} ORDER BY ${order}`);
        assert.deepEqual(await exportedRows(page, frame), written(expected), `${filter}, by ${order}`);
      }
    },
  );

  test(`${engine}: any groups have SQLite's totals of their numbers`, slowUnless(engine === "js"), async (t) => {
    const [{ page, frame }, random] = [await open(t, scriptSources), seeded(seed + 4)];
    for (const by of NAMES) {
      const { filter, sql } = condition(random, 1);
      await frame.getByRole("tab", { name: "Rows" }).click();
      await frame.getByRole("textbox").fill(filter);
      await frame.getByRole("tab", { name: "Groups" }).click();
      await frame.getByLabel("Group by").selectOption(by);
      await frame.getByLabel("Measure").selectOption("whole");
      const numbers = `(SELECT *, nullif(whole, '') AS n FROM t WHERE ${sql})`;
      // SQLite's avg() adds floats, which loses digits of large integers.
      const totals = [by, "count(*)", "sum(n)", "1.0 * sum(n) / count(n)", "min(n)", "max(n)"].map(field);
      const expected = sqlite(file, `SELECT ${totals} FROM ${numbers} GROUP BY ${by} ORDER BY ${by} NULLS LAST`);
      const found = await exportedRows(page, frame);
      // SQLite's mean is a float, even of integers that no float holds.
      const withRoundedMean = (row) => row.with(3, row[3] && Number(row[3]).toPrecision(14));
      assert.deepEqual(found.map(withRoundedMean), written(expected).map(withRoundedMean), `${filter}, by ${by}`);
      for (const [, , , mean, least, greatest] of found) assert.ok(least !== greatest || mean === least, mean);
    }
  });
}
