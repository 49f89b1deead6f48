// The encodings of the WebAssembly binary format. The builder has validated the module, so nothing is checked here.

export class Reader {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.at = 0;
  }

  byte() {
    return this.bytes[this.at++];
  }

  /** @param {number} byte Is read only if it comes next. */
  skips(byte) {
    return this.bytes[this.at] === byte && ++this.at > 0;
  }

  unsigned() {
    for (let value = 0, shift = 0; ; shift += 7) {
      const byte = this.bytes[this.at++];
      value |= (byte & 127) << shift;
      if (byte < 128) return value >>> 0;
    }
  }

  signed() {
    for (let value = 0, shift = 7; ; shift += 7) {
      const byte = this.bytes[this.at++];
      value |= (byte & 127) << (shift - 7);
      if (byte < 128) return shift < 32 ? (value << -shift) >> -shift : value;
    }
  }

  signed64() {
    for (let value = 0n, shift = 7; ; shift += 7) {
      const byte = this.bytes[this.at++];
      value |= BigInt(byte & 127) << BigInt(shift - 7);
      if (byte < 128) return BigInt.asIntN(shift, value);
    }
  }

  /** @param {number} length */
  take(length) {
    return this.bytes.subarray(this.at, (this.at += length));
  }

  word() {
    return this.byte() | (this.byte() << 8) | (this.byte() << 16) | (this.byte() << 24);
  }

  /**
   * @template T
   * @param {() => T} readItem
   */
  list(readItem) {
    const items = [];
    for (let left = this.unsigned(); left > 0; left--) items.push(readItem());
    return items;
  }
}
