// The explorer's queries: what the model is told, and that one does not harm another.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SLOW_QUERY, interruptCall } from "../support/ctrl-c.js";
import { demoProgram, startDemo, temporaryDatabase } from "../support/demo.js";
import { call, encode, textOf } from "../support/rpc.js";
import { inDays } from "../support/widgets.js";

const { url } = await startDemo(undefined, "--trusted-proxies", "1");
/** A table of the numbers `i` from 1, which has no end if `limit` is -1. */
const counting = (name, limit) => `${name} (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM ${name} LIMIT ${limit})`;
const asUser = (number) => ({ headers: { "x-forwarded-for": `192.0.2.${number}` } });
const explore = (sql, options) => call(url, "explore_data", { sql }, options);

/** Resolves once the query holds that much memory, which it does until it is cancelled. */
async function hold(megabytes, signal) {
  const sql = `WITH RECURSIVE ${counting("n", megabytes)}, ${counting("endless", -1)},
    held AS MATERIALIZED (SELECT zeroblob(999000) FROM n)
    SELECT (SELECT count(*) FROM held) FROM endless WHERE i <= 50000`;
  const request = encode("tools/call", { name: "explore_data", arguments: { sql }, _meta: { progressToken: 1 } });
  const { body } = await fetch(url, { ...request, signal });
  const { value } = await body.pipeThrough(new TextDecoderStream()).getReader().read();
  assert.match(value, /notifications\/progress/);
}

test("the model reads each value whole, and the size of a blob", async () => {
  const reply = await explore("SELECT 0.9996, 48.858372, 90210, -9007199254740993, zeroblob(1000001), '', NULL");
  assert.equal(
    textOf(reply)
      .trim()
      .split("\n")
      .at(-1)
      .replace(/hash [0-9a-f]{16}/, "hash"),
    "| 0.9996 | 48.858372 | 90210 | -9007199254740993 | (1000001 bytes, hash) |  | NULL |",
  );
});

test("a misspelt name in double quotes is no string", async () => {
  assert.match(textOf(await explore('SELECT count(*) FROM orders WHERE "revenu" > 100')), /no such column: "?revenu/);
});

test("a query that holds 480 MB harms neither another query nor a booking", async () => {
  const cancel = new AbortController();
  await hold(480, cancel.signal);
  const sorted = await explore(`WITH RECURSIVE ${counting("n", 60)} SELECT i FROM n ORDER BY zeroblob(999000 - i)`);
  assert.match(textOf(sorted), /^Rows: 60\./);
  const trip = { destination: "Oslo", start: inDays(9), end: inDays(10), travelers: 2, request_id: "beside" };
  assert.match(textOf(await call(url, "book_trip", trip)), /is confirmed/);
  cancel.abort();
});

test("a caller's endless queries leave a turn for another caller, and end when they are cancelled", async () => {
  const cancel = new AbortController();
  await Promise.all([1, 2, 3].map(() => hold(1, cancel.signal)));
  // Time out before 20 s, which is how long a query that is not cancelled keeps its slot.
  const signal = AbortSignal.timeout(10_000);
  assert.match(textOf(await explore("SELECT 1", { ...asUser(1), signal })), /^Rows: 1\./);
  cancel.abort();
  assert.match(textOf(await explore("SELECT 1", { signal })), /^Rows: 1\./);
});

test("Ctrl-C, which a terminal sends to the whole process group, lets a query finish", async () => {
  const { result, code } = await interruptCall(
    [demoProgram(), "--database", `sqlite://${temporaryDatabase()}`],
    SLOW_QUERY,
  );
  assert.match(textOf({ result }), /^Rows: 50001\./);
  assert.equal(code, 0);
});

test("six users page through rows in a random order, and each gets every row once", async () => {
  const sql = `WITH RECURSIVE ${counting("n", 40_000)} SELECT i FROM n ORDER BY random()`;
  const users = [1, 2, 3, 4, 5, 6].map(asUser);
  const results = await Promise.all(users.map(async (user) => (await explore(sql, user)).result));
  for (const [at, { _meta }] of results.entries()) {
    const { first, next, page_count: pageCount } = _meta["mcp-widget/output"];
    let rows = first[0].values;
    for (let page = 1; page < pageCount; page++) {
      const reply = await call(url, "fetch_rows", { ...next, page }, users[at]);
      assert.ok(!reply.result.isError, textOf(reply));
      rows = rows.concat(reply.result.structuredContent.columns[0].values);
    }
    assert.deepEqual([rows.length, new Set(rows).size], [40_000, 40_000]);
  }
});

const lastRow = async (sql) =>
  textOf(await explore(sql))
    .trim()
    .split("\n")
    .at(-1);

test("a row that is too long for the first page reaches the model shortened", async () => {
  const one = textOf(await explore("select hex(zeroblob(1000))"));
  assert.match(one, /^Rows: 1\.\n[^]*\| 0{100,}… \(2000 characters\) \|\n$/);
  const many = textOf(await explore(`WITH RECURSIVE ${counting("n", 50)} SELECT i, printf('%.3000c', 'é') FROM n`));
  assert.match(many, /^Rows: 50\. The first [1-9]\d?:[^]*\| 1 \| é+… \(3000 characters\) \|\n\| 2 \|/);
  const wide = textOf(await explore(`SELECT ${Array(100).fill("hex(zeroblob(300)) h")}`));
  assert.equal(wide.match(/\(600 characters\)/g).length, 100);
  for (const text of [one, many, wide]) assert.ok(text.length < 6000, `${text.length} characters`);
});

test("a query can describe the tables, but not find their file or change a setting", async () => {
  assert.match(textOf(await explore("select * from pragma_table_info('orders')")), /\| revenue \|/);
  assert.match(textOf(await explore("PRAGMA Table_Info(orders)")), /\| revenue \|/);
  assert.equal(await lastRow("SELECT type FROM pragma_table_list WHERE name = 'orders'"), "| table |");
  assert.equal(await lastRow("SELECT count(*) FROM pragma_foreign_key_list('orders')"), "| 0 |");
  for (const sql of ["SELECT * FROM pragma_database_list", "PRAGMA query_only = OFF", "PRAGMA user_version = 3"])
    assert.equal((await explore(sql)).result.isError, true, sql);
});

test("a query has SQLite's mathematical functions", async () => {
  assert.equal(await lastRow("select sqrt(2)"), `| ${Math.SQRT2} |`);
  assert.equal(
    await lastRow("SELECT pow(2, 10), log(1000), log(2, 8), ln(1), floor(-1.5), mod(7, 4), degrees(pi()), sqrt(' 9')"),
    "| 1024 | 3 | 3 | 0 | -2 | 3 | 180 | 3 |",
  );
  assert.equal(await lastRow("SELECT ceil(9007199254740993), typeof(trunc(1.5))"), "| 9007199254740993 | real |");
  const nulls = ["sqrt(-1)", "ln(0)", "log(1, 5)", "mod(1, 0)", "exp(NULL)", "sin('a')", "exp('inf')", "cos(x'31')"];
  assert.equal(await lastRow(`SELECT ${nulls}`), `|${" NULL |".repeat(nulls.length)}`);
});
