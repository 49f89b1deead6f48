// What each widget of the demo carries.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { connect, startDemo } from "../support/demo.js";

const client = await connect((await startDemo()).url);
const pages = {};
for (const { name, uri } of (await client.listResources()).resources)
  pages[name] = (await client.readResource({ uri })).contents[0].text;

/** Up to 2% above what each weighs with the pinned tools. A change that needs more should say why. */
const BUDGETS = {
  "contact-picker": 356_000,
  "trip-planner": 413_000,
  "data-explorer": 471_000,
  "diff-review": 377_000,
  "ticket-board": 541_000,
  gallery: 652_000,
};

test("each widget is within its budget of bytes", () => {
  const sizes = Object.entries(pages).map(([name, html]) => [name, html.length]);
  assert.deepEqual(
    sizes.filter(([name, size]) => !(size <= BUDGETS[name])),
    [],
  );
});

test("a widget carries the code and style rules of the components that it uses, and no others", () => {
  const marks = {
    picker: ".mw-picker",
    form: ".mw-form",
    map: ".mw-land",
    table: ".mw-table",
    chart: ".mw-tooltip",
    diff: ".mw-diff",
    markdown: ".mw-markdown",
    dialog: ".mw-dialog",
    file: ".mw-drop-zone",
  };
  const carried = (html) => {
    const parts = [...html.matchAll(/data-deflate>([^<]+)/g)].map(([, data]) =>
      inflateSync(Buffer.from(data, "base64")).toString("latin1"),
    );
    return Object.keys(marks).filter((component) => [html, ...parts].some((part) => part.includes(marks[component])));
  };
  assert.deepEqual(Object.fromEntries(Object.entries(pages).map(([name, html]) => [name, carried(html)])), {
    "contact-picker": ["picker"],
    "trip-planner": ["form", "map"],
    "data-explorer": ["table", "chart"],
    "diff-review": ["diff"],
    "ticket-board": ["form", "table", "dialog", "file"],
    gallery: Object.keys(marks),
  });
});
