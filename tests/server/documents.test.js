// Live documents in real processes: a client with no widgets, waiting views, shutdown, crashes and replicas.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { ERAS, connect, demoProgram, startDemo, startServer, temporaryDatabase } from "../support/demo.js";
import { WAIT, addNode, modelAt, nodesInText, waitAt } from "../support/flows.js";
import { call } from "../support/rpc.js";
import { startPostgres } from "../support/services.js";
import { FLOW } from "../support/widgets.js";

const { url } = await startDemo();
const model = modelAt(url);
const postgres = await startPostgres();
const startOnPostgres = () => startServer(demoProgram(), ["--port", "0", "--database", postgres.url]);

/** Long enough for a request that has been sent to be waiting in the server. */
const ARRIVAL_MS = 500;

test("a client with no widgets draws, edits and reads a flow in text, and is told of its mistakes", async () => {
  const client = await connect(url, ERAS["the older handshake"]);
  const { tools } = await client.listTools();
  assert.equal(tools.find(({ name }) => name === "edit_flow")._meta.ui.resourceUri, undefined);
  assert.deepEqual(tools.find(({ name }) => name === WAIT)._meta.ui.visibility, ["app"]);
  const use = async (name, input) => (await client.callTool({ name, arguments: input })).content[0].text;

  const broken = { ...FLOW, edges: [{ from: "order", to: "nowhere" }] };
  assert.equal(await use("draw_flow", broken), '`edges[0]`: There is no node "nowhere".');
  const [flow_id] = /flow_[\da-f]{32}/.exec(await use("draw_flow", FLOW));
  const edit = (...edits) => use("edit_flow", { flow_id, edits });
  assert.match(await edit(addNode("bill"), addNode("ship")), /^Nothing was changed\. Edit 2 of 2 .*"ship" already/);
  assert.match(
    await edit({ op: "remove_node", id: "pack" }, { op: "move_node", id: "ship", x: 5, y: 500 }),
    /^Applied 2/,
  );
  const text = await use("read_flow", { flow_id });
  assert.match(
    text,
    /^"Order handling" has 4 nodes[^]*"stock": .* -> \["reorder"\]\n[^]*"Ship" at \(5, 500\), pinned$/,
  );
  assert.match(await use("snapshot_flow", { flow_id }), /^No view of this flow is open/);
  assert.match(await use("show_flow", { flow_id: "flow_0" }), /^There is no flow with this id/);
});

test("a large flow is read in pages", async () => {
  const id = await model.draw({
    title: "Many",
    nodes: Array.from({ length: 2000 }, (_, at) => ({ id: `${at}`, label: "x" })),
  });
  let count = 0;
  for (let skip = 0; skip !== undefined;) {
    const text = await model.read(id, Number(skip));
    count += nodesInText(text).length;
    skip = /skip: (\d+)\.$/.exec(text)?.[1];
  }
  assert.equal(count, 2000);
});

test("waiting views take neither the places nor the rate of ordinary calls, and one edit wakes them all", async () => {
  const limited = await startDemo(temporaryDatabase(), "--rate-limit", "3");
  const id = await modelAt(limited.url).draw();
  // The server allows 256 ordinary calls at once, so this starts more waits than that.
  const waits = Array.from({ length: 300 }, () => waitAt(limited.url, id, 0));
  await sleep(4 * ARRIVAL_MS);
  assert.match(await modelAt(limited.url).edit(id, addNode("bill")), /^Applied/);
  const updates = await Promise.all(waits);
  assert.deepEqual(new Set(updates.map(({ update }) => update.entries.length)), new Set([1]));
  assert.ok(updates.some(({ update }) => update.waited_ms > 0));
  assert.equal((await call(limited.url, "read_flow", { flow_id: id })).status, 200);
  assert.equal((await call(limited.url, "read_flow", { flow_id: id })).status, 429);
});

