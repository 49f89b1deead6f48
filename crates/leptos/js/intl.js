// Locale and Unicode support for the components, through the browser's `Intl`.
//
// This crate has only two JavaScript files, this one and dom.js, because the server of `wasm-pack test` may hang when a
// page requests more than four snippets at once. The crate `mcp-widget` takes up to two.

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
 * @param {Intl.NumberFormat} format
 */
function symbolsOf(format) {
  /** @type {(number: number, part: string) => string} */
  const partOf = (number, part) => format.formatToParts(number).find(({ type }) => type === part)?.value ?? " ";
  const digits = Array.from({ length: 10 }, (_, digit) => partOf(digit, "integer"));
  return [...digits, ...["decimal", "group", "minusSign"].map((sign) => partOf(-1_234_567.5, sign))].join("");
}

/** @param {Locale} locale */
export function numberSymbols(locale) {
  if (!symbols.has(locale)) symbols.set(locale, symbolsOf(new Intl.NumberFormat(locale)));
  return symbols.get(locale);
}

/**
 * The symbols of amounts in a currency, its number of decimal places, and then its names, the longest first.
 * @param {Locale} locale
 * @param {string} currency
 */
export function moneyNotation(locale, currency) {
  if (!/^[a-z]{3}$/i.test(currency)) return [numberSymbols(locale), "20", currency];
  /** @param {Intl.NumberFormatOptions} options */
  const format = (options) => new Intl.NumberFormat(locale, { style: "currency", currency, ...options });
  const names = /** @type {const} */ (["code", "symbol", "narrowSymbol"]).map((currencyDisplay) => {
    const parts = format({ currencyDisplay }).formatToParts(1);
    return parts.find(({ type }) => type === "currency")?.value ?? currency;
  });
  names.sort((one, other) => other.length - one.length);
  const decimals = format({}).resolvedOptions().maximumFractionDigits;
  return [symbolsOf(format({ minimumFractionDigits: 2 })), `${decimals}`, ...names];
}

// Folding of case and accents.

/** Signs that have no decomposition, and that keyboards differ in. @type {Record<string, string>} */
const PLAIN = {
  ß: "ss",
  ı: "i",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  ς: "σ",
  æ: "ae",
  œ: "oe",
  "\u2018": "'",
  "\u2019": "'",
  "\u02bc": "'",
  "\u201c": '"',
  "\u201d": '"',
  "\u2010": "-",
  "\u2013": "-",
  "\u2212": "-",
  // Arabic's alef wasla and alef maksura, and Persian's yeh and kaf.
  "\u0671": "\u0627",
  "\u0649": "\u064a",
  "\u06cc": "\u064a",
  "\u06a9": "\u0643",
};
const UNDECOMPOSED = new RegExp(`[${Object.keys(PLAIN).join("")}]`, "g");

/**
 * What people leave out as they type: accents, Hebrew's and Arabic's vowel signs, and Arabic's stretching. The vowel
 * signs of Indic scripts and Thai tell words apart, and so they stay.
 */
const OPTIONAL_MARKS = /[\u0300-\u036f]|[\u1ab0-\u1aff]|[\u1dc0-\u1dff]|(?=\p{M})[\u0591-\u06ff]|\u0640/gu;

/** @param {string} text */
const foldAll = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(OPTIONAL_MARKS, "")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(UNDECOMPOSED, (letter) => PLAIN[letter]);

/**
 * Folds a text. Most of a long list in a Latin script is ASCII, which only needs to be lowercased.
 * @param {string} text
 */
export function fold(text) {
  const parts = text.split(/([^ -~\n]+)/);
  const others = foldAll(parts.filter((_, at) => at % 2).join("\n")).split("\n");
  for (let at = 0; at < parts.length; at++) parts[at] = at % 2 ? others[at >> 1] : parts[at].toLowerCase();
  return parts.join("");
}

/**
 * Folds one letter, unless that leaves a mark. Neighbouring marks are put in a standard order, so they are folded together.
 * @param {string} letter
 */
export function foldLetter(letter) {
  const folded = foldAll(letter);
  return /\p{M}/u.test(folded) ? undefined : folded;
}

// Localized dates. Text is parsed by finding the one date that formats to it, so no word is ignored.

/** @typedef {Intl.DateTimeFormatOptions} Style */

