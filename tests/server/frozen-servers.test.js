// A server that is stopped or frozen in the middle of its work.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { demoProgram, startDemo, startFixture, startServer, temporaryDatabase } from "../support/demo.js";
import { eventually } from "../support/eventually.js";
import { isWindows } from "../support/places.js";
import { TASKS, call, decode, encode, rpc, textOf } from "../support/rpc.js";
import { startPostgres } from "../support/services.js";

const CLIENT = { capabilities: TASKS };
const statusOf = async (url, taskId) => (await rpc(url, "tasks/get", { taskId }, CLIENT)).result.status;

async function whileFrozen({ pid }, work) {
  process.kill(pid, "SIGSTOP");
  try {
    return await work();
  } finally {
    process.kill(pid, "SIGCONT");
  }
}

describe("signals", { concurrency: true, skip: isWindows && "Windows has no such signals" }, () => {
  test("a task that finishes during a shutdown is completed after the restart", async () => {
    const file = temporaryDatabase();
    const stopping = await startDemo(file);
    const { taskId } = (await call(stopping.url, "export_tickets", {}, CLIENT)).result;
    assert.equal(await stopping.stop("SIGTERM"), 0);
    assert.equal(await statusOf((await startDemo(file)).url, taskId), "completed");
  });

  test("a handler learns of a shutdown, and so the server ends at once", async () => {
    const server = await startFixture();
    const waiting = await fetch(server.url, encode("tools/call", { name: "watch", _meta: { progressToken: 1 } }));
    const [code, { result }] = await Promise.all([server.stop("SIGTERM"), decode(waiting)]);
    assert.deepEqual([code, result.structuredContent], [0, { is_shutting_down: true }]);
  });

  test("tasks go on after the process has slept for longer than their lease", async () => {
    const server = await startFixture("--tasks", "64");
    const start = async () => (await call(server.url, "slow_compute", { seconds: 20 }, CLIENT)).result.taskId;
    const taskIds = await Promise.all(Array.from({ length: 16 }, start));
    const waiting = taskIds.map((id) => call(server.url, "slow_compute", { seconds: 20, _task: id }));
    // Freeze early, while these calls still poll their tasks more often than the tasks renew their leases.
    await sleep(150);
    await whileFrozen(server, () => sleep(17_000));
    for (const reply of await Promise.all(waiting)) assert.equal(reply.result.isError, undefined, textOf(reply));
    for (const taskId of taskIds) assert.equal(await statusOf(server.url, taskId), "completed");
  });

  test("changes that wait for a frozen replica's row fail, and no other call does", async () => {
    const postgres = await startPostgres();
    const startReplica = () => startServer(demoProgram(), ["--port", "0", "--database", postgres.url]);
    const [frozen, { url }] = await Promise.all([startReplica(), startReplica()]);
    const { fields: before } = (await call(url, "get_ticket", { id: 1 })).result.structuredContent.ticket;
    const retitle = (at, title) =>
      call(at, "change_tickets", { changes: [{ id: 1, before, after: { ...before, title } }] });
    const sessions = (condition) => postgres.rows(`SELECT count(*) FROM pg_stat_activity WHERE ${condition}`)[0][0];
    postgres.rows(`
      CREATE FUNCTION stall() RETURNS trigger AS 'BEGIN PERFORM pg_sleep(3); RETURN NEW; END' LANGUAGE plpgsql;
      CREATE TRIGGER stall AFTER UPDATE ON tickets FOR EACH ROW WHEN (NEW.title = 'Slow') EXECUTE FUNCTION stall()`);

    const interrupted = retitle(frozen.url, "Slow");
    await eventually(() => sessions("wait_event = 'PgSleep'"), "1");
    await whileFrozen(frozen, async () => {
      const blocked = Array.from({ length: 10 }, (_, at) => retitle(url, `Title ${at}`));
      await eventually(() => sessions("wait_event_type = 'Lock'") > 0, true);
      await sleep(300);
      const reply = await call(url, "pick_contact", { filter: "zoë müller" });
      assert.equal(reply.result.isError, undefined, textOf(reply));
      for (const refused of await Promise.all(blocked)) assert.match(textOf(refused), /under way.*Nothing was changed/);
      // The database ends the frozen replica's transaction.
      await eventually(async () => (await retitle(url, "Free")).result.isError, undefined, 30_000);
    });
    await interrupted;
  });
});
