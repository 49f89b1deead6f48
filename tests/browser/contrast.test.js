// The demo's text and controls meet WCAG AA as they are painted, in the preview's profiles and both themes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, launch } from "../support/chromium.js";
import { contrastFaults } from "../support/contrast.js";
import { startDemo } from "../support/demo.js";
import { screenshot } from "../support/places.js";
import { PROFILES, openPreview } from "../support/preview.js";
import { slowUnless } from "../support/slow.js";
import { SAMPLES, button, views } from "../support/widgets.js";

const { origin } = await startDemo();
// A page's `deviceScaleFactor` does not apply to an out-of-process frame, which would be painted small and upscaled.
const browser = await launch("--force-device-scale-factor=2");

/**
 * The profiles that plain `tests/run` measures, with one widget each. The Inspector moves the page's style sheet, and
 * VS Code has colours of its own.
 */
const QUICK = { inspector: "trip-planner", vscode: "trip-planner" };
const FEW_ROWS = { sql: "SELECT * FROM orders LIMIT 200" };

async function show(t, profile, name) {
  const options = { viewport: { width: 1200, height: 1000 }, deviceScaleFactor: 2, reducedMotion: "reduce" };
  const preview = await openPreview(t, origin, { browser, ...options });
  const { page, widget, choose, press, text } = preview;
  const [tool, input, ready] = SAMPLES[name];
  await eventually(text("audit"), /: ok/);
  await choose("tool", tool);
  await press("New conversation");
  await choose("profile", profile);
  for (const [field, value] of Object.entries(name === "data-explorer" ? FEW_ROWS : input))
    await page.locator(`#arguments [name=${field}]`).fill(typeof value === "string" ? value : JSON.stringify(value));
  await press("Run");
  if (tool === "draw_flow") await press("Allow");
  await widget.locator(ready).first().waitFor({ timeout: 60_000 });
  return preview;
}

/** Adds a highlighted option and an error to the usual views. */
async function* allViews(name, widget) {
  yield* views(name, widget, true);
  if (name === "contact-picker") {
    await widget.getByRole("combobox").press("ArrowDown");
    yield "-active";
  } else if (name === "trip-planner") {
    await widget.locator("[name=destination]").fill("");
    await button(widget, "Book").click();
    await widget.locator("[aria-invalid]").waitFor();
    yield "-invalid";
  }
}

/** These hosts send no colours, and tests/hosts measures the real ones. */
const MEASURED_FOR_REAL = ["ai-sdk", "copilotkit", "qwen-code"];

for (const profile of Object.keys(PROFILES).filter((name) => !MEASURED_FOR_REAL.includes(name))) {
  for (const name of Object.keys(SAMPLES)) {
    test(`${name} in ${profile}`, slowUnless(QUICK[profile] === name), async (t) => {
      const { page, widget, choose } = await show(t, profile, name);
      const faults = new Set();
      for await (const view of allViews(name, widget)) {
        await page.mouse.move(0, 0);
        for (const theme of ["dark", "light"]) {
          await choose("theme", theme);
          await widget.locator(`html[data-theme=${theme}]`).waitFor();
          const file = screenshot(`contrast/${profile}-${name}${view.toLowerCase()}-${theme}`);
          const frame = page.frames().find((each) => each.parentFrame()?.parentFrame());
          const measured = await contrastFaults(frame, file);
          assert.ok(measured.count > 1, `${view} shows nothing`);
          for (const fault of measured.faults) faults.add(`${theme}${view}: ${fault}`);
        }
      }
      assert.deepEqual([...faults], []);
    });
  }
}
