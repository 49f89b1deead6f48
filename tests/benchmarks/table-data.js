// Both run in a page.

export function load(count) {
  const column = (make) => Float64Array.from({ length: count }, make);
  const cities = Array.from({ length: 200 }, (_, at) => `city ${String(at).padStart(3, "0")}`);
  bench.load(
    Array.from({ length: count }, () => cities[Math.floor(random() * 200)]),
    column(() => Math.floor(random() ** 4 * 400) - 20),
    column(() => random() * 1000),
  );
}

export function time([method, ...args]) {
  const start = performance.now();
  bench[method](...args);
  return performance.now() - start;
}
