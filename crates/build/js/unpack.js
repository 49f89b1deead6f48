// Reads and runs the parts of the page.

/** @param {string} name */
export const part = (name) => document.getElementById(`mcp-widget-${name}`);

/** @type {(base64: string) => Uint8Array<ArrayBuffer>} */
export function decode(base64) {
  // The loop below takes over 10 ms in a fresh page, so it is only a fallback for browsers from before 2025.
  if ("fromBase64" in Uint8Array) return /** @type {any} */ (Uint8Array).fromBase64(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** @param {HTMLElement} element */
export async function unpack(element) {
  const bytes = decode(element.textContent ?? "");
  if (!("deflate" in element.dataset)) return bytes;
  const { readable, writable } = new DecompressionStream("deflate");
  const writer = writable.getWriter();
  const [unpacked] = await Promise.all([new Response(readable).arrayBuffer(), writer.write(bytes), writer.close()]);
  return new Uint8Array(unpacked);
}

/** @param {string} source */
function run(source) {
  const script = document.createElement("script");
  script.textContent = source;
  document.head.append(script);
  script.remove();
}

/**
 * Runs a packed script. With `compress = false` there is none: the browser has run it in place.
 * @param {string} name
 * @param {Promise<void>} [turn] The script is unpacked at once, and runs when this resolves.
 */
export async function runScript(name, turn) {
  const packed = part(name);
  const [source] = await Promise.all([packed && unpack(packed), turn]);
  if (source) run(new TextDecoder().decode(source));
}

/** @param {string} expression */
export function evaluate(expression) {
  McpWidget.evaluated = undefined;
  run(`McpWidget.evaluated=${expression}`);
  return McpWidget.evaluated;
}
