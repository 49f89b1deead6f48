// The audit log and the bridge's messages.

import { create, element } from "./dom.js";

const MAX_ENTRIES = 300;
const MAX_CHARACTERS = 20_000;

/**
 * @param {"audit" | "wire"} list
 * @param {string} summary
 * @param {unknown} detail Written out only when the entry is opened, since results are large.
 */
export function record(list, summary, detail) {
  const text = create("pre", {});
  const entry = create(
    "details",
    {},
    create("summary", {}, create("time", {}, new Date().toLocaleTimeString("en-GB")), ` ${summary}`),
    text,
  );
  entry.ontoggle = () => (text.textContent ||= String(JSON.stringify(detail, null, 2)).slice(0, MAX_CHARACTERS));
  element(list).prepend(entry);
  element(list).children[MAX_ENTRIES]?.remove();
}
