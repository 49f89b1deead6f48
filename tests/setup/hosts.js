// Installs the real hosts. They take over a gigabyte, so only the suite that runs them does this.

import { existsSync, rmSync } from "node:fs";
import path from "node:path";
import { offline } from "../support/offline.js";
import { CODE_SERVER_VERSION, codeServer } from "../support/vscode/program.js";
import { installPackages } from "./packages.js";
import { fail, outputOf } from "./process.js";
import { find, installFromConda, installSystemPackages } from "./system.js";

const NEEDS_NAMESPACE =
  "The real hosts run in a network namespace, which needs Linux with `unshare` and `ip`, and unprivileged user " +
  "namespaces. On Ubuntu, allow those with: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0";

export function installHosts() {
  if (!find("ip", "/usr/sbin/ip", "/sbin/ip")) installSystemPackages(["iproute2"], NEEDS_NAMESPACE);
  const [program, ...args] = offline(["echo", "ready"]);
  if (!outputOf(program, args)) fail(NEEDS_NAMESPACE);
  installPackages(["tests/hosts"]);
  installVsCode();
}

function installVsCode() {
  if (!existsSync(codeServer.script)) installFromConda("code-server", CODE_SERVER_VERSION);
  // These extensions would try to sign in.
  for (const name of ["github", "github-authentication", "microsoft-authentication"])
    rmSync(path.join(codeServer.extensions, name), { recursive: true, force: true });
}
