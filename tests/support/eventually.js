import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

/** Waits until `read` gives `expected`, or text that matches it. */
export async function eventually(read, expected, milliseconds = 20_000) {
  const fits = (value) => (expected instanceof RegExp ? expected.test(value) : isDeepStrictEqual(value, expected));
  let value = await read();
  for (const deadline = Date.now() + milliseconds; !fits(value) && Date.now() < deadline; value = await read())
    await sleep(25);
  (expected instanceof RegExp ? assert.match : assert.deepEqual)(value, expected);
}
