// Reads the parts of a split widget through the host, and puts them into the page, where the loader expects them. It
// runs before the widget, so it speaks to the host itself. The other side is `parts.rs` in the protocol crate.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { Status } from "./parts-status.js";
import { decode } from "./unpack.js";

const ID_PREFIX = "mcp-widget-part-";
const READS_AT_ONCE = 4;
const READ_TIMEOUT_MS = 60_000;
const HANDSHAKE_RESEND_MS = 500;
const HANDSHAKE_TIMEOUT_MS = 5000;
const METHOD_NOT_FOUND = -32601;

/** @type {Map<string, (reply: any) => void>} */
const waiting = new Map();
/** @type {Map<string, string>} The parts that have passed their check, in base64. They are not read again on a retry. */
const received = new Map();
let requests = 0;

/** @param {MessageEvent} event */
const isReply = ({ data }) => !data?.method && String(data?.id).startsWith(ID_PREFIX);

/** @param {MessageEvent} event */
function takeReply(event) {
  const isFromHost = event.source === parent || (parent === window && !event.isTrusted);
  if (isFromHost && isReply(event)) waiting.get(event.data.id)?.(event.data);
}

/** Some hosts start to listen only after the frame has loaded, and some never answer but still forward requests. */
function untilConnected() {
  return new Promise((resolve) => {
    const finish = () => (clearInterval(resending), removeEventListener("message", check), resolve(undefined));
    const check = () => McpWidget.connected && finish();
    const resending = setInterval(() => parent.postMessage(McpWidget.handshake.request, "*"), HANDSHAKE_RESEND_MS);
    setTimeout(finish, HANDSHAKE_TIMEOUT_MS);
    addEventListener("message", check);
    check();
  });
}

/**
 * @param {string} uri
 * @returns {Promise<any>} The host's reply.
 */
function readResource(uri) {
  const id = ID_PREFIX + requests++;
  return new Promise((resolve, reject) => {
    waiting.set(id, resolve);
    setTimeout(reject, READ_TIMEOUT_MS, new Error("the host did not answer in time."));
    parent.postMessage({ jsonrpc: "2.0", id, method: "resources/read", params: { uri } }, "*");
  }).finally(() => waiting.delete(id));
}

/**
 * @param {string} base64
 * @param {string} name
 */
function isIntact(base64, name) {
  try {
    return bytesToHex(sha256(decode(base64))) === name;
  } catch {
    // It is not base64.
    return false;
  }
}

/** @param {string} name */
async function readPart(name) {
  const { result, error } = await readResource(`${McpWidget.manifest.uri}?part=${name}`);
  if (error?.code === METHOD_NOT_FOUND) throw new Error("this chat app does not let widgets read from their server.");
  if (error) throw new Error(`its code could not be read. ${error.message}`);
  const blob = result?.contents?.[0]?.blob;
  if (typeof blob !== "string") throw new Error("its server does not serve the parts of its code.");
  if (!isIntact(blob, name)) throw new Error("a part of its code was damaged on its way.");
  received.set(name, blob);
}

/**
 * Reads the parts that are still missing. After a failure it starts no more reads, and waits for those under way.
 * @param {string[]} names
 * @param {Status} status
 */
async function readMissing(names, status) {
  const missing = names.filter((name) => !received.has(name));
  /** @type {Error[]} */
  const failures = [];
  async function readInTurn() {
    for (let name; failures.length === 0 && (name = missing.shift());) {
      await readPart(name).catch((error) => failures.push(error));
      status.showProgress(received.size / names.length);
    }
  }
  await Promise.all(Array.from({ length: READS_AT_ONCE }, readInTurn));
  return failures.at(0);
}

/** @param {Engine} engine */
async function fillPage(engine) {
  const elements = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("script[data-parts]")]);
  /** @param {HTMLElement} element */
  const namesOf = (element) => element.dataset.parts?.split(" ") ?? [];
  const names = [...new Set(elements.flatMap(namesOf))];
  const status = new Status();
  await untilConnected();
  for (let failure; (failure = await readMissing(names, status));) await status.offerRetry(failure.message);
  status.remove();
  // Each part but the last has a multiple of three bytes, so their base64 can be joined.
  for (const element of elements) element.append(...namesOf(element).map((name) => received.get(name) ?? ""));
  received.clear();
  start(engine);
}

const { start, handOver } = McpWidget;
addEventListener("message", takeReply);
// The loader keeps every message for the widget, which has no use for these.
McpWidget.handOver = () => {
  const headStart = handOver();
  return { ...headStart, heard: headStart.heard.filter((event) => !isReply(event)) };
};
McpWidget.start = (engine) => void fillPage(engine);
