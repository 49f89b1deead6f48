// Limits long polls. Each view of a live document keeps a call open, and a browser makes only six connections to a
// server across all tabs, so a few such views would block every other call.

const WAIT_TOOL = /^mcp_widget_wait_/;
const MAX_OPEN_WAITS = 3;

/** @param {string} tool */
export const isWait = (tool) => WAIT_TOOL.test(tool);

/**
 * Makes the call. A long poll that gets no slot is told to return at once, and its view then polls each second.
 * @template Result
 * @param {string} tool
 * @param {Record<string, unknown> | undefined} input
 * @param {(input: Record<string, unknown> | undefined) => Promise<Result>} call
 * @returns {Promise<Result>}
 */
export async function limitWaits(tool, input, call) {
  if (!isWait(tool) || !input?.wait_ms) return call(input);
  for (let place = 0; place < MAX_OPEN_WAITS; place++) {
    const made = await navigator.locks.request(
      `wait ${place}`,
      { ifAvailable: true },
      async (lock) => lock && [await call(input)],
    );
    if (made) return made[0];
  }
  return call({ ...input, wait_ms: 0 });
}
