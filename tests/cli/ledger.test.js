// examples/ledger, with its real Python server. Each test of the widget also fails if it has shown any English.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import path from "node:path";
import { before, describe, test } from "node:test";
import { fail, loseReply } from "../support/board.js";
import { ENGINES, WORKERS, engineOf, eventually } from "../support/chromium.js";
import { check, cli, execute } from "../support/cli.js";
import { startServer, temporaryDatabase, temporaryFolder } from "../support/demo.js";
import { cutOff } from "../support/page/layout.js";
import { program, root, screenshot } from "../support/places.js";
import { openPreview } from "../support/preview.js";
import { succeeds } from "../support/project.js";
import { python } from "../support/python.js";
import { SLOW } from "../support/slow.js";
import { WIDGET, englishIn, euros, ledgerFile, serverCommand, showLedger } from "./ledger/support.js";

const OF_2026 = "FROM bookings WHERE day LIKE '2026%'";
const statements = temporaryFolder();

const sumOf = (ledger, condition = "TRUE") =>
  euros(ledger.query(`SELECT sum(cents) ${OF_2026} AND ${condition}`)[0][0]);
const figure = (ledger, name) => ledger.frame.locator(".mw-stat", { hasText: name }).locator("dd").innerText();

async function edit(ledger, column, text, row = 0) {
  const cell = ledger.cells(column).nth(row);
  await cell.click();
  await cell.getByRole("textbox").fill(text);
  await cell.getByRole("textbox").press("Enter");
  return cell;
}

async function chooseStatement(ledger, name) {
  if (!(await ledger.frame.getByRole("dialog").isVisible())) await ledger.act("Kontoauszug importieren");
  await ledger.frame.locator("[type=file]").setInputFiles(path.resolve(statements, name));
}

async function startClosing(ledger, month) {
  await ledger.act("Monat abschließen");
  await ledger.frame.getByRole("dialog").getByLabel("Monat").selectOption(month);
  await ledger.button("Abschließen").click();
}