const DAY = 86_400_000;
/** The calendars with twelve months and a single era. Any other falls back to the Gregorian. */
const NUMBERED_CALENDARS = /^(buddhist|persian|islamic)/;
/** @type {Style} */
const NUMERIC = { year: "numeric", month: "2-digit", day: "2-digit", numberingSystem: "latn" };
/** @type {Style[]} */
const WORDED = [
  NUMERIC,
  { dateStyle: "medium" },
  { dateStyle: "long" },
  { dateStyle: "full" },
  { weekday: "short", day: "numeric", month: "short", year: "numeric" },
];

/** @type {Map<string, Intl.DateTimeFormat>} */
const formatters = new Map();

/** @type {(locale: Locale, style: Style) => Intl.DateTimeFormat} */
function formatter(locale, style) {
  const key = JSON.stringify([locale, style]);
  const found = formatters.get(key) ?? new Intl.DateTimeFormat(locale, { timeZone: "UTC", ...style });
  formatters.set(key, found);
  return found;
}

/** @param {Locale} locale */
function calendarOf(locale) {
  const { calendar } = formatter(locale, NUMERIC).resolvedOptions();
  return NUMBERED_CALENDARS.test(calendar) ? calendar : "gregory";
}

/** @type {(format: Intl.DateTimeFormat) => string[]} */
const orderOf = (format) =>
  format.formatToParts(0).flatMap(({ type }) => (/^(year|month|day)$/.test(type) ? type : []));

/**
 * Returns the formatter for numeric dates. Text that starts with the year is parsed as year, month and day, so the few
 * locales that put the day second are formatted in that order too.
 * @param {Locale} locale
 */
function numericFormatter(locale) {
  const style = { ...NUMERIC, calendar: calendarOf(locale) };
  const own = formatter(locale, style);
  return orderOf(own).join() === "year,day,month" ? formatter("sv-SE", style) : own;
}

/** @type {(locale: Locale, iso: string, isNumeric: boolean) => string} */
export function writeDay(locale, iso, isNumeric) {
  const format = isNumeric
    ? numericFormatter(locale)
    : formatter(locale, { dateStyle: "medium", calendar: calendarOf(locale) });
  return format.format(Date.parse(iso));
}

/** @type {(locale: Locale, year: string, month: string, day: string) => string} */
export function dayPattern(locale, year, month, day) {
  /** @type {Record<string, string>} */
  const names = { year, month, day };
  return numericFormatter(locale)
    .formatToParts(0)
    .map(({ type, value }) => names[type] ?? value)
    .join("");
}

/** @type {(calendar: string, year: number, month: number, day: number) => number | undefined} */
function timeOf(calendar, year, month, day) {
  const wanted = year * 10_000 + month * 100 + day;
  const format = formatter("en-US", { ...NUMERIC, calendar });
  /** @param {number} days */
  function dateAt(days) {
    const parts = Object.fromEntries(format.formatToParts(days * DAY).map(({ type, value }) => [type, Number(value)]));
    return parts.year * 10_000 + parts.month * 100 + parts.day;
  }
  let low = Date.UTC(1000, 0) / DAY;
  let high = Date.UTC(9999, 11, 31) / DAY;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (dateAt(middle) < wanted) low = middle + 1;
    else high = middle;
  }
  return dateAt(low) === wanted ? low * DAY : undefined;
}

/** @param {string} text */
const lettersOf = (text) =>
  (
    text
      .toLowerCase()
      .normalize("NFD")
      .match(/(?![\u0300-\u036f])[\p{L}\p{M}]/gu) ?? []
  ).join("");

/**
 * Normalizes a date for comparison. Beside a month's name, the day and the year may be in any order.
 * @param {string} text
 */
function outline(text) {
  const numbers = (text.match(/\d+/g) ?? []).map(Number);
  return lettersOf(text) + (numbers.length === 2 ? numbers.toSorted((a, b) => a - b) : numbers).join();
}

/** @type {(locale: Locale, calendar: string, time: number, dayAndYear: string) => string[]} */
function wordings(locale, calendar, time, dayAndYear) {
  return [locale, "en-US", "en-GB"].flatMap((language) => {
    const parts = (/** @type {Style} */ style) =>
      formatter(language, { ...style, calendar, numberingSystem: "latn" }).formatToParts(time);
    const whole = WORDED.map(parts);
    const months = [...whole, parts({ month: "short" }), parts({ month: "long" })]
      .flat()
      .filter(({ type, value }) => type === "month" && !/\d/.test(value));
    return [
      ...whole.map((all) => all.map(({ value }) => value).join("")),
      ...months.map(({ value }) => `${value} ${dayAndYear}`),
    ];
  });
}

