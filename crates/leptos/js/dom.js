// What the components need of the page beyond web-sys. docs/architecture.md says why it is one file.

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

/**
 * Calls `report` once the present task has made the children of `parent`, and after each change to them.
 * @param {Element} parent
 * @param {() => void} report
 * @returns {() => void} Stops it.
 */
export function observeChildren(parent, report) {
  let isStopped = false;
  const observer = new MutationObserver(() => report());
  observer.observe(parent, { childList: true });
  queueMicrotask(() => isStopped || report());
  return () => {
    isStopped = true;
    observer.disconnect();
  };
}

// Which element of a component takes what the author writes on it.

/** @type {WeakMap<Element, { styled: HTMLElement, control: HTMLElement, id: string }>} */
const targets = new WeakMap();
const STYLING = ["class", "style", "hidden"];

/**
 * @param {Element} root
 * @param {HTMLElement} styled
 * @param {HTMLElement} control
 */
export function setTargets(root, styled, control) {
  targets.set(root, { styled, control, id: control.id });
}

/**
 * Leptos sets all of a component's attributes on one element. Where they belong on two, it gets a stand-in for both.
 * @param {Element} root
 * @param {boolean} hasStyling
 */
export function attributeTarget(root, hasStyling) {
  const parts = targets.get(root);
  if (!parts) return root;
  const { styled, control } = parts;
  if (!hasStyling || styled === control) return control;
  /** @param {string} name */
  const ownerOf = (name) => (STYLING.includes(name) ? styled : control);
  const routed = {
    style: styled.style,
    classList: styled.classList,
    /** @type {Element["setAttribute"]} */
    setAttribute: (name, value) => ownerOf(name).setAttribute(name, value),
    /** @type {Element["removeAttribute"]} */
    removeAttribute: (name) => ownerOf(name).removeAttribute(name),
  };
  return new Proxy(control, {
    get(_, key) {
      const value = Reflect.get(key in routed ? routed : control, key);
      return typeof value === "function" ? value.bind(control) : value;
    },
    set: (_, key, value) => Reflect.set(control, key, value),
  });
}

/**
 * Keeps a control tied to its label after the author has given it another id.
 * @param {Element} root
 */
export function followId(root) {
  const parts = targets.get(root);
  if (!parts?.id) return;
  for (const element of [root, ...root.children]) {
    for (const name of ["for", "aria-labelledby"]) {
      if (element.getAttribute(name) === parts.id) element.setAttribute(name, parts.control.id);
    }
  }
  parts.id = parts.control.id;
}

// Shows a <dialog> above all else. Unlike `alert`, that needs no `allow-modals`.

const MARGIN = 8;

/** @type {Map<Element, number>} The height that each open overlay needs. */
const heights = new Map();

/** Inline, a host fits the frame to the page, of whose height an overlay is no part. */
function reserveHeight() {
  const isMeasured = document.documentElement.dataset.sizing === "content";
  const height = isMeasured ? Math.max(0, ...heights.values()) : 0;
  document.body.style.setProperty("min-height", height ? `${height}px` : "", "important");
}

/**
 * Under the anchor, or else above it, or else wherever it fits the frame.
 * @param {HTMLElement} overlay
 * @param {Element} anchor
 */
function placeBeside(overlay, anchor) {
  const { clientWidth, clientHeight } = document.documentElement;
  const { offsetWidth: width, offsetHeight: height } = overlay;
  const around = anchor.getBoundingClientRect();
  const lowest = clientHeight - height - MARGIN;
  const above = around.top - height;
  const top = around.bottom > lowest && above >= MARGIN ? above : Math.min(around.bottom, lowest);
  const left = around.left + around.right > clientWidth ? around.right - width : around.left;
  overlay.style.top = `${Math.max(MARGIN, top)}px`;
  overlay.style.left = `${Math.max(MARGIN, Math.min(left, clientWidth - width - MARGIN))}px`;
}

/**
 * Staying in the middle as its content changes would move its controls from under the pointer.
 * @param {HTMLElement} overlay
 * @param {number} top
 */
function keepTop(overlay, top) {
  const lowest = document.documentElement.clientHeight - overlay.offsetHeight - MARGIN;
  overlay.style.marginTop = `${Math.max(MARGIN, Math.min(top, lowest))}px`;
}

/**
 * @param {HTMLDialogElement} overlay Its one child holds its content.
 * @param {HTMLElement | undefined} anchor
 * @returns {() => void} Hides it.
 */
export function showOverlay(overlay, anchor) {
  const listening = new AbortController();
  const { signal } = listening;
  let [frame, firstTop] = [0, 0];
  const fit = () => {
    const borders = overlay.offsetHeight - overlay.clientHeight;
    heights.set(overlay, /** @type {HTMLElement} */ (overlay.firstElementChild).offsetHeight + borders + 2 * MARGIN);
    reserveHeight();
    if (anchor) placeBeside(overlay, anchor);
    else keepTop(overlay, firstTop);
  };
  // Resizing the page from within the observer would be reported as an error.
  const observer = new ResizeObserver(() => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(fit);
  });
  const show = () => {
    if (signal.aborted) return;
    if (!overlay.isConnected) return void (frame = requestAnimationFrame(show));
    // Safari does not focus a button that is clicked, and the focus must return to it.
    anchor?.focus();
    overlay.style.marginTop = "";
    overlay.showModal();
    // Browsers ignore the attribute in a frame of another origin.
    /** @type {HTMLElement | null} */ (overlay.querySelector("[autofocus]"))?.focus();
    firstTop = overlay.offsetTop;
    fit();
    observer.observe(/** @type {Element} */ (overlay.firstElementChild));
    addEventListener("resize", fit, { signal });
    addEventListener("scroll", fit, { signal, capture: true });
  };
  // By then its content is whole, and a view that starts with it open is mounted.
  queueMicrotask(show);
  return () => {
    listening.abort();
    observer.disconnect();
    cancelAnimationFrame(frame);
    overlay.close();
    heights.delete(overlay);
    reserveHeight();
  };
}

// Files that the user chooses.

/** @param {FileList | undefined} list */
export const filesIn = (list) => [...(list ?? [])];

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {string} name
 * @param {string} type
 */
export const makeFile = (bytes, name, type) => new File([bytes], name, { type });

/**
 * @param {File} file
 * @param {number} start
 * @param {number} end
 */
export const readPart = async (file, start, end) => new Uint8Array(await file.slice(start, end).arrayBuffer());

/** `crypto.randomUUID` is missing in a host that is not served over HTTPS. */
export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
