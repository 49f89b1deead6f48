// A locale's digits and its order of text. A locale that the browser does not know counts as none.

/** @typedef {string | undefined} Locale */

/** @param {Locale} locale */
export function canonical(locale) {
  try {
    return Intl.getCanonicalLocales(locale)[0];
  } catch {
    return undefined;
  }
}

/** @type {Map<Locale, string>} */
const symbols = new Map();

/**
 * The ten digits, and the signs for a fraction, a group of digits and a negative number.
 * @param {Locale} locale
 */
export function numberSymbols(locale) {
  if (!symbols.has(locale)) {
    const format = new Intl.NumberFormat(locale);
    const parts = format.formatToParts(-1_234_567.5);
    const signs = ["decimal", "group", "minusSign"].map(
      (sign) => parts.find(({ type }) => type === sign)?.value ?? " ",
    );
    symbols.set(locale, [...Array.from({ length: 10 }, (_, digit) => format.format(digit)), ...signs].join(""));
  }
  return symbols.get(locale);
}

/** @type {Map<Locale, Intl.Collator>} */
const collators = new Map();

/** @param {Locale} locale */
function collator(locale) {
  const found = collators.get(locale) ?? new Intl.Collator(locale);
  collators.set(locale, found);
  return found;
}

/** @type {(locale: Locale, a: string, b: string) => number} */
export const compareTexts = (locale, a, b) => collator(locale).compare(a, b);

/**
 * The positions of `texts`, in their order. Texts that the locale takes for the same are ordered by their code units.
 * @type {(locale: Locale, texts: string[]) => Uint32Array}
 */
export function collate(locale, texts) {
  const { compare } = collator(locale);
  const positions = texts.map((_, at) => at);
  positions.sort((a, b) => compare(texts[a], texts[b]) || (texts[a] < texts[b] ? -1 : 1));
  return new Uint32Array(positions);
}
