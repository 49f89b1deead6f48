// Random programs do the same, in the same order, on WebAssembly and on each tier of the JavaScript engine.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runInThisContext } from "node:vm";
import { instantiate, translateAll } from "../../crates/build/js/engine/engine.js";
import { seeded } from "../support/random.js";
import { FUNCTIONS, program } from "./programs.js";
import { assemble, outcome, reference, TIERS } from "./support.js";

const SEEDS = Number(process.env.SEEDS ?? 40);

function trace(start, bytes) {
  const log = [];
  const exports = start(bytes, { js: { log: (value) => void log.push(value) } });
  for (let at = 0; at < FUNCTIONS; at++) {
    for (const values of [
      [0, 0n, 0, 0],
      [3, -(2n ** 40n), 1.5, -7.25],
    ])
      log.push(outcome(() => exports[`f${at}`](...values)));
  }
  return [...log, ...new Uint8Array(exports.memory.buffer, 0, 80)];
}

for (const [form, prepare] of [
  ["as written", () => {}],
  ["optimized", (module) => module.optimize()],
]) {
  test(`${SEEDS} programs, ${form}`, () => {
    for (let seed = 1; seed <= SEEDS; seed++) {
      const bytes = assemble(program(seed), prepare);
      const expected = trace(reference, bytes);
      for (const [tier, start] of Object.entries(TIERS))
        assert.deepEqual(trace(start, bytes), expected, `seed ${seed}, ${tier}`);
    }
  });
}

