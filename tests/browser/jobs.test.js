// Runs the same job in each place where a job can run: in a worker, on the server and in the page.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { ENGINES, WORKERS, eventually, mountOfficial, openPage, readBuilt } from "../support/chromium.js";
import { connect, startFixture } from "../support/demo.js";

const withJob = await startFixture("--jobs");
const withoutJob = await startFixture();

async function start(t, scriptSources, server = withJob, prefix = "") {
  const page = await openPage(t);
  const client = await connect(server.url);
  const cancellation = new AbortController();
  t.after(() => cancellation.abort());
  await page.exposeFunction("callTool", (params) => client.callTool(params, { signal: cancellation.signal }));
  const frame = await mountOfficial(page, { html: prefix + readBuilt("fixture-jobs"), scriptSources });
  await frame.waitForFunction(() => "runJob" in globalThis);
  const order = (conduct, options) => JSON.stringify({ conduct, bytes: 1000, without: [], ...options });
  return {
    page,
    frame,
    run: (conduct, options) => frame.evaluate((given) => runJob(given), order(conduct, options)),
    places: () => frame.evaluate(() => jobLog.splice(0).filter((entry) => typeof entry === "string")),
    calls: () => page.evaluate(() => host.heard.calltool.length),
  };
}

function answerFor(length) {
  const bytes = Uint8Array.from({ length }, (_, at) => at % 251);
  const sha256 = (data) => createHash("sha256").update(data).digest();
  const half = BigInt(`0x${Buffer.from(sha256(bytes).subarray(0, 16).toReversed()).toString("hex")}`);
  const root = Math.sqrt(Number(half)).toExponential().replace("+", "");
  return `{(1, true): ${half}} [NaN, -0.0, inf, ${root}] [${[...sha256(bytes.toReversed()).subarray(0, 4)].join(", ")}]`;
}

const PLACES = {
  "a worker": ["Worker", WORKERS, []],
  "the server": ["Server", ENGINES.js, []],
  "the page, on WebAssembly": ["Page", ENGINES.wasm, ["Server"]],
  "the page, on the JavaScript engine": ["Page", ENGINES.js, ["Server"]],
};

for (const [name, [place, scriptSources, without]] of Object.entries(PLACES)) {
  test(`in ${name}`, async (t) => {
    const { frame, run, places, calls } = await start(t, scriptSources);
    const stillAnswers = async () => assert.equal(await run("answer", { without }), answerFor(1000));

    await t.test("it gives the same answer, and the same error", async () => {
      await stillAnswers();
      assert.equal(await run("fail", { without }), "It cannot be done.");
      assert.deepEqual(await places(), [place, place]);
      assert.equal(await calls(), place === "Server" ? 2 : 0);
    });

    await t.test("a panic ends the job alone, time after time", async () => {
      for (let round = 0; round < 3; round++) {
        const cause = place === "Server" ? /the server's log/ : /on purpose/;
        assert.match(await run("panic", { without }), cause);
        await stillAnswers();
      }
    });

    await t.test("so does a stack overflow", async () => {
      assert.match(await run("recurse", { without }), /^The work stopped unexpectedly/);
      await stillAnswers();
    });

    await t.test("the page lives while it runs, and can cancel it", async () => {
      await places();
      const endless = run("endless", { without });
      await frame.waitForFunction((due) => jobLog.includes(due), place === "Server" ? place : 0.5);
      await stillAnswers();
      await frame.evaluate(() => cancelJobs());
      assert.equal(await endless, "cancelled");
      await places();
      await frame.waitForTimeout(200);
      assert.deepEqual(await frame.evaluate(() => jobLog), []);
    });

    assert.equal(await frame.getByRole("alert").count(), 0);
  });
}

test("a worker is ended even if its job has no checkpoint, and more jobs wait for a worker", async (t) => {
  const { page, frame, run } = await start(t, WORKERS);
  const stuck = run("stuck");
  const answers = await Promise.all(Array.from({ length: 12 }, (_, bytes) => run("answer", { bytes })));
  assert.deepEqual(
    answers,
    answers.map((_, bytes) => answerFor(bytes)),
  );
  const count = page.workers().length;
  assert.ok(count <= 4, `${count} workers`);
  await frame.evaluate(() => cancelJobs());
  assert.equal(await stuck, "cancelled");
  await eventually(() => page.workers().length, count - 1);
});

test("a large buffer is transferred to a worker", async (t) => {
  const spy = `<script>{ const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, moved) { sent = moved?.[0].byteLength; post.call(this, message, moved); left = moved?.[0].byteLength } }</script>`;
  const { frame, run } = await start(t, WORKERS, withJob, spy);
  assert.equal(await run("answer", { bytes: 20e6 }), answerFor(20e6));
  const [sent, left] = await frame.evaluate(() => [sent, left]);
  assert.ok(sent > 20e6 && sent < 20e6 + 100);
  assert.equal(left, 0);
});

test("where workers are forbidden, a job goes to the server if it may, and fits", async (t) => {
  const { frame, run, places, calls } = await start(t, ENGINES.wasm);
  assert.equal(await frame.evaluate(() => runPrivateJob()), true);
  assert.equal(await run("answer", { bytes: 300_000 }), answerFor(300_000));
  assert.deepEqual([await places(), await calls()], [["Page", "Page"], 0]);
  assert.equal(await run("answer"), answerFor(1000));
  assert.deepEqual(await places(), ["Server"]);
});

test("the page takes over if the server lacks the job, or cannot send its output", async (t) => {
  for (const [server, bytes] of [
    [withoutJob, 1000],
    [withJob, 200_000],
  ]) {
    const { run, places } = await start(t, ENGINES.js, server);
    assert.equal(await run("answer", { bytes }), answerFor(bytes));
    assert.deepEqual(await places(), ["Server", "Page"]);
  }
});

test("with no place left, it says what was in the way of each", async (t) => {
  const { run } = await start(t, ENGINES.js);
  const refusal = await run("answer", { bytes: 300_000, without: ["Page"] });
  assert.match(refusal, /allows no worker.*more than 262144 bytes.*not be done in the page/);
});

test("a worker can be ruled out", async (t) => {
  const { page, run, places } = await start(t, WORKERS);
  assert.equal(await run("answer", { without: ["Worker", "Server"] }), answerFor(1000));
  assert.deepEqual([await places(), page.workers().length], [["Page"], 0]);
});
