/** What a module imports, by namespace and name. */
type Imports = Record<string, Record<string, (...values: any[]) => any>>;

/** The widget's `engine` setting. */
type Engine = "auto" | "wasm" | "js";

/** The loader's progress with the handshake, and the messages that arrived before the widget started. */
type HeadStart = { isRequested: boolean; isAcknowledged: boolean; heard: MessageEvent[] };

/** What the loader reads of the host's answer to the handshake. */
type Answer =
  | { hostContext?: { theme?: string; displayMode?: string; containerDimensions?: { maxHeight?: number } } }
  | undefined;

/** The global through which the parts of a page find each other. The Rust side is `loader.rs` in mcp-widget. */
declare var McpWidget: {
  /** Set by the glue. */
  imports: Imports;
  /** Set by the glue: starts the widget on an instance's exports. */
  run(exports: object, module?: WebAssembly.Module): void;
  /** In a widget with jobs: the glue, which sets `imports` and `run` of its argument. */
  link?(target: typeof McpWidget): void;
  /** In a widget with jobs, on WebAssembly: whether a worker starts. */
  hasWorkers?(): Promise<boolean>;
  /** Beside `hasWorkers`: runs the job that `entry` serves. A panic rejects it. */
  runInWorker?(
    entry: number,
    input: Uint8Array<ArrayBuffer>,
    report: (done: number) => void,
    cancellation: AbortSignal,
  ): Promise<Uint8Array>;
  /** Set by the JavaScript engine. */
  instantiate: typeof import("./engine/engine.js").instantiate;
  /** Set by a translation that was made ahead of time. */
  translated?(scope: object): void;
  /** Set by each script that the JavaScript engine adds. */
  evaluated?: unknown;
  /** Set by a draft's JavaScript engine: the names of the Rust functions that are running, innermost first. */
  callStack?(): string[];
  /** `data:` URLs by path, set if the widget lists assets. */
  assets?: Record<string, string>;
  /** Set once the host has been told that the widget is initialized. */
  connected?: boolean;
  /** The widget's settings. */
  manifest: { uri: string };
  /** Set by the builder. */
  handshake: { request: { id: number }; acknowledgement: object };
  /** With `compress = false`: the official bundle, which sets `ExtApps`. */
  evaluateBridge?(): void;
  /** In a page that has the official bundle: evaluates it, once the page is painted. */
  loadBridge?(): Promise<void>;
  /** Starts the handshake. */
  greet(): void;
  /** Stops the loader's listening, so that the widget takes over the connection to the host. */
  handOver(): HeadStart;
  /** Replaces the widget with a readable message. */
  fail(reason: string): void;
  /** Unpacks and runs the widget. */
  start(engine: Engine): void;
};

/** The builder points this name at the chosen version of the official bundle. */
declare module "ext-apps";

/** The builder installs this package for a split widget. */
declare module "@noble/hashes/*" {
  export function sha256(bytes: Uint8Array): Uint8Array;
  export function bytesToHex(bytes: Uint8Array): string;
}
