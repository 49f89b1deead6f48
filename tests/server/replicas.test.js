// When a server dies under load, every write that was acknowledged is stored exactly once.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, demoProgram, startServer, temporaryDatabase } from "../support/demo.js";
import { root } from "../support/places.js";
import { sqlite } from "../support/python.js";
import { ASKS, answer, call, textOf } from "../support/rpc.js";
import { freePort, startNginx, startPostgres } from "../support/services.js";
import { inDays } from "../support/widgets.js";

const BOOKINGS = "SELECT request_id, booking_id FROM bookings WHERE NOT is_cancelled";
const WORKERS = 8;
const EACH = 50;
const startReplica = (database, port = 0) =>
  startServer(demoProgram(), ["--port", String(port), "--database", database, "--trusted-proxies", "1"]);
const trip = (id) => ({ destination: "Kraków", start: inDays(9), end: inDays(12), travelers: 2, request_id: id });

/** Books trips as a host would, retrying each call until it is answered. Calls `disaster` a third of the way in. */
async function bookThrough(url, disaster) {
  const acknowledged = [];
  let struck;
  const book = async (id) => {
    for (let tries = 0; tries < 600; tries++, await sleep(50)) {
      const { result } = await call(url, "book_trip", trip(id)).catch(() => ({}));
      if (result) return result.structuredContent?.booking_id ?? assert.fail(result.content[0].text);
    }
    assert.fail(`${id} was never answered`);
  };
  const worker = async (_, number) => {
    for (let at = 0; at < EACH; at++) {
      const id = `${number}-${at}`;
      // The same request twice at once, as after a double click.
      const [one, two] = await Promise.all([book(id), book(id)]);
      assert.equal(one, two);
      if (acknowledged.push([id, one]) > (WORKERS * EACH) / 3) struck ??= disaster();
    }
  };
  await Promise.all(Array.from({ length: WORKERS }, worker));
  await struck;
  return acknowledged.toSorted();
}

test("two replicas on PostgreSQL, behind the nginx settings of the manual", async () => {
  const postgres = await startPostgres();
  const [doomed, survivor] = await Promise.all([startReplica(postgres.url), startReplica(postgres.url)]);
  assert.deepEqual(postgres.rows("SELECT count(*) FROM contacts"), [["10000"]]);
  const [, settings] = /```nginx\r?\n(.*?)```/s.exec(readFileSync(path.join(root, "docs/deploying.md"), "utf8"));
  const url = await startNginx((port) =>
    settings
      .replace("127.0.0.1:3001", new URL(doomed.url).host)
      .replace("127.0.0.1:3002", new URL(survivor.url).host)
      .replace("listen 8080", `listen 127.0.0.1:${port}`),
  );

  for (let round = 0; round < 6; round++) {
    const older = await connect(url, { capabilities: ASKS });
    older.setRequestHandler("elicitation/create", () => ({ action: "accept", content: { confirm: "Yes" } }));
    const { structuredContent } = await older.callTool({ name: "book_trip", arguments: trip(`older ${round}`) });
    assert.equal((await older.callTool({ name: "cancel_trip", arguments: structuredContent })).isError, undefined);
  }

  const booking = (await call(url, "book_trip", trip("to cancel"))).result.structuredContent;
  const asked = await call(doomed.url, "cancel_trip", booking, { capabilities: ASKS });
  const acknowledged = await bookThrough(url, () => doomed.stop("SIGKILL"));
  assert.equal(
    textOf(await answer(url, "cancel_trip", booking, asked, { action: "accept" })),
    "The trip to Kraków is cancelled.",
  );
  assert.deepEqual(postgres.rows(BOOKINGS).toSorted(), acknowledged);
  assert.equal((await call(url, "pick_contact", { filter: "zoë müller" })).result.structuredContent.total, 1);
});

test("one server on SQLite, killed and started again", async () => {
  const file = temporaryDatabase();
  const port = await freePort();
  const start = () => startReplica(`sqlite://${file}`, port);
  const doomed = await start();
  const acknowledged = await bookThrough(doomed.url, () => doomed.stop("SIGKILL").then(start));
  assert.deepEqual(sqlite(file, BOOKINGS).toSorted(), acknowledged);
});

test("two first starts on one SQLite file both serve, and seed it once", async () => {
  for (let round = 0; round < 5; round++) {
    const file = temporaryDatabase();
    const servers = await Promise.all([startReplica(`sqlite://${file}`), startReplica(`sqlite://${file}`)]);
    await Promise.all(servers.map((server) => server.stop("SIGTERM")));
    assert.deepEqual(sqlite(file, "SELECT count(*) FROM contacts"), [[10_000]]);
  }
});
