// Warms up the interpreter. A browser optimizes it for the steps that it has seen, and deoptimizes at each new one, so
// this runs every kind of step first.

import { createMemory } from "./memory.js";
import { newFunc } from "./module.js";
import * as step from "./steps.js";
import { NONE } from "./values.js";

/**
 * Leaves the stack and the memory dirty.
 * @param {(func: import("./module.js").Func, steps: Int32Array, base: number) => void} run
 */
export function prime(run) {
  createMemory(1, 1);
  const func = newFunc(0, { params: [], result: NONE });
  func.budget = func.threshold = 1e6;
  const steps = new Int32Array(32);
  for (let round = 0; round < 4; round++) {
    for (let kind = 0; kind < step.STEP_COUNT; kind++) {
      if (kind >= step.UNREACHABLE && kind <= step.OPERATE) continue;
      // As an argument, `RETURN` is a harmless local, global, offset or target.
      steps.fill(step.RETURN).set([32, 64, step.CONSTANT, 0, step.CONSTANT, 0, step.CONSTANT, round & 1, kind]);
      run(func, steps, 0);
    }
  }
  Object.assign(func, { steps, isScript: true });
}
