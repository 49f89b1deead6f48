// Preserves the line endings of text that was set or pasted, which a textarea would otherwise turn into LF.

/** @param {string} text */
const normalized = (text) => text.replaceAll(/\r\n?/g, "\n");

/** How many earlier texts are kept for Undo. */
const HISTORY_LENGTH = 200;

/**
 * Applies to `exact` the same edit that turned the field's text into `shown`.
 * @param {string} exact
 * @param {string} shown
 * @param {number} caret The position just after the inserted text.
 * @param {string} inserted The inserted text, before the field normalized it.
 */
function applyEdit(exact, shown, caret, inserted) {
  // Each of these is one character of the field.
  const before = exact.match(/\r\n|[^]/g) ?? [];
  /** @type {(old: number, now: number) => boolean} */
  const isKept = (old, now) => normalized(before[old]) === shown[now];
  const known = shown.slice(0, caret).endsWith(normalized(inserted)) ? inserted : "";
  const knownLength = normalized(known).length;

  let tail = 0;
  const longestTail = Math.min(before.length, shown.length - caret);
  while (tail < longestTail && isKept(before.length - 1 - tail, shown.length - 1 - tail)) tail++;
  let head = 0;
  const longestHead = Math.min(before.length - tail, caret - knownLength);
  while (head < longestHead && isKept(head, head)) head++;

  const middle = shown.slice(head, caret - knownLength) + known + shown.slice(caret, shown.length - tail);
  return before.slice(0, head).join("") + middle + before.slice(before.length - tail).join("");
}

/**
 * Fills the field, and returns the function that reads it.
 * @param {HTMLTextAreaElement} field
 * @param {string} initial
 */
export function keepExactText(field, initial) {
  let exact = initial;
  let inserted = "";
  /** @type {string[]} */
  const history = [];
  field.value = initial;
  field.addEventListener("paste", ({ clipboardData }) => (inserted = clipboardData?.getData("text/plain") ?? ""));
  field.addEventListener("drop", ({ dataTransfer }) => (inserted = dataTransfer?.getData("text/plain") ?? ""));
  field.addEventListener("beforeinput", ({ inputType, data }) => {
    if (!inputType.startsWith("insertFrom")) inserted = data ?? "";
  });
  field.addEventListener("input", (event) => {
    const isUndoOrRedo = event instanceof InputEvent && event.inputType.startsWith("history");
    const earlier = isUndoOrRedo ? history.findLast((text) => normalized(text) === field.value) : undefined;
    if (history.push(exact) > HISTORY_LENGTH) history.shift();
    exact = earlier ?? applyEdit(exact, field.value, field.selectionEnd, inserted);
  });
  // A script can change the field without an event.
  return () => (normalized(exact) === field.value ? exact : field.value);
}
