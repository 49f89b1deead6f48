// Orders texts as a locale does, in steps between which the page can draw.
//
// A comparison by `Intl.Collator` is slow, and a sort needs twenty for each of a million texts. So the texts are first
// sorted by a cheap guess at the locale's order. The sort by the collator that follows needs about one comparison for
// each text where the guess was right, and corrects it where it was not.

/** @typedef {string | undefined} Locale */
/** @typedef {(a: number, b: number) => number} Compare */
/** @typedef {Generator<undefined, void>} Steps */

/** About how many comparisons make one step. */
const STEP = 4096;
/** For fewer texts, the guess costs more than it saves. */
const FEWEST_GUESSED = 1000;
const CODE_UNITS = 0x10000;

/** @type {Map<Locale, Intl.Collator>} */
const collators = new Map();

/** @param {Locale} locale */
function collator(locale) {
  const found = collators.get(locale) ?? new Intl.Collator(locale);
  collators.set(locale, found);
  return found;
}

/** Texts in one string, as Rust has them. A million strings would make the garbage collector pause the page. */
class Texts {
  /** @param {number} capacity */
  constructor(capacity) {
    this.joined = "";
    this.count = 0;
    /** The offset of each text's start, and then that of the last one's end. */
    this.bounds = new Uint32Array(capacity + 1);
  }

  /**
   * @param {string} joined
   * @param {Uint32Array} bounds Those of `joined`, in bytes of UTF-8 and from any origin.
   */
  add(joined, bounds) {
    let byte = bounds[0];
    let end = 0;
    for (let index = 1; index < bounds.length; index++) {
      while (byte < bounds[index]) {
        const unit = joined.charCodeAt(end++);
        const isSurrogate = (unit & 0xf800) === 0xd800;
        byte += unit < 0x80 ? 1 : unit < 0x800 || isSurrogate ? 2 : 3;
      }
      this.bounds[++this.count] = this.joined.length + end;
    }
    this.joined += joined;
  }

  /** @param {number} index */
  get(index) {
    return this.joined.slice(this.bounds[index], this.bounds[index + 1]);
  }
}

/**
 * Says for each text whether it comes before `other`, with -1, or after it, with 1.
 * @type {(locale: Locale, joined: string, bounds: Uint32Array, other: string) => Int8Array}
 */
export function compareEach(locale, joined, bounds, other) {
  const { compare } = collator(locale);
  const texts = new Texts(bounds.length - 1);
  texts.add(joined, bounds);
  return new Int8Array(texts.count).map((_, index) => Math.sign(compare(texts.get(index), other)));
}

/** Finds each text's rank. Equal texts share one, and others that the locale takes for equal go by their code units. */
export class Ranking {
  /**
   * @param {Locale} locale
   * @param {number} count How many texts will be added.
   */
  constructor(locale, count) {
    this.texts = new Texts(count);
    this.found = new Uint32Array();
    this.steps = this.rank(locale);
  }

  /** @type {Texts["add"]} */
  add(joined, bounds) {
    this.texts.add(joined, bounds);
  }

  /** Does a few milliseconds of the work, and returns whether all of it is done. */
  advance() {
    return Boolean(this.steps.next().done);
  }

  ranks() {
    return this.found;
  }

  /**
   * @param {Locale} locale
   * @returns {Steps}
   */
  *rank(locale) {
    const { texts } = this;
    const order = positions(texts.count);
    if (texts.count >= FEWEST_GUESSED) yield* sortByGuess(order, texts, locale);
    const { compare } = collator(locale);
    yield* sort(order, (a, b) => {
      const first = texts.get(a);
      const second = texts.get(b);
      return compare(first, second) || Number(first > second) - Number(first < second);
    });
    this.found = yield* ranksOf(order, (a, b) => texts.get(a) === texts.get(b));
  }
}

/** @param {number} count */
function positions(count) {
  const order = new Uint32Array(count);
  for (let at = 0; at < count; at++) order[at] = at;
  return order;
}

/**
 * Inverts a sorted order.
 * @param {Uint32Array} order
 * @param {(a: number, b: number) => boolean} areEqual
 */
