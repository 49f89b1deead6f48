// The contrast of a widget's text and controls, as `check` measures it.

import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { paintedContrast } from "../../crates/cli/js/contrast.js";

const CONTROLS = "input:not([type=file]), select, textarea, .mw-icon, .mw-drop-zone";

/**
 * Waits for a widget to come to rest, saves its screenshot, and returns how many marks it has and those that are below
 * WCAG AA. The browser needs a device scale factor of 2.
 */
export async function contrastFaults(frame, file) {
  for (let tries = 0; tries < 10; tries++) {
    const { marks, isAtRest, screenshot } = await paintedContrast(frame, CONTROLS);
    if (!isAtRest) continue;
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, screenshot, "base64");
    const faint = marks.filter(({ ratio, least }) => ratio < least);
    const faults = faint.map(({ kind, name, ratio }) => `${kind} ${name.slice(0, 70)} has ${ratio.toFixed(2)}`);
    return { count: marks.length, faults };
  }
  throw new Error("The widget does not come to rest.");
}
