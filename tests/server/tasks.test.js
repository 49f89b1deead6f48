// Long-running tools: as tasks, as plain calls, and for a widget whose host knows nothing of tasks.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";
import { createTaskSessionFromClient, resultFromTaskOutcome } from "@modelcontextprotocol/ext-tasks/client";
import { connect, startFixture } from "../support/demo.js";
import { eventually } from "../support/eventually.js";
import { ASKS, TASKS, answer, call, rpc, textOf } from "../support/rpc.js";

const server = await startFixture("--tasks", "64");
const { url } = server;
const CLIENT = { capabilities: { ...TASKS, ...ASKS } };
const start = async (at, name, input, options) =>
  (await call(at, name, input, { ...CLIENT, ...options })).result.taskId;
const get = (at, taskId, options) => rpc(at, "tasks/get", { taskId }, { ...CLIENT, ...options });
const reportOf = ({ result }) => JSON.parse(result.content.at(-1).text);

async function until(at, taskId, status, options) {
  await eventually(async () => (await get(at, taskId, options)).result.status, status);
  return (await get(at, taskId, options)).result;
}

test("the official client runs a task through its question to its result", async () => {
  const rawDispatch = async ({ method, params }) => {
    const { result, error } = await rpc(url, method, params, CLIENT);
    return error ? { kind: "error", error } : { kind: "result", result };
  };
  const session = createTaskSessionFromClient(await connect(url), {
    endpointId: "fixture",
    rawDispatch,
    v2RequestFraming: {
      protocolVersion: "2026-07-28",
      clientInfo: { name: "tests", version: "0" },
      clientCapabilities: CLIENT.capabilities,
    },
    onInputRequest: ({ params }) => ({ action: params.message === "Delete it?" ? "accept" : "decline" }),
  });
  const execution = await session.callTool("confirm_delete", {});
  assert.ok(execution.handle.taskId);
  assert.deepEqual(resultFromTaskOutcome((await execution.settle()).outcome).structuredContent, { deleted: true });
  await session.close();
});

test("a task tells its progress, can be cancelled, and leaves an audit event at its start and its end", async () => {
  const taskId = await start(url, "slow_compute", { seconds: 60 });
  await eventually(async () => (await get(url, taskId)).result.statusMessage, "Halfway");
  await rpc(url, "tasks/cancel", { taskId }, CLIENT);
  await until(url, taskId, "cancelled");
  await eventually(server.log, /tool="slow_compute" \S+ outcome="task"[^]*tool="slow_compute" \S+ outcome="cancelled"/);
});

test("a result comes back exactly, a tool error completes a task, and a panic fails it", async () => {
  const { result } = await until(url, await start(url, "slow_compute", { seconds: 0 }), "completed");
  assert.deepEqual(result.structuredContent, { sum: 0.1 + 0.2 });
  const refused = await until(url, await start(url, "failing_job"), "completed");
  assert.deepEqual([refused.result.isError, textOf(refused)], [true, "`file`: it is empty"]);
  const { error } = await until(url, await start(url, "protocol_error_job"), "failed");
  assert.match(error.message, /^The tool failed inside the server/);
  assert.match(textOf(await call(url, "slow_compute", { seconds: -1 }, CLIENT)), /^`seconds`: /);
});

test("a task is its caller's alone, and needs its tool's scopes to the end", async () => {
  const guarded = (await startFixture("--keys")).url;
  const owner = { headers: { "x-api-key": "gold" } };
  const other = { ...CLIENT, headers: { cookie: "user=user-2" } };
  const taskId = await start(guarded, "guarded_task", {}, owner);
  for (const method of ["tasks/get", "tasks/update", "tasks/cancel"])
    assert.equal((await rpc(guarded, method, { taskId, inputResponses: {} }, other)).error.code, -32602, method);
  assert.equal(reportOf(await call(guarded, "mcp_widget_get_task", { id: taskId }, other)).taskStatus, "unknown");
  const demoted = { headers: { "x-api-key": "gold-expired-role" } };
  assert.match((await get(guarded, taskId, demoted)).error.message, /lacks a scope/);
  assert.match(textOf(await call(guarded, "mcp_widget_get_task", { id: taskId }, demoted)), /lacks a scope/);
  assert.equal((await until(guarded, taskId, "completed", owner)).result.structuredContent.caller, "gold-user");
});