describe("the ledger", SLOW, () => {
  before(async () => {
    succeeds(await cli(["build", "--locked", "-p", "ledger-widget", "--out", WIDGET], { cwd: root }));
    succeeds(await execute(python, [path.join(root, "tests/cli/ledger/statements.py"), statements]));
  });

  test("the search for English finds it", () => {
    assert.deepEqual(englishIn(["Try again", "Erneut versuchen", "1–8 of 90"]), ["Try again", "1–8 of 90"]);
  });

  test("`check` gives no warning", async () => {
    const report = await check(["--strict", "--locale", "de-DE", "--", ...serverCommand(temporaryDatabase())]);
    assert.deepEqual([report.findings, report.status], [[], 0]);
  });

  for (const [engine, scriptSources] of Object.entries(ENGINES)) {
    test(`on ${engine}, figures and totals are the database's, and each chart filters the table`, async (t) => {
      const ledger = await showLedger(t, { scriptSources });
      const { frame } = ledger;
      assert.deepEqual(ledger.query("SELECT count(*) FROM bookings"), [[50_000]]);
      await eventually(ledger.total, sumOf(ledger));
      assert.equal(await figure(ledger, "Ergebnis"), sumOf(ledger));
      assert.deepEqual([await engineOf(frame), await frame.locator("html").getAttribute("lang")], [engine, "de-DE"]);

      const bars = frame.getByRole("group", { name: /nach Monaten/ });
      for (const key of ["Home", "ArrowRight", "ArrowUp", "ArrowUp", "Enter"]) await bars.press(key);
      await frame.getByText("Nur Personal, Februar 2026").waitFor();
      await eventually(ledger.total, sumOf(ledger, "category = 'Personal' AND day LIKE '2026-02%'"));
      await eventually(async () => [...new Set(await ledger.cells("Kategorie").allInnerTexts())], ["Personal"]);

      await frame.getByRole("tab", { name: "Nach Kategorien" }).click();
      const donut = frame.getByRole("group", { name: /^Anteile/ });
      const { width, height } = await donut.boundingBox();
      await donut.click({ position: { x: width / 2 + 10, y: height * 0.1 } });
      await frame.getByRole("textbox").fill("büro");
      await eventually(ledger.total, sumOf(ledger, "category = 'Miete' AND purpose LIKE '%Büro%'"));
      await ledger.remount();
      await eventually(ledger.total, sumOf(ledger, "category = 'Miete' AND purpose LIKE '%Büro%'"));
      await ledger.button("Alle zeigen").click();
      await eventually(ledger.total, sumOf(ledger, "purpose LIKE '%Büro%'"));

      await ledger.button("Vollbild").click();
      await ledger.frame.locator("[data-scrolls]").waitFor();
      const chart = await ledger.frame.locator(".mw-chart:visible").boundingBox();
      const table = await ledger.frame.locator(".mw-table").boundingBox();
      assert.ok(chart.y + chart.height <= table.y, "in fullscreen the chart ends above the table");
    });
  }

  test("cells are edited in place, one after another, and each error is at its cell", async (t) => {
    const ledger = await showLedger(t);
    const latest = () => ledger.query(`SELECT purpose, category, cents ${OF_2026} ORDER BY id DESC LIMIT 1`)[0];
    const amount = await edit(ledger, "Betrag", "-2598,5");
    // A click on the next cell saves this one.
    await ledger.cells("Verwendungszweck").first().click();
    await ledger.page.keyboard.type("=Größe <b>");
    await ledger.cells("Kategorie").first().click();
    await ledger.frame.getByRole("combobox").selectOption("Gebühren");
    await eventually(latest, ["=Größe <b>", "Gebühren", -259_850]);
    await eventually(ledger.total, sumOf(ledger));
    await eventually(() => figure(ledger, "Ergebnis"), sumOf(ledger));
    assert.equal(await amount.innerText(), "-2.598,50\u00a0€");

    for (const [typed, message] of [
      ["12.5", "Geben Sie einen Betrag ein, etwa 1.250,00\u00a0€"],
      ["0", "Der Betrag darf nicht null sein"],
      ["2.000.000", "Geben Sie höchstens 1.000.000 ein"],
    ]) {
      await edit(ledger, "Betrag", typed);
      await eventually(() => amount.innerText(), RegExp(message));
    }
    await ledger.page.screenshot({ path: screenshot("ledger-cell-error"), fullPage: true });
    await amount.getByRole("textbox").press("Escape");
    const purpose = await edit(ledger, "Verwendungszweck", "x".repeat(141), 7);
    await eventually(() => purpose.innerText(), /Geben Sie höchstens 140 Zeichen ein/);
    assert.deepEqual(latest(), ["=Größe <b>", "Gebühren", -259_850]);
  });

  test("each way of saving a statement gives the same bookings, once, and a wrong one names its cell", async (t) => {
    const ledger = await showLedger(t, { scriptSources: WORKERS });
    const expected = [
      ["2026-12-01", "Auszug Miete Dezember", -259_850],
      ["2026-12-02", "=Auszug <b>Gutschrift</b>", 30],
      ["2026-12-02", "Auszug Porto", -160],
      ["2026-12-02", "Auszug Porto", -160],
    ];
    const same = readdirSync(path.join(statements, "same"));
    assert.equal(same.length, 9);
    for (const [at, name] of same.entries()) {
      await chooseStatement(ledger, `same/${name}`);
      await ledger.frame.getByText("4 Buchungen über zusammen -2.601,40 € gefunden.").waitFor();
      await ledger.button("Importieren").click();
      await ledger.frame
        .getByText(at === 0 ? "4 Buchungen importiert, 0 schon" : "0 Buchungen importiert, 4 schon")
        .waitFor();
      await ledger.button("Ausblenden").click();
      assert.deepEqual(ledger.query("SELECT day, purpose, cents FROM bookings WHERE id > 50000"), expected, name);
    }
    await eventually(ledger.total, sumOf(ledger));

    for (const [name, message] of Object.entries({
      amount: "Zelle C8: „1.234“ ist kein eindeutiger Betrag",
      day: "Zelle A2: „31.11.2026“ ist kein Datum",
      "no-day": "Zelle A3: Das Datum fehlt.",
      fraction: "Zelle C2: Hier steht kein eindeutiger Betrag",
      currency: "Zelle D2: Es lassen sich nur Beträge in Euro buchen.",
      reversal: "Zelle D2: Ein Betrag im Haben darf nicht negativ sein.",
      marks: "Zelle D2: Eine Spalte mit S und H muss",
      "no-header": "Es gibt keine Kopfzeile",
      renamed: "keine lesbare Excel-Arbeitsmappe",
    })) {
      await chooseStatement(ledger, `wrong/${name}.xlsx`);
      await ledger.frame.getByText(message).waitFor();
      assert.equal(await ledger.button("Importieren").count(), 0);
    }
  });

  test("without WebAssembly, a long statement is imported, and an export of 10 MB has every booking", async (t) => {
    const ledger = await showLedger(t, { scriptSources: ENGINES.js });
    ledger.page.setDefaultTimeout(60_000);
    await chooseStatement(ledger, "long.xlsx");
    await ledger.button("Importieren").click();
    await ledger.frame.getByText("6.000 Buchungen importiert").waitFor();
    await edit(ledger, "Verwendungszweck", '=1+1;"a"');

    const saved = () => ledger.page.evaluate(() => host.heard.downloadfile.map(({ contents }) => contents[0].resource));
    await ledger.act("Alles exportieren");
    await ledger.button("Abbrechen").click();
    await ledger.act("Alles exportieren");
    await ledger.frame.getByRole("progressbar").waitFor();
    await ledger.frame.getByRole("progressbar").waitFor({ state: "hidden" });
    const [{ uri, blob }, ...others] = await saved();
    const csv = Buffer.from(blob, "base64");
    const lines = csv.toString().trimEnd().split("\r\n");
    assert.deepEqual([uri, others, lines.length], ["file:///Buchungen.csv", [], 56_001]);
    assert.ok(csv.length > 10_000_000, `${csv.length} bytes`);
    assert.match(lines.at(-1), /^50000;31\.12\.2026;"'=1\+1;""a""";/);
  });

  test("a closing can be cancelled, goes on through a remount, and then locks its month", async (t) => {
    const ledger = await showLedger(t, { secondsPerDay: 0.2 });
    const closed = () => ledger.query("SELECT month FROM closings").flat();
    await startClosing(ledger, "2026-11");
    await ledger.frame.getByText(/Abschluss: Tag \d+ von 30/).waitFor();
    await ledger.button("Abbrechen").click();
    await ledger.frame.getByText("Der Abschluss wurde abgebrochen.").waitFor();

    await startClosing(ledger, "2026-12");
    await ledger.frame.getByText(/Abschluss: Tag \d+ von 31/).waitFor();
    await ledger.remount();
    await ledger.frame.getByText(/Abschluss: Tag \d+ von 31/).waitFor();
    await ledger.frame.getByText(`Saldo ${sumOf(ledger, "day LIKE '2026-12%'")}`).waitFor();
    // If the cancellation had not worked, November would be closed by now too.
    assert.deepEqual(closed(), ["2026-12"]);
    await eventually(() => figure(ledger, "abgeschlossen"), "1 von 12");

    const cell = await edit(ledger, "Betrag", "5");
    await eventually(() => cell.innerText(), /Der Monat 12\/2026 ist bereits abgeschlossen\./);
    await chooseStatement(ledger, "same/clean.xlsx");
    await ledger.button("Importieren").click();
    await ledger.frame.getByText("clean.xlsx: Der Monat 12/2026 ist bereits abgeschlossen.").waitFor();
  });

  test("each failure of the host or the server is told in German", async (t) => {
    const ledger = await showLedger(t);
    const { frame } = ledger;
    const crash = (tool) => () => ({
      isError: true,
      content: [{ type: "text", text: `Error executing tool ${tool}` }],
    });
    const denied = fail("Tool call denied by user");
    await eventually(ledger.total, sumOf(ledger));

    ledger.intercept("change_booking", denied, loseReply, ...Array(3).fill(fail("fetch failed")));
    const cell = await edit(ledger, "Betrag", "5");
    await eventually(() => cell.innerText(), /Die Chat-App hat das abgelehnt\./);
    await edit(ledger, "Betrag", "6");
    await eventually(() => cell.innerText(), /Es ist unklar, ob das ausgeführt wurde\./);
    await cell.getByRole("textbox").press("Escape");

    ledger.intercept(
      "export_bookings",
      () => ({ content: [], structuredContent: { size: "x" } }),
      crash("export_bookings"),
    );
    await ledger.act("Alles exportieren");
    await frame.getByText("Der Vorgang ist ohne Angabe eines Grundes fehlgeschlagen.").waitFor();

    ledger.intercept("close_month", denied);
    await startClosing(ledger, "2026-01");
    await frame.getByText("Die Chat-App hat das abgelehnt.").waitFor();

    await chooseStatement(ledger, ledgerFile("server.py"));
    await frame.getByText(/server\.py wurde nicht hinzugefügt/).waitFor();
    ledger.intercept("import_statement", () => new Promise(() => {}));
    await chooseStatement(ledger, "same/clean.xlsx");
    await ledger.button("Importieren").click();
    await frame.getByRole("progressbar").waitFor();
    ledger.intercept("list_bookings", ...Array(20).fill(fail("HTTP 503 Service Unavailable")));
    await ledger.remount();
    await ledger.frame.getByText("clean.xlsx: Es ist unklar, ob das ausgeführt wurde.").waitFor();
    await ledger.frame.getByText("Der Server ist gerade nicht erreichbar.").waitFor();
    ledger.intercept("list_bookings");
    await ledger.button("Erneut versuchen").click();
    await ledger.cells("Betrag").first().waitFor();
  });

  for (const [text, shown] of [
    ["Error executing tool show_ledger", "Etwas ist schiefgegangen"],
    ["", "Dieses Ergebnis kann hier nicht angezeigt werden"],
  ]) {
    test(`a first result that is "${text}" is told in German`, async (t) => {
      const result = { isError: text !== "", content: [{ type: "text", text }], structuredContent: { year: "x" } };
      const ledger = await showLedger(t, { result });
      await ledger.frame.getByText(shown).waitFor();
    });
  }

  test("one command starts it, and a month is closed in the preview at desktop and at phone width", async (t) => {
    const env = {
      ...process.env,
      PORT: "0",
      PATH: `${path.dirname(program("x"))}${path.delimiter}${process.env.PATH}`,
    };
    const flags = ["--database", temporaryDatabase(), "--seconds-per-day", "0.1"];
    const started = await startServer(python, [ledgerFile("start.py"), ...flags], { env });
    const { page, widget, press, choose } = await openPreview(t, started.origin, {
      viewport: { width: 1300, height: 1300 },
    });
    const button = (name) => widget.getByRole("button", { name, exact: true });
    for (const [width, theme, month] of [
      ["1000", "light", "Januar"],
      ["320", "dark", "Februar"],
    ]) {
      await choose("width", width);
      await choose("theme", theme);
      await button("Aktionen").click();
      await widget.getByRole("menuitem", { name: "Monat abschließen" }).click();
      await button("Abschließen").click();
      await press("Allow");
      await widget.getByText(/Abschluss: Tag \d+/).waitFor();
      await page.locator("#stage").screenshot({ path: screenshot(`ledger-closing-${width}`) });
      await widget.getByText(`${month} 2026 ist abgeschlossen`).waitFor();
      assert.deepEqual(await widget.locator("body").evaluate(cutOff), []);
      await page.locator("#stage").screenshot({ path: screenshot(`ledger-closed-${width}`) });
    }
    await button("Alle Spalten").click();
    await widget.locator(".mw-table-cell[data-column=Kategorie]").first().waitFor();
  });
});
