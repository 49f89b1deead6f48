// PostgreSQL and nginx on loopback, each in a folder of its own.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, chmodSync, chownSync, copyFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { atEnd, temporaryFolder } from "./demo.js";
import { eventually } from "./eventually.js";
import { nginxPath, postgresFolder } from "./service-programs.js";

const NOBODY = 65_534;
// PostgreSQL refuses to run as root.
const account = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};

export const freePort = () => findFreePort("127.0.0.1");

function openFolder() {
  const folder = temporaryFolder();
  chmodSync(folder, 0o777);
  return folder;
}

function keepRunning(program, args, cwd, signal) {
  // On macOS, PostgreSQL refuses to start unless the environment names a locale.
  const env = { ...process.env, LC_ALL: "C" };
  const child = spawn(program, args, { cwd, env, stdio: "ignore", ...account });
  const exited = once(child, "exit");
  atEnd(() => (child.kill(signal), exited));
}

/** Makes the server in the folder `data` refuse any connection without TLS. */
function demandTls(data, { certificate, key }) {
  for (const [name, source] of Object.entries({ "server.crt": certificate, "server.key": key })) {
    const file = path.join(data, name);
    copyFileSync(source, file);
    // PostgreSQL refuses a key that others can read.
    chmodSync(file, 0o600);
    if (account.uid) chownSync(file, account.uid, account.gid);
  }
  appendFileSync(path.join(data, "postgresql.conf"), "\nssl = on\n");
  writeFileSync(path.join(data, "pg_hba.conf"), "hostssl all all 127.0.0.1/32 trust\n");
}

/** @param {{ tls?: { certificate: string, key: string } }} options With `tls`, the server accepts only TLS. */
export async function startPostgres({ tls } = {}) {
  const cwd = openFolder();
  const port = await freePort();
  const tool = (name) => path.join(postgresFolder(), name);
  execFileSync(
    tool("initdb"),
    ["-D", "data", "-U", "tests", "--auth=trust", "--no-sync", "--no-locale", "-E", "UTF8"],
    { cwd, ...account },
  );
  if (tls) demandTls(path.join(cwd, "data"), tls);
  keepRunning(tool("postgres"), ["-D", "data", "-h", "127.0.0.1", "-p", String(port), "-k", ""], cwd, "SIGINT");
  const url = `postgres://tests@127.0.0.1:${port}/postgres`;
  await eventually(() => spawnSync(tool("pg_isready"), ["-d", url]).status, 0);
  const rows = (sql, database = url) =>
    execFileSync(tool("psql"), [database, "-Atc", sql], { encoding: "utf8" })
      .trim()
      .split(/\r?\n/)
      .map((row) => row.split("|"));
  return { url, rows };
}

/** Starts nginx. `http` is a function that takes the port and returns the contents of the config's `http` block. */
export async function startNginx(http) {
  const folder = openFolder();
  const port = await freePort();
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((kind) => `${kind}_temp_path ${kind};`)
    .join(" ");
  writeFileSync(
    path.join(folder, "nginx.conf"),
    `daemon off; pid nginx.pid; events {} http { access_log off; ${temporary}\n${http(port)} }`,
  );
  keepRunning(nginxPath(), ["-p", folder, "-c", "nginx.conf", "-e", "error.log"], folder, "SIGTERM");
  const origin = `http://127.0.0.1:${port}`;
  await eventually(() => fetch(`${origin}/health`).then(({ status }) => status, String), 200);
  return `${origin}/mcp`;
}
