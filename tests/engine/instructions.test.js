// Each instruction gives WebAssembly's answer on each tier of the JavaScript engine.

import assert from "node:assert/strict";
import { test } from "node:test";
import { seeded } from "../support/random.js";
import { BITS_OF, EDGES, LOADS, NAN_BITS, NUMERIC, spellNan, STORES, TYPES } from "./instructions.js";
import { assemble, outcome, reference, TIERS } from "./support.js";

const exported = ({ name, params, result, body }) =>
  `(func (export "${name}") (param ${params.join(" ")}) (result ${result ?? ""}) ${body})`;
const operands = (params) => params.map((_, at) => `(local.get ${at})`).join(" ");

/** `observe` uses an instance, and returns lines that must be the same for all. */
function compare(text, observe, imports = {}) {
  const bytes = assemble(`(module ${text})`);
  const expected = observe(reference(bytes, imports));
  assert.ok(expected.length > 0);
  for (const [tier, start] of Object.entries(TIERS)) {
    const actual = observe(start(bytes, imports));
    const at = expected.findIndex((line, index) => !line.every((value, part) => Object.is(value, actual[index][part])));
    assert.deepEqual({ tier, line: actual[at] }, { tier, line: expected[at] });
  }
}

test("numeric instructions, at the edges of their types", () => {
  const functions = NUMERIC.map((each) => exported({ ...each, body: `(${each.name} ${operands(each.params)})` }));
  compare(functions.join("\n"), (exports) =>
    NUMERIC.flatMap(({ name, params: [first, second] }) => {
      // WebAssembly does not specify the bits of a NaN that is passed in from JavaScript.
      const valuesOf = (type) =>
        EDGES[type].filter((value) => !(Number.isNaN(value) && /reinterpret|copysign/.test(name)));
      const cases = valuesOf(first).flatMap((a) => (second ? valuesOf(second).map((b) => [a, b]) : [[a]]));
      return cases.map((values) => [name, ...values, outcome(() => exports[name](...values))]);
    }),
  );
});

test("integer instructions with a constant operand, which the translator folds", () => {
  const SOME = {
    i32: [0, 1, -1, 7, 32, -(2 ** 31)],
    i64: [0n, 1n, -1n, 7n, 31n, 32n, 40n, 64n, 2n ** 32n, -(2n ** 63n)],
  };
  const binary = NUMERIC.filter(({ params }) => params.length === 2 && params[0] in SOME);
  const cases = binary.flatMap(({ name, params: [type], result }) =>
    SOME[type].flatMap((value) =>
      [`(local.get 0) (${type}.const ${value})`, `(${type}.const ${value}) (local.get 0)`].map((pair) => {
        return { name: `${name} ${pair}`, params: [type], result, body: `(${name} ${pair})` };
      }),
    ),
  );
  compare(cases.map(exported).join("\n"), (exports) =>
    cases.flatMap(({ name, params: [type] }) =>
      [...SOME[type], ...EDGES[type].slice(-6)].map((value) => [name, value, outcome(() => exports[name](value))]),
    ),
  );
});

test("64-bit division, on operands of every length and on near multiples", () => {
  const { below } = seeded(1);
  const random = () => ((BigInt(below(2 ** 32)) << 32n) | BigInt(below(2 ** 32))) >> BigInt(below(64));
  const pairs = Array.from({ length: 3000 }, () => {
    const dividend = random();
    const divisor = random() + 1n;
    const multiple = dividend - (dividend % divisor);
    return [dividend, -dividend, multiple, multiple - 1n].map((each) => [each, below(4) ? divisor : -divisor]);
  }).flat();
  const divisions = NUMERIC.filter(({ name }) => /i64\.(div|rem)/.test(name));
  const functions = divisions.map((each) => exported({ ...each, body: `(${each.name} ${operands(each.params)})` }));
  compare(functions.join("\n"), (exports) =>
    divisions.flatMap(({ name }) => pairs.map((pair) => [name, ...pair, outcome(() => exports[name](...pair))])),
  );
});

