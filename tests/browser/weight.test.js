// The size and contents of each demo widget's page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { connect, startDemo } from "../support/demo.js";
import { SLOW } from "../support/slow.js";

const client = await connect((await startDemo()).url);
const pages = {};
for (const { name, uri } of (await client.listResources()).resources)
  pages[name] = (await client.readResource({ uri })).contents[0].text;

/** Budgets in bytes, up to 2% above each page's size with the pinned tools. A change that raises one should say why. */
const BUDGETS = {
  "contact-picker": 335_500,
  "trip-planner": 420_000,
  "data-explorer": 522_000,
  "diff-review": 356_000,
  "ticket-board": 603_000,
  // 130 KB of it are for colour management.
  "image-lab": 833_000,
  "flow-board": 580_000,
  gallery: 704_000,
};

// Plain `tests/run` makes a release build of the picker alone.
test("the picker is within its budget of bytes", () => {
  const size = pages["contact-picker"].length;
  assert.ok(size <= BUDGETS["contact-picker"], `${size} bytes`);
});

test("each widget is within its budget of bytes", SLOW, () => {
  const sizes = Object.entries(pages).map(([name, html]) => [name, html.length]);
  assert.deepEqual(
    sizes.filter(([name, size]) => !(size <= BUDGETS[name])),
    [],
  );
});

function unpacked(html) {
  const parts = [...html.matchAll(/data-deflate>([^<]+)/g)].map(([, data]) => inflateSync(Buffer.from(data, "base64")));
  return html + Buffer.concat(parts).toString("latin1");
}

test("only a widget with jobs carries what runs them", () => {
  for (const mark of ["new Worker", "mcp_widget_serve_job", "The work stopped unexpectedly"]) {
    const carriers = Object.keys(pages).filter((name) => unpacked(pages[name]).includes(mark));
    assert.deepEqual(carriers, ["image-lab"], mark);
  }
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
  const carried = (html) => Object.keys(marks).filter((component) => unpacked(html).includes(marks[component]));
  assert.deepEqual(Object.fromEntries(Object.entries(pages).map(([name, html]) => [name, carried(html)])), {
    "contact-picker": ["picker"],
    "trip-planner": ["form", "map"],
    "data-explorer": ["table", "chart"],
    "diff-review": ["diff"],
    "ticket-board": ["form", "table", "dialog", "file"],
    "image-lab": ["file"],
    "flow-board": [],
    gallery: Object.keys(marks),
  });
});

test("the picker carries no code for what it does not use", () => {
  const marks = {
    "the queue of writes": "mcp-widget/writes",
    "live documents": "mcp_widget_save_",
    "a translation": "Erneut versuchen",
    downloads: "download_id",
    "the host's capabilities": "server_resources",
    "a second way to write floats": "flt2dec",
    "comments in its style rules": "iOS zooms in",
    "the descriptions of schemas": "JSON-RPC id of the tools/call request",
    "the schemas of what only a host receives": "ui/notifications/sandbox-resource-ready",
  };
  const page = unpacked(pages["contact-picker"]);
  assert.deepEqual(
    Object.keys(marks).filter((part) => page.includes(marks[part])),
    [],
  );
});
