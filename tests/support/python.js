import { execFileSync } from "node:child_process";
import path from "node:path";
import { pythonPrograms } from "./places.js";

export const python = path.join(pythonPrograms, "python");

const SQLITE = `
import json, sqlite3, sys
database, (sql, rows) = sqlite3.connect(sys.argv[1]), json.load(sys.stdin.buffer)
print(json.dumps((database.executemany(sql, rows) if rows else database.execute(sql)).fetchall()))
database.commit()`;

/** Runs a statement with Python's SQLite, once for each of `rows` if there are any. */
export const sqlite = (file, sql, rows = []) =>
  JSON.parse(execFileSync(python, ["-c", SQLITE, file], { input: JSON.stringify([sql, rows]), maxBuffer: 2 ** 26 }));
