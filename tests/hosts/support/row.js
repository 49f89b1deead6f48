// The tests of one host's row in the table of docs/hosts.md.

import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import { launch, openPage } from "../../support/chromium.js";
import { contrastFaults } from "../../support/contrast.js";
import { cutOff } from "../../support/page/layout.js";
import { screenshot } from "../../support/places.js";
import { eventually } from "../../support/eventually.js";
import { SAMPLES } from "../../support/widgets.js";
import { emulating } from "../drivers/preview.js";
import { startWatchedDemo } from "./demo.js";
import { widgetIn } from "./frames.js";
import { factsOf } from "./profile.js";
import { SCENARIOS } from "./scenarios.js";
import { assertCells } from "./table.js";

const demo = await startWatchedDemo();
// A page's `deviceScaleFactor` does not apply to an out-of-process frame, which would be painted small and upscaled.
const sharpBrowser = await launch("--force-device-scale-factor=2");

/** What a widget shows in place of its data, in a host that forwards no tool calls. */
const WITHOUT_SERVER = ".mw-alert:has-text('does not let widgets reach their server')";

const slugOf = (name) => name.toLowerCase().replaceAll(/\W+/g, " ").trim().replaceAll(" ", "-");

function pageFor(t, options) {
  demo.reset();
  return openPage(t, { viewport: { width: 1500, height: 1000 }, ...options });
}

function testScenarios(name, how, open, label = name) {
  for (const [title, play] of Object.entries(SCENARIOS)) {
    test(`${title} goes as the table says`, async (t) => {
      const page = await pageFor(t);
      const host = await open(page);
      try {
        assertCells(name, how, await play({ ...demo, host, page }));
      } finally {
        await page.screenshot({ path: screenshot(`hosts/${slugOf(label)}-${slugOf(title)}`) });
      }
    });
  }
}

function testWidgets(name, open, colorScheme) {
  for (const [widget, [tool, input, ready]] of Object.entries(SAMPLES)) {
    test(`${widget} starts, fits and is readable, with a ${colorScheme} system`, async (t) => {
      const page = await pageFor(t, {
        browser: sharpBrowser,
        deviceScaleFactor: 2,
        colorScheme,
        reducedMotion: "reduce",
      });
      await (await open(page)).call(tool, input);
      const frame = await widgetIn(page, `:is(${widget === "image-lab" ? ".facts" : ready}, ${WITHOUT_SERVER})`);
      await eventually(() => frame.evaluate(cutOff), []);
      await page.mouse.move(0, 0);
      const { count, faults } = await contrastFaults(
        frame,
        screenshot(`hosts/${slugOf(name)}-${widget}-${colorScheme}`),
      );
      assert.deepEqual(faults, []);
      assert.ok(count > 1, "it shows nothing");
      assertCells(name, "run", { "Demo widgets": "Readable" });
    });
  }
}

/**
 * Runs a real host, and checks its cells and that its profile behaves as it does.
 * `start` takes the server's URL, and returns a function that opens the host in a page.
 */
export function testRealHost(name, start, { profile, themes = ["light"] } = {}) {
  let opener;
  const open = (page) => opener(page);
  before(async () => (opener = await start(demo.serverUrl)));
  for (const theme of themes) testWidgets(name, open, theme);
  testScenarios(name, "run", open);
  if (profile) testProfile(profile, open, themes);
  return { open, pageFor, demo };
}

function testProfile(profile, open, themes) {
  const emulate = async (page) => (await emulating(profile)(demo.serverUrl))(page);
  for (const colorScheme of themes) {
    test(`the profile tells a widget what the host does, with a ${colorScheme} system`, async (t) => {
      const [real, emulated] = await Promise.all([pageFor(t, { colorScheme }), pageFor(t, { colorScheme })]);
      assert.deepEqual(await factsOf(await emulate(emulated), emulated), await factsOf(await open(real), real));
    });
  }
}

/** Checks the cells of a host that only the preview emulates. */
export function testEmulatedHost(name, profile) {
  describe(`${name}, as the profile ${profile}`, () => {
    testScenarios(name, "emulated", async (page) => (await emulating(profile)(demo.serverUrl))(page), profile);
  });
}
