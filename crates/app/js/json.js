// Handles JSON for this crate: the host's messages, and the saved view state.
//
// Both are in one file because the server of `wasm-pack test` may hang when a page requests more than four JavaScript
// snippets at once. The SDK's crates take three, or four with picture.js.

// The JavaScript side of src/json/tape.rs, which has the format. A call across the boundary costs more than the work on
// one value, so this does a whole message, in one walk.

/** The nesting limit. Decoding recurses, and a stack overflow is fatal. The limit also stops a cycle. */
const MAX_DEPTH = 128;

const NULL = 0;
const BOOLEAN = 1;
const INTEGER = 2;
const FLOAT = 3;
const STRING = 4;
const ARRAY = 5;
const OBJECT = 6;

/** @param {unknown} value */
const isJson = (value) => value !== undefined && typeof value !== "function" && typeof value !== "symbol";

/**
 * Converts the dates, maps and other objects that `postMessage` can carry as `JSON.stringify` would.
 * @param {unknown} value
 * @returns {any}
 */
function plain(value) {
  if (typeof value === "bigint") throw new TypeError();
  if (typeof value !== "object" || !value || Array.isArray(value)) return value;
  return Object.getPrototypeOf(value) === Object.prototype ? value : JSON.parse(JSON.stringify(value));
}

/**
 * Flattens a value into a tape. Throws if `root` cannot be JSON.
 * @param {unknown} root
 */
export function flatten(root) {
  /** @type {number[]} */
  const words = [];
  let text = "";
  let bytes = 0;
  const encoder = new TextEncoder();
  const float = new Float64Array(1);
  const halves = new Uint32Array(float.buffer);

  /** @param {string} string */
  function addString(string) {
    const end = bytes + (/[^ -~]/.test(string) ? encoder.encode(string).length : string.length);
    words.push(STRING, bytes, end);
    // The space keeps halves of surrogate pairs apart.
    text += string + " ";
    bytes = end + 1;
  }

  /** @type {(given: unknown, depth: number) => void} */
  function add(given, depth) {
    const value = plain(given);
    if (typeof value === "string") return addString(value);
    if (Number.isFinite(value)) {
      float[0] = value;
      return void words.push(Number.isSafeInteger(value) ? INTEGER : FLOAT, halves[0], halves[1]);
    }
    if (typeof value === "boolean") return void words.push(BOOLEAN, Number(value), 0);
    if (typeof value !== "object" || !value) return void words.push(NULL, 0, 0);
    if (depth === MAX_DEPTH) throw new RangeError();

    const start = words.length;
    let count = 0;
    if (Array.isArray(value)) {
      words.push(ARRAY, 0, 0);
      for (; count < value.length; count++) add(value[count], depth + 1);
    } else {
      words.push(OBJECT, 0, 0);
      const keys = Object.keys(value);
      for (let at = 0; at < keys.length; at++) {
        const field = value[keys[at]];
        if (!isJson(field)) continue;
        addString(keys[at]);
        add(field, depth + 1);
        count++;
      }
    }
    words[start + 1] = count;
    words[start + 2] = words.length;
  }

  add(root, 0);
  return { words: new Uint32Array(words), text };
}

// Sealed storage. Some hosts give the widgets of all servers one origin, so whatever goes into the origin's storage is
// encrypted under a key that only this call's view can derive.

/** @typedef {{ key: CryptoKey, prefix: string, name: string }} Vault The key of one call, and where its state is filed. */
/** @typedef {[Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>]} Sealed A nonce, and the ciphertext. */

/** The number of calls whose state is kept for each widget. */
const KEPT_CALLS = 32;

/** @param {string} text */
const utf8 = (text) => new TextEncoder().encode(text);

/** @param {Uint8Array} bytes */
const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

/** @param {string} text */
const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

const ignore = () => undefined;

/**
 * The key and the name are separate parts of one digest, so the name does not reveal the key.
 * @param {string} uri
 * @param {string} secret
 * @returns {Promise<Vault>}
 */
async function openVault(uri, secret) {
  const prefix = `mcp-widget/sealed ${uri} `;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-512", utf8(prefix + secret)));
  const key = await crypto.subtle.importKey("raw", digest.slice(0, 32), "AES-GCM", false, ["encrypt", "decrypt"]);
  return { key, prefix, name: prefix + toBase64(digest.slice(46)) };
}