test("only so many run at once, and fewer for one user", async () => {
  const limited = (await startFixture("--tasks", "2", "--keys")).url;
  const run = (user, options = CLIENT) =>
    call(limited, "slow_compute", { seconds: 2 }, { ...options, headers: { cookie: `user=${user}` } });
  const { taskId } = (await run("a")).result;
  assert.match(textOf(await run("a")), /Too many long calls/);
  assert.ok((await run("b")).result.taskId);
  assert.match(textOf(await run("c", {})), /Too many long calls/);
  await until(limited, taskId, "completed", { headers: { cookie: "user=a" } });
  assert.ok((await run("a")).result.taskId);
});

test("a task has its own time limit, and then expires", async () => {
  const hasty = (await startFixture("--tasks", "4", "--task-timeout-ms", "1500", "--timeout-ms", "50")).url;
  const taskId = await start(hasty, "slow_compute", { seconds: 60 });
  assert.equal((await call(hasty, "slow_compute", { seconds: 0.2 })).result.isError, undefined);
  assert.match(textOf(await until(hasty, taskId, "completed")), /stopped after 1.5s/);
  await eventually(async () => (await get(hasty, taskId)).error?.code, -32602);
});

test("a server that stops lets its tasks finish", async () => {
  const stopping = await startFixture("--tasks", "4");
  await start(stopping.url, "slow_compute", { seconds: 1 });
  assert.equal(await stopping.stop("SIGTERM"), 0);
  await eventually(stopping.log, /tool="slow_compute" \S+ outcome="ok"/);
});

test("a widget's task outlasts its call, runs once however often it is started, and is found by its name", async () => {
  const id = randomUUID();
  const leaving = new AbortController();
  const look = () => call(url, "mcp_widget_get_task", { id });
  assert.equal(reportOf(await look()).taskStatus, "unknown");
  const lost = call(url, "slow_compute", { seconds: 2, _task: id }, { signal: leaving.signal });
  const progress = { progress: 1, total: 2, message: "Halfway" };
  await eventually(async () => reportOf(await look()), { taskStatus: "running", progress });
  leaving.abort();
  await assert.rejects(lost);

  assert.match(textOf(await call(url, "slow_compute", { seconds: 3, _task: id })), /Another call has started/);
  const repeated = await call(url, "slow_compute", { seconds: 2, _task: id });
  const found = await look();
  assert.deepEqual([reportOf(found).taskStatus, found.result.structuredContent], ["ended", { sum: 0.1 + 0.2 }]);
  assert.deepEqual(found.result.content.slice(0, -1), repeated.result.content);
  assert.match(textOf(await call(url, "slow_compute", { seconds: 0, _task: "1" })), /^`_task`: .* 16 to 128/);
});

test("a widget's task asks through the call that waits for it, or through a later one", async () => {
  const older = await connect(url, { capabilities: ASKS });
  older.setRequestHandler("elicitation/create", () => ({ action: "accept", content: { confirm: "No" } }));
  const waited = await older.callTool({ name: "confirm_delete", arguments: { _task: randomUUID() } });
  assert.deepEqual(waited.structuredContent, { deleted: false });

  const query = { id: randomUUID(), ask: true };
  await call(url, "confirm_delete", { _task: query.id }, { capabilities: ASKS });
  const look = () => call(url, "mcp_widget_get_task", { id: query.id });
  assert.equal(reportOf(await look()).taskStatus, "asking");
  const asked = await call(url, "mcp_widget_get_task", query, { capabilities: ASKS });
  await answer(url, "mcp_widget_get_task", query, asked, { action: "accept" });
  await eventually(async () => (await look()).result.structuredContent, { deleted: true });
});

test("a widget cancels its task", async () => {
  const id = randomUUID();
  const waiting = call(url, "slow_compute", { seconds: 60, _task: id });
  await eventually(async () => reportOf(await call(url, "mcp_widget_cancel_task", { id })).taskStatus, "cancelled");
  assert.equal(textOf(await waiting), "The task was cancelled.");
});
