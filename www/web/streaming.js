// A call's arguments as a host passes them on while the model writes them: the JSON so far, closed.

const CHARACTERS_PER_STEP = 10;
/** Longer arguments take larger steps, so that nobody waits long for them. */
const MAX_STEPS = 50;

/**
 * As much of `value` as fits in the characters that are left, which it uses up.
 * @param {unknown} value
 * @param {{ left: number }} room
 * @returns {unknown}
 */
function startOf(value, room) {
  if (typeof value === "string") {
    const characters = [...value].slice(0, room.left);
    room.left -= characters.length + '"",'.length;
    return characters.join("");
  }
  if (typeof value !== "object" || !value) {
    room.left -= `${value},`.length;
    return value;
  }
  const isList = Array.isArray(value);
  const entries = [];
  room.left -= "{},".length;
  for (const [key, item] of Object.entries(value)) {
    if (!isList) room.left -= `"${key}":`.length;
    if (room.left <= 0) break;
    entries.push([key, startOf(item, room)]);
  }
  return isList ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

/** @param {Record<string, unknown>} input */
export function* partialsOf(input) {
  const { length } = JSON.stringify(input);
  const step = Math.max(CHARACTERS_PER_STEP, Math.ceil(length / MAX_STEPS));
  for (let left = 0; left < length; left += step)
    yield /** @type {Record<string, unknown>} */ (startOf(input, { left }));
}
