// What bench-widget does to a table, in Arquero, on typed arrays.

import { collate, op, table } from "arquero";

let data, rows, groups;
const FILTERS = { "delay > 30": (d) => d.delay > 30, "city:7": (d) => op.includes(d.city, "7") };

globalThis.bench = {
  load: (city, delay, price) => void (data = table({ city, delay, price })),
  filter: (query) => void (rows = data.filter(FILTERS[query]).indices()),
  sort: (column) => void (rows = data.orderby(data.columnName(column)).indices()),
  collate: (column) => void (rows = data.orderby(collate(data.columnName(column), "en-US")).indices()),
  group(by) {
    const totals = {
      count: op.count(),
      sum: op.sum("price"),
      mean: op.mean("price"),
      min: op.min("price"),
      max: op.max("price"),
    };
    groups = data.groupby(data.columnName(by)).rollup(totals).orderby(data.columnName(by)).reify();
  },
  rows: () => rows,
  statistics: () =>
    groups
      .columnNames()
      .flatMap((name) => [...groups.array(name)])
      .filter((value) => typeof value === "number"),
};
