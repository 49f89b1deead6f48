// Builds the programs, and then the widgets that the command line names.

import { fail, run } from "../setup/process.js";
import { builtWidget, demoPage } from "../support/places.js";
import { DEMO_WIDGETS } from "../support/wasm.js";
import { TEST_WIDGETS, programsTask, widgetCommand } from "./builds.js";

const NAMES = [...new Set([...DEMO_WIDGETS, ...Object.keys(TEST_WIDGETS)])];

const chosen = process.argv.length > 2 ? process.argv.slice(2) : NAMES;
if (!chosen.every((name) => NAMES.includes(name))) fail(`Choose from: ${NAMES.join(", ")}.`);

const { commands, env } = programsTask();
for (const [program, ...args] of commands) run(program, args, env);

const widgetCommands = chosen.flatMap((name) => [
  ...(DEMO_WIDGETS.includes(name) ? [widgetCommand([name], demoPage(name), false)] : []),
  ...(name in TEST_WIDGETS ? [widgetCommand(TEST_WIDGETS[name], builtWidget(name), false)] : []),
]);
for (const [program, ...args] of widgetCommands) run(program, args);
