// Builds JavaScript expressions on 32-bit integers. A number is a constant, and no-ops such as `+ 0` are left out.

/** @typedef {string | number} Code Has no effect, and needs no brackets around it. */
/** @typedef {(a: Code, b: Code) => Code} Operator */

/** @type {(a: Code) => Code} */
export const unsigned = (a) => (typeof a === "number" ? a >>> 0 : `(${a}>>>0)`);

/** @type {(...terms: Code[]) => Code} */
export function add(...terms) {
  const needed = terms.filter((term) => term !== 0);
  return needed.length > 1 ? `(${needed.join("+")}|0)` : (needed[0] ?? 0);
}

/** @type {Operator} */
export const subtract = (a, b) => (b === 0 ? a : `(${a}- ${b}|0)`);

/** @type {Operator} */
export function and(a, b) {
  if (a === 0 || b === 0) return 0;
  return b === -1 ? a : `(${a}&${b})`;
}

/** @type {(operator: string) => Operator} For an operator whose identity is 0. */
const bitwise = (operator) => (a, b) => (a === 0 ? b : b === 0 ? a : `(${a}${operator}${b})`);
export const or = bitwise("|");
export const xor = bitwise("^");

/** @type {(operator: string) => Operator} */
const shift = (operator) => (a, by) => (a === 0 || by === 0 ? a : `(${a}${operator}${by})`);
export const shiftLeft = shift("<<");
export const shiftSigned = shift(">>");

/** @type {Operator} */
export function shiftUnsigned(a, by) {
  const shifted = shift(">>>")(a, by);
  const clearsSign = typeof by === "number" && by % 32 !== 0;
  return clearsSign || shifted === a ? shifted : `(${shifted}|0)`;
}

/** @type {(test: Code) => Code} 1 or 0, without a branch. */
export const bit = (test) => `(${test}|0)`;

/** @type {(a: Code, operator: string, b: Code) => Code} */
export const compare = (a, operator, b) => `(${a}${operator}${b})`;

/** @type {(a: Code, operator: string, b: Code) => Code} */
export const compareUnsigned = (a, operator, b) => compare(unsigned(a), operator, unsigned(b));
