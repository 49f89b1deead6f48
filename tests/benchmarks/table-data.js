// Both run in a page.

/** Makes `count` rows with that many distinct cities, and keeps them as `rawColumns`. */
export function load({ count, distinct = 200 }) {
  const column = (make) => Float64Array.from({ length: count }, make);
  const digits = String(distinct).length;
  const cities = Array.from({ length: distinct }, (_, at) => `city ${String(at).padStart(digits, "0")}`);
  const shuffled = Array.from({ length: count }, (_, at) => cities[at % distinct]);
  for (let at = count - 1; at > 0; at--) {
    const other = Math.floor(random() * (at + 1));
    [shuffled[at], shuffled[other]] = [shuffled[other], shuffled[at]];
  }
  globalThis.rawColumns = [shuffled, column(() => Math.floor(random() ** 4 * 400) - 20), column(() => random() * 1000)];
  bench.load(...rawColumns);
}

/** With `isFromRaw`, the time includes making the table. */
export function time({ operation: [method, ...args], isFromRaw }) {
  const start = performance.now();
  if (isFromRaw) bench.load(...rawColumns);
  bench[method](...args);
  return performance.now() - start;
}