/** @type {(locale: Locale, calendar: string, text: string, numbers: number[]) => number | undefined} */
function readNumeric(locale, calendar, text, numbers) {
  const hasOneSeparator = /^\d+([ ./-])\d+\1\d+\.?$/.test(text.replace(/\s*([./-])\s*/g, "$1").replace(/\s+/g, " "));
  const order = numbers[0] > 99 ? ["year", "month", "day"] : orderOf(numericFormatter(locale));
  const [year, month, day] = ["year", "month", "day"].map((part) => numbers[order.indexOf(part)]);
  return hasOneSeparator && year > 99 ? timeOf(calendar, year, month, day) : undefined;
}

/** @type {(locale: Locale, calendar: string, text: string, year: number, others: number[]) => number | undefined} */
function readWorded(locale, calendar, text, year, [first, second]) {
  const candidates =
    second === undefined
      ? Array.from({ length: 12 }, (_, month) => [month + 1, first])
      : [
          [first, second],
          [second, first],
        ];
  const times = new Set();
  for (const [month, day] of candidates) {
    const time = timeOf(calendar, year, month, day);
    if (time === undefined) continue;
    if (wordings(locale, calendar, time, `${day} ${year}`).map(outline).includes(outline(text))) times.add(time);
  }
  return times.size === 1 ? [...times][0] : undefined;
}

/**
 * Parses a date into `YYYY-MM-DD`, or returns `undefined`. The digits must be ASCII.
 * @type {(locale: Locale, typed: string) => string | undefined}
 */
export function readDay(locale, typed) {
  const text = typed.trim().replace(/(\d)(st|nd|rd|th|er)\b/gi, "$1");
  const digits = text.match(/\d+/g) ?? [];
  const years = digits.filter(({ length }) => length === 4);
  const others = digits.filter(({ length }) => length <= 2);
  const hasOnlyWordsAndNumbers = /^[\p{L}\d][\p{L}\p{M}\p{Cf}\d\s./,،'’׳-]*$/u.test(text) && !/[/,-]$/.test(text);
  const isOneDate = years.length === 1 && others.length === digits.length - 1 && [1, 2].includes(others.length);
  if (!hasOnlyWordsAndNumbers || !isOneDate) return undefined;

  // Users of another calendar also use the Gregorian. In their own calendar, these years are centuries away.
  const year = Number(years[0]);
  const calendar = year >= 1800 && year <= 2200 ? "gregory" : calendarOf(locale);
  const time = lettersOf(text)
    ? readWorded(locale, calendar, text, year, others.map(Number))
    : readNumeric(locale, calendar, text, digits.map(Number));
  return time === undefined ? undefined : new Date(time).toISOString().slice(0, 10);
}

// Time zones.

/** @typedef {{ at: (time: number) => number }} Offsets How many minutes a zone's clocks are ahead of UTC at a time. */

/** @type {Map<string | undefined, Offsets>} */
const zones = new Map();

/** @type {(timeZone: string | undefined) => Intl.DateTimeFormat} */
function offsetFormatter(timeZone) {
  try {
    return new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  } catch (error) {
    if (timeZone === undefined) throw error;
    return offsetFormatter(undefined);
  }
}

/** @type {(zone: string | undefined) => Offsets} */
export function offsetsIn(zone) {
  const known = zones.get(zone);
  if (known) return known;
  const format = offsetFormatter(zone);
  /** @param {number} time */
  function exactly(time) {
    const text = Number.isNaN(new Date(time).getTime()) ? "" : format.format(time);
    const [, sign, hours, minutes] = /GMT(.)(\d\d):(\d\d)/.exec(text) ?? ["", "+", "0", "0"];
    return (Number(hours) * 60 + Number(minutes)) * (sign === "+" ? 1 : -1);
  }
  // Offsets are cached by day, because asking the browser is slow and the offset changes on few days.
  /** @type {Map<number, number>} */
  const byDay = new Map();
  /** @param {number} day */
  function atStartOf(day) {
    if (!byDay.has(day)) byDay.set(day, exactly(day * DAY));
    return /** @type {number} */ (byDay.get(day));
  }
  /** @param {number} time */
  function at(time) {
    const day = Math.floor(time / DAY);
    const offset = atStartOf(day);
    return offset === atStartOf(day + 1) ? offset : exactly(time);
  }
  zones.set(zone, { at });
  return { at };
}
