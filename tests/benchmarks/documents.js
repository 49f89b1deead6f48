// Live documents on a release build of the demo, each beside a plain call in the same run.

import assert from "node:assert/strict";
import { setMaxListeners } from "node:events";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { ENGINES, showTool } from "../support/chromium.js";
import { connect, startServer, temporaryDatabase } from "../support/demo.js";
import { addNode, modelAt, waitAt, whenSaved } from "../support/flows.js";
import { megabytesOf } from "../support/memory.js";
import { targetFolder } from "../support/places.js";
import { encode } from "../support/rpc.js";
import { startPostgres } from "../support/services.js";
import { FLOW } from "../support/widgets.js";
import { perSecond } from "./load.js";
import { compare, interleave, row } from "./measure.js";

const program = path.join(targetFolder(), "release/mcp-widget-demo");
const start = (database = `sqlite://${temporaryDatabase()}`) =>
  startServer(program, ["--port", "0", "--database", database]);
const PLAIN = { name: "show_gallery", arguments: {} };

/** Both times start in the host's page, and end in the frame. The plain call is one that the widget would make. */
async function editShows(t, name, viewed, edited) {
  const client = await connect(viewed.url);
  const editor = await connect(edited.url);
  const { page, frame, mounted } = await showTool(t, client, "draw_flow", FLOW, { scriptSources: ENGINES.wasm });
  await page.exposeFunction("callAsModel", (params) => editor.callTool(params));
  await whenSaved(frame);
  const { flow_id } = mounted.result.structuredContent;
  let count = 0;

  const plain = () =>
    frame.evaluate(
      (params) =>
        new Promise((resolve) => {
          const id = `plain ${performance.now()}`;
          const sent = performance.now();
          addEventListener("message", ({ data }) => data.id === id && resolve(performance.now() - sent));
          parent.postMessage({ jsonrpc: "2.0", id, method: "tools/call", params }, "*");
        }),
      PLAIN,
    );
  async function edit() {
    const label = `Ship ${count++}`;
    await frame.evaluate(() => {
      globalThis.shownAt = new Promise((resolve) => {
        const observer = new MutationObserver(
          () => (observer.disconnect(), resolve(performance.timeOrigin + performance.now())),
        );
        observer.observe(document.querySelector("[data-node=ship] text"), {
          childList: true,
          characterData: true,
          subtree: true,
        });
      });
    });
    const params = { name: "edit_flow", arguments: { flow_id, edits: [{ op: "rename_node", id: "ship", label }] } };
    const sentAt = await page.evaluate(async (given) => {
      const now = performance.timeOrigin + performance.now();
      await globalThis.callAsModel(given);
      return now;
    }, params);
    return (await frame.evaluate(() => globalThis.shownAt)) - sentAt;
  }
  const afterRest = (measure) => async () => (await sleep(100), measure());
  const times = await interleave({ edit: afterRest(edit), plain: afterRest(plain) }, { rounds: 41, warmUps: 5 });
  compare(`The model's edit shows in a view, ${name}, ms`, times.edit, times.plain, "≤ 3");
}

test("an edit reaches a view", async (t) => {
  const alone = await start();
  await editShows(t, "on SQLite", alone, alone);
  const { url } = await startPostgres();
  await editShows(t, "from another replica on PostgreSQL", await start(url), await start(url));
});

test("waiting views", async () => {
  const busy = await start();
  const idle = await start();
  const ids = [];
  for (let at = 0; at < 1000; at++) ids.push(await modelAt(busy.url).draw());
  const before = megabytesOf(busy.pid);
  const stop = new AbortController();
  setMaxListeners(Infinity, stop.signal);
  async function keepWaiting(id) {
    while (!stop.signal.aborted) assert.equal((await waitAt(busy.url, id, 0, { signal: stop.signal })).status, 200);
  }
  const views = [];
  for (const id of ids) {
    views.push(keepWaiting(id).catch((error) => assert.equal(error.name, "AbortError")));
    await sleep(5);
  }
  const added = megabytesOf(busy.pid) - before;
  row("Memory of 1,000 waiting views, MB", added.toFixed(0), "", "", `≤ 100: ${added <= 100 ? "met" : "missed"}`);
  const rate = (server) => () => perSecond(server.url, encode("tools/call", PLAIN));
  const rates = await interleave({ busy: rate(busy), idle: rate(idle) }, { rounds: 5 });
  compare("Plain calls per second, with those views and with none", rates.busy, rates.idle, "≥ 0.8");
  stop.abort();
  await Promise.all(views);
});

test("an edit to a large document", async () => {
  const model = modelAt((await start()).url);
  async function editorOf(size) {
    const id = await model.draw({ title: "Many", nodes: [] });
    for (let from = 0; from < size; from += 1000)
      await model.edit(id, ...Array.from({ length: 1000 }, (_, at) => addNode(`n${from + at}`, "A step of the flow")));
    // So many that each round pays for its share of snapshots and compaction.
    const EDITS = 250;
    return async () => {
      const sent = performance.now();
      for (let at = 0; at < EDITS; at++)
        assert.match(await model.edit(id, { op: "rename_node", id: `n${at}`, label: `${sent}` }), /^Applied/);
      return (performance.now() - sent) / EDITS;
    };
  }
  const times = await interleave({ large: await editorOf(10_000), small: await editorOf(1000) }, { rounds: 9 });
  compare("An edit to 10,000 nodes and to 1,000, ms", times.large, times.small, "≤ 2");
});
