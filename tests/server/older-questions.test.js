// Elicitation with a client from before MCP 2026-07-28, which receives each question as a request while its tool call
// waits.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, startDemo, startFixture } from "../support/demo.js";
import { eventually } from "../support/eventually.js";
import { program } from "../support/places.js";
import { JSON_HEADERS, decode, initialize, olderCall } from "../support/rpc.js";
import { inDays } from "../support/widgets.js";

const accept = (content) => ({ action: "accept", content });
const order = (client, item = "tea", options) => client.callTool({ name: "order", arguments: { item } }, options);
const textOf = ({ content }) => content[0].text;

async function asking(server, answer) {
  const client = await connect(server, { capabilities: { elicitation: {} } });
  client.setRequestHandler("elicitation/create", ({ params }) => answer(params.message));
  return client;
}

/** Accepts each question. Asked how many of an item, it answers with the length of the item's name. */
function agree(message) {
  const [, item] = /^How many of (.+)\?$/.exec(message) ?? [];
  if (message === "Sure?") return accept({ confirm: "Yes" });
  return accept(item ? { count: item.length } : { choice: "Large" });
}

const TRANSPORTS = {
  HTTP: async (...flags) => (await startFixture(...flags)).url,
  stdio: (...flags) => [program("fixture-server"), "--stdio", ...flags],
};

for (const [transport, start] of Object.entries(TRANSPORTS)) {
  describe(transport, () => {
    test("calls side by side get their own answers, and waiting does not count as the handler's time", async () => {
      const client = await asking(await start("--timeout-ms", "300"), (message) => sleep(350, agree(message)));
      const results = await Promise.all([order(client, "tea"), order(client, "cocoa")]);
      assert.deepEqual(
        results.map(({ structuredContent }) => structuredContent),
        [3, 5].map((count) => ({ count, size: 1, sure: true })),
      );
    });

    test("the user may decline, the client may fail, and answers that never fit end the call", async () => {
      let answer = () => ({ action: "decline" });
      const client = await asking(await start(), () => answer());
      assert.deepEqual((await order(client)).structuredContent, {});
      answer = () => Promise.reject(new Error("No window"));
      assert.match(textOf(await order(client)), /without an answer to "How many of tea\?".*No window/);
      answer = () => accept({ count: 10 });
      assert.match(textOf(await order(client)), /over 32 questions/);
    });

    test("open questions take at most half of the places, and a cancellation frees one", async () => {
      let open = 0;
      let holdsBack = true;
      const client = await asking(await start("--concurrency", "2"), (message) => {
        open += 1;
        return holdsBack ? new Promise(() => {}) : agree(message);
      });
      const cancelling = new AbortController();
      const waiting = order(client, "tea", { signal: cancelling.signal });
      await eventually(() => open, 1);
      assert.match(textOf(await order(client)), /too many other questions are open/);
      holdsBack = false;
      cancelling.abort();
      await assert.rejects(waiting);
      await eventually(async () => (await order(client)).structuredContent?.sure, true);
    });
  });
}

test("a form that comes back untouched counts only if the user then says Yes", async () => {
  const { url } = await startFixture();
  for (const [confirm, days] of [
    ["No", null],
    ["Yes", []],
  ]) {
    const client = await asking(url, (message) => {
      if (message === "Which toppings?") return accept({ toppings: ["Ham"] });
      return accept(message === "Which days?" ? {} : { confirm });
    });
    const { structuredContent } = await client.callTool({ name: "pizza" });
    assert.deepEqual(structuredContent, { form: { toppings: ["Ham"] }, days });
  }
});

test("only an explicit Yes cancels the demo's trip", async () => {
  const answers = [{}, undefined, { confirm: "No" }, { confirm: "Yes" }];
  const client = await asking((await startDemo()).url, () => accept(answers.shift()));
  const trip = { destination: "Oslo", start: inDays(3), end: inDays(4), travelers: 1, request_id: "r" };
  const { booking_id } = (await client.callTool({ name: "book_trip", arguments: trip })).structuredContent;
  const booking = { booking_id };
  for (const expected of [...Array(3).fill(/keeps the booking/), /Oslo is cancelled/])
    assert.match(textOf(await client.callTool({ name: "cancel_trip", arguments: booking })), expected);
  const { structuredContent } = await client.callTool({ name: "check_booking", arguments: booking });
  assert.equal(structuredContent.is_booked, false);
});

describe("by hand over HTTP", async () => {
  const one = await startFixture();
  const other = await startFixture();
  const post = ({ url }, message, headers) =>
    fetch(url, { method: "POST", headers: { ...JSON_HEADERS, ...headers }, body: JSON.stringify(message) });
  const greeting = initialize("2025-11-25");
  greeting.params.capabilities = { elicitation: { form: {} } };
  const session = { "mcp-session-id": (await post(other, greeting)).headers.get("mcp-session-id") };

  test("any replica asks, and only it takes the answer, once, and from no other origin", async () => {
    const response = await post(one, olderCall(1, "order", { item: "tea" }), session);
    const events = response.body.pipeThrough(new TextDecoderStream()).getReader();
    const next = async () => JSON.parse((await events.read()).value.replace("data: ", ""));
    const question = await next();
    assert.equal(question.method, "elicitation/create");
    const reply = { jsonrpc: "2.0", id: question.id, result: { action: "decline" } };

    assert.match(
      (await decode(await post(other, reply, session))).error.message,
      /route requests by their Mcp-Session-Id/,
    );
    assert.equal((await post(one, reply, { ...session, origin: "https://elsewhere.example" })).status, 403);
    assert.equal((await post(one, reply, session)).status, 202);
    assert.deepEqual((await next()).result.structuredContent, {});
    assert.equal((await post(one, reply, session)).status, 400);
  });

  test("a call that asks nothing is still answered in plain JSON, and one without a stream cannot ask", async () => {
    const plain = await post(one, olderCall(1, "whoami"), session);
    assert.equal(plain.headers.get("content-type"), "application/json");
    const headers = { ...session, accept: "application/json" };
    const { result } = await decode(await post(one, olderCall(1, "order", { item: "tea" }), headers));
    assert.match(textOf(result), /this client cannot/);
  });
});
