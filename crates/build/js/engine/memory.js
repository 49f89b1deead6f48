// wasm2js copies all of memory on each growth, and leaves the old buffer readable, so the glue keeps stale views of
// it. Here the buffer doubles ahead of need, and the old one is detached, as WebAssembly does.

const PAGE = 65536;
// Translated code treats addresses as signed 32-bit integers.
const MOST_PAGES = 32767;

/** @param {() => WebAssembly.Memory} getMemory The memory exists only once the module has its imports. */
export function memoryInstructions(getMemory) {
  let usedPages = 0;

  const memorySize = () => (usedPages ||= getMemory().buffer.byteLength / PAGE);

  /** @param {number} pages */
  function reserve(pages) {
    const old = getMemory().buffer;
    try {
      getMemory().grow(pages - old.byteLength / PAGE);
    } catch {
      return false;
    }
    structuredClone(old, { transfer: [old] });
    return true;
  }

  /** @param {number} extraPages */
  function memoryGrow(extraPages) {
    const before = memorySize();
    const wanted = before + (extraPages >>> 0);
    const reserved = getMemory().buffer.byteLength / PAGE;
    if (wanted > MOST_PAGES) return -1;
    if (wanted > reserved && !reserve(Math.min(Math.max(wanted, 2 * reserved), MOST_PAGES)) && !reserve(wanted)) return -1;
    usedPages = wanted;
    return before;
  }

  return { memorySize, memoryGrow };
}
