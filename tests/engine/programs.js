// Seeded random programs, in which control flow and side effects nest inside operands.

import { seeded } from "../support/random.js";
import { BITS_OF, EDGES, NAN_BITS, NUMERIC, spellNan, TYPES } from "./instructions.js";

export const FUNCTIONS = 10;
const LARGE_FUNCTIONS = 6;
const LOCALS = [...TYPES, ...TYPES];
/** The instructions that cannot trap. A trap would end a program early. */
const SAFE = NUMERIC.filter(({ name }) => !/div_|rem_|trunc_f/.test(name));
/** Replaces a NaN from arithmetic with a fixed value, since only its bits are left unspecified by WebAssembly. */
const settled = (type, name, value) =>
  type in BITS_OF && !/abs|neg|copysign|reinterpret/.test(name) ? `(call $settle_${type} ${value})` : value;
const bitsOf = (type, value) => (type in BITS_OF ? `(${BITS_OF[type]}.reinterpret_${type} ${value})` : value);

/** The first function has `rowLength` statements in a row, and the last few are small enough to be inlined. */
export function program(seed, rowLength = 2) {
  const { below, pick } = seeded(seed);
  const results = Array.from({ length: FUNCTIONS }, (_, at) => TYPES[at % TYPES.length]);
  const local = (type) => TYPES.indexOf(type) + TYPES.length * below(2);
  function literal(type) {
    if (type in NAN_BITS && below(2)) return spellNan(type, pick(NAN_BITS[type]));
    if (type === "i32" && below(2)) return below(4);
    return pick(EDGES[type].filter((value) => Math.abs(Number(value)) < Infinity));
  }
  const constant = (type) => `(${type}.const ${literal(type)})`;
  let labelCount = 0;
  let current = 0;

  /** A `type` of "" stands for a statement. Each of `labels` has a name, and the type that a branch to it carries. */
  function node(type, depth, labels) {
    const inner = (of, within = labels) => node(of, depth - 1 - below(2), within);
    if (depth <= 0)
      return type ? pick([constant(type), `(local.get ${local(type)})`, `(global.get $${type})`]) : "(nop)";
    const name = `$label${labelCount++}`;
    const result = type ? `(result ${type})` : "";
    const other = pick(TYPES);
    const target = pick(labels);
    const inside = [...labels, { name, type }];
    const sequence = (within) => `${inner("", within)} ${inner("", within)} ${inner(type, within)}`;
    const address = () => `(i32.and ${inner("i32")} (i32.const 63))`;
    const carried = () => (target.type ? inner(target.type) : "");
    const sometimes = (jump) =>
      `(block ${result} (if (i32.eqz (i32.and ${inner("i32")} (i32.const 3))) (then ${jump})) ${inner(type)})`;
    const callee = results[below(2) ? "findIndex" : "findLastIndex"]((of, at) => at > current && of === type);
    const callArguments = () =>
      TYPES.map((of) => (below(2) ? `(local.get ${local(of)})` : node(of, depth - 2, labels))).join(" ");
    const fuel =
      "(block (result i32) (global.set $fuel (i32.sub (global.get $fuel) (i32.const 1))) (i32.and (i32.gt_s (global.get $fuel) (i32.const 0)) (i32.ne (i32.and (global.get $fuel) (i32.const 3)) (i32.const 0))))";

    const anywhere = [
      () => `(block ${name} ${result} ${sequence(inside)})`,
      () => `(if ${name} ${result} ${inner("i32")} (then ${sequence(inside)}) (else ${inner(type, inside)}))`,
      () => `(loop ${name} ${result} ${inner("")} ${inner("")} (br_if ${name} ${fuel}) ${inner(type)})`,
      () => sometimes(`(br ${target.name} ${carried()})`),
      () => {
        const names = Array.from(
          { length: 1 + below(4) },
          () => pick(labels.filter((label) => label.type === target.type)).name,
        );
        return sometimes(
          below(6) || rowLength > 2
            ? `(br_table ${names.join(" ")} ${carried()} ${inner("i32")})`
            : `(return ${inner(results[current])})`,
        );
      },
      () => (target.type === type ? `(br_if ${target.name} ${carried()} ${inner("i32")})` : inner(type)),
    ];
    const statements = [
      () => `(local.set ${local(other)} ${inner(other)})`,
      () => `(global.set $${other} ${inner(other)})`,
      () => `(call $log_${other} ${inner(other)})`,
      () => `(call $log_${BITS_OF[other] ?? other} ${bitsOf(other, inner(other))})`,
      () => `(drop ${inner(other)})`,
      () => `(${other}.store offset=${below(9)} ${address()} ${inner(other)})`,
      () => `(i32.store8 offset=${below(9)} ${address()} ${inner("i32")})`,
    ];
    const operation = () => {
      const chosen = pick(SAFE.filter((each) => each.result === type));
      return settled(type, chosen.name, `(${chosen.name} ${chosen.params.map((of) => inner(of)).join(" ")})`);
    };
    const subtract = (from, amount) => settled(type, "sub", `(${type}.sub ${from} ${amount})`);
    const values = [
      ...Array(5).fill(operation),
      // Branches that discard a pending operand, in blocks that have another operand below them on the stack.
      () =>
        subtract(
          inner(type),
          `(block ${name} ${result} ${subtract(inner(type), `(br_if ${name} ${inner(type)} ${inner("i32")})`)})`,
        ),
      () =>
        subtract(
          inner(type),
          `(block ${result} (block ${name} (drop (i32.sub ${inner("i32")} (block (result i32) (br_if ${name} ${inner("i32")}) (i32.const 1))))) ${inner(type)})`,
        ),
      () => `(local.tee ${local(type)} ${inner(type)})`,
      () => `(select ${inner(type)} ${inner(type)} ${inner("i32")})`,
      () => `(${type}.load offset=${below(9)} ${address()})`,
      () => (callee < 0 ? operation() : `(call $f${callee} ${callArguments()})`),
      () =>
        callee < 0
          ? operation()
          : `(call_indirect (param ${TYPES.join(" ")}) ${result} ${callArguments()} (i32.or (i32.const ${callee + 1}) (i32.and (i32.const 0) (local.tee ${local("i32")} ${inner("i32")}))))`,
    ];
    return pick([...anywhere, ...(type ? values : statements)])();
  }

  const functions = results.map((type, at) => {
    current = at;
    const labels = [{ name: "$body", type }];
    const depth = at < LARGE_FUNCTIONS ? 6 : 1;
    // Most statements of a long sequence may not branch out of it, or else its last statements would never run.
    const statement = (_, place) =>
      rowLength === 2 || place > 0.9 * rowLength
        ? node("", depth, labels)
        : `(block $row ${node("", Math.min(depth, 3), [{ name: "$row", type: "" }])})`;
    const row = Array.from({ length: at === 0 ? rowLength : 2 }, statement);
    const body = `(block $body (result ${type}) ${row.join(" ")} ${node(type, depth + 2, labels)})`;
    return `(func $f${at} (export "f${at}") (param ${TYPES.join(" ")}) (result ${type}) (local ${LOCALS.slice(TYPES.length).join(" ")}) ${body})`;
  });
  const settlers = Object.keys(BITS_OF).map(
    (type) => `(func $settle_${type} (param ${type}) (result ${type})
      (select (local.get 0) (${type}.const nan) (${type}.eq (local.get 0) (local.get 0))))`,
  );
  return `(module
    ${TYPES.map((type) => `(import "js" "log" (func $log_${type} (param ${type})))`).join("")}
    ${TYPES.map((type) => `(global $${type} (mut ${type}) ${constant(type)})`).join("")}
    (global $fuel (mut i32) (i32.const 400)) (memory (export "memory") 1)
    (table ${FUNCTIONS + 1} funcref) (elem (i32.const 1) ${results.map((_, at) => `$f${at}`).join(" ")})
    ${[...functions, ...settlers].join("\n")})`;
}
