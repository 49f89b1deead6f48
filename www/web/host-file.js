// A file that the user has opened a widget with, served as OpenAI's specification describes. It is a copy in memory, so
// nothing that a widget saves reaches the disk.

/** The preview's own limit. ChatGPT's is not published. */
export const MAX_FILE_BYTES = 10 * 1024 * 1024;

/** @param {Blob} blob */
async function base64Of(blob) {
  const reader = new FileReader();
  await new Promise((resolve, reject) =>
    Object.assign(reader, { onload: resolve, onerror: reject }).readAsDataURL(blob),
  );
  return String(reader.result).split(",")[1] ?? "";
}

/**
 * Reads a chosen file at once, since the browser refuses to read one that has changed on the disk.
 * @param {File} file
 */
export async function copyOf(file) {
  if (file.size > MAX_FILE_BYTES)
    throw new Error(`${file.name} is over 10 MiB, which is the most that the preview opens.`);
  return new Blob([await file.arrayBuffer()]);
}

/** Fires `change` after each write, by the widget or from elsewhere. */
export class HostFile extends EventTarget {
  uri = `host-resource://${crypto.randomUUID()}`;
  isWritable = true;
  version = 1;

  /**
   * @param {string} name
   * @param {Blob} contents
   */
  constructor(name, contents) {
    super();
    this.name = name;
    this.contents = contents;
  }

  get #etag() {
    return `version-${this.version}`;
  }

  /** @param {Blob} contents */
  replace(contents) {
    this.contents = contents;
    this.version++;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Record<string, any> | undefined} meta The `_meta` of the request. */
  async read(meta) {
    const shared = { uri: this.uri, _meta: { "openai/resource": { etag: this.#etag, writable: this.isWritable } } };
    const isText = meta?.["openai/resource"]?.representation === "text";
    const body = isText ? { text: await this.contents.text() } : { blob: await base64Of(this.contents) };
    return { contents: [{ ...shared, ...body }] };
  }

  /** @param {{ uri?: string, ifMatch?: string, text?: string, blob?: string }} params */
  write({ uri, ifMatch, text, blob }) {
    if (uri !== this.uri || !this.isWritable) throw new Error("The widget is not allowed to write that file.");
    if ((text === undefined) === (blob === undefined))
      throw new Error("The write was refused: it needs text or a blob.");
    if (ifMatch !== undefined && ifMatch !== this.#etag) return { outcome: "conflict", etag: this.#etag };
    const contents = new Blob([text ?? Uint8Array.from(atob(blob ?? ""), (byte) => byte.charCodeAt(0))]);
    if (contents.size > MAX_FILE_BYTES) return { outcome: "too-large", maxBytes: MAX_FILE_BYTES };
    this.replace(contents);
    return { outcome: "saved", etag: this.#etag };
  }
}

/**
 * Serves a file to one view. Returns the handler of the requests that AppBridge does not know, which answers
 * `undefined` to those that are not about the file.
 * @param {HostFile} file
 * @param {import("@modelcontextprotocol/ext-apps/app-bridge").AppBridge} bridge
 * @param {AbortSignal} signal Fires when the view is removed.
 */
export function serveFile(file, bridge, signal) {
  let isSubscribed = false;
  const updated = /** @type {const} */ ({
    jsonrpc: "2.0",
    method: "notifications/resources/updated",
    params: { uri: file.uri },
  });
  file.addEventListener("change", () => isSubscribed && void bridge.transport?.send(updated), { signal });
  /** @param {{ method: string, params?: any }} request */
  return ({ method, params }) => {
    if (method === "openai/resources/write") return file.write(params);
    if (params?.uri !== file.uri || !/^resources\/(un)?subscribe$/.test(method)) return undefined;
    isSubscribed = method === "resources/subscribe";
    return {};
  };
}
