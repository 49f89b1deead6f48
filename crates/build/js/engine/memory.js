// The memory of the page's one instance, and its instructions.

import { i64 } from "./integers.js";
import { f32FromBits, f32ToBits, f64FromBits, f64ToBits, isNumber } from "./nans.js";
import { getHigh, trap, wide } from "./values.js";

/** @typedef {import("./values.js").Arithmetic} Arithmetic */

const PAGE = 65536;
// Addresses are signed 32-bit integers.
const MOST_PAGES = 32767;
/** The sizes of buffer to step through, 32 MiB and 512 MiB. Most widgets never leave the first. */
const RESERVED_PAGES = [512, 8192];

let view = new DataView(new ArrayBuffer(0));
let bytes = new Uint8Array(0);
let usedPages = 0;
let mostPages = 0;
/** @type {((view: DataView) => void)[]} */
let watchers = [];

/** @param {(view: DataView) => void} watcher Is called with the memory now, and again whenever it moves. */
export function watchView(watcher) {
  watchers.push(watcher);
  watcher(view);
}

/** @param {number} pages */
function reserve(pages) {
  const old = bytes;
  try {
    bytes = new Uint8Array(new ArrayBuffer(pages * PAGE));
  } catch {
    return false;
  }
  bytes.set(old.subarray(0, usedPages * PAGE));
  view = new DataView(bytes.buffer);
  for (const watcher of watchers) watcher(view);
  // The glue renews its views when it finds the old buffer detached. Once a page has detached any buffer, V8 checks for
  // that at every load and store.
  if (usedPages > 0) structuredClone(old.buffer, { transfer: [old.buffer] });
  return true;
}

/**
 * Grows the memory. The buffer is made far larger than needed, because each new buffer costs a copy that blocks the
 * page, and pages take no physical memory until they are used. Windows counts them against its commit limit at once,
 * so smaller sizes are tried if the large one is refused.
 * @param {number} extraPages
 */
export function grow(extraPages) {
  const before = usedPages;
  const wanted = usedPages + (extraPages >>> 0);
  const reserved = bytes.length / PAGE;
  if (wanted > mostPages) return -1;
  if (wanted > reserved) {
    const sizes = [...RESERVED_PAGES.filter((pages) => pages >= wanted).slice(0, 1), 2 * wanted, wanted];
    if (!sizes.some((pages) => reserve(Math.min(pages, mostPages)))) return -1;
  }
  usedPages = wanted;
  return before;
}

export const size = () => usedPages;

/** Returns an object that the glue can use as a `WebAssembly.Memory`. */
export function createMemory(/** @type {number} */ pages, limit = MOST_PAGES) {
  [bytes, usedPages, mostPages, watchers] = [new Uint8Array(0), 0, Math.min(limit, MOST_PAGES), []];
  if (grow(pages) < 0) trap("out of memory");
  return {
    get buffer() {
      return bytes.buffer;
    },
  };
}

/** @type {Arithmetic} */
const end = (at, length) =>
  (at >>> 0) + (length >>> 0) > bytes.length ? trap("memory access out of bounds") : at + length;

/** Up to this many bytes, a loop is quicker than a call into the browser. */
const SHORT = 96;

/** @type {(to: number, from: number, length: number) => void} */
export function copy(to, from, length) {
  const overlapsAhead = (to - from) >>> 0 < length;
  if (length >>> 0 > SHORT || overlapsAhead || (to | from) < 0 || Math.max(to, from) + length > bytes.length) {
    end(to, length);
    bytes.copyWithin(to, from, end(from, length));
    return;
  }
  let at = 0;
  for (; at + 4 <= length; at += 4) view.setInt32(to + at, view.getInt32(from + at, true), true);
  for (; at < length; at++) view.setInt8(to + at, view.getInt8(from + at));
}

/** @type {(to: number, byte: number, length: number) => void} */
export function fill(to, byte, length) {
  const last = end(to, length);
  if (length > SHORT) {
    bytes.fill(byte, to, last);
    return;
  }
  const word = Math.imul(byte & 255, 0x01010101);
  for (; to + 4 <= last; to += 4) view.setInt32(to, word, true);
  for (; to < last; to++) view.setInt8(to, byte);
}

/** @type {Record<string, Arithmetic>} */
export const load = {
  i8: (at) => view.getInt8(at),
  u8: (at) => view.getUint8(at),
  i16: (at) => view.getInt16(at, true),
  u16: (at) => view.getUint16(at, true),
  i32: (at) => view.getInt32(at, true),
  i64: (at) => wide(view.getInt32(at, true), view.getInt32(at + 4, true)),
  i8To64: (at) => i64.extend(view.getInt8(at)),
  u8To64: (at) => wide(view.getUint8(at), 0),
  i16To64: (at) => i64.extend(view.getInt16(at, true)),
  u16To64: (at) => wide(view.getUint16(at, true), 0),
  i32To64: (at) => i64.extend(view.getInt32(at, true)),
  u32To64: (at) => wide(view.getInt32(at, true), 0),
  f32(at) {
    const float = view.getFloat32(at, true);
    return isNumber(float) ? float : f32FromBits(view.getInt32(at, true));
  },
  f64(at) {
    const float = view.getFloat64(at, true);
    return isNumber(float) ? float : f64FromBits(view.getInt32(at, true), view.getInt32(at + 4, true));
  },
};

/** @type {Record<string, (at: number, ...halves: number[]) => void>} */
export const store = {
  i8: (at, value) => view.setInt8(at, value),
  i16: (at, value) => view.setInt16(at, value, true),
  i32: (at, value) => view.setInt32(at, value, true),
  i64: (at, low, high) => (view.setInt32(at + 4, high, true), view.setInt32(at, low, true)),
  f32: (at, float) => (isNumber(float) ? view.setFloat32(at, float, true) : store.i32(at, f32ToBits(float))),
  f64: (at, float) => (isNumber(float) ? view.setFloat64(at, float, true) : store.i64(at, f64ToBits(float), getHigh())),
};
