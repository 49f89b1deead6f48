// wasm2js splits an i64 into two i32s, while wasm-bindgen's glue passes BigInt. Arguments travel low half first; a
// result's high half waits in `high`.

/**
 * For each function with an i64 in its type: its name, which parameters are i64, and whether the result is.
 * @typedef {[name: string, wideParams: boolean[], wideResult: boolean][]} Signatures
 * @typedef {Record<string, any>} Functions
 */

let high = 0;

/** @param {number} half */
export const setHigh = (half) => void (high = half | 0);

export const getHigh = () => high;

/** @type {(lower: number, upper: number) => bigint} */
const join = (lower, upper) => (BigInt(upper | 0) << 32n) | BigInt(lower >>> 0);

/** @type {(value: bigint) => [low: number, high: number]} */
const split = (value) => [Number(BigInt.asIntN(32, value)), Number(BigInt.asIntN(32, BigInt.asIntN(64, value) >> 32n))];

/**
 * Lets translated code call the glue.
 * @param {Functions} glue
 * @param {Signatures} signatures
 * @returns {Functions}
 */
export function adaptImports(glue, signatures) {
  const adapted = { ...glue };
  for (const [name, wideParams, wideResult] of signatures) {
    adapted[name] = (/** @type {number[]} */ ...halves) => {
      let next = 0;
      const result = glue[name](...wideParams.map((wide) => (wide ? join(halves[next++], halves[next++]) : halves[next++])));
      if (!wideResult) return result;
      const [low, top] = split(result);
      setHigh(top);
      return low;
    };
  }
  return adapted;
}

/**
 * Lets the glue call translated code.
 * @param {Functions} translated
 * @param {Signatures} signatures
 * @returns {Functions}
 */
export function adaptExports(translated, signatures) {
  const adapted = { ...translated };
  for (const [name, wideParams, wideResult] of signatures) {
    adapted[name] = (/** @type {any[]} */ ...values) => {
      const result = translated[name](...wideParams.flatMap((wide, at) => (wide ? split(values[at]) : [values[at]])));
      return wideResult ? join(result, high) : result;
    };
  }
  return adapted;
}
