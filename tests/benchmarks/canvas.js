// A canvas scene beside hand-written JavaScript, and the Parquet viewer's start, split beside inlined.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ENGINES, launch, mountBare, mountOfficial, openPage, readBuilt } from "../support/chromium.js";
import { connect } from "../support/demo.js";
import { folderWithSample, startViewer } from "../support/parquet.js";
import { python } from "../support/python.js";
import { compare, interleave, row } from "./measure.js";
import { peerPage } from "./pages.js";

/** All five columns of the sample are in view. */
const WIDE = { viewport: { width: 1000, height: 800 } };

async function inPage(work, options) {
  const endings = [];
  const outcome = await work(await openPage({ after: (ending) => endings.push(ending) }, options));
  await endings[0]();
  return outcome;
}

/** Runs in a page that animates. Gives the mean time between frames, and the part of it that is spent in script. */
async function timeFrames() {
  const request = requestAnimationFrame;
  const starts = [];
  const durations = [];
  await new Promise((resolve) => {
    globalThis.requestAnimationFrame = (draw) =>
      request((time) => {
        starts.push(performance.now());
        draw(time);
        durations.push(performance.now() - starts.at(-1));
        if (starts.length > 90) resolve();
      });
  });
  // The first 30 frames warm up.
  return { frame: (starts[90] - starts[30]) / 60, script: durations.slice(30, 90).reduce((a, b) => a + b) / 60 };
}

test("10,000 moving shapes", async () => {
  // At the screen's rate, any two scenes that keep up would tie.
  const browser = await launch("--disable-frame-rate-limit", "--disable-gpu-vsync");
  const measure = (mount) => () =>
    inPage(
      async (page) => {
        await page.addStyleTag({ content: "iframe { height: 240px !important }" });
        const frame = await mount(page);
        const times = await frame.locator("canvas").evaluate(timeFrames);
        assert.deepEqual(await frame.locator("canvas").evaluate(({ width, height }) => [width, height]), [736, 240]);
        return times;
      },
      { browser },
    );
  const ours = (scriptSources) =>
    measure((page) =>
      mountOfficial(page, { html: readBuilt("fixture-canvas"), scriptSources, input: { mode: "scene" } }),
    );
  const peer = measure((page) => mountBare(page, { html: peerPage("scene.js") }));
  const samples = await interleave({ wasm: ours(ENGINES.wasm), js: ours(ENGINES.js), peer }, { rounds: 7 });
  const of = (name, figure) => samples[name].map((times) => times[figure]);
  compare("A frame, on WebAssembly", of("wasm", "frame"), of("peer", "frame"), "≤ 1.2");
  compare("A frame, on the JavaScript engine", of("js", "frame"), of("peer", "frame"), "≤ 3");
  compare("Its script alone, on WebAssembly", of("wasm", "script"), of("peer", "script"));
  compare("Its script alone, on the JavaScript engine", of("js", "script"), of("peer", "script"));
});

test("the viewer's first row", async () => {
  const folder = folderWithSample();
  const rewrite = "import sys, pyarrow.parquet as pq; pq.write_table(pq.read_table(sys.argv[1]), sys.argv[2])";
  execFileSync(python, ["-c", rewrite, "trips.parquet", "defaults.parquet"], { cwd: folder });
  const clients = {};
  for (const build of ["parquet-viewer", "parquet-viewer-inlined"])
    clients[build] = await connect((await startViewer(folder, build)).url);

  /** From the host's read of the page until every column has its first row. */
  const start = (client, scriptSources, name = "trips.parquet") =>
    inPage(async (page) => {
      let bytes = 0;
      await page.exposeFunction("callTool", (params) => ((bytes += params.arguments.length), client.callTool(params)));
      await page.exposeFunction("readResource", (params) => client.readResource(params, { cacheMode: "bypass" }));
      const result = await client.callTool({ name: "view_parquet", arguments: { name } });
      const began = performance.now();
      const [{ text: html }] = (await client.readResource({ uri: "ui://parquet/viewer.html" })).contents;
      const frame = await mountOfficial(page, { html, scriptSources, input: { name }, result });
      const isShown = () => /UTC/.test(document.body.innerText) && !/^…$/m.test(document.body.innerText);
      while (!(await frame.evaluate(`document.body && (${isShown})()`))) await page.waitForTimeout(25);
      return { milliseconds: performance.now() - began, bytes };
    }, WIDE);

  for (const [engine, scriptSources] of Object.entries(ENGINES)) {
    const measures = Object.entries(clients).map(([build, client]) => [
      build,
      async () => (await start(client, scriptSources)).milliseconds,
    ]);
    const samples = await interleave(Object.fromEntries(measures), { rounds: 5 });
    compare(`First row, split ÷ inlined, ${engine}`, samples["parquet-viewer"], samples["parquet-viewer-inlined"]);
  }
  for (const name of ["trips.parquet", "defaults.parquet"]) {
    const { bytes } = await start(clients["parquet-viewer"], ENGINES.wasm, name);
    row(`Bytes read of ${name}`, bytes, statSync(path.join(folder, name)).size);
  }
  for (const build of Object.keys(clients)) row(`Bytes of the page of ${build}`, readBuilt(build).length);
});
