// What translated code knows of the engine, and by which names.

import { i64 } from "./integers.js";
import { OPERATIONS } from "./operations.js";
import { put, take, words } from "./stack.js";
import { getHigh, trap, wide } from "./values.js";

/** @type {import("./values.js").Arithmetic} */
export const select = (a, b, choice) => (choice ? a : b);

const implementations = OPERATIONS.flat()
  .map(({ implementation }) => implementation)
  .filter((given) => typeof given !== "string");
const helpers = [...new Set([getHigh, wide, trap, put, take, select, i64.select, ...implementations])];
const names = new Map(helpers.map((helper, at) => [helper, `_${at}`]));

/** @type {(helper: import("./values.js").Callable) => string} */
export const nameOf = (helper) => /** @type {string} */ (names.get(helper));

/**
 * Makes `statements` the body of a function that takes what `scope` gives.
 * @param {string} statements
 */
export function enclose(statements) {
  const used = [...new Set(statements.match(/_\d+/g))].map((name) => `,${name}=helpers[${name.slice(1)}]`);
  return `(function(scope){"use strict";const {f,table,words,helpers}=scope${used.join("")};${statements}})`;
}

/** @type {(functions: import("./values.js").Callable[], table: number[]) => object} */
export const scope = (functions, table) => ({ f: functions, table, words, helpers });
