// The table in docs/hosts.md of what works in which host.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { root } from "../../support/places.js";

const page = readFileSync(path.join(root, "docs/hosts.md"), "utf8");
const lines = /^## What works where$[^]*?((?:^\|.*\r?\n)+)/m.exec(page)[1].trim().split(/\r?\n/);
const [[, ...columns], , ...rows] = lines.map((line) =>
  line
    .split("|")
    .slice(1, -1)
    .map((cell) => cell.trim()),
);

export const COLUMNS = columns;

/** The cells of each host, by their column. */
export const TABLE = Object.fromEntries(
  rows.map(([host, ...cells]) => [host, Object.fromEntries(cells.map((cell, index) => [columns[index], cell]))]),
);

/** Compares what a test has seen with a host's cells. `how` is "run" or "emulated". */
export function assertCells(host, how, seen) {
  const names = Object.keys(seen);
  assert.deepEqual(
    names.map((name) => `${name}: ${seen[name]} (${how})`),
    names.map((name) => `${name}: ${TABLE[host]?.[name]}`),
  );
}
