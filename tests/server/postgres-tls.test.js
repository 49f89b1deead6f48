// The demo on a PostgreSQL that speaks only TLS, with certificates that the test makes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { demoProgram, startServer, temporaryFolder } from "../support/demo.js";
import { call } from "../support/rpc.js";
import { startPostgres } from "../support/services.js";

const folder = temporaryFolder();
const file = (name) => path.join(folder, name);
const openssl = (line) => execFileSync("openssl", line.split(" "), { cwd: folder, stdio: "pipe" });
const NEW_KEY = "-newkey rsa:2048 -nodes";

// Both CA certificates have the same subject name, so that only the signature tells them apart.
for (const name of ["right", "wrong"])
  openssl(`req -x509 ${NEW_KEY} -days 2 -subj /CN=Tests -keyout ${name}.key -out ${name}.crt`);
writeFileSync(file("names"), "subjectAltName = IP:127.0.0.1\n");
openssl(`req ${NEW_KEY} -subj /CN=Database -keyout server.key -out server.csr`);
openssl("x509 -req -in server.csr -CA right.crt -CAkey right.key -set_serial 1 -days 2 -extfile names -out server.crt");

const postgres = await startPostgres({ tls: { certificate: file("server.crt"), key: file("server.key") } });
const PASSWORD = "never-in-an-error";

function start(settings, address = postgres.url) {
  const url = `${address.replace("tests@", `tests:${PASSWORD}@`)}?${new URLSearchParams(settings)}`;
  return startServer(demoProgram(), ["--port", "0", "--database", url]);
}

const isServed = async (starting) => assert.equal((await fetch(`${(await starting).origin}/health`)).status, 200);

const isRefused = (starting, reason) =>
  assert.rejects(starting, ({ message }) => {
    assert.match(message, reason);
    assert.doesNotMatch(message, new RegExp(PASSWORD));
    return true;
  });

test("with verify-full and the right root, the demo reads its data over TLS", async () => {
  const demo = await start({ sslmode: "verify-full", sslrootcert: file("right.crt"), application_name: "demo" });
  const { result } = await call(demo.url, "search_contacts", {});
  assert.equal(result.structuredContent.total, 10_000);
  const encrypted =
    "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = 'demo'";
  assert.deepEqual(postgres.rows(encrypted), [["t"]]);
});

test("verify-full refuses a wrong root, no root, and a name that the certificate lacks", async () => {
  const sslmode = "verify-full";
  await isRefused(start({ sslmode, sslrootcert: file("wrong.crt") }), /`sslrootcert`[^]*BadSignature/);
  await isRefused(start({ sslmode }), /`sslrootcert`[^]*UnknownIssuer/);
  const byName = postgres.url.replace("127.0.0.1", "localhost");
  await isRefused(start({ sslmode, sslrootcert: file("right.crt") }, byName), /not valid for name "localhost"/);
});

test("verify-ca checks the root and not the name, and require checks neither", async () => {
  const byName = postgres.url.replace("127.0.0.1", "localhost");
  await isServed(start({ sslmode: "verify-ca", sslrootcert: file("right.crt") }, byName));
  await isRefused(start({ sslmode: "verify-ca", sslrootcert: file("wrong.crt") }), /BadSignature/);
  await isServed(start({ sslmode: "require", sslrootcert: file("wrong.crt") }));
});

test("TLS is used unless it is turned off, and a mistyped mode is refused", async () => {
  await isServed(start({}));
  await isRefused(start({ sslmode: "disable" }), /`sslmode`[^]*no encryption/);
  await isRefused(start({ sslmode: "verify_full" }), /verify_full/);
});

test("a server without TLS is refused when TLS is demanded", async () => {
  const plain = await startPostgres();
  await isRefused(start({ sslmode: "verify-full" }, plain.url), /server does not support TLS/);
});
