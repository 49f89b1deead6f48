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
/** A call of another function, or of a part that has been outlined already. */
const CALLS = /\bf\d+\(|functions\[|Arguments\[/;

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
    /** @type {string[][]} */
    const parts = [];
    let length = Infinity;
    for (const statement of statements) {
      if (length + statement.length > PART_LENGTH) {
        parts.push([]);
        length = 0;
      }
      parts[parts.length - 1].push(statement);
      length += statement.length;
    }
    const chained = statements.some((statement) => CALLS.test(statement)) ? undefined : this.chain(parts, depth);
    return chained ?? parts.map((part) => this.outline(part, depth)).join("");
  }

  /** @type {(statements: string[], depth: number) => string} Returns the code that replaces `statements`. */
  outline(statements, depth) {
    return this.chain([statements], depth) ?? statements.join("");
  }

  /**
   * Makes a function of each part, and returns the code that calls them in turn, or nothing if that would not pay.
   *
   * Variables are passed through arrays, because a browser allocates most numbers that are passed as arguments. They
   * stay there from one part to the next, so of several parts none may call code that could use those arrays too.
   * @param {string[][]} parts
   * @param {number} depth
   */
  chain(parts, depth) {
    const statements = parts.flat();
    const source = statements.join("");
    const branches = [...source.matchAll(BRANCHES)].filter(([, target]) => Number(target) <= depth);
    const exits = [...new Set(branches.map(([branch]) => branch))];
    const slots = new Map([...new Set(variablesIn(source))].map((name, at) => [name, slotOf(name, at)]));
    if (source.length < MIN_PART_LENGTH || exits.length > MAX_EXITS || slots.size > MAX_VARIABLES) return undefined;

    const save = (/** @type {string[]} */ names) => names.map((name) => `${slots.get(name)}=${name};`).join("");
    const load = (/** @type {string[]} */ names) => names.map((name) => `${name}=${slots.get(name)};`).join("");
    const calls = parts.map((part) => {
      const code = part.join("");
      const body = code.replace(BRANCHES, (branch) =>
        exits.includes(branch) ? `{exit=${exits.indexOf(branch) + 1};break part}` : branch,
      );
      const name = `${this.prefix}p${this.declarations.length}`;
      const locals = `var ${["exit=0", "float", ...new Set(variablesIn(code))]};`;
      const ending = `${save(changedIn(code))}return exit`;
      this.declarations.push(`function ${name}(){${locals}${load(inputsOf(part))}part:{${body}}${ending}}`);
      return `${name}()`;
    });
    const leave = exits.map((branch, at) => `if(taken===${at + 1})${branch};`).join("");
    return `{${save(inputsOf(statements))}let taken=${calls.join("||")};${load(changedIn(source))}${leave}}`;
  }
}

/** @type {(name: string, at: number) => string} */
const slotOf = (name, at) => `${/^[xy]/.test(name) ? "float" : "int"}Arguments[${at}]`;

/** @param {string} code */
function changedIn(code) {
  const assigned = new Set(code.match(/\w+(?=\|?=[^=])/g));
  return [...new Set(variablesIn(code))].filter((name) => assigned.has(name));
}

/**
 * Returns the variables of `statements`, less those that are surely set before they are read and before any exit.
 * @param {string[]} statements
 */
function inputsOf(statements) {
  /** @type {Set<string>} */
  const inputs = new Set();
  const set = new Set();
  let mayHaveLeft = false;
  for (const statement of statements) {
    mayHaveLeft ||= statement.search(BRANCHES) >= 0;
    const surelyRuns = !mayHaveLeft && !/\{|if\(/.test(statement);
    for (const clause of statement.split(";")) {
      const target = surelyRuns ? /^[vhtxy]\d+(?==[^=])/.exec(clause)?.[0] : undefined;
      for (const name of variablesIn(clause.slice(target?.length))) if (!set.has(name)) inputs.add(name);
      set.add(target);
    }
  }
  return [...inputs];
}
