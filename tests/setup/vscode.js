import { existsSync, rmSync } from "node:fs";
import path from "node:path";
import { CODE_SERVER_VERSION, codeServer } from "../support/vscode/program.js";
import { installFromConda } from "./system.js";

export function installVsCode() {
  if (!existsSync(codeServer.script)) installFromConda("code-server", CODE_SERVER_VERSION);
  // These extensions would try to sign in.
  for (const name of ["github", "github-authentication", "microsoft-authentication"])
    rmSync(path.join(codeServer.extensions, name), { recursive: true, force: true });
}
