// Runs a module's functions until they have run long enough to be worth translating. Most never are: a browser takes
// far longer to compile a function than this takes to run it a few times.

import { Decoder } from "./decoder.js";
import { load, store } from "./memory.js";
import { OPERATIONS } from "./operations.js";
import { prime } from "./prime.js";
import { callScript, put, putArguments, resumedFrame, take, words as stackWords } from "./stack.js";
import * as step from "./steps.js";
import { getHigh, NONE, trap } from "./values.js";

/**
 * @typedef {import("./module.js").Func} Func
 * @typedef {import("./values.js").Callable} Callable
 * @typedef {<Work extends (...values: any[]) => any>(work: Work, func?: Func) => Work} Trace
 *   Wraps what runs `func`, or else the function that is its first argument.
 * @typedef {object} Tiers
 * @property {(func: Func, loop?: number) => Callable | undefined} promote Translates a function, if possible, for
 *   its later calls. Given the offset of a loop, the translation can also finish a call from that loop's start.
 * @property {number} warmUp The steps by which a function must exceed its threshold, until one has been translated.
 * @property {Trace} trace
 */

/** What a call costs, in steps. */
const CALL_COST = 10;
const CALL_INDIRECT = 0x11;

const { i32: loadI32, u8: loadU8 } = load;
const { i32: storeI32, i8: storeI8, i64: storeI64 } = store;

/**
 * Creates the interpreter. Returns a function that wraps a module's function so that JavaScript can call it.
 * @param {import("./module.js").Module} module
 * @param {Callable[]} functions
 * @param {number[]} table
 * @param {Tiers} tiers
 */
