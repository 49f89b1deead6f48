// Copies text outside a `copy` event, as for a button, for src/output.rs.

/** @param {string} text */
export async function copyText(text) {
  /** @param {ClipboardEvent} event */
  function fill(event) {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  // The older command needs only a recent click or key, and the newer one needs a permission that few hosts give.
  addEventListener("copy", fill, { capture: true });
  const isCopied = document.execCommand("copy");
  removeEventListener("copy", fill, { capture: true });
  if (!isCopied) await navigator.clipboard.writeText(text);
}
