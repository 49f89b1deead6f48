// Interleaved measurements, and their report.

const sorted = (values) => values.toSorted((a, b) => a - b);
const quantile = (values, share) => sorted(values)[Math.round((values.length - 1) * share)];
const figure = (value) =>
  value.toLocaleString("en-US", value >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });

export const median = (values) => quantile(values, 0.5);

/** Takes each measure in turn, round after round, each round starting with another. The first rounds are not kept. */
export async function interleave(measures, { rounds, warmUps = 1 }) {
  const entries = Object.entries(measures);
  const samples = Object.fromEntries(entries.map(([name]) => [name, []]));
  for (let round = 0; round < warmUps + rounds; round++) {
    for (const at of entries.keys()) {
      const [name, measure] = entries[(at + round) % entries.length];
      const value = await measure();
      if (round >= warmUps) samples[name].push(value);
    }
  }
  return samples;
}

/** The median, and the middle half. */
export const describe = (values) =>
  values.length === 1
    ? figure(values[0])
    : `${figure(median(values))} (${figure(quantile(values, 0.25))}–${figure(quantile(values, 0.75))})`;

export const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

/** `target` is such as "≤ 0.95". */
export function compare(measure, ours, peer, target) {
  const ratio = median(ours) / median(peer);
  const bound = Number(target?.slice(1));
  const verdict = target
    ? `${target}: ${(target.startsWith("≤") ? ratio <= bound : ratio >= bound) ? "met" : "missed"}`
    : "";
  row(measure, describe(ours), describe(peer), ratio.toFixed(2), verdict);
}

/** Runs in a page: a seeded generator of numbers from 0 to 1. */
export function defineRandom() {
  let seed = 1;
  globalThis.random = () => (seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}
