// The ledger's widget on its real server, in a host whose locale is English.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { ENGINES, mountOfficial, showTool } from "../../support/chromium.js";
import { connect, temporaryDatabase } from "../../support/demo.js";
import { builtWidget, root } from "../../support/places.js";
import { python, sqlite } from "../../support/python.js";

export const ledgerFile = (name) => path.join(root, "examples/ledger", name);
export const WIDGET = builtWidget("ledger");

export const serverCommand = (database, secondsPerDay = 0.1) => [
  python,
  ledgerFile("server.py"),
  `--database=${database}`,
  `--widget=${WIDGET}`,
  `--seconds-per-day=${secondsPerDay}`,
];

/** As `Intl` writes euros in German. */
export const euros = (cents) => (cents / 100).toLocaleString("de-DE", { style: "currency", currency: "EUR" });

/** Words that do not count as English, because they are also German or are technical tokens. */
const SHARED = new Set([
  "in",
  "an",
  "so",
  "was",
  "also",
  "man",
  "server",
  "chat",
  "app",
  "name",
  "text",
  "null",
  "operator",
  "byte",
  "format",
  "bytes",
]);
const ENGLISH = new Set(
  ["crates/app/src/words/built_in.rs", "crates/protocol/src/messages.rs"]
    .flatMap((file) => [...readFileSync(path.join(root, file), "utf8").matchAll(/^ +[A-Z_]+ = "(.*)";$/gm)])
    .flatMap(([, text]) => text.toLowerCase().match(/[a-z]{2,}/g))
    .concat(["error", "executing", "input", "should", "validation", "denied", "fetch", "unknown", "failed"])
    .filter((word) => !SHARED.has(word)),
);

/** Runs in the widget. It keeps every text that the page ever has, seen or not. */
function collectTexts() {
  const texts = (globalThis.texts = new Set());
  const collect = () => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (node.parentElement.matches("script,style")) continue;
      const names = ["aria-label", "aria-valuetext", "title", "placeholder", "alt"];
      for (const text of node.data ? [node.data] : names.map((name) => node.getAttribute?.(name)))
        texts.add(text ?? "");
    }
  };
  collect();
  new MutationObserver(collect).observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
    attributes: true,
  });
}

/** Returns the texts that contain an English word. File names are ignored, since the user chooses them. */
export const englishIn = (texts) =>
  texts.filter((text) =>
    text
      .replace(/\S+\.xlsx/, "")
      .toLowerCase()
      .match(/\p{L}+/gu)
      ?.some((word) => ENGLISH.has(word)),
  );

/**
 * The test fails if the widget has shown any English. `intercept` gives the next calls of a tool to handlers, one each,
 * and `result` replaces the tool's result.
 */
export async function showLedger(t, { secondsPerDay, ...options } = {}) {
  const database = temporaryDatabase();
  const client = await connect(serverCommand(database, secondsPerDay), {});
  const handlers = new Map();
  const host = {
    listTools: () => client.listTools(),
    readResource: (params) => client.readResource(params),
    callTool: (params) =>
      (handlers.get(params.name)?.shift() ?? ((forward) => forward()))(() => client.callTool(params)),
  };
  const texts = [];
  const keepTexts = async () => texts.push(...(await ledger.frame.evaluate(() => [...globalThis.texts])));
  // This runs before the page is closed, since it is registered first.
  t.after(async () => {
    await keepTexts();
    await client.close();
    assert.ok(texts.length > 0);
    assert.deepEqual(englishIn(texts), []);
  });
  const mounting = { scriptSources: ENGINES.wasm, sandbox: "allow-scripts allow-same-origin", ...options };
  const { page, frame, mounted } = await showTool(t, host, "show_ledger", {}, mounting);
  await frame.evaluate(collectTexts);
  const ledger = {
    page,
    frame,
    client,
    query: (sql) => sqlite(database, sql),
    intercept: (name, ...next) => void handlers.set(name, next),
    button: (name) => ledger.frame.getByRole("button", { name, exact: true }),
    cells: (column) => ledger.frame.locator(`.mw-table-cell[data-column=${column}]`),
    total: () => ledger.frame.locator(".mw-table-total[data-column=Betrag]").innerText(),
    async act(name) {
      await ledger.button("Aktionen").click();
      await ledger.frame.getByRole("menuitem", { name }).click();
    },
    async remount() {
      await keepTexts();
      await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 100)));
      await page.evaluate(() => document.querySelector("iframe").remove());
      ledger.frame = await mountOfficial(page, mounted);
      await ledger.frame.evaluate(collectTexts);
    },
  };
  return ledger;
}
