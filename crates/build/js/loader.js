// The first script of every widget: it picks an engine, unpacks only that one, and starts it. It uses nothing that the
// specification's default policy forbids: no eval, fetch, worker or blob URL.

import { showFailure } from "./failure.js";

/** @param {string} name */
const part = (name) => document.getElementById(`mcp-widget-${name}`);

/**
 * @param {HTMLElement} element
 * @returns {Promise<ArrayBuffer>}
 */
function unpack(element) {
  const text = atob(element.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const stream = /** @type {ReadableStream} */ (new Response(bytes).body);
  return new Response("deflate" in element.dataset ? stream.pipeThrough(new DecompressionStream("deflate")) : stream).arrayBuffer();
}

/**
 * Runs a packed script. With `compress = false` there is none: the browser has run it in place.
 * @param {string} name
 */
async function runScript(name) {
  const packed = part(name);
  if (!packed) return;
  const script = document.createElement("script");
  script.textContent = new TextDecoder().decode(await unpack(packed));
  document.head.append(script);
  script.remove();
}

/** @returns {Promise<WebAssembly.Module | undefined>} Nothing, if the page has no wasm or may not run it. */
async function compileWasm() {
  const packed = part("wasm");
  if (!packed) return;
  try {
    // The empty module asks the policy before any time goes into unpacking. WebKit refuses only to instantiate it.
    void new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)));
    return await WebAssembly.compile(await unpack(packed));
  } catch {
    return;
  }
}

async function start() {
  const compiled = compileWasm().then(async (module) => module ?? void (await runScript("js")));
  const packedData = part("data");
  const [module, data] = await Promise.all([compiled, packedData && unpack(packedData), runScript("glue")]);
  if (!McpWidget.run) throw new Error("its script did not run. If this host allows only static scripts, build it with compress = false.");
  const exports = module ? (await WebAssembly.instantiate(module, McpWidget.imports)).exports : McpWidget.js?.(McpWidget.imports);
  if (!exports) throw new Error('this host does not allow WebAssembly. Build the widget with engine = "auto" to run it here.');
  // As `split_off` in data.rs writes it.
  if (data) new Uint8Array(/** @type {any} */ (exports).memory.buffer).set(new Uint8Array(data, 4), new DataView(data).getUint32(0, true));
  document.documentElement.dataset.engine = module ? "wasm" : "js";
  McpWidget.run(exports);
}

// Some hosts send the tool's input and result as soon as the frame loads.
/** @type {MessageEvent[]} */
const early = [];
/** @param {MessageEvent} event */
const keep = (event) => void early.push(event);
addEventListener("message", keep);

globalThis.McpWidget = /** @type {typeof McpWidget} */ ({
  manifest: JSON.parse(part("manifest")?.textContent ?? ""),
  takeMessages() {
    removeEventListener("message", keep);
    return early.splice(0);
  },
  fail: showFailure,
  start: () => void start().catch((error) => showFailure(error?.message ?? String(error))),
});

// Running out of memory traps without a panic message. wasm2js turns a trap into `Error("abort")`.
/** @param {unknown} error */
function reportTrap(error) {
  if (error instanceof Error && (error.name === "RuntimeError" || error.message === "abort")) {
    showFailure(`it ran out of memory or aborted (${error.message}).`);
  }
}
addEventListener("error", (event) => reportTrap(event.error));
addEventListener("unhandledrejection", (event) => reportTrap(event.reason));
