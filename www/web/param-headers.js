// The `Mcp-Param-*` headers of MCP 2026-07-28, which repeat the arguments that a tool's schema marks with
// `x-mcp-header`. The official client leaves them out in a browser, and for the raw requests of `check`.

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const PLAIN_VALUE = /^[!-~]([\t -~]*[!-~])?$/;
const ENCODED_VALUE = /^=\?base64\?.*\?=$/;

/** @param {string} text */
function encode(text) {
  if (PLAIN_VALUE.test(text) && !ENCODED_VALUE.test(text)) return text;
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
  return `=?base64?${btoa(bytes.join(""))}?=`;
}

/**
 * @param {any} schema A tool's input schema, or that of an object in it.
 * @param {any} input
 * @returns {Record<string, string>}
 */
export function paramHeaders(schema, input) {
  /** @type {Record<string, string>} */
  const headers = {};
  for (const [key, property] of Object.entries(schema?.properties ?? {})) {
    const name = property?.["x-mcp-header"];
    const value = input?.[key];
    const isPrimitive = ["string", "number", "boolean"].includes(typeof value);
    if (typeof name === "string" && HEADER_NAME.test(name) && isPrimitive)
      headers[`Mcp-Param-${name}`] = encode(String(value));
    Object.assign(headers, paramHeaders(property, value));
  }
  return headers;
}