/** @type {(vault: Vault, bytes: BufferSource) => Promise<Sealed>} */
async function seal({ key }, bytes) {
  const iv = crypto.getRandomValues(new Uint8Array(12));
  return [iv, new Uint8Array(await crypto.subtle.encrypt({ name: "AES-GCM", iv }, key, bytes))];
}

/** @type {(vault: Vault, sealed: Uint8Array<ArrayBuffer>[]) => Promise<ArrayBuffer>} */
const unseal = ({ key }, [iv, bytes]) => crypto.subtle.decrypt({ name: "AES-GCM", iv }, key, bytes);

/**
 * Rejects if there is no document, or if it has been tampered with.
 * @param {Vault} vault
 */
async function readSealed(vault) {
  const sealed = localStorage[vault.name].split(" ").slice(1).map(fromBase64);
  return JSON.parse(new TextDecoder().decode(await unseal(vault, sealed)));
}

/** @type {(vault: Vault, sealed: Sealed) => boolean} */
function writeSealed({ prefix, name }, sealed) {
  const others = Object.keys(localStorage).filter((other) => other.startsWith(prefix) && other !== name);
  // An item starts with the time at which it was written.
  others.sort((one, other) => parseInt(localStorage[other]) - parseInt(localStorage[one]));
  for (let room = KEPT_CALLS - 1; room >= 0; room--) {
    for (const oldest of others.splice(room)) localStorage.removeItem(oldest);
    try {
      localStorage.setItem(name, [Date.now(), ...sealed.map(toBase64)].join(" "));
      return true;
    } catch {
      // Storage is full, so the next iteration evicts one more call.
    }
  }
  return false;
}

/**
 * Finds what the first release saved as plain text, under the call's id or under the FNV-1a hash of the call.
 * @param {string} uri
 * @param {string} secret
 */
