// Presses Ctrl-C on the demo while one of its child processes works for a call.

import assert from "node:assert/strict";
import { startServer } from "./demo.js";
import { decode, encode } from "./rpc.js";

/** A query that reports progress on its first 50,000 rows, and then counts for a while. */
export const SLOW_QUERY = {
  name: "explore_data",
  arguments: {
    sql: `WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 2000000)
      SELECT i FROM n WHERE i <= 50000 OR i = 2000000`,
  },
};

/**
 * Starts the demo in a process group of its own, and signals the whole group as a terminal does, once the call has
 * reported progress. Returns the call's result and the demo's exit code.
 * @param {string[]} command
 * @param {{ name: string, arguments: object }} call
 */
export async function interruptCall([program, ...args], call) {
  const server = await startServer(program, [...args, "--port", "0"], { detached: true });
  const response = await fetch(server.url, encode("tools/call", { ...call, _meta: { progressToken: 1 } }));
  const { value } = await response.clone().body.pipeThrough(new TextDecoderStream()).getReader().read();
  assert.match(value, /notifications\/progress/);
  process.kill(-server.pid, "SIGINT");
  const { result } = await decode(response);
  const [code] = await server.exited;
  return { result, code };
}