test("on stdio too, waiting views leave room for ordinary calls", async () => {
  const client = await connect([demoProgram(), "--stdio", "--database", `sqlite://${temporaryDatabase()}`]);
  const { flow_id } = (await client.callTool({ name: "draw_flow", arguments: FLOW })).structuredContent;
  const input = { document: flow_id, format: 1, after: 0, wait_ms: 25_000 };
  const waits = Array.from({ length: 300 }, () => client.callTool({ name: WAIT, arguments: input }));
  await client.callTool({ name: "edit_flow", arguments: { flow_id, edits: [addNode("bill")] } });
  const counts = (await Promise.all(waits)).map(({ structuredContent }) => structuredContent.entries.length);
  assert.deepEqual(new Set(counts), new Set([1]));
});

test("a waiting view is answered when the server shuts down, and not when its wait runs out", async () => {
  const server = await startDemo();
  const wait = waitAt(server.url, await modelAt(server.url).draw(), 0);
  await sleep(ARRIVAL_MS);
  assert.equal(await server.stop("SIGTERM"), 0);
  const { update } = await wait;
  assert.deepEqual([update.entries, update.waited_ms < 20_000], [[], true]);
});

const file = temporaryDatabase();
for (const [name, start] of Object.entries({ SQLite: () => startDemo(file), PostgreSQL: startOnPostgres })) {
  test(`on ${name}, every acknowledged edit survives kill -9, and no batch is there in part`, async () => {
    const server = await start();
    const id = await modelAt(server.url).draw({ title: "Pairs", nodes: [] });
    const acknowledged = [];
    const editUntilKilled = async (writer) => {
      for (let at = 0; ; at++) {
        const label = `${writer}${at}`;
        assert.match(await modelAt(server.url).edit(id, addNode(label), addNode(`${label}'`)), /^Applied/);
        if (acknowledged.push(label) === 40) void server.stop("SIGKILL");
      }
    };
    const ends = await Promise.allSettled(["a", "b", "c"].map(editUntilKilled));
    assert.deepEqual(new Set(ends.map(({ reason }) => reason.name)), new Set(["TypeError"]));

    const labels = nodesInText(await modelAt((await start()).url).read(id)).map((node) => node.split(" ")[0]);
    const firsts = labels.filter((label) => !label.endsWith("'"));
    assert.deepEqual(
      labels,
      firsts.flatMap((label) => [label, `${label}'`]),
    );
    assert.deepEqual(
      acknowledged.filter((label) => !firsts.includes(label)),
      [],
    );
  });
}

test("an edit on one replica wakes a view on another, also after PostgreSQL has dropped the listener", async () => {
  const [one, other] = await Promise.all([startOnPostgres(), startOnPostgres()]);
  const id = await modelAt(one.url).draw();
  for (const revision of [0, 1]) {
    const wait = waitAt(other.url, id, revision);
    await sleep(ARRIVAL_MS);
    if (revision === 1)
      assert.deepEqual(
        postgres.rows("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query LIKE 'LISTEN%'"),
        [["t"]],
      );
    await modelAt(one.url).edit(id, addNode(`step ${revision}`));
    // A wait that timed out would have no entries, so this shows that the edit woke it.
    assert.match((await wait).update.entries.join(), new RegExp(`step ${revision}`));
  }
});

test("two replicas that edit one flow at once put every edit in one order", async () => {
  const replicas = (await Promise.all([startOnPostgres(), startOnPostgres()])).map((server) => modelAt(server.url));
  const id = await replicas[0].draw({ title: "Race", nodes: [] });
  const edits = Array.from({ length: 60 }, (_, at) => replicas[at % 2].edit(id, addNode(`n${at}`)));
  for (const text of await Promise.all(edits)) assert.match(text, /^Applied/);
  const [first, second] = await Promise.all(replicas.map((replica) => replica.read(id)));
  assert.deepEqual([nodesInText(first).length, first], [60, second]);
});
