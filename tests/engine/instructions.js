// Every instruction without control flow that Rust compiles to, and values at their edges.

const NUMERIC = [];
const define = (type, params, result, names) =>
  NUMERIC.push(...names.split(" ").map((name) => ({ name: `${type}.${name}`, params, result })));

for (const type of ["i32", "i64"]) {
  define(type, [type], "i32", "eqz");
  define(type, [type, type], "i32", "eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u");
  define(type, [type], type, "clz ctz popcnt extend8_s extend16_s");
  define(type, [type, type], type, "add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u rotl rotr");
  for (const from of ["f32", "f64"])
    define(type, [from], type, `trunc_${from}_s trunc_${from}_u trunc_sat_${from}_s trunc_sat_${from}_u`);
}
for (const [type, bits] of [
  ["f32", "i32"],
  ["f64", "i64"],
]) {
  define(type, [type, type], "i32", "eq ne lt gt le ge");
  define(type, [type], type, "abs neg ceil floor trunc nearest sqrt");
  define(type, [type, type], type, "add sub mul div min max copysign");
  for (const from of ["i32", "i64"]) define(type, [from], type, `convert_${from}_s convert_${from}_u`);
  define(type, [bits], type, `reinterpret_${bits}`);
  define(bits, [type], bits, `reinterpret_${type}`);
}
define("i32", ["i64"], "i32", "wrap_i64");
define("i64", ["i32"], "i64", "extend_i32_s extend_i32_u");
define("i64", ["i64"], "i64", "extend32_s");
define("f32", ["f64"], "f32", "demote_f64");
define("f64", ["f32"], "f64", "promote_f32");

export { NUMERIC };

const widths = { i32: [8, 16], i64: [8, 16, 32], f32: [], f64: [] };
export const TYPES = Object.keys(widths);
export const LOADS = TYPES.flatMap((type) =>
  ["", ...widths[type].flatMap((bits) => [`${bits}_s`, `${bits}_u`])].map((suffix) => ({
    type,
    name: `${type}.load${suffix}`,
  })),
);
export const STORES = TYPES.flatMap((type) =>
  ["", ...widths[type]].map((suffix) => ({ type, name: `${type}.store${suffix}` })),
);

const powers = [0, 1, 5, 6, 7, 8, 15, 24, 31, 32, 33, 52, 53, 54, 62, 63].flatMap((power) =>
  [-1n, 0n, 1n].map((near) => 2n ** BigInt(power) + near),
);
// The last value rounds wrongly to an f32 if it is converted to an f64 first.
const integers = [...powers, 0x9e3779b97f4a7c15n, 0x1234567n, 1_000_000_007n, 2n ** 60n + 2n ** 36n + 1n].flatMap(
  (value) => [value, -value],
);
const floats = [
  0.1,
  0.49999999999999994,
  0.5,
  1.5,
  2.5,
  2 ** 31 - 0.5,
  2 ** 32 - 0.5,
  5e-324,
  1e-40,
  1e30,
  1e300,
  Infinity,
  ...powers.map(Number),
].flatMap((value) => [value, -value]);

export const EDGES = {
  i32: [...new Set(integers.map((value) => Number(BigInt.asIntN(32, value))))],
  i64: [...new Set(integers.map((value) => BigInt.asIntN(64, value)))],
  f32: [NaN, ...floats.map(Math.fround)],
  f64: [NaN, ...floats],
};

/** The bits of quiet and signalling NaNs of each sign. Small negative integers are among them. */
export const NAN_BITS = {
  f32: [0x7fc00000, 0xffc00000, 0x7f800001, 0xff800001, 0x7fa00000, 0x7fc00001, 0x7fffffff, -5, -5_000_000].map(
    (bits) => bits | 0,
  ),
  f64: [0x7ff8n << 48n, 0xfff8n << 48n, (0x7ffn << 52n) + 1n, 0xfff4n << 48n, (0x7ff8n << 48n) + 1n, -5n].map((bits) =>
    BigInt.asIntN(64, bits),
  ),
};

/** The integer type that is as wide as each float. */
export const BITS_OF = { f32: "i32", f64: "i64" };

/** A NaN as the text format writes it. */
export function spellNan(type, bits) {
  return `${bits < 0 ? "-" : ""}nan:0x${BigInt.asUintN(type === "f32" ? 23 : 52, BigInt(bits)).toString(16)}`;
}
