// The diff that the model gets.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startDemo } from "../support/demo.js";
import { gitApply } from "../support/git.js";
import { call, textOf } from "../support/rpc.js";

const { url } = await startDemo();
const NAME = "café notes.txt";
const linesOf = (length, line) => Array.from({ length }, (_, at) => `${line(at + 1)}\n`).join("");

async function patchOf(before, after) {
  const text = textOf(await call(url, "review_diff", { before, after, path: NAME }));
  return text.slice(text.indexOf("\n\n") + 2);
}

test("it applies, wherever the change is and however the text ends", async () => {
  const twelve = (changed) => linesOf(12, (line) => (line === changed ? "new" : line));
  const pairs = [1, 5, 6, 7, 12].map((line) => [twelve(), twelve(line)]);
  for (const [before, after] of [...pairs, ["a\n", "a"], ["a", "a\n"], ["", "a"], ["a\r\nb\r\n", "a\nb\r\n"]]) {
    assert.equal(gitApply(await patchOf(before, after), NAME, before), after);
  }
});

test("one that is cut says so, and still applies", async () => {
  const before = linesOf(20_000, String);
  const after = linesOf(20_000, (line) => (line % 10 ? line : "new"));
  assert.match(textOf(await call(url, "review_diff", { before, after })), /only the first changes/);
  const result = gitApply(await patchOf(before, after), NAME, before);
  assert.ok(result.startsWith(after.slice(0, 1000)) && result.endsWith(before.slice(-1000)));
});

test("unrelated programs of the greatest length, which share blank lines and braces, are compared", async () => {
  const program = (name, step) =>
    linesOf(100_000, (line) => ["", "}"][((line * line) % 97) % step] ?? `${name}${line}`);
  const reply = await call(url, "review_diff", { before: program("old", 5), after: program("new", 4) });
  assert.match(textOf(reply), /^Lines added: \d+\. Lines removed: \d+\./);
});