test("constants and globals keep every value", () => {
  const spell = (value) =>
    Object.is(value, -0) ? "-0" : String(value).replace("Infinity", "inf").replace("NaN", "nan");
  const values = TYPES.flatMap((type) =>
    EDGES[type].map((value) => ({ type, constant: `(${type}.const ${spell(value)})` })),
  );
  const parts = values.map(
    ({ type, constant }, at) => `(global ${type} ${constant})
    ${exported({ name: `constant${at}`, params: [], result: type, body: constant })}
    ${exported({ name: `global${at}`, params: [], result: type, body: `(global.get ${at})` })}`,
  );
  compare(parts.join("\n"), (exports) => Object.entries(exports).map(([name, read]) => [name, read()]));
});

for (const [type, bits] of Object.entries(BITS_OF)) {
  test(`an ${type} NaN keeps its bits wherever it is moved, and is a NaN to every operation`, () => {
    const nan = `(${type}.reinterpret_${bits} (local.get 0))`;
    const moves = {
      reinterpreted: nan,
      local: `(block (result ${type}) (local.set 1 ${nan}) (local.get 1))`,
      global: `(block (result ${type}) (global.set 0 ${nan}) (global.get 0))`,
      loaded: `(block (result ${type}) (${bits}.store (i32.const 3) (local.get 0)) (${type}.load (i32.const 3)))`,
      stored: `(block (result ${type}) (${type}.store (i32.const 3) ${nan}) (${type}.load (i32.const 3)))`,
      selected: `(select ${nan} (${type}.const 1) (i32.const 1))`,
      passed: `(call $same ${nan})`,
      looped: `(block (result ${type}) (local.set 1 ${nan}) (loop (result ${type}) (local.get 1)))`,
      negated: `(${type}.neg ${nan})`,
      unsigned: `(${type}.abs ${nan})`,
      signed: `(${type}.copysign ${nan} (${type}.const -0))`,
      signing: `(${type}.copysign (${type}.const 3) ${nan})`,
      ...Object.fromEntries(NAN_BITS[type].map((each) => [each, `(${type}.const ${spellNan(type, each)})`])),
    };
    const moving = Object.entries(moves).map(([name, value]) => {
      const body = `(local ${type}) (${bits}.reinterpret_${type} ${value})`;
      return exported({ name, params: [bits], result: bits, body });
    });
    const using = NUMERIC.filter(({ params }) => params[0] === type).map(({ name, params, result }) => {
      const body = `(local ${type}) (local.set 1 ${nan}) (${name} ${params.map(() => "(local.get 1)").join(" ")})`;
      return exported({ name, params: [bits], result, body });
    });
    const text = `(memory 1) (global (mut ${type}) (${type}.const 0))
      (func $same (param ${type}) (result ${type}) (local.get 0)) ${[...moving, ...using].join("\n")}`;
    compare(text, (exports) =>
      Object.entries(exports).flatMap(([name, run]) =>
        NAN_BITS[type].map((each) => [name, each, outcome(() => run(each))]),
      ),
    );
  });
}

test("loads and stores, aligned or not, up to the end of memory", () => {
  const loads = LOADS.map(({ name, type }) =>
    exported({ name, params: ["i32"], result: type, body: `(${name} offset=200 (local.get 0))` }),
  );
  const stores = STORES.map(({ name, type }) =>
    exported({ name, params: ["i32", type], body: `(${name} offset=200 (local.get 0) (local.get 1))` }),
  );
  compare(`(memory 1 1) (data (i32.const 201) "\\ff\\01\\80") ${[...loads, ...stores].join("\n")}`, (exports) => {
    const read = (address) => LOADS.map(({ name }) => [name, address, outcome(() => exports[name](address))]);
    const writes = STORES.flatMap(({ name, type }) =>
      EDGES[type].filter((value) => !Number.isNaN(value)).map((value) => ({ name, value })),
    );
    return [0, 3, 65_328, 65_333].flatMap((address) => [
      ...read(address),
      ...writes.flatMap(({ name, value }) => [[outcome(() => exports[name](address, value))], ...read(address)]),
    ]);
  });
});

