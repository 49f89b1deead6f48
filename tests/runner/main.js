// Installs what is missing, and runs the chosen suites.

import { installPackages } from "../setup/packages.js";
import { fail } from "../setup/process.js";
import { isWindows } from "../support/places.js";
import { ALL_VARIABLE, leftOutOf } from "../support/slow.js";
import { RELEASE_VARIABLE } from "../support/stand-ins.js";
import { runTasks } from "./scheduler.js";
import { chooseSuites } from "./suites.js";

const isAll = process.argv.slice(2).includes("all");
const named = process.argv.slice(2).filter((name) => name !== "all");
const { chosen, leftOut: suitesLeftOut, unavailable } = chooseSuites(named, isAll);
process.env[ALL_VARIABLE] = isAll ? "1" : "";
// The tests in real hosts use release builds of the widgets.
const isRelease = isAll || chosen.includes("hosts");
process.env[RELEASE_VARIABLE] = isRelease ? "1" : "";

installPackages();
// These import the packages that have just been installed.
const { installBrowsers } = await import("../setup/browsers.js");
const { installCCompiler } = await import("../setup/c-compiler.js");
const { installServices } = await import("../setup/services.js");
const { installMdBook, installTestRunner, installTools } = await import("../setup/tools.js");
const { installHosts } = await import("../setup/hosts.js");
const { installWindowsTools } = await import("../setup/windows.js");
const { SHELL_VARIABLE, headlessShellPath } = await import("../support/browser-programs.js");
const { tasksOf } = await import("./tasks.js");

// The wasm-bindgen test runner compiles while the other tools are downloaded.
const testRunner = installTestRunner();
installBrowsers();
installTools();
// No suite that runs on Windows uses the services.
if (!isWindows) installServices();
if (isAll && chosen.includes("cli")) installMdBook();
// Only slow tests compile C, and so do the lints, for which CI names `setup`.
if (process.platform === "linux" && (isRelease || named.includes("setup"))) installCCompiler();
if (chosen.includes("hosts")) installHosts();
if (chosen.includes("windows")) installWindowsTools();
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
if (unavailable.length > 0) console.log(`Not run, because on Windows they need WSL: ${unavailable.join(", ")}.`);
const leftOut = [
  ...suitesLeftOut,
  ...(shell && chosen.includes("browser") ? ["browser: the whole of Chromium, in place of its headless shell"] : []),
  ...(!isAll && chosen.includes("browser") ? ["browser: the probe on ext-apps 1.7.5"] : []),
  ...tasks.flatMap((task) => task.leftOut ?? []),
  ...outcomes.flatMap(({ name, output }) => leftOutOf(output).map((test) => `${name}: ${test}`)),
];
if (leftOut.length > 0)
  console.log(`\nLeft out, for \`tests/run all\`:\n${leftOut.map((line) => `  ${line}`).join("\n")}`);
