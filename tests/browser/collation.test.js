// The table presorts strings by a cheap guess at the locale's order. However wrong that guess is, the final order must
// be that of `Intl.Collator`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { root } from "../support/places.js";
import { seeded } from "../support/random.js";

const source = readFileSync(path.join(root, "crates/leptos/js/collation.js"), "utf8");
const { Ranking, compareEach } = await import(`data:text/javascript,${encodeURIComponent(source)}`);

// These have contractions, expansions, reordered vowels, ignored signs, and accents in both of Unicode's forms.
const PIECES = [
  ..."aAbcChHiIıİlLsSzZåäöÖéß019 -.'\0\u00ad\ufeffเกาカかー漢😀😁",
  ..."ch Ch aa ll ss ae e\u0301 dzs".split(" "),
];

function joined(texts) {
  let end = 5;
  return [texts.join(""), Uint32Array.of(end, ...texts.map((text) => (end += Buffer.byteLength(text))))];
}

for (const locale of ["en-US", "sv", "da", "cs", "hu", "tr", "fr-CA", "de-u-co-phonebk", "en-u-kn", "th", "ja"]) {
  test(`${locale}: ranks and comparisons are the collator's`, () => {
    const { below, pick } = seeded(7);
    const piece = () => pick(PIECES);
    const { compare } = new Intl.Collator(locale);
    for (const count of [2, 3, 32, 37, 6001]) {
      const texts = Array.from({ length: count }, () => Array.from({ length: below(5) }, piece).join(""));
      const ranking = new Ranking(locale, count);
      ranking.add(...joined(texts.slice(0, 20)));
      ranking.add(...joined(texts.slice(20)));
      while (!ranking.advance());
      const order = [...new Set(texts)].toSorted((a, b) => compare(a, b) || (a < b ? -1 : 1));
      const expected = new Map(order.map((text, rank) => [text, rank]));
      assert.deepEqual(
        [...ranking.ranks()],
        texts.map((text) => expected.get(text)),
      );
      assert.deepEqual(
        [...compareEach(locale, ...joined(texts), "ch")],
        texts.map((text) => Math.sign(compare(text, "ch"))),
      );
    }
  });
}