function readPlain(uri, secret) {
  const name = `mcp-widget ${uri}`;
  if (!localStorage[name]) return;
  let hash = 0xcbf29ce484222325n;
  for (const byte of utf8(secret)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  /** @type {() => [string, unknown][]} */
  const calls = () => JSON.parse(localStorage[name] ?? "[]");
  const own = calls().find(([id]) => id === secret || id === hash.toString(16).padStart(16, "0"));
  const remove = () => (localStorage[name] = JSON.stringify(calls().filter(([id]) => id !== own?.[0])));
  return own && { document: own[1], remove };
}

// The JavaScript side of src/view_state/store.rs. Nearly every widget has view state, and this code is a fraction of
// the size that it would have as WebAssembly.

/** @typedef {Map<string, string>} Slots The JSON text of each slot. */
/** @typedef {ReturnType<typeof openStore>} Store */

const SAVE_DELAY_MS = 250;

/** The limit if the host declares none. Once encrypted, it takes about half of an origin's `localStorage`. */
const DEFAULT_MAX_BYTES = 2_000_000;

/** @param {Slots} slots */
const documentOf = (slots) =>
  `{"mcpWidget":1,"slots":{${[...slots].map(([key, text]) => `${JSON.stringify(key)}:${text}`)}}}`;

/** @returns {any} */
const openai = () => Reflect.get(globalThis, "openai");

/**
 * ChatGPT shows the model all of a widget's state but its `privateContent`.
 * @type {(state: any, document: object) => object}
 */
const withPrivate = (state, document) => ({ ...state, privateContent: { ...state?.privateContent, ...document } });

/**
 * Merges the saved view state into a ChatGPT widget state that the author is setting.
 * @param {unknown} state
 */
export function keepInOpenaiState(state) {
  const { mcpWidget, slots } = openai()?.widgetState?.privateContent ?? {};
  return mcpWidget ? withPrivate(state, { mcpWidget, slots }) : state;
}

/**
 * @param {string} uri The widget's.
 * @param {(document: object) => void} sendToHost
 */
export function openStore(uri, sendToHost) {
  /** @type {Slots} As they were last found or saved. Those that this build does not know are saved again. */
  let saved = new Map();
  /** @type {Slots} What has been set since the mount, which wins over whatever is found. */
  const edited = new Map();
  /** @type {Slots} */
  let slots = new Map();
  /** The document as last saved or found. It is empty while the slots have to be written to a new place. */
  let written = documentOf(saved);
  /** @type {{ maxBytes?: number, readOnly?: boolean } | null} */
  let host = null;
  let isConnected = false;
  let hostRefuses = false;
  let isFoundWithHost = false;
  let lastSecret = "";
  let timer = 0;
  /** @type {(() => void)[]} Each removes a less private copy of the state, once the state is in its new place. */
  const removals = [];

  const usesHost = () => host && !hostRefuses;
  const usesStorage = () => !usesHost() && !openai()?.setWidgetState;
  const removeCopies = () => removals.splice(0).forEach((remove) => remove());
  const notify = () => store.listeners.forEach((listener) => listener());

  /** @param {any} document */
  function adopt(document) {
    if (!document?.slots) return false;
    saved = new Map(Object.entries(document.slots).map(([key, value]) => [key, JSON.stringify(value)]));
    slots = new Map([...saved, ...edited]);
    written = documentOf(saved);
    notify();
    store.onFound();
    return true;
  }

  /**
   * Reads what is stored for a call, and saves there from then on.
   * @param {string} secret
   * @param {boolean} hasResult Until the result comes, the secret is only the call's arguments.
   */
  async function moveTo(secret, hasResult) {
    const vault = await openVault(uri, secret).catch(ignore);
    const sealed = vault && (await readSealed(vault).catch(ignore));
    // In a frame without an origin this throws, and the store gets no vault.
    const older = readPlain(uri, secret);
    if (!isFoundWithHost) adopt(sealed ?? older?.document);
    const previous = store.vault;
    if (older) removals.push(older.remove);
    if (previous && !store.isVaultFinal) removals.push(() => localStorage.removeItem(previous.name));
    // Writing also marks the call as recently used.
    if (older || (slots.size && usesStorage())) written = "";
    store.vault = vault;
    store.isVaultFinal = hasResult;
    notify();
    store.flush();
  }

  /** Schedules a save. Storage is written without delay, because encryption cannot finish while the page unloads. */
  function saveSoon() {
    if (usesStorage()) queueMicrotask(store.flush);
    else timer ||= window.setTimeout(store.flush, SAVE_DELAY_MS);
  }

  const store = {
    /** @type {Set<() => void>} They are called when a slot may have changed. */
    listeners: new Set(),
    /** @type {() => void} It is called when saved state has been found. */
    onFound: ignore,
    /** @type {Vault | undefined} */
    vault: undefined,
    isVaultFinal: false,
    hasResult: false,
    opening: Promise.resolve(),

    /** @param {string} key */
    get: (key) => slots.get(key) ?? "null",

    /** @type {(key: string, value: unknown) => void} `null` removes the slot. */
    set(key, value) {
      const text = JSON.stringify(value);
      if (text === store.get(key)) return;
      edited.set(key, text);
      slots.set(key, text);
      saveSoon();
      notify();
    },

    maxBytes: () => (usesHost() && host?.maxBytes) || DEFAULT_MAX_BYTES,

    /** Returns the slots to save, smallest first. A slot that is too large keeps its last saved value if that fits. */
    fit() {
      /** @type {Slots} */
      const kept = new Map();
      // The first slot needs no comma.
      let room = store.maxBytes() - documentOf(kept).length + 1;
      const bySize = [...slots];
      bySize.sort((one, other) => one[1].length - other[1].length);
      for (const [key, text] of [...bySize, ...saved]) {
        if (kept.has(key) || store.get(key) === "null") continue;
        const bytes = utf8(JSON.stringify(key) + text).length + 2;
        if (bytes > room) continue;
        room -= bytes;
        kept.set(key, text);
      }
      return kept;
    },

    /**
     * Updates what is known about the host and the call, either of which may decide where the state is stored.
     * @param {[boolean, typeof host, object | null, string, boolean]} known
     */
    load([connected, capability, fromHost, secret, hasResult]) {
      isConnected = connected;
      host = capability;
      store.hasResult = hasResult;
      isFoundWithHost ||= adopt(fromHost) || adopt(openai()?.widgetState?.privateContent);
      if (secret !== lastSecret) store.opening = store.opening.then(() => moveTo(secret, hasResult)).catch(ignore);
      lastSecret = secret;
      notify();
      if (edited.size || !written) saveSoon();
    },

    flush() {
      clearTimeout(timer);
      timer = 0;
      const { vault } = store;
      if (!isConnected || host?.readOnly || (written && !edited.size) || (usesStorage() && !vault)) return;
      saved = store.fit();
      const text = documentOf(saved);
      if (text === written) return;
      written = text;
      if (usesStorage() && vault) {
        seal(vault, utf8(text)).then((sealed) => {
          // A later document may have been saved while this one was being encrypted.
          if (text === written && vault === store.vault && writeSealed(vault, sealed)) removeCopies();
        });
        return;
      }
      if (usesHost()) sendToHost(JSON.parse(text));
      else openai().setWidgetState(withPrivate(openai().widgetState, JSON.parse(text)));
      removeCopies();
    },

    /** Falls back to the next storage place, after the host has refused a document. */
    leaveHost() {
      hostRefuses = true;
      written = "";
      notify();
      store.flush();
    },
  };
  return store;
}

/**
 * The size that the document would have with a slot, if that slot is left out for its size.
 * @param {Store} store
 * @param {string} key
 */
export function sizeIfLeftOut(store, key) {
  const kept = store.fit();
  if ((kept.get(key) ?? "null") !== store.get(key)) return utf8(documentOf(kept.set(key, store.get(key)))).length;
}

/**
 * @param {Store} store
 * @param {() => void} listener
 * @returns {() => void} Stops it.
 */
export function listenToStore({ listeners }, listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

// The JavaScript side of src/view_state/bytes.rs.

/** The number of entries that are kept for each widget. */
const KEPT_BYTE_ENTRIES = 8;

/**
 * The vault of the call, once its result is there. It is `undefined` where the frame has no storage.
 * @param {Store} store
 */
async function finalVault(store) {
  await new Promise((resolve) => {
    const check = () => store.hasResult && resolve(store.listeners.delete(check));
    store.listeners.add(check);
    check();
  });
  await store.opening;
  return store.vault;
}

/**
 * Runs one transaction, and returns the result of the request that `work` returns.
 * @param {Vault} vault
 * @param {IDBTransactionMode} mode
 * @param {(entries: IDBObjectStore) => IDBRequest} work
 * @returns {Promise<any>}
 */
const transact = ({ prefix }, mode, work) =>
  new Promise((resolve, reject) => {
    const opening = indexedDB.open(prefix);
    opening.onupgradeneeded = () => opening.result.createObjectStore("entries").createIndex("time", "time");
    opening.onerror = reject;
    opening.onsuccess = () => resolve(opening.result);
  }).then(
    (/** @type {IDBDatabase} */ database) =>
      new Promise((resolve, reject) => {
        const transaction = database.transaction("entries", mode);
        const request = work(transaction.objectStore("entries"));
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = reject;
        database.close();
      }),
  );

/** @type {WeakMap<Store, Promise<unknown>>} Each store's latest task, so that its tasks run in order. */
const byteTasks = new WeakMap();

/**
 * @param {Store} store
 * @param {(vault: Vault) => Promise<unknown>} task
 */
function withVault(store, task) {
  const ready = Promise.resolve(byteTasks.get(store)).then(() => finalVault(store));
  const done = ready.then((vault) => vault && task(vault)).catch(ignore);
  byteTasks.set(store, done);
  return done;
}

/**
 * Resolves to `true` once the bytes are stored.
 * @param {Store} store
 * @param {string} key
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export const saveBytes = (store, key, bytes) =>
  withVault(store, async (vault) => {
    const name = `${vault.name} ${key}`;
    // The old bytes are deleted first, so that they are not read back if the new ones do not fit.
    await transact(vault, "readwrite", (entries) => entries.delete(name));
    const sealed = await seal(vault, bytes);
    await transact(vault, "readwrite", (entries) => {
      const others = entries.index("time").getAllKeys();
      others.onsuccess = () =>
        others.result.slice(0, 1 - KEPT_BYTE_ENTRIES).forEach((oldest) => entries.delete(oldest));
      return entries.put({ time: Date.now(), sealed }, name);
    });
    return true;
  });

/**
 * @param {Store} store
 * @param {string} key
 */
export const readBytes = (store, key) =>
  withVault(store, async (vault) => {
    const entry = await transact(vault, "readonly", (entries) => entries.get(`${vault.name} ${key}`));
    return new Uint8Array(await unseal(vault, entry.sealed));
  });
