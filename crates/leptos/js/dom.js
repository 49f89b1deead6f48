// The components' DOM code that goes beyond web-sys.
//
// This crate has only two JavaScript files, this one and intl.js, because the server of `wasm-pack test` may hang when
// a page requests more than four snippets at once. The crate `mcp-widget` takes up to two.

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

// A table as one Tab stop, by the grid pattern of the ARIA Authoring Practices.

const GRID_CELLS = "[role=gridcell],[role=columnheader]";
const CONTROLS = "a[href],button,input,select,textarea,summary,[contenteditable],[tabindex]";
/** These controls do not use the arrow keys, so they take the focus instead of their cell. */
const PRESSED = "a,button,summary,[type=checkbox],[role=button]";

/** @type {WeakMap<Element, { column: number }>} Where the keys keep to. The row itself is column -1. */
const gridPlaces = new WeakMap();

/** @type {(parent: Element, selector: string) => HTMLElement[]} Less what is in a menu or a dialog of the parent's. */
const shownIn = (parent, selector) =>
  [.../** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll(selector))].filter(
    (element) => element.closest("dialog") === parent.closest("dialog") && !element.closest("[hidden],:disabled"),
  );

/**
 * The elements of a row among which the arrow keys move, each with its column.
 * @param {HTMLElement} row
 */
function stopsOf(row) {
  const stops = shownIn(row, GRID_CELLS).flatMap((cell, column) => {
    const controls = shownIn(cell, CONTROLS);
    const isPressed = controls.length > 0 && controls.every((control) => control.matches(PRESSED));
    return (isPressed && !("editable" in cell.dataset) ? controls : [cell]).map((element) => ({ element, column }));
  });
  return row.hasAttribute("tabindex") ? [{ element: row, column: -1 }, ...stops] : stops;
}

/** @param {HTMLElement} row */
function stopIn(row) {
  const column = gridPlaces.get(/** @type {Element} */ (row.closest("[role=grid]")))?.column ?? -1;
  const stops = stopsOf(row);
  return (stops.find((stop) => stop.column >= column) ?? stops.at(-1))?.element;
}

/** @param {HTMLElement | undefined} element */
function focusStop(element) {
  element?.setAttribute("tabindex", "0");
  element?.focus();
}

/**
 * Gives the focus to a row of a grid, in the column that had it.
 * @param {HTMLElement} row
 */
export const focusInRow = (row) => focusStop(stopIn(row));

/**
 * @param {HTMLElement} grid
 * @param {(key: string, rowIndex: number) => void} moveRows Only some rows are drawn, so the table moves between them.
 * @returns {() => void} Stops it.
 */
export function manageGrid(grid, moveRows) {
  const place = { column: -1 };
  /** @type {HTMLElement | undefined} */
  let current;
  gridPlaces.set(grid, place);
  /** @param {Event} event */
  const locate = ({ target }) => {
    const element = /** @type {HTMLElement} */ (target);
    const row = /** @type {HTMLElement | null} */ (element.closest("[role=row]"));
    const stops = row && element.closest("dialog") === grid.closest("dialog") ? stopsOf(row) : [];
    const around = stops.findLast((stop) => stop.element.contains(element));
    return { element, row, stops, around };
  };
  const keepOneStop = () => {
    const rows = shownIn(grid, "[role=row]:not([data-placeholder])");
    const first = rows.find((row) => row.matches(".mw-table-row")) ?? rows[0];
    const stop = current?.isConnected ? current : first && stopIn(first);
    // A cell that can take the focus keeps it when it is clicked. A row that is opened by a click takes it instead.
    for (const element of shownIn(grid, `${CONTROLS},[role=row]:not([tabindex]) .mw-table-cell`)) {
      const wanted = element === stop ? "0" : "-1";
      if (element.getAttribute("tabindex") !== wanted) element.setAttribute("tabindex", wanted);
    }
    stop?.setAttribute("tabindex", "0");
  };
  grid.addEventListener("focusin", (event) => {
    const { element, around } = locate(event);
    if (!around) return;
    // The grid's first row may not have the column that the keyboard is in.
    if (around.column > 0 || place.column >= 0) place.column = around.column;
    current = element.closest("[data-editable]") ? around.element : element;
    keepOneStop();
  });
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { element, row, stops, around } = locate(event);
    if (!row || !around || event.altKey || event.isComposing) return;
    const at = stops.indexOf(around);
    const forward = getComputedStyle(grid).direction === "rtl" ? "ArrowLeft" : "ArrowRight";
    const inner = element.matches(`:is(${GRID_CELLS}):not([data-editable])`) && shownIn(element, CONTROLS)[0];
    if (element !== around.element) {
      if (event.key !== "Escape" || element.closest("[data-editable]")) return;
      focusStop(around.element);
    } else if (/^Arrow(Left|Right)$/.test(event.key)) {
      const next = stops[at + (event.key === forward ? 1 : -1)] ?? around;
      place.column = next.column;
      focusStop(next.element);
    } else if (/^(Arrow|Page|Home$|End$)/.test(event.key))
      moveRows(event.key, Number(row.getAttribute("aria-rowindex")));
    else if (/^(Enter|F2)$/.test(event.key) && inner) inner.focus();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  // This listens in the capture phase, because a menu's button would take the Down arrow.
  grid.addEventListener("keydown", onKey, true);
  const observer = new MutationObserver(keepOneStop);
  observer.observe(grid, { childList: true, subtree: true });
  queueMicrotask(keepOneStop);
  return () => observer.disconnect();
}

// Routes the attributes that an author puts on a component to the right element.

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
 * Leptos sets all of a component's attributes on one element. Where they belong on two, this returns a proxy for both.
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

/** Makes the page tall enough for its overlays. Inline, a host fits the frame to the page, which excludes them. */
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
 * Places an overlay under its anchor, or else above. Over the anchor, it would receive the second tap of a double tap.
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
 * Keeps a dialog's top edge in place. Recentring as its content changes would move controls from under the pointer.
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
 * Wraps Tab around in a modal dialog. After the last control, a browser would move the focus out of the frame.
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
  let frame = 0;
  let firstTop = 0;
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
    // Browsers ignore `autofocus` in a cross-origin frame.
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
  // By the next microtask, the content is complete, and a view that starts with the overlay open is mounted.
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

/**
 * Follows what is typed in a dialog.
 * @param {Element} dialog
 * @returns {() => boolean} Whether closing it now would drop anything that has not been submitted.
 */
export function watchEdits(dialog) {
  // The SDK's fields mark their own unsaved edits. A search box has nothing to save.
  const kinds = ["text", "email", "url", "tel", "number", "password"].map((type) => `[type=${type}]`);
  const plain = `:is(textarea,input:is(:not([type]),${kinds})):not(.mw-field-control,.mw-search *,[role=searchbox])`;
  /** @type {Map<HTMLInputElement, string>} */
  const typed = new Map();
  dialog.addEventListener("input", (event) => {
    const control = /** @type {HTMLInputElement} */ (event.target);
    if (control.matches(plain)) typed.set(control, control.value);
  });
  for (const type of ["submit", "mw-submit"]) {
    dialog.addEventListener(type, ({ target }) => {
      for (const control of typed.keys()) if (control.form === target) typed.delete(control);
    });
  }
  return () => {
    for (const [control, text] of typed)
      if (!text || control.value !== text || !control.isConnected) typed.delete(control);
    return typed.size > 0 || dialog.querySelector("[data-edited]") !== null;
  };
}

/**
 * Adds each tag that is half typed. A field whose text was restored may never have had the focus.
 * @param {Element} form
 */
export function commitUnfinished(form) {
  for (const control of form.querySelectorAll("[data-unfinished]")) control.dispatchEvent(new Event("mw-commit"));
}

/** @param {Element} form */
export const reportSubmit = (form) => form.dispatchEvent(new Event("mw-submit", { bubbles: true }));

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
    // A list of options or a drag can swallow the `mouseup`, so these events end the press too.
    for (const type of ["keydown", "mousedown", "input", "contextmenu", "dragend"]) {
      addEventListener(type, commit, options);
    }
  });
}

