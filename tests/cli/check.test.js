import assert from "node:assert/strict";
import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { check, cli, officialServer } from "../support/cli.js";
import { connect, listen, startDemo, temporaryFolder } from "../support/demo.js";
import { builtWidget, root } from "../support/places.js";
import { python } from "../support/python.js";
import { startScripted } from "../support/scripted-server.js";
import { SLOW, slowUnless } from "../support/slow.js";
import { modelAt } from "../support/flows.js";
import { DEMO_WIDGETS } from "../support/wasm.js";
import { FLOW } from "../support/widgets.js";
import { serveTools } from "./contract/support.js";

const PROFILES = Object.keys(JSON.parse(readFileSync(path.join(root, "www/web/profiles.json")))).toSorted();
const WITH_CALLS = PROFILES.filter((profile) => profile !== "qwen-code");
const broken = (set) => ["--", process.execPath, path.join(root, "tests/fixtures/broken-server.js"), set];
const bySubject = ({ findings }) =>
  findings
    .map(({ subject, level, rule, profiles }) =>
      [`${subject.replace("ui://", "")}:`, level, rule, ...profiles].join(" "),
    )
    .toSorted();

// It needs release builds, since `check` warns of a large page.
test("every widget of ours passes in every profile, on the engine that the profile allows", SLOW, async () => {
  const { url } = await startDemo();
  const flow_id = await modelAt(url).draw();
  const { findings, status, mountings } = await check([
    ...PROFILES.flatMap((profile) => ["--profile", profile]),
    "--call",
    `draw_flow=${JSON.stringify(FLOW)}`,
    "--call",
    `show_flow=${JSON.stringify({ flow_id })}`,
    "--screenshots",
    path.join(root, "tests/screenshots/check"),
    url,
  ]);
  assert.deepEqual([findings, status], [[], 0]);
  assert.equal(mountings.length, DEMO_WIDGETS.length * PROFILES.length);
  for (const { profile, engine, hasResult, screenshot } of mountings) {
    assert.deepEqual(
      [engine, hasResult, existsSync(screenshot)],
      [/^(claude|copilotkit|qwen)/.test(profile) ? "wasm" : "js", true, true],
    );
  }
});

for (const [name, [tool, ...warnings]] of Object.entries({
  "basic-react": ["get-time"],
  // It reads only `structuredContent`, and stays empty without it.
  "budget-allocator": ["get-budget-data", "missing-data claude-desktop"],
  // It logs through a tool that is not read-only, and is over 800 px tall.
  debug: ["debug-tool", `widget-call ${WITH_CALLS.join(" ")}`, "height cursor", "height qwen-code", "height vscode"],
})) {
  test(
    `the official ${name} example has no error, and its widget no false warning`,
    slowUnless(name === "basic-react"),
    async () => {
      const { errors, findings, mountings } = await check(["--call", tool, "--", ...officialServer(name)]);
      assert.deepEqual(errors, []);
      const ofWidget = findings.filter(({ subject }) => subject.startsWith("ui://"));
      assert.deepEqual(
        ofWidget.map(({ rule, profiles }) => [rule, ...profiles].join(" ")),
        warnings,
      );
      assert.deepEqual(
        mountings.filter(({ initialized, hasResult }) => initialized && hasResult).map(({ profile }) => profile),
        PROFILES,
      );
    },
  );
}

