// A picker on uFuzzy, which searches only the last matches when the query grows.

import uFuzzy from "@leeoniya/ufuzzy";

const matcher = new uFuzzy();
const input = document.createElement("input");
const list = document.createElement("div");
let names = [];
let plain = undefined;
let last = { query: "" };

input.oninput = () => {
  const query = input.value;
  // As in our picker, an empty query needs no index.
  if (query) plain ??= uFuzzy.latinize(names);
  const found = query
    ? matcher.filter(plain, query, last.query && query.startsWith(last.query) ? last.found : undefined)
    : [...names.keys()];
  // As its `search` does, it ranks only a thousand matches or fewer.
  const info = query && found?.length <= 1000 && matcher.info(found, plain, query);
  const order = info && matcher.sort(info, plain, query);
  last = { query, found };
  const rows = (order ? order.map((at) => info.idx[at]) : found) ?? [];
  const option = (at) =>
    Object.assign(document.createElement("div"), { role: "option", ariaSetSize: rows.length, textContent: names[at] });
  list.replaceChildren(...rows.slice(0, 10).map(option));
};
document.body.append(input, list);
globalThis.bench = {
  offer(given) {
    [names, plain] = [given];
    // As our picker does, it uses the time before the first keystroke.
    setTimeout(() => (plain ??= uFuzzy.latinize(names)), 500);
  },
};
