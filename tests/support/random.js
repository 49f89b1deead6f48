/** `below(n)` gives an integer from 0 to n - 1, and `pick` one of a list. A seed always gives the same ones. */
export function seeded(seed) {
  const below = (limit) => Math.floor(((seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32) * limit);
  return { below, pick: (list) => list[below(list.length)] };
}
