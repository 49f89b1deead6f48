// Runs tasks side by side, and prints the output of each in one piece.

import { spawn } from "node:child_process";
import os from "node:os";
import path from "node:path";
import { root } from "../support/places.js";

/**
 * @typedef {object} Task
 * @property {string} name
 * @property {string[][]} commands Run one after another.
 * @property {string[]} [after] The tasks that must pass first.
 * @property {boolean} [compiles] Whether it runs cargo. Such tasks share build folders, so only one runs at a time.
 * @property {boolean} [waits] Whether it leaves the processor mostly idle. Such tasks have slots of their own.
 * @property {string} [cwd] From the repository's root.
 * @property {Record<string, string>} [env]
 * @property {string} [leftOut] Describes the work that this task skips, and that `tests/run all` does.
 */

/** A browser or a compiler takes more than one core, but leaves gaps that a second task fills. */
const SLOTS = Math.min(4, Math.max(2, Math.floor(os.availableParallelism() / 2)));
const WAITING_SLOTS = 1;

/**
 * Runs the tasks, starting those earlier in the list first. A task whose prerequisite has failed is not run, and is
 * missing from the returned outcomes.
 * @param {Task[]} tasks
 */
export async function runTasks(tasks) {
  const waiting = new Set(tasks);
  const running = new Map();
  const outcomes = [];
  const hasPassed = (name) => outcomes.some((outcome) => outcome.name === name && outcome.hasPassed);
  const isCompiling = () => [...running.keys()].some((task) => task.compiles);
  const hasSlot = ({ waits }) =>
    [...running.keys()].filter((task) => !task.waits === !waits).length < (waits ? WAITING_SLOTS : SLOTS);
  const canStart = (task) => hasSlot(task) && (task.after ?? []).every(hasPassed) && !(task.compiles && isCompiling());

  for (;;) {
    for (const task of waiting) {
      if (!canStart(task)) continue;
      waiting.delete(task);
      running.set(task, runTask(task));
    }
    if (running.size === 0) return outcomes;
    const { task, ...outcome } = await Promise.race(running.values());
    running.delete(task);
    outcomes.push({ name: task.name, ...outcome });
  }
}

/** @param {Task} task */
async function runTask(task) {
  console.log(`> ${task.name}`);
  const start = performance.now();
  let output = "";
  let hasPassed = true;
  for (const [program, ...args] of task.commands) {
    output += `$ ${[program, ...args].join(" ")}\n`;
    const child = spawn(program, args, {
      cwd: path.join(root, task.cwd ?? ""),
      env: { ...process.env, ...task.env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding("utf8").on("data", (text) => (output += text));
    child.on("error", (error) => (output += `${error.message}\n`));
    hasPassed = (await new Promise((resolve) => child.on("close", resolve))) === 0;
    if (!hasPassed) break;
  }
  const seconds = Math.round((performance.now() - start) / 1000);
  console.log(`\n${output}${hasPassed ? "Passed" : "FAILED"} in ${seconds} s: ${task.name}\n`);
  return { task, hasPassed, seconds, output };
}
