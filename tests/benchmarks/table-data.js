// All of these run in a page.

/**
 * Makes `count` rows with that many distinct cities, and keeps them as `rawColumns`. With `hasNames`, the cities are
 * made-up names in mixed case, of which about a third have an accent.
 */
export function load({ count, distinct = 200, hasNames = false }) {
  const syllables = "an be ca dor el fi ga han is jo ka li mar no o'd pe ra son ta ul vi wen ya zu é ö".split(" ");
  const word = () => Array.from({ length: 2 + random() * 2 }, () => syllables[Math.floor(random() * 26)]).join("");
  const name = () => `${word()} ${word()}`.replace(/(?<=^| )./g, (letter) => letter.toUpperCase());
  const column = (make) => Float64Array.from({ length: count }, make);
  const digits = String(distinct).length;
  const cities = Array.from({ length: distinct }, (_, at) =>
    hasNames ? `${name()} ${at}` : `city ${String(at).padStart(digits, "0")}`,
  );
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

/**
 * Replaces the raw columns with pages of 10,000 rows, each as one JSON text. A widget that gets its rows from a host
 * keeps no million JavaScript strings, and the garbage collector would pause the page to visit them.
 */
export function splitIntoPages() {
  globalThis.pages = [];
  for (let at = 0; at < rawColumns[0].length; at += 10_000)
    pages.push(JSON.stringify(rawColumns.map((column) => Array.from(column.slice(at, at + 10_000)))));
  delete globalThis.rawColumns;
}

/**
 * Changes the table on the screen, or without a `choice` loads its pages. Gives the milliseconds until its first row is
 * new and until it is no longer busy, the longest pause, and that first row's text.
 */
export async function watchScreen(choice) {
  const firstRow = () => document.querySelector(".mw-table-row [role=gridcell]")?.textContent;
  const isBusy = () => document.querySelector("[role=grid][aria-busy]");
  const before = firstRow();
  const start = performance.now();
  const outcome = { longestPause: 0 };
  let last = start;
  async function tick() {
    await new Promise((resolve) => setTimeout(resolve));
    const now = performance.now();
    outcome.longestPause = Math.max(outcome.longestPause, now - last);
    last = now;
    if (outcome.text === undefined && firstRow() && firstRow() !== before)
      Object.assign(outcome, { firstPage: now - start, text: firstRow() });
  }
  if (choice) bench.choose(choice.filter ?? "", choice.sort, choice.groupBy);
  for (const page of choice ? [] : pages) {
    bench.append(...JSON.parse(page));
    await tick();
  }
  do await tick();
  while (isBusy());
  return { ...outcome, whole: performance.now() - start };
}
