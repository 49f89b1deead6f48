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
export const fold = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(OPTIONAL_MARKS, "")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(UNDECOMPOSED, (letter) => PLAIN[letter]);