function* ranksOf(order, areEqual) {
  const ranks = new Uint32Array(order.length);
  for (let at = 1; at < order.length; at++) {
    ranks[order[at]] = ranks[order[at - 1]] + (areEqual(order[at - 1], order[at]) ? 0 : 1);
    if (at % STEP === 0) yield;
  }
  return ranks;
}

/**
 * Sorts letter by letter, ignoring case and accents. That misses only rules such as Czech's for "ch".
 * @param {Uint32Array} order
 * @param {Texts} texts
 * @param {Locale} locale
 * @returns {Steps}
 */
function* sortByGuess(order, { joined, bounds, count }, locale) {
  const isUsed = new Uint8Array(CODE_UNITS);
  yield* eachIndex(count, (index) => {
    for (let at = bounds[index]; at < bounds[index + 1]; at++) isUsed[joined.charCodeAt(at)] = 1;
  });
  const weights = yield* weigh(isUsed, locale);

  // Each text's key is its weights and then a zero.
  const keys = new Uint16Array(joined.length + count);
  yield* eachIndex(count, (index) => {
    let end = bounds[index] + index;
    for (let at = bounds[index]; at < bounds[index + 1]; at++) {
      const weight = weights[joined.charCodeAt(at)];
      if (weight !== 0) keys[end++] = weight;
    }
  });
  yield* sort(order, (a, b) => {
    let inA = bounds[a] + a;
    let inB = bounds[b] + b;
    while (keys[inA] === keys[inB] && keys[inA] !== 0) {
      inA++;
      inB++;
    }
    return keys[inA] - keys[inB];
  });
}

/**
 * @param {number} count
 * @param {(index: number) => void} visit
 * @returns {Steps}
 */
function* eachIndex(count, visit) {
  for (let index = 0; index < count; index++) {
    visit(index);
    if (index % STEP === STEP - 1) yield;
  }
}

/**
 * Gives each code unit that is used its place in the locale's alphabet, or 0 if the locale ignores it.
 * @param {Uint8Array} isUsed
 * @param {Locale} locale
 */
function* weigh(isUsed, locale) {
  const { compare } = new Intl.Collator(locale, { sensitivity: "base" });
  const letters = [""];
  isUsed.forEach((used, unit) => used && letters.push(String.fromCharCode(unit)));
  const order = positions(letters.length);
  yield* sort(order, (a, b) => compare(letters[a], letters[b]));
  const ranks = yield* ranksOf(order, (a, b) => compare(letters[a], letters[b]) === 0);
  const weights = new Uint16Array(CODE_UNITS);
  for (let at = 1; at < letters.length; at++) weights[letters[at].charCodeAt(0)] = ranks[at];
  return weights;
}

/**
 * A merge sort, which skips whatever is in order already. The built-in sort cannot pause.
 * @param {Uint32Array} order
 * @param {Compare} compare
 * @returns {Steps}
 */
function* sort(order, compare) {
  const spare = new Uint32Array(order.length);
  let work = 0;
  // Two runs are merged as soon as both are sorted, while their texts are still in the processor's cache.
  for (let end = 2; end <= order.length; end++) {
    const last = end - 1;
    for (let width = 1; width <= last && (last & width || end === order.length); width *= 2) {
      if (!(last & width)) continue;
      const middle = last - (last & (width - 1));
      if (++work % STEP === 0) yield;
      if (compare(order[middle - 1], order[middle]) <= 0) continue;

      const start = firstAfter(order, middle - width, middle - 1, order[middle], compare);
      for (let at = start; at < middle; at++) spare[at] = order[at];
      let left = start;
      let right = middle;
      for (let to = start; left < middle; to++) {
        order[to] = right < end && compare(order[right], spare[left]) < 0 ? order[right++] : spare[left++];
        if (++work % STEP === 0) yield;
      }
    }
  }
}

/**
 * Finds the first place from `low` to `high` whose item comes after `item`. The one at `high` is known to.
 * @param {Uint32Array} order
 * @param {number} low
 * @param {number} high
 * @param {number} item
 * @param {Compare} compare
 */
function firstAfter(order, low, high, item, compare) {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (compare(order[middle], item) > 0) high = middle;
    else low = middle + 1;
  }
  return low;
}