// Stores the components' text in the view state, for src/view_state/use_saved_text.rs. Each text has a slot of its own,
// so that a large one cannot keep the others from being saved.

/**
 * @typedef {object} Store What `openStore` of the crate `mcp-widget` gives.
 * @property {(key: string) => string} get
 * @property {(key: string, value: unknown) => void} set
 * @property {() => void} flush
 * @property {() => void} onFound
 * @property {Set<() => void>} listeners
 * @property {Map<string, Claim[]>} [claims] The living components, by name.
 * @property {number} keepsUntil Until then, a component that is removed is likely to be made again.
 * @property {Map<string, number>} [remade] Until when each field that was removed is expected back.
 * @property {Set<string>} [secrets] The names of the fields that have held a password.
 */

/**
 * @typedef {object} Claim One component's hold on its text.
 * @property {Store} store
 * @property {string} name
 * @property {Claim[]} likes All that have this name, itself included.
 * @property {string} labels Those of the tabs and the dialog around it.
 * @property {string} locale That of the labels.
 * @property {(text: string) => void} restore
 * @property {string} key Its slot.
 * @property {string} [text]
 * @property {boolean} [isSettled] Whether it is too late to restore anything.
 * @property {boolean} [isOff] Whether it saves nothing any more.
 * @property {Element} [node] A field's control.
 * @property {unknown} [place] Where a field was when its text began.
 * @property {() => unknown} [locate] Where a field is now.
 * @property {(place: any) => boolean} [isAt] Whether a field is at a saved place.
 */