test("each fault in what a server says is found, with its fix, and nothing else", async () => {
  const log = path.join(temporaryFolder(), "calls");
  const report = await check(["--no-browser", ...broken("static")], { env: { CALL_LOG: log } });
  assert.deepEqual(bySubject(report), [
    "bad-header: warning schema",
    "blob: error blob",
    "csp-on-tool: error misplaced-meta",
    "files.read: warning tool-name",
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
    "root-all-of: warning schema",
    "root-any-of: warning schema",
    "root-one-of: warning schema",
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

test("each convention that a server has wrong is found", async () => {
  const report = await check(["--no-browser", "--allow", "call-failed", ...broken("conventions")]);
  assert.deepEqual(
    bySubject(report).filter((finding) => !finding.includes("call-failed")),
    [
      "asking-download: warning convention",
      "fields-as-map: error convention",
      "fields-without-text: error convention",
      "half-upload: warning convention",
      "hidden-download: error convention",
      "lone-task: error convention",
      "lost-output: error convention",
      // Two findings: the companion tool is missing, and this tool returns no task report.
      "mcp_widget_get_task: error convention",
      "mcp_widget_get_task: error convention",
      // Two findings: the companion tool is missing, and this tool lacks required arguments.
      "mcp_widget_wait_list: error convention",
      "mcp_widget_wait_list: error convention",
      "other-name: error convention",
    ],
  );
});

test("a server that drops some of a widget's _meta, or knows only its present URI, is told so", async () => {
  const server = [python, path.join(root, "tests/fixtures/plain_server.py"), builtWidget("contact-picker")];
  const { findings } = await check(["--no-browser", "--", ...server]);
  assert.deepEqual(findings.map(({ rule }) => rule).toSorted(), ["old-uri", "served-meta", "served-meta"]);
  assert.match(JSON.stringify(findings), /wrote: `ui`/);
  assert.match(JSON.stringify(findings), /`openai\/widgetCSP`/);
});

test("--locale is the locale that a widget is mounted in", async () => {
  const inLocale = (...flags) => check(["--profile", "spec", ...flags, ...broken("locale")]);
  assert.deepEqual((await inLocale("--locale", "de-AT")).found, []);
  assert.deepEqual((await inLocale()).found, ["error script-error"]);
  assert.match((await cli(["check", "--locale", "de_DE", "a.html"])).stderr, /BCP 47/);
});

test("each fault that only a browser shows is found, in the profiles that have it", async () => {
  const outside = await listen(() => assert.fail("the widget reached an undeclared origin"));
  const report = await check(["--profile", "spec", "--profile", "claude", ...broken("mounted")], {
    env: { OUTSIDE: outside },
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
});

test("a widget that gives up after a blocked probe gets a warning, and one that works without it gets none", async () => {
  const report = await check(["--profile", "spec", ...broken("probes")]);
  assert.deepEqual(bySubject(report), ["catches-eval: warning blocked spec", "catches-wasm: warning blocked spec"]);
  const probed = report.mountings.at(-1).violations.map(({ blocked }) => blocked);
  assert.deepEqual(probed, ["eval", "blob"]);
});

test("a widget's call that is refused is named, and the widget is not blamed for what follows", async () => {
  const env = { CALL_LOG: path.join(temporaryFolder(), "calls") };
  const called = () => readFileSync(env.CALL_LOG, "utf8");
  const hostsRefuse = ["calls-model-only: warning widget-call spec", "calls-unknown: warning widget-call spec"];
  const report = await check(["--profile", "spec", ...broken("calls")], { env });
  assert.deepEqual(bySubject(report), [...hostsRefuse, "needs-write: warning widget-call spec"]);
  assert.match(report.findings[0].problem, /calls `writes`/);
  assert.match(report.findings[0].fix, /--call writes/);
  assert.doesNotMatch(called(), /^(writes|model-only)$/m);
  assert.equal(called().match(/calls-itself/g).length, 3, "by check, at the mount and at the remount");

  assert.deepEqual(bySubject(await check(["--profile", "spec", "--call", "writes", ...broken("calls")])), [
    ...hostsRefuse,
    "needs-write: warning repeated-write spec",
  ]);
});

test("a file's widget is not blamed for having no server", async () => {
  const file = path.join(temporaryFolder(), "widget.html");
  const client = await connect(broken("calls").slice(1), {});
  writeFileSync(file, (await client.readResource({ uri: "ui://needs-write" })).contents[0].text);
  const { found, findings } = await check(["--profile", "spec", file]);
  assert.deepEqual(found, ["warning widget-call"]);
  assert.match(findings[0].problem, /calls `writes`, and a file has no server/);
});

test("data that shows in one profile and not in another is found, but fewer rows are no fault", async () => {
  const report = await check(["--profile", "spec", "--profile", "claude-desktop", ...broken("data")]);
  assert.deepEqual(bySubject(report), [
    "only-a-chart: warning missing-data claude-desktop",
    "only-rounded: warning missing-data claude-desktop",
    "only-structured: warning missing-data claude-desktop",
  ]);
  assert.match(report.findings[0].problem, /shows in spec: structuredContent\.value/);
});

test("a widget that never gets past its shell is found in one profile, and one that shows its data in any form is not", async () => {
  assert.deepEqual(bySubject(await check(["--profile", "spec", ...broken("shells")])), [
    "ignores-result: warning empty-shell spec",
    "listens-too-late: error empty-shell spec",
    "spins-on: warning empty-shell spec",
  ]);
  const stripped = await check(["--profile", "claude-desktop", ...broken("stripped")]);
  assert.deepEqual(bySubject(stripped), ["one-value: warning empty-shell claude-desktop"]);
});

test(
  "the official budget allocator is found to stay empty when only the profile that empties it is asked for",
  SLOW,
  async () => {
    const server = officialServer("budget-allocator");
    const { findings } = await check(["--profile", "claude-desktop", "--call", "get-budget-data", "--", ...server]);
    assert.deepEqual(
      findings.filter(({ subject }) => subject.startsWith("ui://")).map(({ rule }) => rule),
      ["empty-shell"],
    );
  },
);

test("text that cannot be read is found in either theme, and text that is faint or hidden on purpose is not", async () => {
  const report = await check(["--profile", "spec", ...broken("colours")]);
  assert.deepEqual(bySubject(report), [
    "dark-on-dark: error contrast spec",
    "white-button: warning contrast spec",
    "white-button: warning contrast spec",
  ]);
  assert.match(report.findings[0].problem, /in the dark theme, such as "Stock"/);
});

test("a write or a message that a remount repeats is found, and so is a widget that it empties", async () => {
  const named = ["--call", "writes", "--call", "sets", "--call", "get-stock"];
  assert.deepEqual(bySubject(await check(["--profile", "spec", ...named, ...broken("remounts")])), [
    "draws-once: error blank spec",
    "get-stock: warning directory",
    "new-key-each-time: warning repeated-write spec",
    "speaks-on-load: warning repeated-write spec",
    "writes-on-load: warning repeated-write spec",
  ]);
  const { findings } = await check(["--profile", "spec", ...broken("remounts")]);
  const isRepeated = (name) =>
    findings.find(({ subject }) => subject === `ui://${name}`).problem.includes("after a remount");
  assert.deepEqual(["writes-on-load", "writes-once"].map(isRepeated), [true, false]);
});

test("the host's maxHeight decides what is too tall", async () => {
  const report = await check(["--profile", "claude", "--profile", "cursor", ...broken("heights")]);
  assert.deepEqual(bySubject(report), ["tall: warning height cursor"]);
  assert.match(report.findings[0].problem, /800 px/);
});

test("an empty cursor leads to the next page", async () => {
  assert.deepEqual(bySubject(await check(["--no-browser", ...broken("paged")])), ["second: warning directory"]);
});

test("arguments are repeated in headers as the schema asks", async () => {
  const { url, calls } = await startScripted(["regional"]);
  const { found } = await check(["--no-browser", url]);
  assert.deepEqual([calls.map(({ name }) => name), found.includes("warning call-failed")], [["regional"], false]);
});

test("--allow accepts a rule's warnings, which still show, and never an error", async () => {
  const strictly = (...args) => cli(["check", "--no-browser", "--strict", ...args]);
  assert.equal((await strictly("--allow", "height", ...broken("paged"))).status, 1);
  const { status, stdout } = await strictly("--allow", "height,directory", ...broken("paged"));
  assert.match(stdout, /allowed\[directory\]: second[^]*Errors: 0\. Warnings: 0\. Allowed: 1\./);
  assert.equal(status, 0);

  const { found } = await check(["--no-browser", "--allow", "tool-name", ...broken("static")]);
  assert.deepEqual(
    found.filter((finding) => finding.endsWith("tool-name")),
    ["error tool-name", "allowed tool-name"],
  );
  assert.match((await strictly("--allow", "directry", ...broken("paged"))).stderr, /invalid value[^]*directory/);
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

test("a JSON file beside the HTML that cannot be read is an error, with the place of the mistake", async () => {
  const file = path.join(temporaryFolder(), "map.html");
  writeFileSync(file, '<!doctype html><script src="https://cdn.example.com/map.js"></script>');
  const sidecar = '{"_meta": {"ui": {"csp": {"resourceDomains": [\n"https://cdn.example.com",]}}}}';
  for (const [contents, message] of [
    [sidecar, /map\.json.*trailing comma at line 2/s],
    [Buffer.from(`\uFEFF${sidecar}`, "utf16le"), /map\.json.*UTF-8/s],
  ]) {
    writeFileSync(file.replace(/html$/, "json"), contents);
    const { status, stderr } = await cli(["check", "--no-browser", file]);
    assert.match(stderr, message);
    assert.equal(status, 2);
  }
});

test("a finding that many tools share is printed once", async () => {
  const tools = Array.from({ length: 141 }, (_, index) => ({ name: `t${index}`, inputSchema: { type: "object" } }));
  const { stdout } = await cli(["check", "--no-browser", await serveTools(tools)]);
  assert.match(stdout, /warning\[directory\]: t0, t1, .*t140\n/);
  assert.ok(stdout.split("\n").length < 30, stdout);
});
