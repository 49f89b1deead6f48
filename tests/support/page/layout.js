// These functions are serialized and run inside a widget, so none may refer to anything outside its own body.

/** The controls that reach below the frame. */
export const cutOff = () =>
  [...document.querySelectorAll("button, input, select")]
    .filter((control) => control.checkVisibility() && !control.closest("dialog"))
    .filter((control) => control.getBoundingClientRect().bottom + scrollY > innerHeight + 0.5)
    .map((control) => control.ariaLabel ?? (control.textContent || control.name));

/** Each size, in pixels, in which text is shown. */
export function textSizes() {
  const hasText = (element) =>
    element.matches("input[type=text], input[type=search], select") ||
    [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  const shown = [...document.querySelectorAll("body *")].filter(
    (element) => element.checkVisibility() && hasText(element),
  );
  return [...new Set(shown.map((element) => parseFloat(getComputedStyle(element).fontSize)))];
}
