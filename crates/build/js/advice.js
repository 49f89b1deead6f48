// Adds the cause and the way out to a panic of the standard library that has neither. See `advice/panics.rs`.

/**
 * @param {string} panic A part of the panic's message.
 * @param {string[]} crates The dependencies that have code which can cause it.
 * @param {string} wayOut
 */
export function advise(panic, crates, wayOut) {
  const { fail } = McpWidget;
  McpWidget.fail = (reason) =>
    fail(reason.includes(panic) ? `${reason}\n\n${causeOf(reason, crates)} ${wayOut}` : reason);
}

/**
 * @param {string} reason In a draft it ends in the call stack, which settles the question.
 * @param {string[]} crates
 */
function causeOf(reason, crates) {
  const callers = [...reason.matchAll(/\n {2}in <?(\w+)::/g)].map(([, name]) => name);
  const caller = callers.find((name) => !["std", "core", "alloc"].includes(name));
  if (caller) return `The crate \`${caller}\` caused this.`;
  if (crates.length === 0) return "The widget's own code caused this, or generic code that it calls.";
  return `The cause is in ${crates.map((name) => `the crate \`${name}\``).join(", ")} or the widget's own code.`;
}
