// Compares what a widget shows in two mountings. A smaller frame has fewer rows, and a clock moves on, so it counts the
// fields of the data of which any value is shown.

/** @typedef {Pick<import("./frame.js").Shown, "text" | "hasPicture">} Shown */

const APOLOGY = /^(sorry|oops|error|\w+error|failed|failure|cannot|unable|unavailable|unsupported|wrong|blocked)$/;

/**
 * Evens out case, punctuation and the grouping of digits.
 * @param {string} text
 */
const wordsOf = (text) =>
  text
    .toLowerCase()
    .replace(/(?<=\d),(?=\d{3})/g, "")
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/**
 * Each string and number, as words, with the path of its field. The items of a list share a path.
 * @param {unknown} data
 * @param {string} path
 * @returns {Generator<[value: string, field: string]>}
 */
function* valuesIn(data, path) {
  if (Array.isArray(data)) {
    for (const item of data) yield* valuesIn(item, `${path}[]`);
  } else if (data && typeof data === "object") {
    for (const [key, item] of Object.entries(data)) yield* valuesIn(item, `${path}.${key}`);
  } else if (typeof data === "string" || typeof data === "number") {
    for (const line of String(data).split("\n")) {
      const value = wordsOf(line).join(" ");
      // A lone digit is on most pages by chance.
      if (value.length > 1) yield [value, path];
    }
  }
}

/** @param {any} block */
function dataOf(block) {
  try {
    return JSON.parse(block.text);
  } catch {
    return block?.text;
  }
}

/**
 * @param {Map<string, string>} fieldsByValue
 * @param {string} text
 */
function fieldsIn(fieldsByValue, text) {
  const words = ` ${wordsOf(text).join(" ")} `;
  const fields = new Set();
  for (const [value, field] of fieldsByValue) if (!fields.has(field) && words.includes(` ${value} `)) fields.add(field);
  return [...fields];
}

/** The data that a widget was given, in any of its mountings. */
export class Data {
  /** @type {Map<string, string>} The first field in which each value was found. */
  #results = new Map();
  #arguments;

  /** @param {{ input?: unknown, result?: unknown }} call The call that shows the widget. */
  constructor({ input, result }) {
    this.#arguments = new Map(valuesIn(input, "arguments"));
    this.add(result);
    /** What the widget fetches by itself, perhaps in only one profile, says nothing about its need for this result. */
    this.firstValueCount = this.valueCount;
  }

  /** @param {any} result */
  add(result) {
    const content = Array.isArray(result?.content) ? result.content.map(dataOf) : [];
    const parts = { structuredContent: result?.structuredContent, _meta: result?._meta, content };
    for (const [part, data] of Object.entries(parts)) {
      // A widget may show an argument without having had the result that repeats it.
      for (const [value, field] of valuesIn(data, part))
        if (!this.#arguments.has(value) && !this.#results.has(value)) this.#results.set(value, field);
    }
  }

  /** How many values the results had for a widget, as opposed to text for the model. */
  get valueCount() {
    const isData = /^(structuredContent|content\[\][.[]|_meta.mcp-widget\/output)/;
    return [...this.#results.values()].filter((field) => isData.test(field)).length;
  }

  /** @param {Shown} shown */
  isAnyShown({ text }) {
    return fieldsIn(this.#results, text).length > 0;
  }

  /**
   * The mounting that shows the most.
   * @template {Shown} Mounting
   * @param {Mounting[]} mountings
   */
  fullestOf(mountings) {
    const ranked = mountings.map((mounting) => ({
      mounting,
      counts: this.#signsIn(mounting).map(({ length }) => length),
    }));
    ranked.sort((a, b) => b.counts.map((count, kind) => count - a.counts[kind]).find(Boolean) ?? 0);
    return ranked[0]?.mounting;
  }

  /**
   * The fields that only `fuller` shows, if `shown` has under half as many. A narrow layout may leave out a few.
   * @param {Shown} shown
   * @param {Shown} fuller
   */
  missingFrom(shown, fuller) {
    const signs = this.#signsIn(fuller);
    const kind = signs.findIndex(({ length }) => length > 0);
    if (kind < 0) return [];
    const own = this.#signsIn(shown)[kind];
    const all = signs[kind];
    return own.length < all.length / 2 ? all.filter((field) => !own.includes(field)) : [];
  }

  /**
   * Three kinds of sign that data is shown, the surest first. The last is for values that are rounded or reworded.
   * @param {Shown} shown
   * @returns {string[][]}
   */
  #signsIn({ text, hasPicture }) {
    const ofResults = [...fieldsIn(this.#results, text), ...(hasPicture ? ["a picture"] : [])];
    return [ofResults, fieldsIn(this.#arguments, text), /\d/.test(text) ? ["numbers"] : []];
  }

  /**
   * Whether a widget does worse for what the policy has blocked. Both mountings are in one profile.
   * @param {Shown} blocked
   * @param {Shown} allowed
   */
  isWorse(blocked, allowed) {
    const own = new Set(wordsOf(blocked.text));
    const usual = new Set(wordsOf(allowed.text));
    const keptWords = [...usual].filter((word) => own.has(word));
    const apologises = [...own].some((word) => APOLOGY.test(word) && !usual.has(word));
    const losesPicture = allowed.hasPicture && !blocked.hasPicture;
    const losesData = this.missingFrom(blocked, allowed).length > 0;
    return apologises || losesPicture || losesData || keptWords.length < usual.size / 2;
  }
}