export function interpreter(module, functions, table, tiers) {
  const { funcs } = module;
  const decoder = new Decoder(module);
  const runTraced = tiers.trace(run);
  /** The first free word of the stack, where a call from JavaScript puts its frame. */
  let free = 2 * module.globals.length;
  let { warmUp } = tiers;

  /** @type {Tiers["promote"]} */
  function promote(func, loop) {
    warmUp = 0;
    return tiers.promote(func, loop);
  }

  /** @type {(func: Func, base: number) => void} Takes the arguments from `base` on, and leaves the result there. */
  function call(func, base) {
    if (!func.isScript && func.budget <= -warmUp) promote(func);
    if (!func.isScript) return runTraced(func, (func.steps ??= decoder.decode(func)), base);
    free = base;
    callScript(functions[func.index], func, base);
  }

  /** @type {(func: Func, top: number) => number} Returns the new top. */
  function callOnStack(func, top) {
    const base = top - 2 * func.params.length + 2;
    call(func, base);
    return func.result === NONE ? base - 2 : base;
  }

  /** @type {(opcode: number, offset: number, top: number) => number} Returns the new top. */
  function operate(opcode, offset, top) {
    if (opcode === CALL_INDIRECT) return callOnStack(funcs[table[stackWords[top]]], top - 2);
    const operation = OPERATIONS[opcode];
    const base = top - 2 * operation.params.length + 2;
    if (offset) stackWords[base] += offset;
    callScript(/** @type {Callable} */ (operation.implementation), operation, base);
    return operation.result === NONE ? base - 2 : base;
  }

  /** @type {(func: Func, steps: Int32Array, base: number) => void} */
  function run(func, steps, base) {
    const words = stackWords;
    if (base + steps[1] > words.length) trap("call stack exhausted");
    // `top` is the first word of the top value.
    let top = base + steps[0] - 2;
    for (let local = base + 2 * func.params.length; local < top + 2; local++) words[local] = 0;

    // The deposit is refunded on return. A deep recursion therefore runs out of budget and gets translated, after which
    // it uses far less of JavaScript's stack.
    const deposit = 500 + 2 * func.size + (warmUp >> 8);
    func.budget -= deposit;

    for (let at = 2, taken = CALL_COST - deposit; ; taken++) {
      switch (steps[at++]) {
        case step.GET: {
          const local = base + steps[at++];
          words[(top += 2)] = words[local];
          words[top + 1] = words[local + 1];
          break;
        }
        case step.SET: {
          const local = base + steps[at++];
          words[local] = words[top];
          words[local + 1] = words[top + 1];
          top -= 2;
          break;
        }
        case step.TEE: {
          const local = base + steps[at++];
          words[local] = words[top];
          words[local + 1] = words[top + 1];
          break;
        }
        case step.GET_GLOBAL:
          words[(top += 2)] = words[steps[at]];
          words[top + 1] = words[steps[at++] + 1];
          break;
        case step.SET_GLOBAL:
          words[steps[at]] = words[top];
          words[steps[at++] + 1] = words[top + 1];
          top -= 2;
          break;
        case step.CONSTANT:
          words[(top += 2)] = steps[at++];
          break;
        case step.WIDE_CONSTANT:
          words[(top += 2)] = steps[at++];
          words[top + 1] = steps[at++];
          break;
        case step.DROP:
          top -= 2;
          break;
        case step.SELECT:
          if (words[(top -= 4) + 4] !== 0) break;
          words[top] = words[top + 2];
          words[top + 1] = words[top + 3];
          break;
        case step.JUMP:
          at = steps[at];
          break;
        case step.JUMP_IF:
          at = words[(top -= 2) + 2] !== 0 ? steps[at] : at + 1;
          break;
        case step.JUMP_UNLESS:
          at = words[(top -= 2) + 2] === 0 ? steps[at] : at + 1;
          break;
        case step.JUMP_TABLE: {
          const choice = words[(top -= 2) + 2];
          at = steps[at + 1 + (choice >= 0 && choice < steps[at] ? choice : steps[at])];
          break;
        }
        case step.UNWIND:
          words[top - steps[at]] = words[top];
          words[top - steps[at] + 1] = words[top + 1];
          top -= steps[at++];
          break;
        case step.LOOP:
          if (taken > func.threshold + warmUp && resume(func, steps[at], base)) return;
          at++;
          break;
        case step.RETURN:
          words[base] = words[top];
          words[base + 1] = words[top + 1];
          func.budget -= taken;
          return;
        case step.UNREACHABLE:
          return trap("unreachable");
        case step.CALL:
          top = callOnStack(funcs[steps[at++]], top);
          break;
        case step.OPERATE:
          top = operate(steps[at++], steps[at++], top);
          break;
        case step.ADD_CONSTANT:
          words[top] += steps[at++];
          break;
        case step.GET_AND_LOAD:
          words[(top += 2)] = loadI32(words[base + steps[at++]] + steps[at++]);
          break;
        case step.GET_TWO: {
          const first = base + steps[at++];
          const second = base + steps[at++];
          words[top + 2] = words[first];
          words[top + 3] = words[first + 1];
          words[(top += 4)] = words[second];
          words[top + 1] = words[second + 1];
          break;
        }
        case step.GET_PLUS_CONSTANT:
          words[(top += 2)] = words[base + steps[at++]] + steps[at++];
          break;
        case step.GET_LOAD_AND_TEE:
          words[(top += 2)] = loadI32(words[base + steps[at++]] + steps[at++]);
          words[base + steps[at++]] = words[top];
          break;
        case step.COMBINE_CONSTANT:
          words[top] = combine(steps[at++], words[top], steps[at++]);
          break;
        case step.LOAD:
          words[top] = loadI32(words[top] + steps[at++]);
          break;
        case step.LOAD_64: {
          const address = words[top] + steps[at++];
          words[top] = loadI32(address);
          words[top + 1] = loadI32(address + 4);
          break;
        }
        case step.LOAD_U8:
          words[top] = loadU8(words[top] + steps[at++]);
          break;
        case step.STORE:
          storeI32(words[(top -= 4) + 2] + steps[at++], words[top + 4]);
          break;
        case step.STORE_64:
          storeI64(words[(top -= 4) + 2] + steps[at++], words[top + 4], words[top + 5]);
          break;
        case step.STORE_8:
          storeI8(words[(top -= 4) + 2] + steps[at++], words[top + 4]);
          break;
        case step.EQZ:
          words[top] = words[top] === 0 ? 1 : 0;
          break;
        case step.EXTEND_U:
          words[top + 1] = 0;
          break;
        default:
          top -= 2;
          words[top] = combine(steps[at - 1], words[top], words[top + 2]);
      }
    }
  }

  /** @type {(func: Func, loop: number, base: number) => boolean} Whether translated code has finished the call. */
  function resume(func, loop, base) {
    const finish = promote(func, loop);
    if (!finish) return false;
    // The frame can be freed now, because the translated code reads it before it calls anything.
    free = base;
    resumedFrame[0] = base + 1;
    try {
      put(base, func.result, finish(), getHigh());
    } finally {
      // The marker is still set if the call overflowed JavaScript's stack before it could start.
      resumedFrame[0] = 0;
    }
    return true;
  }

  prime(run);

  /** @type {(func: Func) => Callable} */
  return (func) =>
    (...halves) => {
      const base = free;
      try {
        putArguments(func.params, halves, base);
        call(func, base);
        return func.result === NONE ? undefined : take(base, func.result);
      } finally {
        free = base;
      }
    };
}

/** @type {(operator: number, a: number, b: number) => number} */
function combine(operator, a, b) {
  switch (operator) {
    case step.EQ:
      return a === b ? 1 : 0;
    case step.NE:
      return a !== b ? 1 : 0;
    case step.LT_S:
      return a < b ? 1 : 0;
    case step.LT_U:
      return a >>> 0 < b >>> 0 ? 1 : 0;
    case step.GT_S:
      return a > b ? 1 : 0;
    case step.GT_U:
      return a >>> 0 > b >>> 0 ? 1 : 0;
    case step.LE_S:
      return a <= b ? 1 : 0;
    case step.LE_U:
      return a >>> 0 <= b >>> 0 ? 1 : 0;
    case step.GE_S:
      return a >= b ? 1 : 0;
    case step.GE_U:
      return a >>> 0 >= b >>> 0 ? 1 : 0;
    case step.ADD:
      return (a + b) | 0;
    case step.SUB:
      return (a - b) | 0;
    case step.MUL:
      return Math.imul(a, b);
    case step.AND:
      return a & b;
    case step.OR:
      return a | b;
    case step.XOR:
      return a ^ b;
    case step.SHL:
      return a << b;
    case step.SHR_S:
      return a >> b;
    default:
      return (a >>> b) | 0;
  }
}
