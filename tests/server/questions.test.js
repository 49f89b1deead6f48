// Elicitation through input-required results.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ERAS, connect, startFixture } from "../support/demo.js";
import { ASKS, answer, call } from "../support/rpc.js";

const { url } = await startFixture();
const TEA = { item: "tea" };
const accept = (content) => ({ action: "accept", content });
const begin = () => call(url, "order", TEA, { capabilities: ASKS });

test("the official client answers a form, a choice and a confirmation", async () => {
  const client = await connect(url, { ...ERAS["2026-07-28"], capabilities: ASKS });
  const answers = { "How many of tea?": { count: 2 }, "Which size?": { choice: "Large" }, "Sure?": {} };
  client.setRequestHandler("elicitation/create", ({ params }) => accept(answers[params.message]));
  assert.deepEqual((await client.callTool({ name: "order", arguments: TEA })).structuredContent, {
    count: 2,
    size: 1,
    sure: true,
  });
});

test("an answer that does not fit is asked for again, and the user may decline", async () => {
  const asked = await begin();
  assert.deepEqual(Object.keys((await answer(url, "order", TEA, asked, accept({ count: 10 }))).result.inputRequests), [
    "amount",
  ]);
  assert.deepEqual((await answer(url, "order", TEA, asked, { action: "decline" })).result.structuredContent, {});
});

test("a state is refused when it is changed, or used for other arguments", async () => {
  const asked = await begin();
  const state = asked.result.requestState;
  const forged = {
    result: {
      ...asked.result,
      requestState: `${state.slice(0, 20)}${state[20] === "A" ? "B" : "A"}${state.slice(21)}`,
    },
  };
  for (const [input, from] of [
    [TEA, forged],
    [{ item: "gold" }, asked],
  ]) {
    assert.match((await answer(url, "order", input, from, accept({ count: 1 }))).error.message, /Call the tool afresh/);
  }
});

test("answers that come with no state are ignored, and the question is asked", async () => {
  const params = { inputResponses: { sure: { action: "accept" } } };
  const { result } = await call(url, "nag", TEA, { capabilities: ASKS, params });
  assert.deepEqual(Object.keys(result.inputRequests ?? {}), ["sure"]);
});

test("after a restart with another key, the question is asked again", async () => {
  const restarted = await startFixture();
  const again = await answer(restarted.url, "order", TEA, await begin(), accept({ count: 1 }));
  assert.deepEqual(Object.keys(again.result?.inputRequests ?? {}), ["amount"]);
  const next = await answer(restarted.url, "order", TEA, again, accept({ count: 1 }));
  assert.deepEqual(Object.keys(next.result.inputRequests), ["size"]);
});

test("a client that cannot ask is told so", async () => {
  const { error } = await call(url, "order", TEA);
  assert.equal(error.code, -32021);
  assert.match(error.message, /How many of tea/);
  const result = await (await connect(url, {})).callTool({ name: "order", arguments: TEA });
  assert.equal(result.isError, true);
  assert.match(result.content[0].text, /this client cannot/);
});
