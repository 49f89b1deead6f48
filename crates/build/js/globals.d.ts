/** What a linked module imports; `w` is `NAMESPACE` of link.rs. */
type Imports = { w: Record<string, (...values: any[]) => any> };

/** How the parts of a page find each other. The widget's side of it is `page/loader.rs` in the mcp-widget crate. */
declare var McpWidget: {
  /** Set by the glue. */
  imports: Imports;
  /** Set by the glue: starts the widget on an instance's exports. */
  run(exports: object): void;
  /** Set by the JavaScript engine. */
  js?(imports: Imports): object;
  /** `data:` URLs by path, set if the widget lists assets. */
  assets?: Record<string, string>;
  /** Set by the widget once it has told the host that it is initialized. */
  connected?: boolean;
  /** The widget's settings. */
  manifest: { name: string; version: string };
  /** Hands over the messages that arrived before the widget was listening. */
  takeMessages(): MessageEvent[];
  /** Replaces the widget with a readable message. */
  fail(reason: string): void;
  /** Unpacks and runs the widget. */
  start(): void;
};

/** The builder points this name at the chosen version of the official bundle. */
declare module "ext-apps";
