// The tests that only `tests/run all` runs.

import { stripVTControlCharacters } from "node:util";

export const ALL_VARIABLE = "MCP_WIDGET_ALL_TESTS";
const REASON = "left for tests/run all";

/** The options of a test that is slow by nature. A quicker test must keep a case of its behaviour. */
export const SLOW = { skip: !process.env[ALL_VARIABLE] && REASON };

/** The names of such tests in the output of `node --test`. */
export function leftOutOf(output) {
  const lines = stripVTControlCharacters(output).matchAll(
    new RegExp(`^\\s*\\S (.*) \\([\\d.]+ms\\) # ${REASON}`, "gm"),
  );
  return [...lines].map(([, name]) => name);
}
