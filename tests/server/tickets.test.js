// The demo's tools that write, on two servers that share each kind of database.

import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { test } from "node:test";
import { demoProgram, startServer, temporaryDatabase } from "../support/demo.js";
import { download } from "../support/download.js";
import { ASKS, answer, call, rpc, textOf } from "../support/rpc.js";
import { startPostgres } from "../support/services.js";
import { inDays } from "../support/widgets.js";

const PART = 256 * 1024;
const start = (database) => startServer(demoProgram(), ["--port", "0", "--database", database]);
const output = async (...request) => {
  const reply = await call(...request);
  return reply.result.structuredContent ?? assert.fail(textOf(reply));
};

const DATABASES = { SQLite: `sqlite://${temporaryDatabase()}`, PostgreSQL: (await startPostgres()).url };
const servers = {};
for (const [kind, database] of Object.entries(DATABASES))
  servers[kind] = await Promise.all([start(database), start(database)]);

for (const kind of Object.keys(DATABASES)) {
  const urls = servers[kind].map(({ url }) => url);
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
    const first = await changeOf(2, { title: "First" });
    const second = await changeOf(2, { title: "Second" });
    const sets = [
      [await changeOf(1, { title: "First" }), first],
      [await changeOf(3, { title: "Second" }), second],
    ];
    const replies = await Promise.all(sets.map((changes, at) => call(urls[at], "change_tickets", { changes })));
    const loser = replies.findIndex(({ result }) => result.isError);
    const won = sets[1 - loser];
    const lost = sets[loser];
    assert.equal(
      textOf(replies[loser]),
      `Someone else changed #2 first: the title is now “${won[1].after.title}”. Nothing was changed.`,
    );
    assert.deepEqual([await fieldsOf(won[0].id), await fieldsOf(lost[0].id)], [won[0].after, lost[0].before]);
    assert.deepEqual(await output(urls[0], "change_tickets", { changes: won }), { changes: [] });
    assert.deepEqual(await fieldsOf(won[0].id), won[0].after);
  });

  test(`${kind}: an undo takes back only what has not been changed again`, async () => {
    const change = async (edits) => {
      const { changes } = await output(urls[0], "change_tickets", { changes: [await changeOf(11, edits)] });
      return changes[0];
    };
    await change({ title: "Old", status: "open", assignee: "", labels: ["kept"] });
    const own = await change({ title: "Mine", status: "closed", labels: ["kept", "mine"] });
    const theirs = await change({ title: "Theirs", assignee: "Jonas Berg", labels: ["kept", "mine", "theirs"] });
    const undo = { changes: [{ id: 11, before: own.after, after: own.before }], is_undo: true };
    await output(urls[1], "change_tickets", undo);
    assert.deepEqual(await fieldsOf(11), { ...theirs.after, status: "open", labels: ["kept", "theirs"] });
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
      // The two servers take turns to serve the parts of the download.
      let turn = 0;
      const read = (input) => output(urls[turn++ % 2], "read_attachment", input);
      assert.ok((await download(read, { id: attachments[0].id })).bytes.equals(file));
    }
  });

  test(`${kind}: a repeated finish gets the same receipt from either server, and stores the file once`, async () => {
    const step = { upload_id: "twice", target: { id: 7 }, name: "a.txt", size: 3 };
    await output(urls[0], "attach_file", { ...step, action: "part", index: 0, data: btoa("abc") });
    const sha256 = createHash("sha256").update("abc").digest("hex");
    const finish = (url) => output(url, "attach_file", { ...step, action: "finish", sha256 });
    const receipts = [...(await Promise.all(urls.map(finish))), await finish(urls[1])];
    const { attachments } = await output(urls[0], "get_ticket", { id: 7 });
    assert.equal(attachments.length, 1);
    for (const receipt of receipts) assert.deepEqual(receipt, { action: "finish", output: attachments[0] });
  });

  test(`${kind}: the largest change is reported as made`, async () => {
    const edits = { title: "t".repeat(120), status: "open", labels: [..."abcde"].map((letter) => letter.repeat(24)) };
    const changes = [];
    for (let id = 101; id <= 300; id++) changes.push(await changeOf(id, edits));
    await output(urls[0], "change_tickets", { changes });
    const closing = changes.map(({ id, after }) => ({ id, before: after, after: { ...after, status: "closed" } }));
    assert.equal((await output(urls[0], "change_tickets", { changes: closing })).changes.length, 200);
  });

  test(`${kind}: an export has all of a change that is made meanwhile, or none of it`, async () => {
    let changes = [await changeOf(1), await changeOf(5000)];
    const retitle = async (title) => {
      changes = changes.map(({ id, after }) => ({ id, before: after, after: { ...after, title } }));
      await output(urls[1], "change_tickets", { changes });
    };
    await retitle("Start");
    let uri;
    const exporting = output(urls[0], "export_tickets").then((file) => (uri = file.uri));
    for (let round = 0; round < 1000; round++) if (!uri) await retitle(`Round ${round}`);
    await exporting;
    const lines = (await rpc(urls[0], "resources/read", { uri })).result.contents[0].text.split("\r\n");
    assert.equal(lines[1].split(",")[1], lines[5000].split(",")[1]);
  });

  test(`${kind}: a cancelled trip stays cancelled when its booking is repeated`, async () => {
    const trip = { destination: "Oslo", start: inDays(3), end: inDays(4), travelers: 1, request_id: "again" };
    const booking = { booking_id: (await output(urls[0], "book_trip", trip)).booking_id };
    const asked = await call(urls[0], "cancel_trip", booking, { capabilities: ASKS });
    await answer(urls[1], "cancel_trip", booking, asked, { action: "accept" });
    assert.match(textOf(await call(urls[1], "book_trip", trip)), /was cancelled/);
    assert.deepEqual(await output(urls[0], "check_booking", booking), { is_booked: false });
    const repeated = await answer(urls[1], "cancel_trip", booking, asked, { action: "accept" });
    assert.equal(textOf(repeated), "The trip to Oslo is cancelled.");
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
