// Mounts one widget in the specification's double frame, on the official AppBridge, and emulates a host profile. Both
// the preview and `cargo mcp-widget check` use it.

import {
  AppBridge,
  PostMessageTransport,
  buildAllowAttribute,
  getViewDisplayModes,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import { throughHost } from "./calls.js";
import { create } from "./dom.js";
import { serveFile } from "./host-file.js";
import { inject } from "./injection.js";
import { limitContent } from "./modalities.js";
import { policy } from "./policy.js";
import { contextOf, passOn } from "./profiles.js";

/** @typedef {import("./profiles.js").Switches} Switches */

/** The handlers that each capability stands for. */
const HANDLERS = /** @type {const} */ ({
  serverTools: ["oncalltool"],
  serverResources: ["onreadresource", "onlistresources"],
  openLinks: ["onopenlink"],
  downloadFile: ["ondownloadfile"],
  logging: ["onloggingmessage"],
  message: ["onmessage"],
  updateModelContext: ["onupdatemodelcontext"],
});
const TEARDOWN_TIMEOUT_MS = 1000;
const METHOD_NOT_FOUND = -32601;

/** @typedef {Partial<Pick<AppBridge, (typeof HANDLERS)[keyof typeof HANDLERS][number]>>} Handlers */
/** @typedef {import("@modelcontextprotocol/ext-apps/app-bridge").McpUiResourceMeta} ResourceMeta */
/** @typedef {{ html: string, isBlob?: boolean, ui?: ResourceMeta, openaiUi?: ResourceMeta }} Widget */
/** @typedef {{ viewState?: Record<string, unknown> | null, openai?: unknown }} Saved What a host keeps for one call. */

/**
 * @typedef {import("./injection.js").Report
 *   | { kind: "sent" | "received", message: any }
 *   | { kind: "height", height: number }
 *   | { kind: "warning", text: string }
 *   | { kind: "initialized" | "teardown-request" | "no-server" }
 *   | { kind: "mode", mode: NonNullable<Switches["displayMode"]> }} ViewEvent
 */

/**
 * @typedef {object} Mounting
 * @property {HTMLElement} container
 * @property {string} sandboxOrigin
 * @property {import("./profiles.js").Profile} profile
 * @property {Widget} widget
 * @property {import("./profiles.js").HostContext["toolInfo"]} toolInfo
 * @property {Switches} switches
 * @property {Saved} saved
 * @property {import("./entrypoints.js").Opening} [opening] Absent if the model has called the tool.
 * @property {Handlers} handlers
 * @property {(event: ViewEvent) => void} observe
 */

/** @type {{ origin: string, entries: [string, string][] } | undefined} The latest copy of the sandbox's storage. */
let storage;

export class View {
  #mounting;
  #frame = create("iframe", { title: "Sandbox" });
  #listening = new AbortController();
  #isInitialized = false;
  #isLeaving = false;

  /** @param {Mounting} mounting */
  constructor(mounting) {
    const { profile, widget } = (this.#mounting = mounting);
    if (profile.maxHtmlBytes && new Blob([widget.html]).size > profile.maxHtmlBytes)
      throw new Error(`This host refuses HTML over ${profile.maxHtmlBytes} bytes.`);
    if (widget.isBlob && this.#has("no-blob"))
      throw new Error("This host reads only a resource's text, and this one is a blob.");
    const hostContext = this.#apply(mounting.switches);
    const host = { name: profile.hostName ?? "mcp-widget-preview", version: "0.1.0" };
    const capabilities = { ...profile.capabilities, ...(this.#file && { experimental: { "openai/resource": {} } }) };
    this.bridge = new AppBridge(null, host, capabilities, { hostContext });
    this.#setHandlers();
    /** @type {Promise<void>} Resolves when the host would start to send the tool's call. */
    this.ready = new Promise((resolve) => void this.#connect(resolve));
  }

  /** @param {Switches} switches */
  change(switches) {
    if (switches.displayMode !== this.#mounting.switches.displayMode) this.#warnIfUndeclared(switches.displayMode);
    this.bridge.setHostContext(this.#apply(switches));
  }

  /** @param {import("./profiles.js").Result} result */
  sendResult(result) {
    return this.bridge.sendToolResult(passOn(this.#mounting.profile, result, true));
  }

  /** @param {string} css Replaces the style sheets of a widget that this SDK has built. */
  restyle(css) {
    this.#frame.contentWindow?.postMessage({ previewStyles: css }, this.#mounting.sandboxOrigin);
  }

  async remove() {
    this.#isLeaving = true;
    // A host removes the frame whether or not the widget answers.
    if (this.#isInitialized && !this.#has("no-teardown"))
      await this.bridge.teardownResource({}, { timeout: TEARDOWN_TIMEOUT_MS }).catch(() => {});
    this.#listening.abort();
    await this.bridge.close();
    this.#frame.remove();
  }

  /** The opened file, in a host that serves files. */
  get #file() {
    const { profile, opening } = this.#mounting;
    return profile.entrypoints?.includes("file") ? opening?.file : undefined;
  }

  /** @param {string} quirk */
  #has(quirk) {
    return this.#mounting.profile.quirks.includes(quirk);
  }

  /**
   * The preview shows any mode, so that an author can try one before declaring it.
   * @param {Switches["displayMode"]} mode
   */
  #warnIfUndeclared(mode = "inline") {
    const { widget, observe } = this.#mounting;
    if (mode === "inline" || (getViewDisplayModes(widget.ui, this.bridge.getAppCapabilities())?.includes(mode) ?? true))
      return;
    const setting = "display-modes in Cargo.toml, which is _meta.ui.availableDisplayModes of the resource";
    observe({ kind: "warning", text: `A real host would not show it in ${mode}. Add that mode to ${setting}.` });
  }

  /** @param {Switches} switches */
  #apply(switches) {
    const { profile, toolInfo, saved, opening } = Object.assign(this.#mounting, { switches });
    this.#frame.className = switches.displayMode ?? "inline";
    this.#setPixels({
      width: switches.width ?? profile.width,
      "fixed-height": profile.height,
      "max-height": profile.maxHeight,
    });
    // AppBridge offers the capability only with this field, which is null until something is saved.
    const state = profile.capabilities.viewState && { viewState: saved.viewState ?? null };
    const link = profile.entrypoints && opening?.deepLink && { "openai/deepLink": { url: opening.deepLink } };
    return { ...contextOf(profile, switches, toolInfo), ...state, ...link };
  }

  /** @param {Record<string, number | undefined>} sizes */
  #setPixels(sizes) {
    for (const [name, size] of Object.entries(sizes))
      if (size !== undefined) this.#frame.style.setProperty(`--${name}`, `${size}px`);
  }

  #setHandlers() {
    const { profile, handlers, saved, observe } = this.#mounting;
    const { oncalltool, onreadresource } = handlers;
    const file = this.#file;
    /** @type {Handlers} */
    const treated = {
      ...handlers,
      oncalltool: oncalltool && throughHost(profile, oncalltool),
      onreadresource:
        onreadresource &&
        ((params, extra) => (params.uri === file?.uri ? file.read(params._meta) : onreadresource(params, extra))),
      ...limitContent(profile, handlers, (text) => observe({ kind: "warning", text })),
    };
    const able = [...Object.keys(profile.capabilities), ...(profile.unadvertised ?? [])];
    const names = Object.entries(HANDLERS).flatMap(([capability, those]) => (able.includes(capability) ? those : []));
    for (const name of names) if (treated[name]) Object.assign(this.bridge, { [name]: treated[name] });
    const answerForFile = file && serveFile(file, this.bridge, this.#listening.signal);
    this.bridge.fallbackRequestHandler = async (request) => answerForFile?.(request) ?? this.#refuse(request.method);

    if (profile.capabilities.viewState)
      this.bridge.onsetviewstate = async ({ state }) => ((saved.viewState = state), {});
    this.bridge.onrequestdisplaymode = async ({ mode }) => {
      if (profile.displayModes.includes(mode) && !this.#isLeaving) observe({ kind: "mode", mode });
      return { mode: this.#mounting.switches.displayMode ?? "inline" };
    };
    this.bridge.addEventListener("requestteardown", () => {
      if (!this.#isLeaving) observe({ kind: "teardown-request" });
    });
    this.bridge.addEventListener("sizechange", ({ width, height }) => {
      this.#setPixels({ height, width: this.#has("pins-width") ? width : undefined });
      if (height !== undefined) observe({ kind: "height", height });
    });
  }

  /**
   * Refuses a request that the host does not know.
   * @param {string} method
   * @returns {never}
   */
  #refuse(method) {
    if (method === "tools/call" || method === "resources/read") this.#mounting.observe({ kind: "no-server" });
    if (this.#has("one-error-code")) throw new Error(`Unsupported MCP App method: ${method}`);
    throw Object.assign(new Error("Method not found"), { code: METHOD_NOT_FOUND });
  }

  /** @param {() => void} onReady */
  async #connect(onReady) {
    const { container, sandboxOrigin, profile, widget, switches, saved, observe } = this.#mounting;
    const allow = buildAllowAttribute(widget.ui?.permissions);
    // The inner frame cannot have more sandbox permissions than the outer one.
    this.#frame.setAttribute("sandbox", "allow-scripts allow-same-origin allow-forms allow-popups");
    this.#frame.allow = allow;
    container.append(this.#frame);
    const outer = /** @type {Window} */ (this.#frame.contentWindow);

    /** @param {MessageEvent} event */
    const hear = ({ source, data }) => {
      if (source !== outer) return;
      if (data?.report?.kind === "openai-state") saved.openai = data.report.state;
      else if (data?.report?.kind === "storage") storage = { origin: sandboxOrigin, entries: data.report.entries };
      else
        observe(
          ["violation", "error", "engine", "escape"].includes(data?.report?.kind)
            ? data.report
            : { kind: "received", message: data },
        );
    };
    addEventListener("message", hear, { signal: this.#listening.signal });
    const transport = new PostMessageTransport(outer, outer);
    const send = transport.send.bind(transport);
    transport.send = async (message) => {
      await send(message);
      observe({ kind: "sent", message });
      if (this.#has("sends-early") && "result" in message && message.result.hostInfo) onReady();
    };
    this.bridge.addEventListener("sandboxready", () => {
      void this.bridge.sendSandboxResourceReady({
        html: inject(widget.html, profile.quirks, this.#mounting.switches.theme, saved.openai),
        sandbox: profile.sandbox,
        ...(storage && storage.origin !== sandboxOrigin && { storage: storage.entries }),
      });
    });
    this.bridge.addEventListener("initialized", () => {
      this.#isInitialized = true;
      observe({ kind: "initialized" });
      onReady();
    });
    await this.bridge.connect(transport);

    const options = {
      host: location.origin,
      policy: policy(widget.ui?.csp, profile.policy),
      allow,
      theme: switches.theme ?? "",
    };
    this.#frame.src = `${sandboxOrigin}/?${new URLSearchParams(options)}${this.#has("writes-document") ? "&write" : ""}`;
  }
}