test("memory is copied and filled", () => {
  const bulk = ["copy", "fill"].map((name) =>
    exported({ name, params: ["i32", "i32", "i32"], body: `(memory.${name} ${operands([0, 1, 2])})` }),
  );
  const text = `(memory (export "memory") 1 1) (data (i32.const 0) "abcdefgh") ${bulk.join("")}`;
  compare(text, ({ copy, fill, memory }) => {
    const steps = [
      [copy, 2, 0, 5],
      [copy, 0, 3, 6],
      [fill, 1, 300, 2],
      [copy, 0, 1, 200],
      [copy, 1, 0, 9],
      [fill, 3, 7, 6],
      [copy, -4, 0, 2],
      [copy, 0, 65_530, 7],
      [copy, 65_530, 0, 7],
      [fill, 0, 0, -1],
      [fill, 65_536, 0, 0],
    ];
    return steps.map(([step, ...values]) => [outcome(() => step(...values)), ...new Uint8Array(memory.buffer, 0, 10)]);
  });
});

test("memory grows up to its limit, and a buffer that it has outgrown is detached", () => {
  const text = `(memory (export "memory") 1 700) (data (i32.const 0) "abcdefgh")
    ${exported({ name: "grow", params: ["i32"], result: "i32", body: "(memory.grow (local.get 0))" })}
    ${exported({ name: "size", params: [], result: "i32", body: "(memory.size)" })}`;
  compare(text, ({ grow, size, memory }) => {
    const first = memory.buffer;
    const sizes = [1, 0, 600, 99, -1, 98, 1].map((pages) => [grow(pages), size(), new Uint8Array(memory.buffer)[4]]);
    return [...sizes, [first.byteLength]];
  });
});

test("values are converted at the boundary, and an import may throw or call back", () => {
  const text = `(import "js" "mix" (func $mix (param i32 i64 f32 f64 i64) (result i64)))
    (import "js" "yes" (func $yes (result i32))) (import "js" "back" (func $back (param i32) (result i32)))
    ${exported({ name: "mix", params: ["i32", "i64", "f32", "f64", "i64"], result: "i64", body: `(call $mix ${operands([0, 1, 2, 3, 4])})` })}
    ${exported({ name: "yes", params: [], result: "i32", body: "(i32.eq (call $yes) (i32.const 1))" })}
    ${exported({ name: "nest", params: ["i32"], result: "i32", body: "(i32.add (local.get 0) (i32.add (call $back (local.get 0)) (local.get 0)))" })}`;
  let [instance, seen] = [];
  const back = (depth) =>
    depth === 0
      ? assert.fail("thrown")
      : depth === 1
        ? (assert.throws(() => instance.nest(0), /thrown/), 7)
        : instance.nest(depth - 1);
  const js = { mix: (...values) => ((seen = values), 2n ** 63n + 5n), yes: () => true, back };
  compare(
    text,
    (exports) => (
      (instance = exports),
      [[exports.mix(2 ** 32 - 1, -5n, 0.1, undefined, 2n ** 63n), ...seen], [exports.yes()], [exports.nest(9)]]
    ),
    { js },
  );
});

test("the glue can read an exported table and an exported address", () => {
  const text = `(table (export "table") 3 funcref) (elem (i32.const 2) $twice) (global (export "address") i32 (i32.const 1024))
    (func $twice (param i64) (result i64) (i64.add (local.get 0) (local.get 0)))`;
  compare(text, ({ table, address }) => [[table.get(2)(2n ** 40n), address.value]]);
});
