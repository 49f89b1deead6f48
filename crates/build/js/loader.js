// The first script of every widget: it picks an engine, unpacks the widget and starts it. It uses nothing that the
// specification's default policy forbids: no eval, fetch, worker or blob URL.

import { followTheme, showFailure } from "./failure.js";
import { handOver, shakeHands } from "./handshake.js";
import { showSkeleton, yieldToView } from "./skeleton.js";
import { evaluate, part, runScript, unpack } from "./unpack.js";

function allowsWasm() {
  try {
    // Instantiating an empty module tests the CSP. Compiling is not enough, since WebKit blocks only instantiation.
    return Boolean(new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0))));
  } catch {
    return false;
  }
}

/**
 * Yields for one task, since Chromium sends messages to another process only between tasks. A timer would be throttled
 * in a hidden frame.
 */
function letMessagesLeave() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => (port1.onmessage = resolve));
}

/** Waits for the next paint, unless the frame is hidden and so is never painted. */
async function afterPaint() {
  if (!document.hidden) await new Promise((resolve) => (requestAnimationFrame(resolve), setTimeout(resolve, 50)));
  await letMessagesLeave();
}

async function loadBridge() {
  const painted = afterPaint();
  await letMessagesLeave();
  await runScript("bridge", painted);
  McpWidget.evaluateBridge?.();
}

/** @param {unknown} error */
const showError = (error) => showFailure(/** @type {Error} */ (error)?.message ?? String(error));

/** @param {Engine} engine */
async function start(engine) {
  await letMessagesLeave();
  const isNative = engine !== "js" && allowsWasm();
  if (!isNative && engine === "wasm")
    throw new Error('this host does not allow WebAssembly. Build the widget with engine = "auto" to run it here.');
  const unpacked = unpack(/** @type {HTMLElement} */ (part("module")));
  // A browser that is too old for the module may still run it as JavaScript.
  const compiled = isNative
    ? unpacked.then(WebAssembly.compile).catch((error) => (engine === "auto" ? undefined : Promise.reject(error)))
    : undefined;
  const prepared = Promise.resolve(compiled).then(async (module) => module ?? void (await runScript("engine")));
  const [module, bytes] = await Promise.all([prepared, unpacked, runScript("glue"), runScript("assets")]);
  if (!McpWidget.run)
    throw new Error("its script did not run. If this host allows only static scripts, build it with compress = false.");
  const { imports, instantiate, translated } = McpWidget;
  const exports = module
    ? (await WebAssembly.instantiate(module, imports)).exports
    : instantiate(bytes, imports, { evaluate, translated });
  // Starting blocks the page, so yield twice first: once to receive the host's answer, and once to send the
  // acknowledgement.
  for (let turns = McpWidget.connected ? 0 : 2; turns > 0; turns--) await letMessagesLeave();
  document.documentElement.dataset.engine = module ? "wasm" : "js";
  if (part("bridge") || McpWidget.evaluateBridge) McpWidget.loadBridge = () => loadBridge().catch(showError);
  yieldToView();
  McpWidget.run(exports, module);
}

// A host may put the whole document inside its own body. The style sheets that a widget later adds to the head would
// then come before the page's, which reverses the order of the layers and of equal rules.
document.head.append(...document.querySelectorAll("body style, body > :is(meta, title)"));

globalThis.McpWidget = /** @type {typeof McpWidget} */ ({
  manifest: JSON.parse(part("manifest")?.textContent ?? ""),
  greet: () => shakeHands((answer) => (followTheme(answer), showSkeleton(answer))),
  handOver,
  fail: showFailure,
  start: (engine) => void start(engine).catch(showError),
});

// Running out of memory traps without a panic message.
/** @param {unknown} error */
function reportTrap(error) {
  if (error instanceof Error && error.name === "RuntimeError") {
    showFailure(`it ran out of memory or aborted (${error.message}).`);
  }
}
addEventListener("error", (event) => reportTrap(event.error));
addEventListener("unhandledrejection", (event) => reportTrap(event.reason));
