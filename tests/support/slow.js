// The tests that only `tests/run all` runs.

import { stripVTControlCharacters } from "node:util";

export const ALL_VARIABLE = "MCP_WIDGET_ALL_TESTS";
const REASON = "left for tests/run all";

/** Whether this is `tests/run all`. */
export const isAll = () => Boolean(process.env[ALL_VARIABLE]);

/** The options of a test that is inherently slow. A quicker test must still cover one case of the same behaviour. */
export const SLOW = { skip: !isAll() && REASON };

/**
 * The options of one case in a matrix, of which plain `tests/run` takes only some.
 * @param {boolean} isKept
 */
export const slowUnless = (isKept) => (isKept ? {} : SLOW);

/** Returns the names of the tests that were skipped as slow, from the output of `node --test`. */
export function leftOutOf(output) {
  const lines = stripVTControlCharacters(output).matchAll(
    new RegExp(`^\\s*\\S (.*) \\([\\d.]+ms\\) # ${REASON}`, "gm"),
  );
  return [...lines].map(([, name]) => name);
}
