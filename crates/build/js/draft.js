// Only in a draft, whose module has its names: adds the Rust functions that led to a failure.

{
  Object.assign(Error, { stackTraceLimit: 100 });
  const { fail } = McpWidget;
  const PANIC_MACHINERY =
    /^<?(std::(panic|sys)|core::(panic|option|result)|__rustc|rust_|js_sys::|mcp_widget::page::loader|alloc::boxed)/;
  McpWidget.fail = (reason) => {
    const frames = (new Error().stack ?? "").split("\n").filter((frame) => frame.includes("wasm-function"));
    const names = frames.map((frame) =>
      frame.replace(/^\s*(at )?([\w-]+\.wasm\.)?|::h[0-9a-f]{16}|\[[0-9a-f]{8,16}\]|( \(|@).*wasm-function.*/g, ""),
    );
    const own = names.slice(
      Math.max(
        0,
        names.findIndex((name) => !PANIC_MACHINERY.test(name)),
      ),
    );
    fail([reason, ...own.slice(0, 8)].join("\n  in "));
  };
}
