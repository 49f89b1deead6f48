// Tasks and uploads in each kind of database, including databases that an earlier release has written.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { demoProgram, startServer, temporaryDatabase } from "../support/demo.js";
import { root } from "../support/places.js";
import { sqlite } from "../support/python.js";
import { TASKS, call, from, rpc, textOf } from "../support/rpc.js";
import { startPostgres } from "../support/services.js";

/** The prefix of each released migration's checksum, as recorded in a database that has applied the migration. */
const RELEASED = ["f629c2ac62fcf026", "19648d80bb636f97", "2680bf074f1bcbab", "7c3f963d94b4db15", "9827dd229f7cdcf2"];
const EXPORT_ID = "17572b03-265f-4aeb-b83a-687025d23a61";
const EXPORT = { tickets: 1, uri: `tickets://export/${EXPORT_ID}` };
const TASK_ID = "0123456789abcdef0123";
const HALF_SENT = { upload_id: "half", target: { id: 1 }, name: "a.txt", size: 3 };
const CLIENT = { capabilities: TASKS };

const hash = (algorithm, text) => createHash(algorithm).update(text).digest("hex");
const start = (url) => startServer(demoProgram(), ["--port", "0", "--database", url, "--trusted-proxies", "1"]);
const finish = (url, step) => call(url, "attach_file", { ...step, action: "finish", sha256: hash("sha256", "abc") });

const postgres = await startPostgres();
let databases = 0;

/** Each gives a new database: its URL, a function that runs one statement, and one that writes bytes in SQL. */
const KINDS = {
  SQLite() {
    const file = temporaryDatabase();
    return { url: `sqlite://${file}`, run: (sql) => sqlite(file, sql), bytes: (hex) => `x'${hex}'` };
  },
  PostgreSQL() {
    const name = `demo_${databases++}`;
    postgres.rows(`CREATE DATABASE ${name}`);
    const url = postgres.url.replace(/postgres$/, name);
    return { url, run: (sql) => postgres.rows(sql, url), bytes: (hex) => `'\\x${hex}'` };
  },
};

/** Makes the tables of the release that had `count` migrations, with a booking. */
function writeRelease({ run, bytes }, count) {
  run(`CREATE TABLE _sqlx_migrations (version BIGINT PRIMARY KEY, description TEXT NOT NULL, installed_on TIMESTAMP,
       success BOOLEAN NOT NULL, checksum BYTEA NOT NULL, execution_time BIGINT NOT NULL)`);
  const folder = path.join(root, "src/migrations");
  for (const [at, file] of readdirSync(folder).toSorted().slice(0, count).entries()) {
    const sql = readFileSync(path.join(folder, file), "utf8");
    const checksum = hash("sha384", sql);
    assert.ok(checksum.startsWith(RELEASED[at]), `${file} has been edited since its release`);
    for (const statement of sql.split(/;\n/).filter((text) => text.trim())) run(statement);
    run(`INSERT INTO _sqlx_migrations VALUES (${at + 1}, '${file}', NULL, TRUE, ${bytes(checksum)}, 0)`);
  }
  run("INSERT INTO bookings VALUES ('r', 'b', 'Kraków', '2031-01-01', '2031-01-02', 2)");
}

/** Adds a finished export and a file that lacks only its last step, with the keys and fields of that release. */
function writeTaskAndUpload({ run, bytes }) {
  const now = Date.now();
  const seconds = Math.floor(now / 1000);
  const task = {
    binding: "18e2ff694169556fea98cd638bb26b64",
    scopes: [],
    created: now,
    updated: now,
    is_cancelled: false,
    progress: { progress: 1, total: 1, message: "1 of 1 tickets" },
    state: { completed: { content: [], resultType: "complete", structuredContent: EXPORT } },
  };
  run(`INSERT INTO tasks VALUES ('b63cf26c33f3cee6a29773a4670e1719', ${seconds}, '${JSON.stringify(task)}')`);
  run(`INSERT INTO exports VALUES ('${EXPORT_ID}', ${now}, 'Number,Title')`);
  const upload = "afd04705d55db2bf1ba9b63c3270f518573b8efb189ba56d53e24bb6611a3934";
  run(`INSERT INTO upload_parts VALUES ('${upload}', 0, ${seconds}, ${bytes("616263")})`);
}

async function assertIsBooked(url) {
  assert.deepEqual((await call(url, "check_booking", { booking_id: "b" })).result.structuredContent, {
    is_booked: true,
  });
}

for (const [kind, create] of Object.entries(KINDS)) {
  test(`${kind}: a database from before the tickets keeps its rows, and gets them`, async () => {
    const database = create();
    writeRelease(database, 3);
    const { url } = await start(database.url);
    await assertIsBooked(url);
    assert.match(
      textOf(await call(url, "show_tickets")),
      /^Open tickets: 2\d{3}\. The most urgent:(\n- #\d+ \(Urgent\) .+){10}$/,
    );
  });

  test(`${kind}: a database with the demo's own stores keeps its tasks, exports and uploads`, async () => {
    const database = create();
    writeRelease(database, 5);
    writeTaskAndUpload(database);
    const { url } = await start(database.url);
    await assertIsBooked(url);
    const { result } = await rpc(url, "tasks/get", { taskId: TASK_ID }, CLIENT);
    assert.deepEqual([result.status, result.result.structuredContent], ["completed", EXPORT]);
    assert.deepEqual((await call(url, "export_tickets", { _task: TASK_ID })).result.structuredContent, EXPORT);
    assert.equal((await rpc(url, "resources/read", { uri: EXPORT.uri })).result.contents[0].text, "Number,Title");
    assert.equal((await finish(url, HALF_SENT)).result.structuredContent.output.size, 3);
  });

  test(`${kind}: each caller has a share of the stores, and an idle upload expires`, async () => {
    const database = create();
    const { url } = await start(database.url);
    const sendPart = (id, address) =>
      call(url, "attach_file", { ...HALF_SENT, upload_id: id, action: "part", data: btoa("abc") }, from(address));
    const startTask = (address) => call(url, "export_tickets", { _task: `${Math.random()}`.padEnd(20) }, from(address));
    await sendPart("half", "192.0.2.1");
    await startTask("192.0.2.1");
    // Inflate the recorded sizes, instead of sending a gigabyte of requests.
    database.run(`UPDATE mcp_widget_upload_parts SET size = ${768 * 2 ** 20}`);
    database.run(`UPDATE mcp_widget_tasks SET size = ${192 * 2 ** 20}`);
    assert.match(textOf(await sendPart("more", "192.0.2.1")), /too many files/);
    assert.match(textOf(await startTask("192.0.2.1")), /too many tasks/);
    assert.equal((await sendPart("other", "192.0.2.2")).result.isError, undefined);
    assert.equal((await startTask("192.0.2.2")).result.isError, undefined);

    database.run("UPDATE mcp_widget_upload_parts SET put_at = put_at - 601");
    assert.equal((await sendPart("more", "192.0.2.1")).result.isError, undefined);
    assert.match(textOf(await finish(url, HALF_SENT)), /are missing/);
  });
}
