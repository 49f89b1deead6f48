// Simulates streamed arguments. Each partial is the JSON that the model has written so far, closed to be valid.

const CHARACTERS_PER_STEP = 10;
/** Longer arguments take larger steps, so that nobody waits long for them. */
const MAX_STEPS = 50;

/**
 * Returns as much of `value` as fits in `room.left` characters, and subtracts what it has used.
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
