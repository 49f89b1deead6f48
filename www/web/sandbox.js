// The outer of the specification's two frames, on its own origin. It mounts the widget and relays messages.

const options = new URLSearchParams(location.search);
const hostOrigin = options.get("host") ?? "";
const frame = document.createElement("iframe");

let reportedStorage = "";

/**
 * A real host's sandbox keeps its origin, and with it the widgets' storage. This one gets another port when its server
 * starts again, so the preview's page keeps a copy.
 * @param {(storage: Storage) => void} use
 */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // The browser denies storage to frames, or the storage is full. The widget has the same problem.
  }
}

const reportStorage = () =>
  withStorage((storage) => {
    const entries = Object.entries(storage);
    const text = JSON.stringify(entries);
    if (text !== reportedStorage) parent.postMessage({ report: { kind: "storage", entries } }, hostOrigin);
    reportedStorage = text;
  });

/** @param {{ html: string, sandbox?: string, storage?: [string, string][] }} resource */
function mount({ html, sandbox = "allow-scripts", storage: entries = [] }) {
  withStorage((storage) => entries.forEach(([key, value]) => storage.setItem(key, value)));
  reportStorage();
  frame.title = "Widget";
  frame.setAttribute("sandbox", sandbox);
  frame.allow = options.get("allow") ?? "";
  if (!options.has("write")) frame.srcdoc = html;
  document.body.append(frame);
  if (options.has("write")) {
    frame.contentDocument?.write(html);
    frame.contentDocument?.close();
  }
}

/** A frame whose colour scheme differs from its parent's gets an opaque background. */
const followTheme = (/** @type {string | undefined} */ theme) =>
  theme && (document.documentElement.style.colorScheme = theme);

addEventListener("message", ({ source, origin, data }) => {
  const isAboutSandbox = String(data?.method).startsWith("ui/notifications/sandbox-");
  if (source === parent && origin === hostOrigin) {
    followTheme(data.result?.hostContext?.theme ?? data.params?.theme);
    if (!isAboutSandbox) frame.contentWindow?.postMessage(data, "*");
    else if (!frame.isConnected) mount(data.params);
  } else if (source === frame.contentWindow && !isAboutSandbox) {
    // Storage is reported before each reply, because a widget saves during teardown and its frame is then removed.
    if (!data?.method) reportStorage();
    parent.postMessage(data, hostOrigin);
  }
});
addEventListener("storage", reportStorage);

followTheme(options.get("theme") ?? undefined);
parent.postMessage({ jsonrpc: "2.0", method: "ui/notifications/sandbox-proxy-ready", params: {} }, hostOrigin);
