// The example of an egui widget that is split, and reads a large file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { before, describe, test } from "node:test";
import { eguiIn } from "../support/canvas.js";
import { ENGINES, engineOf, eventually, readBuilt, remount, showTool } from "../support/chromium.js";
import { check } from "../support/cli.js";
import { connect } from "../support/demo.js";
import { folderWithSample, startViewer } from "../support/parquet.js";
import { root, screenshot } from "../support/places.js";
import { python } from "../support/python.js";
import { SLOW } from "../support/slow.js";
import { contextOf } from "../support/widgets.js";

const PATIENCE_MS = 90_000;

describe("the Parquet viewer", SLOW, () => {
  let folder;
  let server;
  let client;
  before(async () => {
    folder = folderWithSample();
    execFileSync(python, [path.join(root, "tests/support/parquet_files.py"), folder]);
    server = await startViewer(folder);
    client = await connect(server.url);
  });

  async function open(t, name, { width = 736, ...mounting } = {}) {
    const ranges = [];
    const shown = await showTool(
      t,
      client,
      "view_parquet",
      { name },
      {
        scriptSources: ENGINES.wasm,
        capabilities: { serverTools: {}, viewState: { maxBytes: 65_536 } },
        context: { viewState: null },
        page: { viewport: { width, height: 800 } },
        onCall: (params) => ranges.push(params.arguments),
        ...mounting,
      },
    );
    const egui = eguiIn(shown.frame);
    const tells = (pattern) => eventually(() => contextOf(shown.page), pattern, PATIENCE_MS);
    async function goTo(row) {
      await egui.click("Go to row");
      await shown.page.keyboard.type(`${row}\n`);
    }
    const text = async () => (await egui.texts()).join("\n");
    return { ...shown, egui, ranges, tells, goTo, text };
  }

  for (const [engine, scriptSources] of Object.entries(ENGINES)) {
    test(`on ${engine}, it shows 100 MB after reading under 2 MB, jumps, plots, and tells the model`, async (t) => {
      assert.ok(statSync(path.join(folder, "trips.parquet")).size >= 100e6);
      const { page, frame, mounted, egui, ranges, tells, goTo } = await open(t, "trips.parquet", {
        scriptSources,
        width: 900,
      });
      await tells(/"trips.parquet".* Rows 1 to \d+ are in view/);
      assert.match(
        await contextOf(page),
        /\ntrip\tcity\tfare\tstarted\tdistance\n1\t[^]*\n7\t[^\t]+\tnull\t2030-01-01 00:00:49 UTC\t/,
      );
      assert.equal(await engineOf(frame), engine);
      await page.screenshot({ path: screenshot("parquet-rows") });
      await egui.click("Schema");
      await egui.shows("decimal(9, 2)");
      await tells(/fare: decimal\(9, 2\)\nstarted: timestamp in UTC/);
      const read = ranges.reduce((sum, { length }) => sum + length, 0);
      t.diagnostic(`${read} bytes were read`);
      assert.ok(read < 2e6, `${read} bytes were read`);

      await egui.click("Rows");
      await goTo(3_456_789);
      await tells(/Rows 3456789 to [^]*\n3456789\t[^\n]*2030-10-08 01:32:03 UTC/);
      await egui.click("Plot");
      await egui.click("trip");
      await egui.click("fare");
      await tells(/plot of "fare" in rows 3456789 to 3458788 is in view. It ranges from \d+\.?\d* to \d\d\.?\d*\./);
      await egui.shows("125 values are null or not finite, and are left out.");
      await page.screenshot({ path: screenshot("parquet-plot") });

      const viewState = await page.evaluate(() => host.heard.setviewstate.at(-1).state);
      await eguiIn(await remount(page, { ...mounted, context: { viewState } })).shows(
        "Rows 3456789 to 3458788",
        PATIENCE_MS,
      );
    });

    test(`on ${engine}, it reads every codec and layout of pages, across row groups`, async (t) => {
      const { page, egui } = await open(t, "no-rows.parquet", { scriptSources });
      await egui.shows("No rows", PATIENCE_MS);
      for (const name of ["none", "snappy", "gzip", "brotli", "lz4", "zstd", "indexed", "plain"]) {
        await pick(page, egui, `${name}.parquet`);
        await egui.shows(`${name}.parquet`);
        await egui.click("Go to row");
        await page.keyboard.type("2199\n");
        const expected = ["Zoë 2199", "Zoë 2200", "null", "Zoë 2202", "[2199, null]", "[]", "null", "[2202, null]"];
        const shown = async () => {
          const texts = await egui.texts();
          return ["name", "tags"].flatMap((column) => texts.slice(texts.indexOf(column) + 1).slice(0, 4));
        };
        await eventually(shown, expected, PATIENCE_MS);
      }
    });
  }

  async function pick(page, egui, name) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), egui.click("Open a file…")]);
    await chooser.setFiles(path.join(folder, name));
  }

  test("each kind of value is shown exactly", async (t) => {
    const { page, tells } = await open(t, "kinds.parquet", { width: 2900 });
    await tells(/point\.x/);
    const rows = (await contextOf(page))
      .split("\n")
      .slice(2, 6)
      .map((line) => line.split("\t"));
    assert.deepEqual(Object.fromEntries(rows[0].map((name, at) => [name, rows.slice(1).map((row) => row[at])])), {
      price: ["-0.05", "1234567.80", "null"],
      wide: ["12345678901234567890.123456789012345678", "-1.000000000000000000", "null"],
      utc: ["2031-03-10 06:00:00.123456 UTC", "1500-01-02 03:04:05 UTC", "null"],
      naive: ["1970-01-01 00:00:00.000000001", "1969-12-31 23:59:59.999999999", "null"],
      day: ["2031-03-10", "1969-12-31", "null"],
      clock: ["06:00:00.123456", "00:00:00", "null"],
      big: ["18446744073709551615", "0", "null"],
      real: ["0.1", "NaN", "null"],
      flag: ["true", "false", "null"],
      bytes: ["0x00ff", "0x", "null"],
      text: ["<b>a b</b>", "日本語", "null"],
      "point.x": ["1", "null", "null"],
      "point.path": ["[]", "null", "null"],
    });
    await (
      await open(t, "old.parquet")
    ).tells(/\n-0\.05\t2031-03-10 06:00:00\.123456\n1234567\.80\t1500-01-02 03:04:05\n/);
  });

  test("a damaged file gets a message, and another can be opened after it", async (t) => {
    const { page, egui, text } = await open(t, "cut.parquet");
    const isRefused = (name) =>
      eventually(text, new RegExp(`${name}\\.parquet is damaged, or is not a Parquet file`), PATIENCE_MS);
    await isRefused("cut");
    await eventually(() => contextOf(page), /could not read the file/);
    await page.screenshot({ path: screenshot("parquet-damaged") });
    for (const name of ["empty", "text", "footer", "page"]) {
      await pick(page, egui, `${name}.parquet`);
      await isRefused(name);
    }
    await pick(page, egui, "zstd.parquet");
    await egui.shows("Zoë 1");
  });

  test("the model learns only the name of a picked file", async (t) => {
    const { page, egui, ranges, tells } = await open(t, "no-rows.parquet");
    await egui.shows("No rows", PATIENCE_MS);
    ranges.length = 0;
    await pick(page, egui, "zstd.parquet");
    await egui.shows("Zoë 1");
    await tells(/^The user is viewing their own file "zstd.parquet", which stays on their device\.$/);
    assert.deepEqual(ranges, []);
  });

  test("a file that changes is reported, and trying again shows the new one", async (t) => {
    const file = path.join(folder, "changing.parquet");
    writeFileSync(file, readFileSync(path.join(folder, "trips.parquet")));
    const { egui, tells, goTo } = await open(t, "changing.parquet");
    await tells(/Rows 1 to/);
    writeFileSync(file, readFileSync(path.join(folder, "gzip.parquet")));
    await goTo(2_000_000);
    await egui.shows("changing.parquet has changed since it was opened. Open it again.");
    await egui.click("Try again");
    await egui.shows("Zoë 3000");
  });

  test("its page is small, its server keeps to its folder, and `check` finds nothing", async () => {
    assert.ok(readBuilt("parquet-viewer").length < 2 ** 20);
    for (const name of [`../${path.basename(folder)}/trips.parquet`, path.join(folder, "trips.parquet")]) {
      const { isError } = await client.callTool({
        name: "read_parquet",
        arguments: { target: { name }, offset: 0, length: 4 },
      });
      assert.equal(isError, true);
    }
    const call = `view_parquet=${JSON.stringify({ name: "zstd.parquet" })}`;
    assert.deepEqual(
      (await check(["--call", call, "--profile", "claude-desktop", "--profile", "vscode", server.url])).findings,
      [],
    );
  });
});
