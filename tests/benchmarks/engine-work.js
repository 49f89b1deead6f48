// What the engine's benchmark runs in a page.

/** The bytes of input with which each program takes 10 to 30 ms on WebAssembly, once warm. */
export const INPUT_BYTES = {
  "n-body": 8000,
  fft: 600_000,
  regex: 200_000,
  deflate: 400_000,
  "sha-256": 3_000_000,
  json: 1_000_000,
  maps: 600_000,
  sort: 150_000,
  division: 200_000,
  "sha-512": 5_000_000,
  blake2b: 8_000_000,
  markdown: 400_000,
  flexbox: 4000,
  decimal: 80_000,
  raster: 100,
  xxh3: 16_000_000,
};

/** Runs in a page. Gives the answer, and the milliseconds of each of so many calls. */
export function timeCalls(name, bytes, calls) {
  let seed = 1;
  const below = (limit) => ((seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0) >>> 8) % limit;
  const word = () => (below(3000) * 7919).toString(36);
  const records = [];
  for (let length = 0; length < bytes; length += records.at(-1).length + 1) {
    const note = Array.from({ length: 6 }, word).join(" ");
    records.push(JSON.stringify({ id: below(1e6), mail: `${word()}@${word()}.com`, note, price: below(1e5) / 100 }));
  }
  const input = new TextEncoder().encode(`[${records}]`);
  let answer;
  const times = Array.from({ length: calls }, () => {
    const start = performance.now();
    answer = programs[name](input);
    return performance.now() - start;
  });
  return { answer, times };
}