const TEXT_SLOT = "mcp-widget/text/";
const REMAKE_MS = 1000;

/**
 * Notes a change after which the author's view may remove components and make them again.
 * @param {Store} store
 */
export function expectRemake(store) {
  store.keepsUntil = Date.now() + REMAKE_MS;
}

/** @param {Store} store */
function startClaims(store) {
  /** @type {Map<string, Claim[]>} */
  const claims = new Map();
  let width = innerWidth;
  addEventListener("resize", () => {
    if (width !== innerWidth) expectRemake(store);
    width = innerWidth;
  });
  // A component that is removed after the user has acted was removed on purpose, so its text is not kept.
  for (const type of ["click", "input", "keydown"]) addEventListener(type, () => (store.keepsUntil = 0), true);
  store.onFound = () => {
    expectRemake(store);
    claims.forEach(fileSoon);
  };
  return claims;
}

/** @param {string} labels */
const digitsOf = (labels) => labels.replace(/\D/g, "");

/**
 * Saves the text of each component that shares a name, and restores any saved text for the rest. A key includes the
 * position and the count, so that a component in a changed list gets no text rather than its neighbour's.
 * @param {Claim[]} likes
 */
function fileTexts(likes) {
  // Bit 2 means that the other node comes first.
  likes.sort((one, other) => (one.node && other.node ? (one.node.compareDocumentPosition(other.node) & 2) - 1 : 0));
  likes.forEach((claim, at) => {
    const key = TEXT_SLOT + claim.name + (likes.length > 1 ? `#${at}/${likes.length}` : "");
    if (claim.text !== undefined && claim.key !== key) claim.store.set(claim.key, null);
    claim.key = key;
  });
  for (const claim of likes) {
    const { store, key, labels, locale } = claim;
    if (claim.text !== undefined) store.set(key, [claim.text, labels, locale, (claim.place ??= claim.locate?.())]);
    const found = !claim.isSettled && JSON.parse(store.get(key));
    if (typeof found?.[0] !== "string") continue;
    // In another language, only the numbers in the labels can be compared.
    const isSame = found[2] === locale ? found[1] === labels : digitsOf(`${found[1]}`) === digitsOf(labels);
    if (!isSame || claim.isAt?.(found[3]) === false) continue;
    claim.isSettled = true;
    claim.place = claim.locate?.();
    claim.restore((claim.text = found[0]));
  }
}

/** @type {Set<Claim[]>} */
const unfiled = new Set();

/**
 * Runs `fileTexts` in a microtask, by which time a list is complete and in the page.
 * @param {Claim[]} likes
 */
function fileSoon(likes) {
  unfiled.add(likes);
  queueMicrotask(() => unfiled.delete(likes) && fileTexts(likes));
}

/**
 * @param {Store} store
 * @param {string} name
 * @param {string} labels
 * @param {string} locale
 * @param {(text: string) => void} restore
 * @param {boolean} waits Whether to restore nothing before the component is in the page.
 */
export function claimText(store, name, labels, locale, restore, waits) {
  const claims = (store.claims ??= startClaims(store));
  const likes = claims.get(name) ?? [];
  /** @type {Claim} */
  const claim = { store, name, likes, labels, locale, restore, key: "" };
  claims.set(name, likes);
  if (likes.push(claim) > 1 || waits) fileSoon(likes);
  else fileTexts(likes);
  return claim;
}

/**
 * @param {Claim} claim
 * @param {string} [text]
 */
export function saveText(claim, text) {
  if (claim.isOff || text === claim.text) return;
  claim.isSettled = true;
  claim.text = text;
  if (text !== undefined) return fileTexts(claim.likes);
  claim.place = undefined;
  claim.store.set(claim.key, null);
}

/** @param {Claim} claim */
export function releaseText(claim) {
  if (!(Date.now() < claim.store.keepsUntil)) saveText(claim);
  claim.isOff = true;
  claim.likes.splice(claim.likes.indexOf(claim), 1);
  fileSoon(claim.likes);
}

const SECRET_AUTOCOMPLETE = /(^|\s)(current-password|new-password|one-time-code|cc-)/i;
const SECRET_NAME = /pass(word|wd|code|phrase)/i;

/**
 * Keeps a field from saving anything once it, or one of its name, has looked like a password. The author sets the
 * attributes after the field is made, and a button that shows the password takes them away again.
 * @param {Claim} claim
 * @param {Element} control
 * @param {string} label
 */
