// Seeded interleavings of two real views and the model, on two replicas of the demo with one PostgreSQL. Calls go to
// either replica, replies are lost, frames are removed without warning, and a replica is killed.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { ENGINES, eventually, mountOfficial, openPage } from "../support/chromium.js";
import { demoProgram, startServer } from "../support/demo.js";
import { addNode, modelAt, nodesInText, nodesInView, whenSaved } from "../support/flows.js";
import { seeded } from "../support/random.js";
import { call, rpc } from "../support/rpc.js";
import { startPostgres } from "../support/services.js";
import { slowUnless } from "../support/slow.js";
import { FLOW } from "../support/widgets.js";

const STEPS = 24;
const postgres = await startPostgres();
const start = () => startServer(demoProgram(), ["--port", "0", "--database", postgres.url]);
const replicas = await Promise.all([start(), start()]);
const { contents } = (await rpc(replicas[0].url, "resources/read", { uri: "ui://flows/board.html" })).result;

for (const seed of process.env.SEED ? [Number(process.env.SEED)] : [1, 2, 3, 4, 5]) {
  test(
    `seed ${seed}: both views equal the server, and no edit is lost or made twice`,
    slowUnless(seed === 1),
    async (t) => {
      const { below, pick } = seeded(seed);
      const network = seeded(seed + 1000);
      const model = () => modelAt(pick(replicas).url);
      const { result } = await call(replicas[0].url, "draw_flow", FLOW);
      const id = result.structuredContent.flow_id;
      const mounting = {
        html: contents[0].text,
        input: FLOW,
        result,
        scriptSources: ENGINES.wasm,
        sandbox: "allow-scripts allow-same-origin",
      };
      let lostReplies = 0;

      async function openView() {
        const page = await openPage(t);
        await page.exposeFunction("callTool", async ({ name, arguments: input }) => {
          await sleep(network.below(60));
          const reply = await call(network.pick(replicas).url, name, input);
          if (lostReplies === 0) return reply.result;
          lostReplies--;
          throw new Error("Connection closed");
        });
        return { page, frame: await mountOfficial(page, mounting), added: [] };
      }
      const views = [await openView(), await openView()];
      const byModel = [];

      for (let step = 0; step < STEPS; step++) {
        const view = pick(views);
        const { page, frame, added } = view;
        const label = `s${step}`;
        await frame.locator(".node").first().waitFor();
        const choice = below(12);
        if (choice < 4) {
          await frame.locator("[data-node=order]").press("n");
          await frame.getByLabel("Label").fill(label);
          await page.keyboard.press("Enter");
          added.push(label);
        } else if (choice < 5 && added.length > 0) {
          // One step has added the node, and another has named it.
          for (let times = 0; times < 2; times++) await frame.getByRole("application").press("Control+z");
          added.pop();
        } else if (choice < 8) {
          assert.match(await model().edit(id, addNode(label)), /^Applied/);
          byModel.push(label);
        } else if (choice < 10) {
          lostReplies += 2;
        } else if (choice < 11) {
          // The frame's storage is encrypted, which takes a moment.
          await sleep(200);
          await page.locator("iframe").evaluate((node) => node.remove());
          view.frame = await mountOfficial(page, mounting);
        } else {
          const at = below(2);
          await replicas[at].stop("SIGKILL");
          replicas[at] = await start();
        }
      }

      lostReplies = 0;
      for (const { frame } of views) await whenSaved(frame, { timeout: 40_000 });
      const stored = nodesInText(await model().read(id));
      for (const { frame } of views) await eventually(() => nodesInView(frame), stored, 40_000);
      const labels = stored.slice(FLOW.nodes.length).map((node) => node.split(" ")[0]);
      const authors = [byModel, ...views.map(({ added }) => added)];
      assert.equal(labels.length, authors.flat().length);
      assert.deepEqual(
        authors.map((own) => labels.filter((label) => own.includes(label))),
        authors,
      );
    },
  );
}
