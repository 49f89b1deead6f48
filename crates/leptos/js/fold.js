/** Letters that have no decomposition. @type {Record<string, string>} */
const PLAIN = { ß: "ss", ı: "i", ø: "o", ł: "l", đ: "d", ð: "d", ς: "σ", æ: "ae", œ: "oe" };
const UNDECOMPOSED = new RegExp(`[${Object.keys(PLAIN).join("")}]`, "g");

/** @param {string} text */
export const fold = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(UNDECOMPOSED, (letter) => PLAIN[letter]);