test("a long function is cut into parts", () => {
  for (let seed = 1; seed <= SEEDS / 8; seed++) {
    const bytes = assemble(program(seed, 400));
    assert.match(translateAll(bytes).expression, /function f\d+p1\(/);
    const expected = trace(reference, bytes);
    for (const [tier, start] of Object.entries(TIERS))
      assert.deepEqual(trace(start, bytes), expected, `seed ${seed}, ${tier}`);
  }
});

test("the parts of a long function that calls nothing pass their variables on, also when one leaves early", () => {
  for (let seed = 1; seed <= SEEDS / 8; seed++) {
    const { below, pick } = seeded(seed);
    // With this many locals, some are first set in each part.
    const locals = Array.from({ length: 200 }, (_, at) => `$l${at}`);
    const get = () => `(local.get ${pick(locals)})`;
    const set = () => `(local.set ${pick(locals)} (i64.${pick(["add", "xor", "sub"])} ${get()} ${get()}))`;
    const onceIn = (count) => `(i64.eqz (i64.rem_u ${get()} (i64.const ${count})))`;
    const rare = () =>
      pick([`(if ${onceIn(2)} (then ${set()}))`, `(if ${onceIn(2)} (then ${set()}))`, `(br_if $out ${onceIn(20)})`]);
    const row = Array.from({ length: 1500 }, (_, at) => (at > 300 * (seed % 4) && below(30) === 0 ? rare() : set()));
    const bytes = assemble(`(module (func (export "mix") (param $seed i64) (result i64)
      ${locals.map((name) => `(local ${name} i64)`).join("")}
      ${locals.map((name, at) => `(local.set ${name} (i64.mul (local.get $seed) (i64.const ${7919 * at + 1})))`).join("")}
      (block $out ${row.join("")})
      ${locals.map((name) => `(local.set $seed (i64.add (i64.rotl (local.get $seed) (i64.const 5)) (local.get ${name})))`).join("")}
      (local.get $seed)))`);
    assert.match(translateAll(bytes).expression, /p\d+\(\)\|\|f\d+p/);
    const results = ({ mix }) => Array.from({ length: 12 }, (_, at) => mix(0x9e3779b97f4a7c15n * BigInt(at + 1)));
    for (const [tier, start] of Object.entries(TIERS))
      assert.deepEqual(results(start(bytes, {})), results(reference(bytes, {})), `seed ${seed}, ${tier}`);
  }
});

test("a small function that has run is inlined, unless calls are traced", () => {
  const bytes = assemble(`(module
    (func $twice (param i32) (result i32) (i32.add (local.get 0) (local.get 0)))
    (func (export "sum") (param $left i32) (result i32) (local $sum i32)
      (loop $again (local.set $sum (i32.add (local.get $sum) (call $twice (local.get $left))))
        (br_if $again (local.tee $left (i32.sub (local.get $left) (i32.const 1)))))
      (local.get $sum)))`);
  for (const tracer of [undefined, (work) => work]) {
    const scripts = [];
    const evaluate = (source) => (scripts.push(source), runInThisContext(source));
    assert.equal(instantiate(bytes, {}, { evaluate, warmUp: 0, trace: tracer }).sum(40_000), 1_600_040_000);
    assert.equal(scripts.at(-1).includes("=f0("), tracer !== undefined);
  }
});

test("a short call is only interpreted, and a long one is translated while it runs", () => {
  const bytes = assemble(`(module (func (export "sum") (param $left i32) (result f64) (local $sum i32)
    (f64.add (f64.convert_i32_s (local.get $left)) (f64.convert_i32_s (loop $again (result i32)
      (local.set $sum (i32.add (local.get $sum) (i32.const 2)))
      (br_if $again (local.tee $left (i32.sub (local.get $left) (i32.const 1))))
      (local.get $sum))))))`);
  let scripts = 0;
  const { sum } = instantiate(bytes, {}, { evaluate: (source) => (scripts++, runInThisContext(source)) });
  assert.deepEqual([sum(100), scripts], [300, 0]);
  assert.deepEqual([sum(1_000_000), scripts], [3_000_000, 1]);
  assert.deepEqual([sum(1_000_000), scripts], [3_000_000, 1]);
});

test("a function that nests too deep for JavaScript stays in the interpreter", () => {
  const arms = Array.from({ length: 600 }, (_, at) => at);
  const nest = arms.reduce(
    (inner, at) => `(block $arm${at} ${inner}) (local.set $sum (i32.add (local.get $sum) (i32.const 1)))`,
    `(br_table ${arms.map((at) => `$arm${at}`).join(" ")} (local.get $left))`,
  );
  const bytes = assemble(`(module (func (export "sum") (param $left i32) (result i32) (local $sum i32)
    (loop $again ${nest} (br_if $again (local.tee $left (i32.sub (local.get $left) (i32.const 1))))) (local.get $sum)))`);
  const expected = reference(bytes, {}).sum(1_000_000);
  assert.equal(instantiate(bytes, {}, { evaluate: assert.fail }).sum(1_000_000), expected);
  assert.equal(translateAll(bytes).isComplete, false);
  assert.equal(TIERS["ahead of time"](bytes, {}).sum(1_000_000), expected);
});

test("one expression of 5,000 terms is translated", () => {
  // binaryen would overflow its own stack, so the function's body is written as bytes.
  const GET = [0x20, 0];
  const MULTIPLY = 0xa2;
  const ADD = 0xa0;
  const END = 0x0b;
  const sized = (bytes) => [bytes.length | 128, (bytes.length >> 7) | 128, bytes.length >> 14, ...bytes];
  const terms = Array.from({ length: 5000 }, () => [GET, MULTIPLY, GET, ADD]);
  const body = sized([0, GET, terms, END].flat(3));
  const short = assemble(`(module (func (export "horner") (param f64) (result f64) (local.get 0)))`);
  const CODE_SECTION = 10;
  const bytes = Uint8Array.from([...short.subarray(0, short.lastIndexOf(CODE_SECTION) + 1), ...sized([1, ...body])]);
  for (const [tier, start] of Object.entries(TIERS))
    assert.equal(start(bytes, {}).horner(0.999), reference(bytes, {}).horner(0.999), tier);
});

test("a deep recursion is translated on its way down, since the interpreter takes more stack", () => {
  const step = (name, next) => `(func $${name} (export "${name}") (param i32) (result i32)
    (if (result i32) (local.get 0) (then (i32.add (call $${next} (i32.sub (local.get 0) (i32.const 1))) (i32.const 1))) (else (i32.const 0))))`;
  const bytes = assemble(`(module ${step("ping", "pong")} ${step("pong", "ping")})`);
  assert.throws(() => instantiate(bytes, {}, { evaluate: () => assert.fail("translated") }).ping(1000), /translated/);
  assert.equal(instantiate(bytes, {}, { evaluate: (source) => runInThisContext(source) }).ping(4500), 4500);
});
