import assert from "node:assert/strict";
import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { check, cli, officialServer } from "../support/cli.js";
import { listen, startDemo, temporaryFolder } from "../support/demo.js";
import { builtWidget, root } from "../support/places.js";
import { SLOW } from "../support/slow.js";
import { DEMO_WIDGETS } from "../support/wasm.js";

const PROFILES = Object.keys(JSON.parse(readFileSync(path.join(root, "www/web/profiles.json")))).toSorted();
const broken = (set) => ["--", process.execPath, path.join(root, "tests/fixtures/broken-server.js"), set];
const bySubject = ({ findings }) =>
  findings
    .map(({ subject, level, rule, profiles }) =>
      [`${subject.replace("ui://", "")}:`, level, rule, ...profiles].join(" "),
    )
    .toSorted();

for (const [where, profiles, options] of [
  ["a strict and a lenient profile", ["spec", "claude"], {}],
  ["every profile", PROFILES, SLOW],
]) {
  test(`every widget of ours passes in ${where}, on the engine that the profile allows`, options, async () => {
    const { findings, status, mountings } = await check([
      ...profiles.flatMap((profile) => ["--profile", profile]),
      "--screenshots",
      path.join(root, "tests/screenshots/check"),
      (await startDemo()).url,
    ]);
    assert.deepEqual([findings, status], [[], 0]);
    assert.equal(mountings.length, DEMO_WIDGETS.length * profiles.length);
    for (const { profile, engine, hasResult, screenshot } of mountings) {
      assert.deepEqual(
        [engine, hasResult, existsSync(screenshot)],
        [profile.startsWith("claude") ? "wasm" : "js", true, true],
      );
    }
  });
}

for (const [name, tool] of Object.entries({
  "basic-react": "get-time",
  "budget-allocator": "get-budget-data",
  debug: "debug-tool",
})) {
  test(`the official ${name} example has no error`, name === "basic-react" ? {} : SLOW, async () => {
    const { errors, mountings } = await check(["--call", tool, "--", ...officialServer(name)]);
    assert.deepEqual(errors, []);
    assert.deepEqual(
      mountings.filter(({ initialized, hasResult }) => initialized && hasResult).map(({ profile }) => profile),
      PROFILES,
    );
  });
}

test("each fault in what a server says is found, with its fix, and nothing else", async () => {
  const log = path.join(temporaryFolder(), "calls");
  const report = await check(["--no-browser", ...broken("static")], { env: { CALL_LOG: log } });
  assert.deepEqual(bySubject(report), [
    "blob: error blob",
    "csp-on-tool: error misplaced-meta",
    "has space: error tool-name",
    "huge: warning html-size",
    "large-result: error result-size",
    "no-text: error text-fallback",
    "not-served: error unreadable",
    "only-openai: error resource-uri",
    "other-uri: error resource-uri",
    "outside-script: error undeclared-origin",
    "packed-secret: error secret",
    "relative-script: error relative-url",
    "secret: error secret",
    "snake-case-csp: error csp",
    "true-permission: error permissions",
    "true-schema: error schema",
    "typeless-schema: error schema",
    "untitled: warning directory",
    "writes: warning not-called",
    "wrong-mime: error mime-type",
  ]);
  assert.equal(report.status, 1);
  assert.ok(report.findings.every(({ fix }) => fix.length > 10));
  assert.doesNotMatch(JSON.stringify(report), /IOSFODNN7/);
  assert.doesNotMatch(readFileSync(log, "utf8"), /writes/);
  await check(["--no-browser", "--call", 'writes={"a":1}', ...broken("static")], { env: { CALL_LOG: log } });
  assert.match(readFileSync(log, "utf8"), /writes/);
});

test("each fault that only a browser shows is found, in the profiles that have it", async () => {
  const [log, outside] = [
    path.join(temporaryFolder(), "calls"),
    await listen(() => assert.fail("the widget reached an undeclared origin")),
  ];
  const report = await check(["--profile", "spec", "--profile", "claude", ...broken("mounted")], {
    env: { CALL_LOG: log, OUTSIDE: outside },
  });
  assert.deepEqual(bySubject(report), [
    "blank: error blank spec claude",
    "fetches: error blocked spec claude",
    "flat: error height spec claude",
    "needs-storage: error script-error spec",
    "needs-wasm: error blocked spec",
    "needs-wasm: error script-error spec",
    "silent: error handshake spec claude",
  ]);
  assert.match(
    report.findings.find(({ subject }) => subject === "ui://fetches").fix,
    new RegExp(`"${outside}" to csp.connect-domains`),
  );
  assert.doesNotMatch(readFileSync(log, "utf8"), /writes/);
});

test("a file is checked as people save it, and a wasm-only one is explained", async () => {
  const file = path.join(temporaryFolder(), "mon café.html");
  writeFileSync(file, `\uFEFF${readFileSync(builtWidget("contact-picker"), "utf8").replaceAll("\n", "\r\n")}`);
  const { status, stdout } = await cli(["check", "--strict", "--profile", "vscode", file]);
  assert.match(stdout, /vscode +connected +js +\d+ px[^]*Errors: 0\. Warnings: 0\./);
  assert.equal(status, 0);

  copyFileSync(builtWidget("probe-wasm-only"), file);
  assert.match(
    (await cli(["check", "--profile", "goose", file])).stdout,
    /error\[blocked\].*\(in goose\)\n.*wasm-eval.*\n.*engine = "auto"/,
  );
});

test("a server that does not answer is a finding, and a wrong argument is not", async () => {
  const { found, status } = await check(["--no-browser", await listen((_, response) => response.writeHead(404).end())]);
  assert.deepEqual([found, status], [["error unreachable"], 1]);
  for (const [args, message] of [
    [["gone.html"], /cannot read gone\.html/],
    [["--call", "typo", ...broken("mounted")], /not one of the server's tools/],
  ]) {
    const outcome = await cli(["check", "--no-browser", ...args]);
    assert.match(outcome.stderr, message);
    assert.equal(outcome.status, 2);
  }
});
