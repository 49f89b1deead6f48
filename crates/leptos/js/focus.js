/**
 * When the element that has the focus is removed, gives the focus to what took its place, or else to what held it.
 * @param {HTMLElement} root
 */
export function keepFocus(root) {
  /** @type {Node | undefined} */
  let focused;
  root.addEventListener("focusin", ({ target }) => (focused = /** @type {Node} */ (target)));
  const observer = new MutationObserver((changes) => {
    const lost = focused;
    if (!lost || lost.isConnected) return;
    focused = undefined;
    // The user may have gone on to the chat, or the widget may have moved the focus itself.
    if (!document.hasFocus() || document.activeElement !== document.body) return;
    const removal = changes.findLast(({ removedNodes }) => [...removedNodes].some((node) => node.contains(lost)));
    const added = changes.flatMap(({ target, addedNodes }) => (target === removal?.target ? [...addedNodes] : []));
    const heir = [...added, removal?.target].find((node) => node instanceof HTMLElement && node.offsetHeight > 0);
    if (!(heir instanceof HTMLElement) || heir === root) return;
    if (heir.tabIndex < 0) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  });
  observer.observe(root, { childList: true, subtree: true });
}
