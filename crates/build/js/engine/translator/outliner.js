// Moves stretches of a long function, and the body of a long-running nest of loops, into functions of their own. V8
// does not fully optimize a function of over 60 KB of bytecode, which an unrolled hash exceeds, and is slow to optimize
// one that comes near. It also optimizes badly in the middle of a loop.

import { variablesIn } from "./value.js";

// In characters, each of which becomes about a byte of bytecode.
const MAX_BODY_LENGTH = 30_000;
const PART_LENGTH = 20_000;
/** A shorter stretch would not repay passing its variables. */
const MIN_PART_LENGTH = 500;
/** A stretch with more exits is the dispatch of a `match`, of which little runs each time. */
const MAX_EXITS = 8;
const MAX_VARIABLES = 4096;

const BRANCHES = /(?:break|continue) b(\d+)/g;

/** @type {(statements: string[]) => number} */
const lengthOf = (statements) => statements.reduce((sum, statement) => sum + statement.length, 0);

export class Outliner {
  /** @param {string} prefix The prefix of the new functions' names. */
  constructor(prefix) {
    this.prefix = prefix;
    /** @type {string[]} */
    this.declarations = [];
  }

  /**
   * @param {string[]} statements
   * @param {number} depth The depth of the block that contains the statements.
   */
  join(statements, depth) {
    if (lengthOf(statements) <= MAX_BODY_LENGTH) return statements.join("");
    let joined = "";
    let part = "";
    for (const statement of statements) {
      if (part.length + statement.length > PART_LENGTH) [joined, part] = [joined + this.outline(part, depth), ""];
      part += statement;
    }
    return joined + this.outline(part, depth);
  }

  /** @type {(part: string, depth: number) => string} Returns the code that replaces `part`. */
  outline(part, depth) {
    if (part.length < MIN_PART_LENGTH) return part;
    /** @type {string[]} */
    const exits = [];
    const body = part.replace(BRANCHES, (branch, target) => {
      if (Number(target) > depth) return branch;
      if (!exits.includes(branch)) exits.push(branch);
      return `{exit=${exits.indexOf(branch) + 1};break part}`;
    });
    const variables = [...new Set(variablesIn(part))];
    if (exits.length > MAX_EXITS || variables.length > MAX_VARIABLES) return part;

    // Variables are passed through arrays, because a browser allocates most numbers that are passed as arguments.
    const slots = variables.map((name, at) => [name, `${/^[xy]/.test(name) ? "float" : "int"}Arguments[${at}]`]);
    const assigned = new Set(part.match(/\w+(?=\|?=[^=])/g));
    const changed = slots.filter(([name]) => assigned.has(name));
    const save = (/** @type {string[][]} */ some) => some.map(([name, slot]) => `${slot}=${name};`).join("");
    const restore = (/** @type {string[][]} */ some) => some.map(([name, slot]) => `${name}=${slot};`).join("");

    const name = `${this.prefix}p${this.declarations.length}`;
    const locals = `var ${["exit=0", "float", ...variables]};`;
    this.declarations.push(`function ${name}(){${locals}${restore(slots)}part:{${body}}${save(changed)}return exit}`);
    const leave = exits.map((branch, at) => `if(taken===${at + 1})${branch};`);
    return `{${save(slots)}let taken=${name}();${restore(changed)}${leave.join("")}}`;
  }
}
