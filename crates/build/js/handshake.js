// Sends the handshake when the widget cannot. It does so before the widget is unpacked, so that the tool's result is
// ready at the start, and after the widget has failed. The messages come from `handshake.rs` in the protocol crate.

/** @type {HeadStart} */
const headStart = { isRequested: false, isAcknowledged: false, heard: [] };
/** @type {((result: any) => void) | undefined} */
let onAnswer;

/** @param {object} message */
const post = (message) => parent.postMessage(message, "*");

/** @param {number} height */
export const reportHeight = (height) =>
  post({ jsonrpc: "2.0", method: "ui/notifications/size-changed", params: { height } });

/** @param {MessageEvent} event */
function listen(event) {
  const { source, data } = event;
  if (!("failed" in document.documentElement.dataset)) headStart.heard.push(event);
  // In a top-level page, the host may answer with a synthetic event that has no source.
  const isFromHost = source === parent || (parent === window && !event.isTrusted);
  const { request, acknowledgement } = McpWidget.handshake;
  if (!onAnswer || !isFromHost || data?.jsonrpc !== "2.0" || data.id !== request.id || data.method) return;
  post(acknowledgement);
  McpWidget.connected = headStart.isAcknowledged = true;
  onAnswer(data.result);
  onAnswer = undefined;
}

// Some hosts send the tool's input and result as soon as the frame loads.
addEventListener("message", listen);

/** @param {(result: any) => void} then Is called with the host's answer. */
export function shakeHands(then) {
  onAnswer = then;
  addEventListener("message", listen);
  post(McpWidget.handshake.request);
  headStart.isRequested = true;
}

/** Stops listening, and tells the widget what has happened so far. */
export function handOver() {
  removeEventListener("message", listen);
  return { ...headStart, heard: headStart.heard.splice(0) };
}
