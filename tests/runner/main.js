// Installs what is missing, and runs the chosen suites.

import { installPackages } from "../setup/packages.js";
import { fail } from "../setup/process.js";
import { ALL_VARIABLE, leftOutOf } from "../support/slow.js";
import { RELEASE_VARIABLE } from "../support/stand-ins.js";
import { runTasks } from "./scheduler.js";

const SUITES = ["setup", "rust", "wasm", "engine", "interop", "server", "browser", "build", "cli", "hosts"];

const isAll = process.argv.slice(2).includes("all");
const named = process.argv.slice(2).filter((name) => name !== "all");
const unknown = named.find((name) => !SUITES.includes(name));
if (unknown) {
  console.error(`There is no suite called "${unknown}". Choose from: all, ${SUITES.join(", ")}.`);
  process.exit(2);
}
const chosen = named.length > 0 ? named : SUITES.filter((name) => isAll || name !== "hosts");
process.env[ALL_VARIABLE] = isAll ? "1" : "";
// The tests in real hosts use release builds of the widgets.
const isRelease = isAll || chosen.includes("hosts");
process.env[RELEASE_VARIABLE] = isRelease ? "1" : "";

installPackages();
// These import the packages that have just been installed.
const { installBrowsers } = await import("../setup/browsers.js");
const { installServices } = await import("../setup/services.js");
const { installMdBook, installTestRunner, installTools } = await import("../setup/tools.js");
const { installHosts } = await import("../setup/hosts.js");
const { SHELL_VARIABLE, headlessShellPath } = await import("../support/browser-programs.js");
const { tasksOf } = await import("./tasks.js");

// The wasm-bindgen test runner compiles while the other tools are downloaded.
const testRunner = installTestRunner();
installBrowsers();
installTools();
installServices();
if (isAll && chosen.includes("cli")) installMdBook();
if (chosen.includes("hosts")) installHosts();
await testRunner;

const shell = isAll ? undefined : headlessShellPath();
process.env[SHELL_VARIABLE] = shell ?? "";
const tasks = tasksOf(chosen, { isAll, isRelease });
const outcomes = await runTasks(tasks);

const slowest = outcomes.toSorted((a, b) => b.seconds - a.seconds).slice(0, 8);
if (slowest.length > 1)
  console.log(`\nLongest: ${slowest.map(({ name, seconds }) => `${name} ${seconds} s`).join(", ")}.`);
const failed = outcomes.filter(({ hasPassed }) => !hasPassed).map(({ name }) => name);
if (failed.length > 0) {
  const notRun = tasks.filter((task) => !outcomes.some(({ name }) => name === task.name)).map(({ name }) => name);
  fail(`\nFailed: ${failed.join(", ")}.${notRun.length > 0 ? ` So these did not run: ${notRun.join(", ")}.` : ""}`);
}
console.log(`\nPassed: ${chosen.join(", ")}.`);
const leftOut = [
  ...(named.length === 0 && !isAll ? ["hosts: the demo in real hosts"] : []),
  ...(shell && chosen.includes("browser") ? ["browser: the whole of Chromium, in place of its headless shell"] : []),
  ...(!isAll && chosen.includes("browser") ? ["browser: the probe on ext-apps 1.7.5"] : []),
  ...tasks.flatMap((task) => task.leftOut ?? []),
  ...outcomes.flatMap(({ name, output }) => leftOutOf(output).map((test) => `${name}: ${test}`)),
];
if (leftOut.length > 0)
  console.log(`\nLeft out, for \`tests/run all\`:\n${leftOut.map((line) => `  ${line}`).join("\n")}`);
