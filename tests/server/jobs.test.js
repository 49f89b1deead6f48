// The tool through which a server runs a widget's job.

import assert from "node:assert/strict";
import { availableParallelism } from "node:os";
import { test } from "node:test";
import { connect, startFixture } from "../support/demo.js";
import { program } from "../support/places.js";
import { call, encode } from "../support/rpc.js";

const PROCESSES = 2 * Math.max(2, availableParallelism());
const shareOf = (permits) => Math.ceil(permits * 0.75);

const client = await connect((await startFixture("--jobs")).url);

/** MessagePack of `(Conduct, Buffer)`. */
function input(conduct, bytes = 0) {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(bytes);
  const parts = [[0x92, 0xa0 + conduct.length], conduct, [0xc6], length, Buffer.alloc(bytes)];
  return { data: Buffer.concat(parts.map((part) => Buffer.from(part))).toString("base64") };
}

const work = (given, options) => client.callTool({ name: "work", arguments: given }, options);

test("it is hidden from the model, and changes nothing", async () => {
  const { _meta: meta, annotations } = (await client.listTools()).tools.find(({ name }) => name === "work");
  assert.deepEqual([meta.ui.visibility, annotations.readOnlyHint], [["app"], true]);
});

test("an input that is not the job's, or is too large, is refused", async () => {
  for (const [given, message] of [
    [{ data: "%" }, /not base64/],
    [input("dance"), /unknown variant `dance`/],
    [input("answer", 300_000), /more than 262144 bytes/],
  ]) {
    const { isError, content } = await work(given);
    assert.equal(isError, true);
    assert.match(content[0].text, message);
  }
});

test("a job reports progress, and gives up its process when it is cancelled", async () => {
  for (let run = 0; run <= shareOf(PROCESSES); run++) {
    const cancellation = new AbortController();
    const onprogress = ({ progress, total }) => progress / total === 0.5 && cancellation.abort(new Error("enough"));
    await assert.rejects(
      work(input("endless"), { onprogress, signal: cancellation.signal, timeout: 10_000 }),
      /enough/,
    );
  }
});

/** Decodes the job's MessagePack outcome as Latin-1, so that tests can match the names and messages in it. */
const outcomeOf = ({ structuredContent }) => Buffer.from(structuredContent.data, "base64").toString("latin1");

test("one caller's endless jobs leave room for another caller's, and the surplus is refused", async (t) => {
  const { url } = await startFixture("--jobs", "--proxies", "1");
  const cancellation = new AbortController();
  t.after(() => cancellation.abort());
  const request = encode("tools/call", { name: "work", arguments: input("endless"), _meta: { progressToken: 1 } });
  /** Resolves with the first thing that the server says of the job. */
  async function start() {
    const { body } = await fetch(url, { ...request, signal: cancellation.signal });
    return (await body.pipeThrough(new TextDecoderStream()).getReader().read()).value;
  }
  const share = shareOf(PROCESSES);
  for (const first of await Promise.all(Array.from({ length: share }, start)))
    assert.match(first, /notifications\/progress/);
  const waiting = Array.from({ length: shareOf(PROCESSES + 32) - share + 1 }, start);

  const asOther = { headers: { "x-forwarded-for": "192.0.2.1" }, signal: AbortSignal.timeout(10_000) };
  assert.match(outcomeOf((await call(url, "work", input("answer"), asOther)).result), /Ok.*digest/s);
  assert.match(await Promise.any(waiting), /too many jobs/);
});

test("a job's stack overflow ends that job alone, over HTTP and on stdio", async () => {
  for (const each of [client, await connect([program("fixture-server"), "--jobs", "--stdio"])]) {
    const run = async (conduct) => outcomeOf(await each.callTool({ name: "work", arguments: input(conduct) }));
    assert.match(await run("recurse"), /Err.*Panicked/s);
    assert.match(await run("answer"), /Ok.*digest/s);
  }
});

test("a job with no checkpoint is killed at the handler's timeout, and gives up its place", async () => {
  const { url } = await startFixture("--jobs", "--timeout-ms", "1500");
  const stuck = Array.from({ length: shareOf(PROCESSES) }, () => call(url, "work", input("stuck")));
  for (const { result } of await Promise.all(stuck)) assert.equal(result.isError, true);
  const { result } = await call(url, "work", input("answer"));
  assert.ok(!result.isError, result.content[0].text);
});