export function guardSecret(claim, control, label) {
  const secrets = (claim.store.secrets ??= new Set());
  /** @param {MutationRecord[]} changes */
  const check = (changes) => {
    const earlier = changes.map(({ oldValue }) => oldValue);
    const values = [control.getAttribute("type"), control.getAttribute("autocomplete"), ...earlier];
    if (values.some((value) => /^password$/i.test(`${value}`) || SECRET_AUTOCOMPLETE.test(`${value}`))) {
      secrets.add(claim.name);
    }
    if (!secrets.has(claim.name)) return;
    saveText(claim);
    claim.isOff = true;
    claim.isSettled = true;
  };
  if (SECRET_NAME.test(label)) secrets.add(claim.name);
  new MutationObserver(check).observe(control, { attributeFilter: ["type", "autocomplete"], attributeOldValue: true });
  check([]);
}

/**
 * The nearest heading before a control. It usually names the record that the field is about.
 * @param {Element} control
 */
function headingBefore(control) {
  const root = control.closest("dialog") ?? document.body;
  const headings = [...root.querySelectorAll("h1,h2,h3,h4,h5,h6,legend,[role=heading]")];
  const precedes = (/** @type {Element} */ heading) =>
    control.compareDocumentPosition(heading) & Node.DOCUMENT_POSITION_PRECEDING && !heading.closest("[hidden]");
  return headings.findLast(precedes)?.textContent?.slice(0, 80) ?? "";
}

/**
 * The nearest text of the author's before a control. In a list it usually names the row.
 * @param {Element} control
 */
function textBefore(control) {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  walker.currentNode = control;
  for (let node = walker.previousNode(); node; node = walker.previousNode()) {
    const isVolatile = node.parentElement?.closest(".mw-field,button,[role=status],[role=alert],[hidden]");
    if (!isVolatile && node.textContent?.trim()) return node.textContent.slice(0, 80);
  }
  return "";
}

/**
 * Restores a field's text only in the place where it was typed. After a remount the author's view may show another
 * record in the same fields, or a list in another order.
 * @param {Claim} claim
 * @param {Element} control
 * @returns {() => void} To be called when the field is removed.
 */
export function placeField(claim, control) {
  const { store, name, likes } = claim;
  const remade = (store.remade ??= new Map());
  const { documentElement: root } = document;
  const locate = () => [
    `${root.lang} ${root.dataset.displayMode}`,
    headingBefore(control),
    likes.length > 1 ? textBefore(control) : "",
  ];
  // The heading may be rendered later.
  const observer = new MutationObserver(() => (claim.isSettled ? observer.disconnect() : fileSoon(likes)));
  claim.node = control;
  claim.locate = locate;
  claim.isAt = (place) => {
    const [layout, heading, row] = locate();
    const isRemade = store.keepsUntil > 0 && Date.now() < (remade.get(name) ?? 0);
    // Another layout or language has other headings.
    const fits = isRemade || place?.[0] !== layout || (place[1] === heading && (!place[2] || place[2] === row));
    if (!fits) observer.observe(document.body, { childList: true, characterData: true, subtree: true });
    return fits;
  };
  // What is typed may change the heading.
  control.addEventListener("input", () => claim.text === undefined && (claim.place = locate()), true);
  return () => {
    observer.disconnect();
    if (claim.text !== undefined) remade.set(name, store.keepsUntil);
  };
}

/**
 * Hands over the text that the first release saved for a number or a day, in one slot for all fields.
 * @param {Claim} claim
 * @param {string} name
 * @param {(text: string) => void} restore
 * @returns {() => void} Stops it.
 */
export function takeOldText(claim, name, restore) {
  const { store, likes } = claim;
  const slot = "mcp-widget/texts";
  const take = () => {
    /** @type {[string, string][] | undefined} */
    const pairs = JSON.parse(store.get(slot))?.value;
    if (claim.isOff || !Array.isArray(pairs)) return;
    const own = pairs.find((pair) => pair?.[0] === name + "+".repeat(likes.indexOf(claim)));
    if (!own) return;
    const others = pairs.filter((pair) => pair !== own);
    store.set(slot, others.length > 0 ? { version: 1, value: others } : null);
    if (!claim.isSettled) restore(own[1]);
  };
  store.listeners.add(take);
  take();
  return () => store.listeners.delete(take);
}

/** @param {Store} store */
export const flushStore = (store) => store.flush();

/**
 * Ends a test's page as a host removes a frame, without letting any component's cleanup change the saved state.
 * @param {Store} store
 */
export function abandonTexts(store) {
  store.flush();
  store.set = () => {};
}
