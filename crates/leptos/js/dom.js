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

/**
 * Keeps `data-more-left` and `data-more-right` on `scroller` while it hides content on that side.
 * @param {HTMLElement} scroller
 * @param {HTMLElement} content
 * @returns {() => void} Stops it.
 */
export function markOverflow(scroller, content) {
  const mark = () => {
    const frame = scroller.getBoundingClientRect();
    const whole = content.getBoundingClientRect();
    scroller.toggleAttribute("data-more-left", whole.left < frame.left - 1);
    scroller.toggleAttribute("data-more-right", whole.right > frame.right + 1);
  };
  const observer = new ResizeObserver(mark);
  observer.observe(scroller);
  observer.observe(content);
  scroller.addEventListener("scroll", mark);
  return () => observer.disconnect();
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

/** The part of the frame that an overlay may cover: the host's safe area, less a margin. */
function safeArea() {
  const { clientWidth, clientHeight, style } = document.documentElement;
  /** @param {string} side */
  const gap = (side) => MARGIN + (parseFloat(style.getPropertyValue(`--safe-area-${side}`)) || 0);
  return {
    top: gap("top"),
    right: clientWidth - gap("right"),
    bottom: clientHeight - gap("bottom"),
    left: gap("left"),
  };
}

/** With less room than this on either side of its button, a menu covers the button. */
const LEAST_MENU_HEIGHT = 60;

/**
 * Puts it under the anchor, or else above it. Over the anchor, it would take the second tap of a double tap.
 * @param {HTMLElement} overlay
 * @param {Element} anchor
 * @param {number} height Its height when it does not scroll.
 * @returns {number} How far down the page it needs room.
 */
function placeBeside(overlay, anchor, height) {
  const area = safeArea();
  const around = anchor.getBoundingClientRect();
  const above = Math.min(around.top, area.bottom) - area.top;
  const below = area.bottom - Math.max(around.bottom, area.top);
  const isBelow = below >= Math.min(height, above);
  const room = isBelow ? below : above;
  const isCovering = room < Math.min(height, LEAST_MENU_HEIGHT);
  overlay.style.maxHeight = isCovering ? "" : `${room}px`;
  const top = isBelow ? area.bottom - below : area.top + above - overlay.offsetHeight;
  const width = overlay.offsetWidth;
  const left = around.left + around.right > area.left + area.right ? around.right - width : around.left;
  overlay.style.top = `${isCovering ? area.top : top}px`;
  overlay.style.left = `${Math.max(area.left, Math.min(left, area.right - width))}px`;
  const fitsAbove = around.top + scrollY - area.top >= height;
  return height + (fitsAbove ? area.top : around.bottom + scrollY);
}

/**
 * Staying in the middle as its content changes would move its controls from under the pointer.
 * @param {HTMLElement} overlay
 * @param {number} top
 * @param {number} height Its height when it does not scroll.
 * @returns {number} How far down the page it needs room.
 */
function keepTop(overlay, top, height) {
  const area = safeArea();
  overlay.style.marginTop = `${Math.max(area.top, Math.min(top, area.bottom - overlay.offsetHeight))}px`;
  return area.top + height;
}

/**
 * After the last control of a modal dialog, a browser moves the focus out of the frame.
 * @param {HTMLElement} overlay
 * @param {KeyboardEvent} event
 */
function wrapTab(overlay, event) {
  const current = /** @type {HTMLElement} */ (event.target);
  if (event.key !== "Tab" || event.defaultPrevented || current.closest("dialog") !== overlay) return;
  const all = [.../** @type {NodeListOf<HTMLInputElement>} */ (overlay.querySelectorAll("*"))];
  /** The radio buttons of a group are one stop. @type {(one: HTMLInputElement, other: Element) => boolean} */
  const isInGroupOf = (one, other) =>
    one.type === "radio" && one.name !== "" && one.name === other.getAttribute("name");
  const stops = all.filter(
    (element) =>
      (element.tabIndex >= 0 || element.isContentEditable) &&
      !element.matches(":disabled, a:not([href])") &&
      element.getClientRects().length > 0 &&
      getComputedStyle(element).visibility === "visible" &&
      (element.checked || !all.some((other) => other.checked && isInGroupOf(element, other))),
  );
  const direction = event.shiftKey ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
  if (stops.some((stop) => current.compareDocumentPosition(stop) & direction && !isInGroupOf(stop, current))) return;
  event.preventDefault();
  stops.at(event.shiftKey ? -1 : 0)?.focus();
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
    const height = /** @type {HTMLElement} */ (overlay.firstElementChild).offsetHeight + borders;
    const bottom = anchor ? placeBeside(overlay, anchor, height) : keepTop(overlay, firstTop, height);
    heights.set(overlay, Math.ceil(bottom + document.documentElement.clientHeight - safeArea().bottom));
    reserveHeight();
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
    // The body's padding follows the safe area.
    observer.observe(document.body);
    overlay.addEventListener("keydown", (event) => wrapTab(overlay, event), { signal });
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

// A press on a button first makes a field lose the focus. If the field then grew, the button would move from under the
// pointer before the press ends, and the browser would send it no click.

/** @type {Node | undefined} What is being pressed, for as long as the press moves the focus. */
let pressed;

/** @param {Event} event */
function notePress({ type, target }) {
  pressed = type === "mousedown" ? /** @type {Node} */ (target) : undefined;
  setTimeout(() => (pressed = undefined));
}

/**
 * Sends `control` an `mw-commit` event for each `change`: at once, or else when the press that caused it ends.
 * @param {Element} control
 */
export function reportCommits(control) {
  for (const type of ["mousedown", "mouseup"]) addEventListener(type, notePress, true);
  control.addEventListener("change", () => {
    const waiting = new AbortController();
    const options = { capture: true, signal: waiting.signal };
    const commit = () => {
      if (waiting.signal.aborted) return;
      waiting.abort();
      control.dispatchEvent(new Event("mw-commit"));
    };
    if (!pressed) return commit();
    // Another button's handler must see the new value. The field's own buttons would be replaced before their click.
    if (!control.parentNode?.contains(pressed)) addEventListener("click", commit, options);
    addEventListener("mouseup", () => setTimeout(commit), options);
    // A list of options or a drag takes the end of the press from the page.
    for (const type of ["keydown", "mousedown", "input", "contextmenu", "dragend"]) {
      addEventListener(type, commit, options);
    }
  });
}
