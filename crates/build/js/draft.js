// Adds the Rust call stack to a failure's message. Only drafts include this, since only they keep function names.

{
  Object.assign(Error, { stackTraceLimit: 100 });
  const { fail } = McpWidget;
  const HASHES = /::h[0-9a-f]{16}|\[[0-9a-f]{8,16}\]/g;
  const PANIC_MACHINERY =
    /^<?(std::(panic|sys)|core::(panic|option|result)|__rustc|rust_|js_sys::|mcp_widget::loader|alloc::boxed)/;

  const browserStack = () =>
    (new Error().stack ?? "")
      .split("\n")
      .filter((frame) => frame.includes("wasm-function"))
      .map((frame) => frame.replace(/^\s*(at )?([\w-]+\.wasm\.)?|( \(|@).*wasm-function.*/g, ""));

  McpWidget.fail = (reason) => {
    const names = (McpWidget.callStack?.() ?? browserStack()).map((name) => name.replace(HASHES, ""));
    const firstOwn = names.findIndex((name) => !PANIC_MACHINERY.test(name));
    const own = names.slice(Math.max(0, firstOwn));
    fail([reason, ...own.slice(0, 8)].join("\n  in "));
  };
}
