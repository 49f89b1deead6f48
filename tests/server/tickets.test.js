// The ticket board's tools, on two servers that share each kind of database.

import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { test } from "node:test";
import { demoProgram, startServer, temporaryDatabase } from "../support/demo.js";
import { sqlite } from "../support/python.js";
import { call, textOf } from "../support/rpc.js";
import { startPostgres } from "../support/services.js";

const PART = 256 * 1024;
const start = (database) => startServer(demoProgram(), ["--port", "0", "--database", database]);
const output = async (...request) => {
  const reply = await call(...request);
  return reply.result.structuredContent ?? assert.fail(textOf(reply));
};

const DATABASES = { SQLite: `sqlite://${temporaryDatabase()}`, PostgreSQL: (await startPostgres()).url };
for (const [kind, database] of Object.entries(DATABASES)) {
  const urls = (await Promise.all([start(database), start(database)])).map(({ url }) => url);
  const fieldsOf = async (id) => (await output(urls[0], "get_ticket", { id })).ticket.fields;
  const changeOf = async (id, edits) => {
    const before = await fieldsOf(id);
    return { id, before, after: { ...before, ...edits } };
  };

  test(`${kind}: in any order, the pages hold each ticket once`, async () => {
    const list = (search) =>
      output(urls[1], "list_tickets", { filter: "", descending: true, offset: 0, limit: 200, ...search });
    assert.equal((await list({})).total, 5000);
    assert.equal((await list({ filter: "%" })).total, 0);
    for (const order of ["title", "status", "priority", "assignee"]) {
      const pages = await Promise.all([0, 200, 400, 600].map((offset) => list({ filter: "SYNC", order, offset })));
      const ids = pages.flatMap(({ tickets }) => tickets.map(({ id }) => id));
      assert.ok(ids.length > 400);
      assert.deepEqual([ids.length, new Set(ids).size], [pages[0].total, pages[0].total]);
    }
  });

  test(`${kind}: of two changes at once one is made, and the other is refused whole`, async () => {
    const [first, second] = [await changeOf(2, { title: "First" }), await changeOf(2, { title: "Second" })];
    const sets = [
      [await changeOf(1, { title: "First" }), first],
      [await changeOf(3, { title: "Second" }), second],
    ];
    const replies = await Promise.all(sets.map((changes, at) => call(urls[at], "change_tickets", { changes })));
    const loser = replies.findIndex(({ result }) => result.isError);
    const [won, lost] = [sets[1 - loser], sets[loser]];
    assert.equal(
      textOf(replies[loser]),
      `Someone else changed #2 first: the title is now “${won[1].after.title}”. Nothing was changed.`,
    );
    assert.deepEqual([await fieldsOf(won[0].id), await fieldsOf(lost[0].id)], [won[0].after, lost[0].before]);
    assert.deepEqual(await output(urls[0], "change_tickets", { changes: won }), { changes: won });
  });

  test(`${kind}: a file whose parts go to both servers is kept only with its checksum`, async () => {
    for (const [id, size] of [
      [5, 2 * PART + 1],
      [6, 0],
    ]) {
      const file = randomBytes(size);
      const step = { upload_id: "u", target: { id }, name: "é.bin", size };
      const send = async (sha256) => {
        for (let index = 0; index === 0 || index * PART < size; index++) {
          const data = file.subarray(index * PART, (index + 1) * PART).toString("base64");
          await output(urls[index % 2], "attach_file", { ...step, action: "part", index, data });
        }
        return call(urls[1], "attach_file", { ...step, action: "finish", sha256 });
      };
      assert.match(textOf(await send("0")), /damaged/);
      await send(createHash("sha256").update(file).digest("hex"));
      const { attachments } = await output(urls[0], "get_ticket", { id });
      assert.equal(attachments.length, 1);
      const pieces = [];
      while (!pieces.at(-1)?.is_last)
        pieces.push(await output(urls[0], "read_attachment", { id: attachments[0].id, index: pieces.length }));
      assert.ok(pieces.map(({ base64 }) => base64).join("") === file.toString("base64"));
    }
  });

  test(`${kind}: wrong fields come as data beside the text, from the handler and from the schema`, async () => {
    for (const [edits, path] of [
      [{ labels: ["bug", "a\nb"] }, "changes[0].after.labels[1]"],
      [{ status: "lost" }, "changes[0].after.status"],
    ]) {
      const reply = await call(urls[0], "change_tickets", { changes: [await changeOf(9, edits)] });
      const [error, ...others] = reply.result._meta["mcp-widget/fields"];
      assert.deepEqual([error.path, others, textOf(reply)], [path, [], `\`${path}\`: ${error.message}`]);
    }
  });
}

test("a database from before the tickets keeps its rows, and gets them", async () => {
  const file = temporaryDatabase();
  await (await start(`sqlite://${file}`)).stop("SIGTERM");
  for (const table of ["upload_parts", "attachments", "tickets"]) sqlite(file, `DROP TABLE ${table}`);
  sqlite(file, "DELETE FROM _sqlx_migrations WHERE version = 4");
  sqlite(file, "INSERT INTO bookings VALUES ('r', 'b', 'Kraków', '2031-01-01', '2031-01-02', 2)");
  const { url } = await start(`sqlite://${file}`);
  assert.deepEqual(await output(url, "check_booking", { booking_id: "b" }), { is_booked: true });
  assert.match(
    textOf(await call(url, "show_tickets")),
    /^Open tickets: 2\d{3}\. The most urgent:(\n- #\d+ \(Urgent\) .+){10}$/,
  );
});
